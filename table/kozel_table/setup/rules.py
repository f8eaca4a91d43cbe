"""Asks for the house rules, in the engine's own words for them."""

from kozel_engine import PRESETS, SWITCHES, Rules, RulesError, Switch, Text
from kozel_table.base.jsondata import Json
from kozel_table.config import Config
from kozel_table.config.rule_finder import RULE_QUESTIONS, SEVERAL_CARDS, RuleQuestion
from kozel_table.setup.terminal import Terminal

_AS_BEFORE, _BY_QUESTIONS = "", "?"
_HANDS = {
    "hidden": Text("No: just play", "Нет, просто играем"),
    "scanned": Text("Yes: a revoke is flagged at once", "Да: ход не в масть виден сразу"),
}


async def ask_rules(terminal: Terminal, old: Config | None) -> Json:
    """Returns the config's `rules` and `hands`."""
    terminal.heading(Text("House rules", "Правила"))
    rules = await _which_game(terminal, old.rules if old else None)
    if await terminal.confirm(
        Text("See or change the details?", "Посмотреть или изменить подробности?"), default=False
    ):
        rules = await _details(terminal, rules)
    question = Text(
        "Does each player show the table all his cards first?", "Каждый сначала показывает столу все свои карты?"
    )
    hands = await terminal.choose(question, _HANDS, old.hands if old else "hidden")
    return {"hands": hands, "rules": _written(rules)}


async def _which_game(terminal: Terminal, old: Rules | None) -> Rules:
    options = {_AS_BEFORE: Text("As before", "Как было")} if old else {}
    options |= {name: preset.text for name, preset in PRESETS.items()}
    options[_BY_QUESTIONS] = Text("Ask me a few plain questions", "Задайте несколько простых вопросов")
    game = await terminal.choose(Text("Which game?", "Как играете?"), options, _AS_BEFORE if old else _BY_QUESTIONS)
    if game in PRESETS:
        return await _ask(terminal, SEVERAL_CARDS, Rules.from_preset(game))
    rules = old or Rules()
    for question in RULE_QUESTIONS if game == _BY_QUESTIONS else ():
        rules = await _ask(terminal, question, rules)
    return rules


async def _ask(terminal: Terminal, question: RuleQuestion, rules: Rules) -> Rules:
    outcomes = {answer.applied_to(rules): answer.text for answer in question.offered(rules)}
    if not outcomes:
        return rules
    outcomes.setdefault(rules, Text("Some other way: leave it as it is", "Иначе: оставить как есть"))
    terminal.say()
    terminal.say(question.text, "bold")
    return await terminal.choose(Text("Your answer", "Ваш ответ"), outcomes, rules)


def _written(rules: Rules) -> Json:
    """The nearest preset, and what differs from it."""

    def against(preset: str) -> Json:
        usual = Rules.from_preset(preset).to_json()
        return {"preset": preset, **{key: value for key, value in rules.to_json().items() if value != usual[key]}}

    return min(map(against, PRESETS), key=len)


async def _details(terminal: Terminal, rules: Rules) -> Rules:
    while True:
        options = {key: _with_value(SWITCHES[key], value) for key, value in rules.to_json().items()}
        options[""] = Text("That is all", "Всё верно")
        if not (key := await terminal.choose(Text("Change which?", "Что изменить?"), options, "")):
            return rules
        switch, value = SWITCHES[key], rules.to_json()[key]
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
        if key == "lead":
            rules = await _ask(terminal, SEVERAL_CARDS, rules)


def _with_value(switch: Switch, value: str | int | bool) -> Text:
    words = switch.choices.get(value, Text(str(value), str(value)))
    return Text(f"{switch.text.en}: {words.en}", f"{switch.text.ru}: {words.ru}")
