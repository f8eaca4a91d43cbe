"""Asks for the house rules, in the engine's own words for them."""

from kozel_engine import PRESETS, SWITCHES, Rules, RulesError, Switch, Text
from kozel_table.base.jsondata import Json
from kozel_table.config import Config
from kozel_table.setup.terminal import Terminal

_HANDS = {
    "hidden": Text("No: just play", "Нет, просто играем"),
    "scanned": Text("Yes: a revoke is flagged at once", "Да: ход не в масть виден сразу"),
}


async def ask_rules(terminal: Terminal, old: Config | None) -> Json:
    """Returns the config's `rules` and `hands`."""
    terminal.heading(Text("House rules", "Правила"))
    options = {"": Text("As before", "Как было")} if old else {}
    options |= {name: preset.text for name, preset in PRESETS.items()}
    preset = await terminal.choose(Text("Which game?", "Как играете?"), options, next(iter(options)))
    rules = old.rules if old and not preset else Rules.from_preset(preset)
    if await terminal.confirm(
        Text("See or change the details?", "Посмотреть или изменить подробности?"), default=False
    ):
        rules = await _details(terminal, rules)
    question = Text(
        "Does each player show the table all eight cards first?", "Каждый сначала показывает столу все восемь карт?"
    )
    hands = await terminal.choose(question, _HANDS, old.hands if old else "hidden")
    return {"hands": hands, "rules": _written(rules)}


def _written(rules: Rules) -> Json:
    """The nearest preset, and what differs from it."""

    def against(preset: str) -> Json:
        usual = Rules.from_preset(preset).to_json()
        return {"preset": preset, **{key: value for key, value in rules.to_json().items() if value != usual[key]}}

    return min(map(against, PRESETS), key=len)


async def _details(terminal: Terminal, rules: Rules) -> Rules:
    while True:
        options = {key: _with_value(switch, getattr(rules, key)) for key, switch in SWITCHES.items()}
        options[""] = Text("That is all", "Всё верно")
        if not (key := await terminal.choose(Text("Change which?", "Что изменить?"), options, "")):
            return rules
        switch, value = SWITCHES[key], getattr(rules, key)
        typed = (
            terminal.choose(switch.text, switch.choices, value)
            if switch.choices
            else terminal.ask(switch.text, str(value))
        )
        try:
            rules = Rules.from_json({**rules.to_json(), key: await typed})
        except RulesError as error:
            en = " ".join(f"{SWITCHES[key].text.en}: {problem}" for key, problem in error.problems)
            terminal.say(Text(en, "Так нельзя. Нужно целое число, а штраф парами — чётный."), "yellow")


def _with_value(switch: Switch, value: str | int | bool) -> Text:
    words = switch.choices.get(value, Text(str(value), str(value)))
    return Text(f"{switch.text.en}: {words.en}", f"{switch.text.ru}: {words.ru}")
