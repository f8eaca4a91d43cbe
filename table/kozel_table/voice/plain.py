"""The last step before the speaker: whatever people typed as names, only words and stops are left."""

import re
import unicodedata

from kozel_engine import Text

_NOT_SPEECH = re.compile(r"[^\w .,:?!'—-]|_|(?<!\w)['-]+|['-]+(?!\w)")
"""Speech programs take commands in brackets, tags, backslashes and control characters, and a dash starts an option."""

_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў"
_IN_LATIN = "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh shch  y  e yu ya i yi ye g w"
_SMALL = dict(zip(_CYRILLIC, _IN_LATIN.split(" "), strict=True))
_TO_LATIN = str.maketrans(_SMALL | {letter.upper(): latin.capitalize() for letter, latin in _SMALL.items()})
"""The English voice would spell a Russian name out. The Russian voice reads an English one."""


def plain_words(text: Text, language: str) -> str:
    words = unicodedata.normalize("NFC", text.ru if language == "ru" else text.en).replace("’", "'")
    words = words.replace("\N{COMBINING ACUTE ACCENT}", "")
    words = _NOT_SPEECH.sub(" ", words if language == "ru" else words.translate(_TO_LATIN))
    words = re.sub(r" (?=[.,:?!])", "", " ".join(words.split()))
    return re.sub(r"(^|[.?!] )(\w)", lambda found: found[1] + found[2].upper(), words)
