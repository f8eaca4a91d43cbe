"""The guided tests of the lights, the buzzer and the buttons. The table cannot see a lamp, so a person says."""

import itertools
from dataclasses import dataclass

from kozel_engine import Text
from kozel_table.config import Config
from kozel_table.lights.scene import ROWS, SUIT_LAMPS
from kozel_table.maintenance.job import Job, Pressed
from kozel_table.maintenance.words import CONTROL_NAMES, NO, YES, Finding, name_of, seat_name, text_of
from kozel_table.messages.inputs import BUTTONS, SEATS

LIGHTS = Text("Lights", "Огни")
_BUZZER = Text("Buzzer", "Пищалка")
_STEP_S = 0.6
_SUIT_SIGNS = dict(zip("CSHD", "♣♠♥♦", strict=True))


@dataclass(frozen=True, slots=True)
class _Lamp:
    name: Text
    seat: int | None = None
    output: int | None = None

    def light(self, job: Job) -> None:
        job.table.lights.test([self.seat] if self.seat else [], [] if self.output is None else [self.output])


def _groups() -> list[tuple[Text, list[_Lamp]]]:
    groups = [(Text("The four seat lights", "Четыре огня мест"), [_Lamp(seat_name(seat), seat=seat) for seat in SEATS])]
    for team, row in ROWS.items():
        pairs = [
            _Lamp(Text(f"Team {team}, pair {n}", f"Команда {team}, пара {n}"), None, at) for n, at in enumerate(row, 1)
        ]
        groups.append((Text(f"The six pairs of team {team}", f"Шесть пар команды {team}"), pairs))
    suits = [_Lamp(Text(f"Trump {sign}", f"Козырь {sign}"), None, SUIT_LAMPS[s]) for s, sign in _SUIT_SIGNS.items()]
    return [*groups, (Text("The suits ♣ ♠ ♥ ♦", "Масти ♣ ♠ ♥ ♦"), suits)]


async def try_lights(job: Job) -> list[Finding]:
    config = job.table.config
    if config.lights.driver == "none":
        return []
    if fault := job.table.lights.fault:
        return [Finding("fail", LIGHTS, text_of(fault))]
    faults: list[Finding] = []
    for name, lamps in _groups():
        if await _run_along(job, name, lamps) == "no":
            faults += await _find_the_dark(job, name, lamps)
    if config.lights.driver == "pico" or config.lights.buzzer is not None:
        faults += await _try_buzzer(job)
    return faults or [Finding("ok", LIGHTS, Text("All that are fitted work.", "Все, что установлены, работают."))]


async def _run_along(job: Job, name: Text, lamps: list[_Lamp]) -> str:
    prompt = Text(f"{name.en}: does each light up in turn?", f"{name.ru}: загораются все по очереди?")
    optional = {} if lamps[0].seat else {"none": Text("There are none", "Их нет")}
    job.ask(prompt, {"yes": YES, "no": NO, **optional})
    turns = itertools.cycle(lamps)
    while True:
        next(turns).light(job)
        if isinstance(answer := await job.hear(timeout_s=_STEP_S), str):
            return answer


async def _find_the_dark(job: Job, name: Text, lamps: list[_Lamp]) -> list[Finding]:
    dark = []
    for lamp in lamps:
        lamp.light(job)
        if not await job.agrees(
            Text(f"{lamp.name.en}: is it lit, alone?", f"{lamp.name.ru}: горит только этот огонь?")
        ):
            dark.append(lamp)
    config = job.table.config
    if len(dark) == len(lamps):
        text = Text(
            "None lights as it should, so the fault is in what they share.", "Не горит ни один: ищите общую причину."
        )
        return [Finding("fail", name, text, _shared_fix(config, lamps[0]))]
    text = Text("It does not light as it should.", "Горит не так, как нужно.")
    return [Finding("fail", lamp.name, text, _lamp_fix(config, lamp)) for lamp in dark]


def _shared_fix(config: Config, lamp: _Lamp) -> Text:
    lights = config.lights
    if lights.driver == "pico":
        return Text(
            "Check the strip's 5 V supply, the common ground, and that data enters at its DIN end.",
            "Проверьте питание ленты 5 В, общую землю и что сигнал приходит на её вход DIN.",
        )
    if lamp.seat:
        return Text("Check the ground wire, and which way the LEDs face.", "Проверьте землю и полярность светодиодов.")
    pins = f"{lights.data}, {lights.clock}, {lights.latch}"
    return Text(
        f"Check the 74HC595 chips: 3.3 V, ground, the link between them, and data, clock and latch on GPIO {pins}.",
        f"Проверьте 74HC595: 3,3 В, землю, связь между ними и провода data, clock, latch на GPIO {pins}.",
    )


def _lamp_fix(config: Config, lamp: _Lamp) -> Text:
    if config.lights.driver == "pico":
        return Text(
            "Check the joint before this pixel. A dead pixel darkens all that follow it.",
            "Проверьте пайку перед этим светодиодом. За неисправным не горят и все следующие.",
        )
    output = lamp.output or 0
    place = f"GPIO {config.lights.seats[lamp.seat - 1]}" if lamp.seat else f"74HC595 #{output // 8 + 1} Q{output % 8}"
    return Text(
        f"The LED may be reversed, loose, or on another pin. Its long leg goes through a resistor to {place}.",
        f"Светодиод перевёрнут, отошёл или стоит не на том выводе. Длинная ножка идёт через резистор к {place}.",
    )


async def _try_buzzer(job: Job) -> list[Finding]:
    job.ask(
        Text("Do you hear the buzzer?", "Слышите пищалку?"),
        {"yes": YES, "no": NO, "none": Text("There is none", "Её нет")},
    )
    answer = None
    while not isinstance(answer, str):
        job.table.lights.test(sound=True)
        answer = await job.hear(timeout_s=3)
    fix = Text("Check its two wires against the wiring picture.", "Сверьте два её провода со схемой.")
    return [Finding("fail", _BUZZER, Text("It is silent.", "Молчит."), fix)] if answer == "no" else []


async def try_buttons(job: Job) -> list[Finding]:
    findings: list[Finding | None] = []
    with job.table.paused():
        findings += [await _try_button(job, verb, pin) for verb, pin in button_pins(job.table.config).items()]
    return [finding for finding in findings if finding]


def button_pins(config: Config) -> dict[str, int | None]:
    """The buttons that may be wired. A Pico's pins are not in the config."""
    if config.lights.driver == "pico":
        return dict.fromkeys(BUTTONS)
    pins = {verb: getattr(config.buttons, verb.replace("-", "_")) for verb in BUTTONS}
    return {verb: pin for verb, pin in pins.items() if pin is not None and config.lights.driver == "gpio"}


async def _try_button(job: Job, verb: str, pin: int | None) -> Finding | None:
    name, subject = name_of(verb), CONTROL_NAMES[verb]
    choices = {"dead": Text("Nothing happens", "Ничего не происходит"), "none": Text("There is none", "Такой нет")}
    job.ask(Text(f"Press the {name.en} button.", f"Нажмите кнопку {name.ru}."), choices)
    while (heard := await job.hear()) is None:
        pass
    place = Text("its pin of the Pico", "своим выводом Pico") if pin is None else Text(f"GPIO {pin}", f"GPIO {pin}")
    fix = Text(f"Wire it between {place.en} and ground.", f"Подключите её между {place.ru} и землёй.")
    if heard == Pressed(verb):
        return Finding("ok", subject, Text("The button works.", "Кнопка работает."))
    if isinstance(heard, Pressed):
        other = name_of(heard.verb)
        return Finding(
            "fail", subject, Text(f"The button is wired as {other.en}.", f"Кнопка подключена как {other.ru}."), fix
        )
    dead = Text("The button does nothing. A wire is probably loose.", "Кнопка не срабатывает. Похоже, отошёл провод.")
    return Finding("fail", subject, dead, fix) if heard == "dead" else None
