"""An evening is named by its date, and lasts until six the next morning, by the hall's own clock."""

from datetime import datetime, timedelta

from kozel_table.hall.messages import Result

_ENDS_AT = timedelta(hours=6)
_EARLIEST_S = 1_600_000_000
"""A date before this one comes from a Pi that was never told the time."""


def evening_at(unix_s: float) -> str:
    return (datetime.fromtimestamp(unix_s) - _ENDS_AT).date().isoformat()


def time_text(unix_s: float) -> str:
    return datetime.fromtimestamp(unix_s).astimezone().isoformat(timespec="seconds")


def finish_time_s(result: Result, *, last_played_s: float | None, now_s: float) -> float:
    """The latest moment at which the hall or the table knows that the match was still on. With none, it is now."""
    told = [unix_s for unix_s in result.dates_s if unix_s > _EARLIEST_S]
    known = [*told, *filter(None, [last_played_s])]
    return min(max(known, default=now_s), now_s)
