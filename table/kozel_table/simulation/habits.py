"""What simulated players do besides playing cards, and the levels that bundle it."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class PlayerHabits:
    """Each float is a chance from 0 to 1, for the occasion named above it. The defaults are a tidy table."""

    think_s: tuple[float, float] = (0.8, 3.0)
    """A table's usual time between two plays is drawn from this range."""
    shortest_gap_s: float = 0.5
    away_s: float = 1200.0
    scanned: bool = False
    several_cards: bool = False
    """Play with leads of several cards, unless the caller names the rules."""

    # For each player.
    tappers: float = 0.0

    # For each play.
    offence: float = 0.009
    dropout: float = 0.0
    hasty: float = 0.0
    flash: float = 0.0
    crosstalk: float = 0.0
    take_back: float = 0.0
    early: float = 0.0
    late: float = 0.0
    unread: float = 0.0
    outage: float = 0.0
    masking: float = 0.0
    """The card lands on an older one, and the reader sees them by turns."""
    fidget: float = 0.0
    """The player picks his card up and puts it down again."""

    # For each trick.
    lead_before_gather: float = 0.0
    drag: float = 0.0
    park: float = 0.0
    stranger: float = 0.0
    leave: float = 0.0
    look_back: float = 0.0
    wrong_lead: float = 0.0

    # For each boast.
    second_thoughts: float = 0.15
    spoken: float = 0.0
    six_early: float = 0.0
    six_late: float = 0.0
    six_elsewhere: float = 0.0

    # For each deal.
    boast: float = 0.3
    count_over_pad: float = 0.0
    throw_in: float = 0.0
    pack_rests: float = 0.0
    deal_onto_pads: float = 0.0
    misdeal: float = 0.0
    claim: float = 0.0
    """Only where the claim is true."""
    play_on: float = 0.0
    """Only after a catch."""
    second_pack: float = 0.0
    other_game: float = 0.0
    ace_leads: float = 0.0
    """The holder of the ace of diamonds leads, whoever dealt."""


_TIDY = PlayerHabits()
_LIVELY = PlayerHabits(
    think_s=(0.45, 3.5),
    shortest_gap_s=0.15,
    tappers=0.35,
    dropout=0.25,
    hasty=0.1,
    lead_before_gather=0.15,
    drag=0.3,
    park=0.08,
    stranger=0.03,
    leave=0.004,
    count_over_pad=0.4,
    throw_in=0.75,
    pack_rests=0.4,
    deal_onto_pads=0.5,
)
_ROUGH = replace(_LIVELY, flash=0.06, crosstalk=0.06, take_back=0.02, early=0.03, late=0.02, unread=0.005, outage=0.006)

EXTRAS: dict[str, dict[str, Any]] = {
    "misdeal": {"misdeal": 0.25},
    "claim": {"claim": 0.9},
    "look-back": {"look_back": 0.15},
    "very-slow": {"think_s": (7.0, 15.0)},
    "very-fast": {"think_s": (0.2, 0.35), "shortest_gap_s": 0.12},
    "wrong-lead": {"wrong_lead": 0.06},
    "six-early": {"boast": 0.6, "six_early": 0.8},
    "six-late": {"boast": 0.6, "six_late": 0.8},
    "six-elsewhere": {"boast": 0.6, "six_elsewhere": 0.8},
    "play-on": {"play_on": 0.9},
    "second-pack": {"second_pack": 0.7},
    "other-game": {"other_game": 0.3},
    "ace-leads": {"ace_leads": 1.0},
    "masking": {"masking": 0.7, "lead_before_gather": 0.5},
    "fidget": {"fidget": 0.08},
}
"""Rarer habits. Each can be added to any level, and is then frequent enough to test."""

LEVELS: dict[str, PlayerHabits] = {
    "tidy": _TIDY,
    "lively": _LIVELY,
    "rough": _ROUGH,
    "spoken": replace(_LIVELY, spoken=0.6),
    "multi": replace(_LIVELY, several_cards=True),
    "scanned": replace(_TIDY, scanned=True, offence=0.012),
    "wild": replace(
        _ROUGH,
        think_s=(0.25, 8.0),
        tappers=0.5,
        dropout=0.4,
        flash=0.1,
        crosstalk=0.1,
        take_back=0.03,
        early=0.05,
        late=0.03,
        unread=0.008,
        outage=0.01,
        masking=0.3,
        fidget=0.02,
        lead_before_gather=0.3,
        drag=0.45,
        park=0.15,
        look_back=0.04,
        wrong_lead=0.01,
        spoken=0.2,
        six_early=0.1,
        six_late=0.1,
        six_elsewhere=0.1,
        misdeal=0.04,
        claim=0.3,
        play_on=0.25,
        second_pack=0.1,
        other_game=0.02,
    ),
}


def habits_of(level: str, *extras: str) -> PlayerHabits:
    """For example `habits_of("lively", "misdeal", "very-fast")`."""
    habits = LEVELS[level]
    for extra in extras:
        habits = replace(habits, **EXTRAS[extra])
    return habits
