"""The lights, the buttons and the seats, tried on a daemon that runs from a config that is not written yet."""

import tempfile
from pathlib import Path

from kozel_drivers.gpio.library import Gpio
from kozel_drivers.gpio.wiring import GUIDE
from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.config import ButtonsConfig, Config, LightsConfig, ReadersConfig
from kozel_table.daemon import Daemon
from kozel_table.maintenance.words import GIVEN_UP, ServiceRefusal
from kozel_table.messages.inputs import REPLIES
from kozel_table.setup.guide import follow, run_job
from kozel_table.setup.ports import Devices
from kozel_table.setup.reach import borrowed
from kozel_table.setup.seating import Seating
from kozel_table.setup.terminal import Terminal


async def set_up_hardware(terminal: Terminal, driver: str, devices: Devices, old: Config | None, gpio: Gpio) -> Json:
    """Returns the config's sections."""
    readers = ReadersConfig.model_validate({"driver": driver, "ports": devices.readers})
    while True:
        terminal.heading(Text("Lights and buttons", "Огни и кнопки"))
        lights, buttons = await _choose_panel(terminal, devices.pico, old)
        with tempfile.TemporaryDirectory() as folder:
            trial = Config(
                deck=Path(folder, "deck"), data=Path(folder), readers=readers, lights=lights, buttons=buttons
            )
            async with borrowed(trial, gpio) as daemon:
                if fault := daemon.lights.fault:
                    terminal.say(fault, "bold red")
                    continue
                lit = lights.driver != "none" and await _try_panel(terminal, daemon)
                seating = await _seat(terminal, daemon, lit=lit)
        pins = {"seats": [lights.seats[light - 1] for light in seating.lights]} if lights.driver == "gpio" else {}
        return {
            "readers": {"driver": driver, "ports": [devices.readers[reader - 1] for reader in seating.readers]},
            "lights": {"driver": lights.driver, "port": lights.port, "buzzer": lights.buzzer, **pins},
            "buttons": buttons.model_dump() if buttons != ButtonsConfig() else None,
        }


async def _choose_panel(terminal: Terminal, pico: str | None, old: Config | None) -> tuple[LightsConfig, ButtonsConfig]:
    options = {"pico": Text("Colour strips on the Pico", "Цветные ленты на Pico")} if pico else {}
    options["gpio"] = Text("LEDs on the Pi's pins", "Светодиоды на выводах Pi")
    options["none"] = Text("No lights", "Без огней")
    was, had_buttons = (old.lights, old.buttons) if old else (LightsConfig(), ButtonsConfig())
    usual = was.driver if old and was.driver in options and not pico else next(iter(options))
    driver = await terminal.choose(Text("Which lights?", "Какие огни?"), options, usual)
    lights = was.model_copy(update={"driver": driver, "port": pico if driver == "pico" else None, "buzzer": None})
    buttons = ButtonsConfig()
    if driver == "gpio":
        if await terminal.confirm(Text("Is there a buzzer?", "Пищалка есть?"), default=was.buzzer is not None):
            lights = lights.model_copy(update={"buzzer": GUIDE.buzzer if was.buzzer is None else was.buzzer})
        if await terminal.confirm(Text("Are there buttons?", "Кнопки есть?"), default=had_buttons != buttons):
            buttons = await _choose_buttons(terminal, had_buttons)
    return lights, buttons


async def _choose_buttons(terminal: Terminal, old: ButtonsConfig) -> ButtonsConfig:
    """Each group keeps the pins that it had, or takes the guide's."""
    had, guide = old.model_dump(exclude_none=True), dict(zip(ButtonsConfig.model_fields, GUIDE.buttons, strict=True))
    replies = {reply.replace("-", "_") for reply in REPLIES}

    def pins(keys: set[str]) -> Json:
        return {key: had[key] for key in keys & had.keys()} or {key: guide[key] for key in keys}

    question = Text("Also Yes and No, to answer the voice?", "А кнопки «Да» и «Нет», чтобы отвечать голосу?")
    with_replies = await terminal.confirm(question, default=bool(replies & had.keys()))
    return ButtonsConfig(**pins(guide.keys() - replies), **pins(replies) if with_replies else {})


async def _try_panel(terminal: Terminal, daemon: Daemon) -> bool:
    """Says whether the seat lights can lead the way."""
    lights_work = await _passes(terminal, daemon, "lights")
    await _passes(terminal, daemon, "buttons")
    question = Text("Do all four seat lights work?", "Все четыре огня мест работают?")
    return lights_work or await terminal.confirm(question, default=True)


async def _passes(terminal: Terminal, daemon: Daemon, test: str) -> bool:
    again = Text("Try again? If not, `kozel doctor` can later.", "Проверить снова? Можно и позже: `kozel doctor`.")
    while any(each["level"] == "fail" for each in await run_job(terminal, daemon.maintenance.ask, kind=test)):
        if not await terminal.confirm(again, default=False):
            return False
    return True


async def _seat(terminal: Terminal, daemon: Daemon, *, lit: bool) -> Seating:
    terminal.heading(Text("Seats", "Места"))
    terminal.say(Text("Take any card with a sticker on it.", "Возьмите любую карту с меткой."))
    while True:
        seating = Seating(lit=lit, lights_can_move=daemon.config.lights.driver == "gpio")
        await follow(terminal, daemon.maintenance.ask, (await daemon.maintenance.start(seating)).view)
        if seating.readers:
            return seating
        if not await terminal.confirm(Text("Try again?", "Попробовать снова?"), default=True):
            raise ServiceRefusal(*GIVEN_UP)
