"""The daemon's own faults, in words for the page: what is wrong, what it means for the game, and what to do."""

import errno
import sqlite3
from pathlib import Path

from kozel_drivers.reader import ADVICE, Cause, Outage
from kozel_table.storage.store import Loss

Text = dict[str, str]

READER_RU = {
    Cause.MISSING: "устройства нет. Проверьте кабель; если его переставили в другое гнездо, запустите `kozel setup`",
    Cause.BUSY: "порт занят другой программой. Остановите её",
    Cause.DENIED: "нет прав на порт. Добавьте пользователя в группу dialout",
    Cause.SILENT: "чип не отвечает. Проверьте питание 5 В, провода TX и RX и переключатели (HSU)",
    Cause.GARBLED: "ответы приходят с ошибками. Проверьте провод земли и питание, укоротите провода",
    Cause.UNSUPPORTED: "драйвер не работает с этим устройством или на этом компьютере",
    Cause.CRASHED: "в драйвере произошёл сбой, он перезапускается",
}

SLOW_DISK = {
    "en": "The SD card is slow to answer. Play goes on, and is saved when it catches up.",
    "ru": "Карта памяти отвечает медленно. Игра продолжается и будет записана чуть позже.",
}
GAME_RECOVERED = {
    "en": "The table met an error and went back to its last saved card. Check the trick.",
    "ru": "Произошёл сбой, и стол вернулся к последней записанной карте. Проверьте взятку.",
}
DEAL_LOST = {
    "en": "The deal under way could not be recovered, but finished deals are kept. Type in its result when it ends.",
    "ru": "Начатый кон восстановить не удалось, но сыгранные коны сохранены. Введите его итог, когда он закончится.",
}
_LOSSES = {
    "cut-short": (
        "The last things saved are missing, probably after a power cut. Check the score.",
        "Последние записи пропали, вероятно из-за отключения питания. Проверьте счёт.",
    ),
    "damaged": (
        "The database was damaged. What could be read is kept. Check the score.",
        "База данных повреждена. Всё, что удалось прочитать, сохранено. Проверьте счёт.",
    ),
    "rescued": (
        "The table's data was deleted or replaced while it ran. It has written its whole history back.",
        "Данные стола удалили или подменили во время работы. Он записал всю свою историю заново.",
    ),
    "deleted": (
        "The table's data was deleted or replaced while it ran. The match under way is kept."
        " If earlier ones are missing, use `kozel restore`.",
        "Данные стола удалили или подменили во время работы. Текущая партия сохранена."
        " Если пропали прежние, запустите `kozel restore`.",
    ),
}


def reader(seat: int, outage: Outage) -> Text:
    return {
        "en": f"Seat {seat}'s reader is out: {outage.detail or ADVICE[outage.cause]}.",
        "ru": f"Считыватель места {seat} не работает: {READER_RU[outage.cause]}.",
    }


def disk(error: Exception) -> Text:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    number = getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        en, ru = "The disk is full. Free some space", "Диск заполнен. Освободите место"
    elif code == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES, errno.EPERM):
        en = "The data folder is read-only. Check its permissions and the SD card"
        ru = "Папка данных недоступна для записи. Проверьте права и карту памяти"
    else:
        en = "The disk cannot be written. Check its free space and the SD card"
        ru = "Не удаётся записать на диск. Проверьте свободное место и карту памяти"
    return {
        "en": f"{en}. Play goes on and is saved when the disk is back; until then, do not switch the table off.",
        "ru": f"{ru}. Игра продолжается и запишется, когда диск заработает; до тех пор не выключайте стол.",
    }


def loss(loss: Loss) -> Text:
    en, ru = _LOSSES[loss.kind]
    if loss.aside:
        en += f" The old file is set aside in {loss.aside.name}."
        ru += f" Прежний файл отложен в {loss.aside.name}."
    return {"en": en, "ru": ru}


def no_deck(path: Path) -> Text:
    return {
        "en": f"The deck file {path.name} is missing. Enrol the cards on the service page, or with `kozel enrol`.",
        "ru": f"Нет файла колоды {path.name}. Запишите карты на странице обслуживания или командой `kozel enrol`.",
    }


def bad_deck(path: Path) -> Text:
    return {
        "en": f"The deck file {path.name} cannot be read, so the last deck stays in use. Run `kozel doctor`.",
        "ru": f"Файл колоды {path.name} не читается, используется прежняя колода. Запустите `kozel doctor`.",
    }


def short_deck(missing: int) -> Text:
    return {
        "en": f"Cards with no tag yet: {missing}. Enrol them on the service page, or with `kozel enrol`.",
        "ru": f"Карт без метки: {missing}. Запишите их на странице обслуживания или командой `kozel enrol`.",
    }


def output(name: str) -> Text:
    return {
        "en": f"An output of the table failed ({name}). Play goes on; the log has the details.",
        "ru": f"Сбой в одном из выходов стола ({name}). Игра продолжается; подробности в журнале.",
    }
