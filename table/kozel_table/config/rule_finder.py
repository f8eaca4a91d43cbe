"""The plain questions by which a family finds its rules. `kozel setup` and the phone both ask these, in this order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kozel_engine import Rules, Text

Value = str | int | bool
Condition = Mapping[str, tuple[Value, ...]]
"""It holds when each switch named has one of the values given."""


def _holds(condition: Condition, rules: Rules) -> bool:
    values = rules.to_json()
    return all(values[key] in allowed for key, allowed in condition.items())


@dataclass(frozen=True, slots=True)
class RuleAnswer:
    text: Text
    switches: Mapping[str, Value]
    when: Condition = field(default_factory=dict)

    def applied_to(self, rules: Rules) -> Rules:
        return Rules.from_json({**rules.to_json(), **self.switches})

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text.to_json(), "switches": dict(self.switches), "when": dict(self.when)}


@dataclass(frozen=True, slots=True)
class RuleQuestion:
    id: str
    text: Text
    answers: tuple[RuleAnswer, ...]
    when: Condition = field(default_factory=dict)

    def offered(self, rules: Rules) -> tuple[RuleAnswer, ...]:
        """The answers that make sense after the earlier ones. None if the question does not."""
        return tuple(each for each in self.answers if _holds(self.when, rules) and _holds(each.when, rules))

    def to_json(self) -> dict[str, Any]:
        answers = [each.to_json() for each in self.answers]
        return {"id": self.id, "text": self.text.to_json(), "when": dict(self.when), "answers": answers}


def _answer(en: str, ru: str, when: Condition | None = None, /, **switches: Value) -> RuleAnswer:
    return RuleAnswer(Text(en, ru), switches, when or {})


_BOASTING, _NO_BOASTING = {"boasting": (True,)}, {"boasting": (False,)}

SEVERAL_CARDS = RuleQuestion(
    "answer", Text(
        "Must a lead of several cards be followed in suit?", "На заход несколькими картами надо отвечать в масть?"
    ), (
        _answer("Yes, as far as one can", "Да, пока масть есть", answer="follow"),
        _answer("No, any cards will do", "Нет, можно класть любые карты", answer="free"),
    ), {"lead": ("suit", "suit-or-rank")},
)  # fmt: skip

RULE_QUESTIONS = (
    RuleQuestion("pack", Text("How many cards does each player get?", "По сколько карт сдаёте?"), (
        _answer("Eight (32 in play)", "По восемь (в игре 32)", pack=32),
        _answer("Six (24 in play)", "По шесть (в игре 24)", pack=24),
        _answer("Seven (28 in play)", "По семь (в игре 28)", pack=28),
        _answer("Nine (all 36)", "По девять (все 36)", pack=36),
    )),
    RuleQuestion("shamok", Text("Which card beats the queen of clubs?", "Какая карта бьёт даму треф?"), (
        _answer("The seven of clubs", "Семёрка треф", shamok="7C"),
        _answer("The six of clubs", "Шестёрка треф", shamok="6C"),
    )),
    RuleQuestion("trump", Text("Are clubs always trumps?", "Трефы — всегда козыри?"), (
        _answer("Yes, always", "Да, всегда", trump="C", boasting=False),
        _answer(
            "Yes, unless somebody boasts another suit", "Да, если никто не похвалился другой мастью",
            trump="C", boasting=True,
        ),
        _answer(
            "No: there is no trump suit unless somebody boasts", "Нет: козырной масти нет, пока никто не похвалился",
            trump="none", boasting=True,
        ),
    )),
    RuleQuestion("trump_lead", Text(
        "Who may lead a trump while he has other cards?", "Кому можно заходить с козыря, пока есть простые карты?"
    ), (
        _answer("Only the one who boasted", "Только тому, кто хвалился", _BOASTING, trump_lead="boaster"),
        _answer("He and his partner", "Ему и его напарнику", _BOASTING, trump_lead="boaster-team"),
        _answer("Nobody", "Никому", _NO_BOASTING, trump_lead="boaster"),
        _answer("The team that leads first", "Команде, у которой первый заход", trump_lead="leader-team"),
        _answer("Anyone", "Любому", trump_lead="anyone"),
    )),
    RuleQuestion("first_deal", Text("And in a match's first deal?", "А в первом кону партии?"), (
        _answer("The same", "Так же", first_deal_trump_lead="as-usual"),
        _answer("Then nobody may", "В нём нельзя никому", first_deal_trump_lead="nobody"),
    )),
    RuleQuestion("lead", Text("May you lead two or three cards at once?", "Можно зайти сразу с двух-трёх карт?"), (
        _answer("No, only one", "Нет, только с одной", lead="single"),
        _answer("Yes, of one suit", "Да, если они одной масти", lead="suit"),
        _answer("Yes, of one suit or of one rank", "Да, одной масти или одного достоинства", lead="suit-or-rank"),
    )),
    SEVERAL_CARDS,
    RuleQuestion("catch", Text("What if the queen of clubs is caught?", "Что бывает, если поймали даму треф?"), (
        _answer("The deal is won at once", "Кон сразу выигран", catch="ends-deal", first_deal_catch_wins=False),
        _answer(
            "The deal is won at once, and in the first deal the match", "Сразу выигран кон, а в первом кону — партия",
            catch="ends-deal", first_deal_catch_wins=True,
        ),
        _answer(
            "The deal is won, but we play it out", "Кон выигран, но его доигрывают",
            catch="play-on", first_deal_catch_wins=False,
        ),
        _answer("Nothing special", "Ничего особенного", catch="off"),
    )),
    RuleQuestion("board", Text("Whose sixes move after a deal?", "Кому после кона открывают пары на шестёрках?"), (
        _answer("The winners'", "Выигравшим", board="winners"),
        _answer("The losers'", "Проигравшим", board="losers"),
    )),
)  # fmt: skip
