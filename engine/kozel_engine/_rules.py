"""The house rules. Each switch is defined here once; the config, records, pages and manual follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from types import MappingProxyType
from typing import Any

from kozel_engine._cards import CARDS
from kozel_engine._errors import RulesError, quoted, suggest
from kozel_engine._switches import Preset, Switch, Text, Value

# Each smaller pack leaves out one more rank.
_SPARE_RANKS = {"7C": ("6", "8", "9"), "6C": ("7", "8", "9")}
_PACKS = {
    (shamok, len(CARDS) - 4 * count): tuple(card for card in CARDS if card[:-1] not in ranks[:count])
    for shamok, ranks in _SPARE_RANKS.items()
    for count in range(len(ranks) + 1)
}


def _choice(en: str, ru: str, choices: dict[Value, tuple[str, str]]) -> Any:
    """The first choice is the default."""
    worded = MappingProxyType({value: Text(*words) for value, words in choices.items()})
    return field(default=next(iter(choices)), metadata={"text": Text(en, ru), "choices": worded})


def _number(en: str, ru: str, default: int, least: int = 1) -> Any:
    return field(default=default, metadata={"text": Text(en, ru), "choices": MappingProxyType({}), "least": least})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """What the players agreed on before the match. `Rules()` is the classic game."""

    shamok: str = _choice("Highest trump", "Старший козырь (шамок)", {
        "7C": ("7♣", "7♣"),
        "6C": ("6♣; a short pack has sixes in place of sevens", "6♣; в неполной колоде шестёрки вместо семёрок"),
    })  # fmt: skip
    boasting: bool = _choice("Boasting", "Можно ли хвалиться", {
        True: ("the first leader may name a trump suit", "тот, чей первый заход, может назвать козырь"),
        False: ("nobody boasts", "никто не хвалится"),
    })  # fmt: skip
    trump: str = _choice("Trump suit when nobody boasts", "Козырная масть, если никто не хвалился", {
        "none": ("no suit", "нет"),
        "C": ("clubs", "трефы"),
        "S": ("spades", "пики"),
        "H": ("hearts", "червы"),
        "D": ("diamonds", "бубны"),
    })  # fmt: skip
    trump_lead: str = _choice("Who may lead trumps while holding plain cards", "Кто может заходить с козыря", {
        "boaster": ("the boaster", "тот, кто хвалился"),
        "boaster-team": ("the boaster and partner", "тот, кто хвалился, и его напарник"),
        "leader-team": ("the team that leads first", "команда, у которой первый заход"),
        "anyone": ("anyone", "любой"),
    })  # fmt: skip
    lead: str = _choice("A lead", "Заход", {
        "single": ("one card", "одной картой"),
        "suit": ("up to three cards of a suit", "до трёх карт одной масти"),
        "suit-or-rank": ("up to three cards of a suit or of a rank", "до трёх карт одной масти или достоинства"),
    })  # fmt: skip
    catch: str = _choice("Catching Q♣", "Если поймали даму треф", {
        "ends-deal": ("ends the deal at once", "кон сразу кончается"),
        "play-on": ("counts, and the deal is played out", "поимка считается, а кон доигрывают"),
        "off": ("does not count", "поимка не считается"),
    })  # fmt: skip
    catch_pairs: int = _number("Pairs for a catch", "Пар за пойманную даму", 2)
    first_deal_catch_wins: bool = _choice("A catch in the first deal", "Дама поймана в первом кону", {
        False: ("counts as usual", "считается как обычно"),
        True: ("wins the match", "партия выиграна"),
    })  # fmt: skip
    penalty: str = _choice("An offence is paid for", "Штраф за нарушение", {
        "board": ("in pairs, on the sixes", "парами на шестёрках"),
        "bank": ("in card points, from the bank", "очками из банка"),
        "warning": ("with a warning only", "только предупреждение"),
    })  # fmt: skip
    penalty_points: int = _number("Penalty points (two make a pair)", "Штрафных очков (два очка — пара)", 4)
    offence_ends_deal: bool = _choice("After a proven offence", "После доказанного нарушения", {
        False: ("play goes on", "игра продолжается"),
        True: ("the deal ends", "кон кончается"),
    })  # fmt: skip
    two_pairs_from: int = _choice("Two pairs are won with", "Две пары дают", {
        90: ("90 points or more", "от 90 очков"),
        91: ("91 points or more", "от 91 очка"),
    })  # fmt: skip
    whitewash: str = _choice("Three pairs are won with", "Три пары дают", {
        "tricks": ("every trick", "за все взятки"),
        "points": ("all 120 points", "за все 120 очков"),
    })  # fmt: skip
    eggs: str = _choice("Eggs (60–60)", "Яйца (60:60)", {
        "double": ("double the next result", "удваивают следующий результат"),
        "nothing": ("change nothing", "ничего не меняют"),
    })  # fmt: skip
    failed_boast_pairs: int = _number(
        "Extra pairs for beating a boaster", "Лишних пар, если хвалившийся проиграл", 0, 0
    )
    target_pairs: int = _number("Pairs to win the match", "Пар для победы в партии", 6)
    board: str = _choice("A team's sixes show", "Шестёрки команды показывают", {
        "winners": ("the pairs it has won", "выигранные пары"),
        "losers": ("the pairs against it", "проигранные пары"),
    })  # fmt: skip
    pack: tuple[str, ...] = _choice("Cards in play", "Карт в игре", {
        32: ("32, eight each: no sixes", "32, по восемь: без шестёрок"),
        24: ("24, six each: no sixes, eights or nines", "24, по шесть: без шестёрок, восьмёрок и девяток"),
        28: ("28, seven each: no sixes or eights", "28, по семь: без шестёрок и восьмёрок"),
        36: ("36, nine each: none is spare", "36, по девять: играет вся колода"),
    })  # fmt: skip
    """The cards in play. It is set, and stored, as their number: `Rules(pack=24)`."""
    answer: str = _choice("A lead of several cards is answered", "На заход несколькими картами отвечают", {
        "follow": ("in suit, as far as one can", "в масть, пока она есть"),
        "free": ("with any cards", "любыми картами"),
    })  # fmt: skip
    first_deal_trump_lead: str = _choice("Leading trumps in the first deal", "Заход с козыря в первом кону", {
        "as-usual": ("as in any other", "как в любом другом"),
        "nobody": ("nobody has the right, not even a boaster", "нельзя никому, даже тому, кто хвалился"),
    })  # fmt: skip

    def __post_init__(self) -> None:
        values, problems = _read_switches({key: getattr(self, key) for key in SWITCHES})
        if problems:
            raise RulesError(problems)
        values["pack"] = _PACKS[values["shamok"], values["pack"]]
        for key, value in values.items():
            object.__setattr__(self, key, value)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.to_json().items())})"

    @classmethod
    def from_preset(cls, name: str = "classic", /, **switches: object) -> "Rules":
        """A preset with some switches changed. A `RulesError` lists all that is wrong."""
        return cls.from_json({"preset": name, **switches})

    @classmethod
    def from_json(cls, data: Mapping[str, object]) -> "Rules":
        """From any switches, and an optional "preset" for those left out."""
        if not isinstance(data, Mapping):
            raise RulesError([("rules", f"{quoted(data)} is not a table of switches and their values.")])
        name = data.get("preset", "classic")
        preset = PRESETS.get(str(name).strip().lower().replace("_", "-"))
        given = {key: value for key, value in data.items() if key != "preset"}
        values, problems = _read_switches({**(preset.switches if preset else {}), **given})
        if preset is None:
            problems.insert(0, ("preset", f"{quoted(name)} is not a preset. {suggest(name, PRESETS)}"))
        if problems:
            raise RulesError(problems)
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        """Every switch, so that what is stored never depends on a default."""
        return {key: getattr(self, key) for key in SWITCHES} | {"pack": len(self.pack)}

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return len(self.pack) // 4


def switch_named(word: str) -> Switch:
    switch = SWITCHES.get(word.lower().replace("-", "_"))
    if switch is None:
        key = word if word.isidentifier() and len(word) < 40 else quoted(word)
        raise RulesError([(key, f"unknown switch. {suggest(word, SWITCHES)}")])
    return switch


def _read_switches(given: Mapping[str, object]) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    values: dict[str, Any] = {}
    problems: list[tuple[str, str]] = []
    for key, value in given.items():
        try:
            switch = switch_named(str(key))
            # `dataclasses.replace` hands a pack back as its cards.
            if switch.key == "pack" and isinstance(value, tuple) and value in _PACKS.values():
                value = len(value)
            values[switch.key] = switch.read(value)
        except RulesError as error:
            problems += error.problems
    settled = {key: values.get(key, SWITCHES[key].default) for key in ("penalty", "penalty_points")}
    penalty_is_wrong = any(key == "penalty" for key, _ in problems)
    if settled["penalty"] == "board" and int(settled["penalty_points"]) % 2 and not penalty_is_wrong:
        message = 'the sixes move two points at a time. Give an even number, or set penalty to "bank".'
        problems.append(("penalty_points", message))
    return values, problems


def _preset(name: str, en: str, ru: str, **switches: Value) -> tuple[str, Preset]:
    return name, Preset(name, Text(en, ru), MappingProxyType(switches))


SWITCHES: Mapping[str, Switch] = MappingProxyType(
    {each.name: Switch(each.name, getattr(each, "default"), **each.metadata) for each in fields(Rules)}  # noqa: B009
)

PRESETS: Mapping[str, Preset] = MappingProxyType(dict([
    _preset(
        "classic", "Classic, with boasting: no trump suit unless somebody boasts",
        "Классический: козырной масти нет, пока никто не похвалился",
    ),
    _preset(
        "clubs", "Clubs are always trumps", "Козырь всегда трефы",
        trump="C", boasting=False, trump_lead="leader-team", whitewash="points", first_deal_catch_wins=True,
        board="losers",
    ),
    _preset(
        "six-of-clubs", "6♣ is the highest trump", "Старший козырь — 6♣",
        shamok="6C", trump="C", whitewash="points", board="losers",
    ),
    _preset("multi-suit", "Leads of several cards of a suit", "Заход несколькими картами одной масти", lead="suit"),
    _preset(
        "multi-rank", "Leads of several cards of a suit or a rank",
        "Заход несколькими картами одной масти или достоинства", lead="suit-or-rank",
    ),
    _preset(
        "learner", "For learners: no penalties", "Для начинающих: без штрафов",
        trump_lead="anyone", catch="play-on", penalty="warning",
    ),
]))  # fmt: skip
