"""The one parser of commands: for HTTP, MQTT, buttons, control cards, the journal and traces."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from difflib import get_close_matches

from kozel_table.base.jsondata import Json, to_json
from kozel_table.messages.commands import COMMANDS, NEXT_MATCH, VERBS, Command
from kozel_table.messages.replies import Refusal, bad_argument

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 32
MAX_ID_CHARS = 100

_CYRILLIC_TEAMS = str.maketrans("авб", "abb")


@dataclass(frozen=True, slots=True)
class Parsed:
    command: Command
    ignored: tuple[str, ...] = ()


def read_object(body: bytes) -> Json:
    """A JSON object that is small, shallow, finite and valid Unicode, so that it is safe to store."""
    if len(body) > MAX_BODY_BYTES:
        raise too_large()
    try:
        value = json.loads(body)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        en = f"The body is not valid JSON: {error!s:.100}."
        raise Refusal("bad-request", en, "В запросе неверный JSON. Проверьте кавычки, запятые и скобки.") from None
    if not isinstance(value, dict) or _deeper_than(value, MAX_DEPTH):
        en = f"Send one JSON object, at most {MAX_DEPTH} levels deep."
        raise Refusal("bad-request", en, f"Нужен один объект JSON глубиной не больше {MAX_DEPTH} уровней.")
    return value


def too_large() -> Refusal:
    kib = MAX_BODY_BYTES // 1024
    return Refusal("too-large", f"A request may hold {kib} KiB at most.", f"В запросе может быть не больше {kib} КиБ.")


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(child, depth - 1) for child in children)


def read_id(given: object) -> str | int | None:
    if given is None or (isinstance(given, str | int) and len(str(given)) <= MAX_ID_CHARS):
        return given
    en = f"`id` must be text of at most {MAX_ID_CHARS} characters, or a whole number."
    raise Refusal("bad-request", en, f"`id` — это текст не длиннее {MAX_ID_CHARS} знаков или целое число.")


def parse_command(verb: object, args: Mapping[str, object], *, carried_out: bool = False) -> Parsed:
    """Raises Refusal. A command that was `carried_out` once is read as it was then, misspelt keys and all."""
    if not isinstance(verb, str):
        en = 'Name the command, as in {"verb": "undo"}.'
        raise Refusal("bad-request", en, 'Назовите команду, например {"verb": "undo"}.')
    if verb not in COMMANDS:
        verbs = ", ".join(VERBS)
        en, ru = f"There is no such command. Use one of: {verbs}.", f"Такой команды нет. Выберите из: {verbs}."
        raise Refusal("unknown-verb", en, ru)
    own = {each.name: each for each in fields(COMMANDS[verb])}
    if carried_out:
        # A table journals none of these, so here they are the sender's own keys, from before they had a meaning.
        args = {key: value for key, value in args.items() if not _is_for_the_moment(verb, key, value)}
    ignored = list(_strange_keys(args, own, "", carried_out))
    values = {}
    for key, each in own.items():
        value = args.get(key)
        if each.metadata["keys"] and isinstance(value, Mapping):
            ignored += _strange_keys(value, each.metadata["keys"], f"{key}.", carried_out)
            if carried_out and value:
                value = dict.fromkeys(each.metadata["keys"]) | dict(value)
        if key in args or each.default is MISSING:
            values[key] = each.metadata["read"](key, value)
        if key not in args and each.default is MISSING:
            raise bad_argument(key, "a value, if only null", "значение, хотя бы null")
    return Parsed(COMMANDS[verb](**values), tuple(ignored))


def _is_for_the_moment(verb: str, key: str, value: object) -> bool:
    if key == "match":
        return verb != "players" and value != NEXT_MATCH
    return key == "preview" or (key == "revision" and value != "any" and verb != "undo")


def control(verb: str) -> Command:
    """What a button or a control card asks for."""
    return parse_command(verb, {}).command


def arguments_of(command: Command) -> Json:
    """The reverse of `parse_command`."""
    values = ((each, getattr(command, each.name)) for each in fields(command))
    return {each.name: to_json(value) for each, value in values if value != each.default}


def _strange_keys(given: Collection[str], own: Collection[str], path: str, lenient: bool) -> Iterator[str]:
    """Programs may send keys of their own. But one that looks like a key that is missing was meant to be that."""
    missing = [key for key in own if key not in given]
    for key in given:
        if key not in own:
            if not lenient and (meant := _meant(key, missing)):
                shown = f"{path}{key:.40}"
                en = f"{shown}: unknown key. Did you mean {path}{meant}?"
                raise Refusal("bad-argument", en, f"{shown}: такого ключа нет. Может быть, {path}{meant}?")
            yield f"{path}{key}"


def _meant(key: str, candidates: Collection[str]) -> str | None:
    """Another case or separator (`fairview`), a word added (`deal_no`), or a slip after the first letter (`dael`)."""
    words = [word.lower().translate(_CYRILLIC_TEAMS) for word in re.findall(r"[A-Z]?[^\W_A-Z]+|[A-Z]+", key[:80])]
    bare, by_bare = "".join(words), {each.replace("_", "").lower(): each for each in candidates}
    alike = [each for each in by_bare if each in (bare, *words) or (len(each) > 1 and bare.startswith(each))]
    alike += get_close_matches(bare, [each for each in by_bare if each[0] == bare[:1]], n=1, cutoff=0.75)
    return by_bare[alike[0]] if alike else None
