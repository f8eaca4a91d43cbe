"""The rules of Kozel as immutable values and pure functions. Only the names in `__all__` are public."""

from kozel_engine._cards import (
    CARDS,
    Score,
    card_label,
    card_points,
    look_alike_hint,
    parse_card,
    parse_suit,
    seat_after,
    team_of,
)
from kozel_engine._deal import Deal
from kozel_engine._errors import IllegalPlay, KozelError, RecordError, RulesError, UnreadableCard
from kozel_engine._facts import Claim, DealFacts, Misdeal, ThrownIn, TrickFacts, TypedResult
from kozel_engine._match import Match
from kozel_engine._offences import Offence
from kozel_engine._playing import legal_plays, play
from kozel_engine._ranking import Ranking, is_lead, may_lead_trumps
from kozel_engine._records.reader import iter_records, read_records
from kozel_engine._records.writer import write_record
from kozel_engine._referee import referee
from kozel_engine._rules import PRESETS, SWITCHES, Rules
from kozel_engine._switches import Preset, Switch, Text
from kozel_engine._thinking.analysis import Analysis
from kozel_engine._thinking.bot import choose_play
from kozel_engine._thinking.coach import analyse
from kozel_engine._tricks import Trick

__all__ = [
    "CARDS",
    "PRESETS",
    "SWITCHES",
    "Analysis",
    "Claim",
    "Deal",
    "DealFacts",
    "IllegalPlay",
    "KozelError",
    "Match",
    "Misdeal",
    "Offence",
    "Preset",
    "Ranking",
    "RecordError",
    "Rules",
    "RulesError",
    "Score",
    "Switch",
    "Text",
    "ThrownIn",
    "Trick",
    "TrickFacts",
    "TypedResult",
    "UnreadableCard",
    "analyse",
    "card_label",
    "card_points",
    "choose_play",
    "is_lead",
    "iter_records",
    "legal_plays",
    "look_alike_hint",
    "may_lead_trumps",
    "parse_card",
    "parse_suit",
    "play",
    "read_records",
    "referee",
    "seat_after",
    "team_of",
    "write_record",
]
