"""The system that is being installed into: this machine, or a scratch folder."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from kozel_engine import Text
from kozel_table.base.errors import Failure
from kozel_table.base.files import replace_file


class StepFailed(Failure):
    def __init__(self, en: str, ru: str) -> None:
        super().__init__(en)
        self.text = Text(en, ru)


@dataclass(frozen=True, slots=True)
class Root:
    folder: Path

    @property
    def live(self) -> bool:
        return self.folder == Path("/")

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def write(self, name: str, data: str | bytes, mode: int = 0o644) -> bool:
        """Says whether the content changed."""
        path, content = self / name, data.encode() if isinstance(data, str) else data
        changed = not path.is_file() or path.read_bytes() != content
        if changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content, mode=mode)
        return changed

    def remove(self, name: str) -> bool:
        existed = (self / name).exists()
        (self / name).unlink(missing_ok=True)
        return existed

    def give(self, name: str, user: str) -> None:
        """By this root's own list of users. Without root's rights, as in a trial, the files stay the caller's."""
        accounts = (line.split(":") for line in (self / "etc/passwd").read_text().splitlines())
        account = next((fields for fields in accounts if fields[0] == user), None)
        if account and os.geteuid() == 0:
            os.chown(self / name, int(account[2]), int(account[3]))

    def run_if_live(self, *command: str, required: bool = True) -> None:
        """For what acts on running services, and so cannot be pointed at a folder."""
        if not self.live:
            return
        try:
            run(*command)
        except Failure:
            if required:
                raise


def run(*command: str) -> None:
    if not shutil.which(command[0]):
        raise StepFailed(
            f"{command[0]} is not installed. Install it with apt, then run ./scripts/install again.",
            f"Нет программы {command[0]}. Установите её через apt и снова запустите ./scripts/install",
        )
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise StepFailed(
            f"`{' '.join(command)}` failed: {done.stderr.strip()}\nMend that and run ./scripts/install again.",
            f"Ошибка в `{' '.join(command)}`: {done.stderr.strip()}\nУстраните её и снова запустите ./scripts/install",
        )
