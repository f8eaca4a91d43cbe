"""What the pads showed before a deal's first lead: a boaster's spare card, and scanned hands."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from kozel_engine import DealFacts, Rules
from kozel_table.reading import costs
from kozel_table.reading.appearances import Appearance
from kozel_table.reading.habits import Habits
from kozel_table.reading.story import HAND_SIZE, Hands

SUITS = ("C", "S", "H", "D")
NO_BOAST = "none"
_ALONE_S = 2.0
_FRESH_S = 30.0
_BOAST_LASTS_S = 30 * 60


@dataclass(frozen=True, slots=True)
class Start:
    """All that a decoder needs to know of the time before its first reading."""

    t: float = 0.0
    leader: int | None = None
    """Whose turn it is to lead first."""
    ended_t: float | None = None
    """When the last deal ended."""
    lying: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    """Seats and cards that are on the pads already, and so are no news."""
    out: tuple[tuple[int, float], ...] = ()
    """Seats whose readers are out, and since when."""
    deal: DealFacts | None = field(default=None, repr=False)
    """The deal under way as people have corrected it. Readings only add to it."""
    boast: str | None = None
    """A suit or `NO_BOAST`, where people have said which."""
    cut_short: DealFacts | None = field(default=None, repr=False)
    """The last deal, if the rules ended it early: people may play it out all the same."""


def shown_boast(before: Sequence[Appearance], pack: Collection[str], since_t: float, now_t: float) -> Appearance | None:
    """The last spare card that was put on a pad by itself."""
    for seen in reversed(before):
        if seen.start_t < max(since_t, now_t - _BOAST_LASTS_S):
            break
        in_a_pile = seen.together or seen.repeat or seen.pad_quiet_s < _ALONE_S
        if seen.card not in pack and seen.solid(now_t) and not in_a_pile:
            return seen
    return None


def is_stale(spare: Appearance, before: Sequence[Appearance], now_t: float) -> bool:
    """Other cards have been down since, so it may belong to a misdeal or to another game."""
    since = before[spare.number + 1 :]
    return now_t - spare.start_t > _FRESH_S and (spare.others_lying > 0 or any(seen.solid(now_t) for seen in since))


def boasts(
    rules: Rules,
    said: str | None,
    leader: int,
    habits: Habits,
    scanned: bool,
    spare: Appearance | None = None,
    stale: bool = False,
) -> Iterator[tuple[str | None, float]]:
    """Each boast that the deal may have, None among them, with its cost."""
    if said or not rules.boasting:
        yield (said if said in SUITS and rules.boasting else None), 0.0
        return
    chance = habits.unshown_boast_chance()
    unshown = costs.UNSHOWN_BOAST_WHEN_SCANNED if scanned else -math.log(chance / len(SUITS))
    ignored = 0.0 if spare is None or stale else costs.SIX_MEANT_NOTHING / (1 if spare.seat == leader else 2)
    yield None, ignored - math.log(1 - chance)
    for suit in SUITS:
        if spare and spare.card.endswith(suit):
            cost = costs.SIX_AT_THE_LEADER if spare.seat == leader else costs.SIX_ON_ANOTHER_PAD
            yield suit, cost + costs.STALE_SIX * stale
        else:
            yield suit, ignored + unshown


def scanned_cards(before: Sequence[Appearance], pack: Collection[str], since_t: float, now_t: float) -> Hands:
    """For each seat, the cards that were last tapped on its pad."""
    seats = {s.card: s.seat for s in before if s.start_t > since_t and s.card in pack and not s.echo(now_t)}
    return tuple((seat, tuple(card for card in seats if seats[card] == seat)) for seat in sorted({*seats.values()}))


def known_hands(scanned: Hands) -> Hands:
    """Won cards counted over a pad can look like one hand or two, but not like three."""
    whole = tuple((seat, cards) for seat, cards in scanned if len(cards) == HAND_SIZE)
    return whole if len(whole) >= 3 else ()
