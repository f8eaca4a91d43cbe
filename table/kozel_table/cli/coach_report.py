"""A match's analyses as plain text: each deal's turning point, and every play that gave something away."""

from collections.abc import Iterable, Iterator

from kozel_engine import Analysis, Match, Text, card_label
from kozel_table.base.text import printable

_MATCH = Text("Match {}", "Партия {}")
_DEAL = Text("Deal {}", "Кон {}")
_KEY = Text(
    "After each card: the pairs that its team wins or loses, if from there all see every hand and play their best.",
    "После карты: сколько пар выиграет или проиграет её команда при лучшей игре с открытыми картами.",
)
_UNSEEN = Text(
    "Not analysed: that needs its plays and all four hands. Add `hand` or `shown` lines for the cards not played.",
    "Без разбора: нужны ходы и все четыре руки. Допишите несыгранные карты в строках `hand` или `shown`.",
)
_MISDEAL = Text("Not analysed: a misdeal.", "Без разбора: пересдача.")
_MOST_OPTIONS_SHOWN = 9


def coach_report(match: Match, number: int, analyses: Iterable[Analysis | None], language: str) -> Iterator[str]:
    def say(text: Text) -> str:
        return printable(text.ru if language == "ru" else text.en)

    yield "\n" * (number > 1) + say(_MATCH).format(number)
    yield say(_KEY)
    for deal_number, (deal, analysis) in enumerate(zip(match.deals, analyses, strict=True), 1):
        is_misdeal = deal.end == "misdeal" and not deal.facts.unreadable
        summary = analysis.text if analysis else _MISDEAL if is_misdeal else _UNSEEN
        yield f"\n{say(_DEAL).format(deal_number)}. {say(summary)}"
        for play in analysis.plays if analysis else ():
            if text := play.explain(match.players[play.seat - 1]):
                best_first = sorted(play.options, key=lambda option: -option.margin)
                worths = [f"{_label(cards, language)} {_signed(margin)}" for cards, margin, _ in best_first]
                yield f"  {say(text)}"
                yield "    " + "   ".join(worths[:_MOST_OPTIONS_SHOWN]) + "   …" * (len(worths) > _MOST_OPTIONS_SHOWN)


def _label(cards: Iterable[str], language: str) -> str:
    return "+".join(card_label(card, language) for card in cards)


def _signed(margin: int) -> str:
    return f"{margin:+}" if margin else "0"
