"""The order of the questions. Nothing is written until all are answered."""

import io
import re
import secrets
import tempfile
from collections.abc import Sequence
from pathlib import Path

import segno

from kozel_drivers.gpio.library import Gpio
from kozel_engine import Text
from kozel_table.base.errors import BadInput
from kozel_table.base.files import replace_file
from kozel_table.base.jsondata import Json
from kozel_table.base.text import printable
from kozel_table.config import Config, load_config
from kozel_table.config.model import NAME_PATTERN
from kozel_table.config.write import update_config
from kozel_table.daemon.pin import table_pin
from kozel_table.maintenance.card import card_html, phone_address
from kozel_table.maintenance.installed import read_installed
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.setup.broker import set_up_broker
from kozel_table.setup.hardware import set_up_hardware
from kozel_table.setup.ports import find_devices
from kozel_table.setup.rules import ask_rules
from kozel_table.setup.terminal import Terminal
from kozel_table.setup.voice import set_up_voice
from kozel_table.storage.lock import in_use

CARD_FILE = "kozel-card.html"
_LANGUAGES = {"en": Text("English", "English"), "ru": Text("Русский", "Русский")}


async def run_setup(
    terminal: Terminal,
    path: Path,
    *,
    driver: str | None = None,
    ports: Sequence[str] = (),
    dev: Path = Path("/dev"),
    gpio: Gpio = None,
) -> bool:
    old = _old_config(terminal, path)
    terminal.language = await terminal.choose(
        Text("Language / Язык", "Language / Язык"), _LANGUAGES, old.language if old else "en"
    )
    if in_use(old.data if old else path.parent / "data"):
        raise ServiceRefusal(
            "The table is running and holds the ports. Stop it first: sudo systemctl stop kozel",
            "Стол запущен и занимает порты. Сначала остановите его: sudo systemctl stop kozel",
        )
    terminal.say(Text("Enter takes the answer in [brackets].", "Enter выбирает ответ в [скобках]."))
    settings: Json = {"language": terminal.language, "name": (name := await _name(terminal, old))}
    changes = {**settings, **await _hardware(terminal, old, driver, ports, dev, gpio)}
    changes["voice"] = await set_up_voice(terminal, old.voice if old else None)
    changes["mqtt"] = await set_up_broker(terminal, name, read_installed(path.parent), old.mqtt if old else None)
    changes |= await ask_rules(terminal, old)
    if old is None and path.exists():
        path.replace(path.with_name(f"{path.name}.old"))
    _finish(terminal, update_config(path, changes, replace=("rules", "mqtt")))
    return True


def _old_config(terminal: Terminal, path: Path) -> Config | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise BadInput(f"{path.parent}: {error.strerror}. Use sudo, or name another place with --config.") from None
    try:
        return load_config(path) if path.exists() else None
    except BadInput as error:
        terminal.verbatim(f"{error}\nSetup starts afresh, and will keep that file as {path.name}.old\n")
        return None


async def _name(terminal: Terminal, old: Config | None) -> str:
    usual = old.name if old else f"table-{secrets.token_hex(2)}"
    while not re.fullmatch(
        NAME_PATTERN, name := await terminal.ask(Text("A name for the table", "Название стола"), usual)
    ):
        terminal.say(
            Text("Up to 32 letters, digits and dashes, with no spaces.", "До 32 букв, цифр и дефисов, без пробелов."),
            "yellow",
        )
    return name


async def _hardware(
    terminal: Terminal, old: Config | None, driver: str | None, ports: Sequence[str], dev: Path, gpio: Gpio
) -> Json:
    again = Text("Keep the readers, lights and buttons as they are?", "Оставить считыватели, огни и кнопки как есть?")
    if old and not (ports or driver) and await terminal.confirm(again, default=False):
        return {}
    terminal.heading(Text("Readers", "Считыватели"))
    driver = driver or (old.readers.driver if old else "pn532")
    return await set_up_hardware(terminal, driver, await find_devices(terminal, driver, ports, dev), old, gpio)


def _finish(terminal: Terminal, config: Config) -> None:
    pin = table_pin(config)
    terminal.heading(Text("The table is set up", "Стол настроен"))
    if config.web.port:
        _hand_over_card(terminal, config, pin)
    else:
        terminal.verbatim(f"PIN {pin}")
        terminal.say(Text(
            "With [web] port = 0 the address is chosen at each start. The card to print is on the service page.",
            "При [web] port = 0 адрес выбирается при каждом запуске. Памятка — на странице обслуживания.",
        ))  # fmt: skip
    if not config.deck.exists():
        terminal.say(Text("Next, teach it the cards: kozel enrol", "Теперь запишите карты: kozel enrol"), "bold")


def _hand_over_card(terminal: Terminal, config: Config, pin: str) -> None:
    address = phone_address(config)
    code = io.StringIO()
    segno.make(address, micro=False).terminal(code, compact=True, border=2)
    terminal.verbatim(f"{code.getvalue()}{address}\nPIN {pin}\n")
    try:
        replace_file(Path(CARD_FILE), card_html(config, pin, terminal.language))
        terminal.say(
            Text(
                "A card to print is in this file, and on the service page:",
                "Памятка для печати — в этом файле и на странице обслуживания:",
            )
        )
        terminal.verbatim(f"  {printable(str(Path(CARD_FILE).absolute()))}")
    except OSError:
        terminal.say(Text("A card to print is on the service page:", "Памятка для печати — на странице обслуживания:"))
    terminal.verbatim(f"  {address}service")
