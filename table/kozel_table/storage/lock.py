"""The data folder, and one daemon to it."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from kozel_table.base.errors import Failure


class FolderLock:
    """Locks the folder itself, which needs no room and works on a read-only disk. The kernel frees it at any exit."""

    def __init__(self, folder: Path) -> None:
        self._fd = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._fd)
            raise Failure(
                f"A table is already running on {folder}. Stop it first (sudo systemctl stop kozel),"
                " or give this one a `data` folder of its own."
            ) from None

    def holds(self, folder: Path) -> bool:
        """False once the folder has been deleted, or another has taken its name."""
        try:
            return os.path.samestat(os.fstat(self._fd), folder.stat())
        except FileNotFoundError:
            return False

    def close(self) -> None:
        os.close(self._fd)


def in_use(folder: Path) -> bool:
    try:
        FolderLock(folder).close()
    except Failure:
        return True
    except OSError:
        pass
    return False


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        give_to_owner(folder, folder.parent)


def give_to_owner(path: Path, folder: Path) -> None:
    """What `sudo` makes for a folder must be of use to its owner. Only root may give a file away, and FAT has none."""
    with suppress(OSError):
        os.chown(path, folder.stat().st_uid, folder.stat().st_gid)
