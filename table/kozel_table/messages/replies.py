"""The answer to a command."""

from dataclasses import dataclass

from kozel_table.base.jsondata import Json


@dataclass(frozen=True, slots=True)
class Reply:
    """A refusal changes nothing; `error` gives its cause and remedy."""

    ok: bool
    code: str = ""
    error: str = ""
    error_ru: str = ""
    ignored: tuple[str, ...] = ()
    """The sender's own keys, which mean nothing to the table."""

    def to_json(self) -> Json:
        if not self.ok:
            return {"ok": False, "code": self.code, "error": self.error, "error_ru": self.error_ru}
        return {"ok": True, **({"ignored": list(self.ignored)} if self.ignored else {})}


class Refusal(Exception):
    """A command that cannot be carried out. Raise it before changing anything."""

    def __init__(self, code: str, en: str, ru: str) -> None:
        super().__init__(en)
        self.reply = Reply(False, code, en, ru)


def bad_argument(key: str, en: str, ru: str) -> Refusal:
    return Refusal("bad-argument", f"{key}: give {en}.", f"{key}: укажите {ru}.")
