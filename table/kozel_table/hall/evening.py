"""An evening is named by its date, and lasts until six the next morning, by the hall's own clock."""

from datetime import datetime, timedelta

_ENDS_AT = timedelta(hours=6)
_EARLIEST_S = 1_600_000_000
"""A date before this one comes from a Pi that was never told the time."""


def evening_at(unix_s: float) -> str:
    return (datetime.fromtimestamp(unix_s) - _ENDS_AT).date().isoformat()


def evening_of(*, last_played_s: float | None, started_s: float | None, now_s: float) -> str:
    """The hall trusts its own sight of a match first, then the table's date, and else takes it for tonight's."""
    if last_played_s is not None:
        return evening_at(last_played_s)
    if started_s is not None and _EARLIEST_S < started_s < now_s:
        return evening_at(started_s)
    return evening_at(now_s)
