"""Simulated matches in the form that the history stores."""

import functools

from kozel_engine import Match, write_record
from kozel_table.messages.state import MatchRecord
from kozel_table.simulation import Evening, habits_of
from kozel_table.storage.store import Batch, Store

NAMES = ("Anna", "Boris", "Vera", "Gleb")


@functools.cache
def simulated(seed):
    return Evening(seed, habits_of("tidy")).play_match()


def record_of(match, match_id, players=NAMES, *, confirmed=True):
    named = Match(match.rules, players, id=match_id).add(*match.deals)
    return MatchRecord(match_id, named.to_json() | {"players_confirmed": confirmed}, write_record(named))


def stored_history(data, count):
    """Fills a data folder with matches m0, m1, ..., and returns them."""
    records = {f"m{n}": record_of(simulated(n % 8).match, f"m{n}") for n in range(count)}
    store = Store(data)
    store.write(Batch(matches=records))
    store.close()
    return records


FIRST_TRICKS = ("1: KH 10H 7H AS", "2: AH 8H 9H 8S")
"""Seat 4 has no heart in trick 1, and seat 4's 9♥ in trick 2 proves otherwise."""
CAUGHT_DEAL = ("1: KD AD 7D 8D", "2: 10S 9S 8S 7S", "2: QC 7C")
"""Seat 3 catches the queen: two pairs for team A."""
