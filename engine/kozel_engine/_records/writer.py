"""Writes a match as a record that reads back the same, whatever later defaults may be."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from kozel_engine._cards import PACK_POINTS, Play
from kozel_engine._deal import Deal
from kozel_engine._evidence import squared
from kozel_engine._facts import Claim, Ending, Misdeal, ThrownIn, TypedResult
from kozel_engine._match import Match
from kozel_engine._records import NO_NAME, UNSEEN, VERSION
from kozel_engine._switches import spelled

_NEEDS_NO_QUOTES = re.compile(r"\w(?:[\w .:+'-]*[\w.])?")


def write_record(match: Match) -> str:
    """The match as `.kozel` text. It holds any known hands, those of an open deal too."""
    return with_head(match, map(deal_text, match.deals))


def with_head(match: Match, deals: Iterable[str]) -> str:
    """The record of a match whose deals have been written already."""
    lines = [f"version {VERSION}", "match"]
    lines += [f"{key} {_text(value)}" for key, value in (("id", match.id), ("started", match.started)) if value]
    if any(match.players):
        lines.append("players " + ", ".join(map(_text, match.players)))
    lines += [f"set {key} {spelled(value)}" for key, value in match.rules.to_json().items()]
    lines += [f"\ndeal {number}\n{text}" for number, text in enumerate(deals, 1)]
    return "\n".join(lines) + "\n"


def _text(value: str | None) -> str:
    if value is None:
        return NO_NAME
    return value if _NEEDS_NO_QUOTES.fullmatch(value) else json.dumps(value, ensure_ascii=not value.isprintable())


def deal_text(deal: Deal) -> str:
    return "\n".join(_deal(deal))


def _deal(deal: Deal) -> Iterator[str]:
    if deal.boaster:
        yield f"boast {deal.boaster} {deal.trump}"
    elif not deal.tricks:
        yield f"leader {deal.leader}"
    for seat, cards in deal.hands:
        yield " ".join([f"hand {seat}", *cards, *[UNSEEN] * (deal.rules.hand_size - len(cards))])
    guesses = squared(deal.facts.tricks, deal.rules.hand_size)
    for trick, given in zip(deal.tricks, guesses, strict=False):
        plays = " ".join(_play(*pair, deal.inferred) for pair in zip(trick.plays, given.plays, strict=False))
        yield f"{trick.leader}{'!' * trick.wrong_lead}: {plays}"
    if deal.facts.ending and deal.end in ("misdeal", "claim", "settled", "thrown-in", "typed"):
        yield _ending(deal.facts.ending)
    for seat, cards in deal.shown:
        yield " ".join([f"shown {seat}", *cards])
    yield from (f"waive {offence.seat} {offence.trick}" for offence in deal.offences if offence.waived)
    if not deal.facts.sure:
        yield "unsure"


def _play(play: Play, guesses: Play, inferred: frozenset[str]) -> str:
    return "+".join(
        f"({card})" if card in inferred else card or (f"(({guess}))" if guess else UNSEEN)
        for card, guess in zip_longest(play, guesses[: len(play)])
    )


def _ending(ending: Ending) -> str:
    match ending:
        case Misdeal():
            return "misdeal"
        case ThrownIn():
            return "thrown-in"
        case Claim(team):
            return f"claim {team}"
        case TypedResult(points_a, pairs, catch, whitewash):
            parts = [
                None if points_a is None else f"points {points_a} {PACK_POINTS - points_a}",
                "whitewash" if whitewash else None,
                catch and f"catch {catch}",
                pairs and f"pairs {pairs[0]} {pairs[1]}",
            ]
            return " ".join(["result", *filter(None, parts)])
