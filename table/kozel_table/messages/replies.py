"""The answer to a command."""

from dataclasses import dataclass

from kozel_engine import Text
from kozel_table.base.jsondata import Json, to_json


@dataclass(frozen=True, slots=True)
class Reply:
    """A refusal changes nothing; `error` gives its cause and remedy."""

    ok: bool
    code: str = ""
    error: str = ""
    error_ru: str = ""
    ignored: tuple[str, ...] = ()
    """The sender's own keys, which mean nothing to the table."""
    text: Text | None = None
    """What the command does."""
    warnings: tuple[str, ...] = ()
    """Codes for consequences that people may not expect."""
    revision: int | None = None
    preview: bool = False

    def to_json(self) -> Json:
        if not self.ok:
            return {"ok": False, "code": self.code, "error": self.error, "error_ru": self.error_ru}
        told = {key: to_json(getattr(self, key)) for key in ("text", "warnings", "ignored", "preview")}
        told["repeated"] = self.code == "repeated"
        revision = {} if self.revision is None else {"revision": self.revision}
        return {"ok": True, **{key: value for key, value in told.items() if value}, **revision}


class Refusal(Exception):
    """A command that cannot be carried out. Raise it before changing anything."""

    def __init__(self, code: str, en: str, ru: str) -> None:
        super().__init__(en)
        self.reply = Reply(False, code, en, ru)


def bad_argument(key: str, en: str, ru: str) -> Refusal:
    return Refusal("bad-argument", f"{key}: give {en}.", f"{key}: укажите {ru}.")
