"""Matches played through the real daemon in virtual time, with power cuts and faults. Each seed is one match."""

import argparse
import logging
import multiprocessing
import sys
import time
from collections import Counter

from tests.support.virtual.crashes import crash_match

OUTCOMES = ("right", "right pairs", "offence unseen", "unsure", "unscored")


def attempt(seed):
    logging.disable(logging.CRITICAL)
    try:
        return seed, crash_match(seed), None
    except Exception as error:
        return seed, Counter(), f"{type(error).__name__}: {error}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=24, help="the full run is 1000")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; the default is one a core")
    options = parser.parse_args()
    counts, failed, began = Counter(), 0, time.monotonic()
    with multiprocessing.Pool(options.jobs) as pool:
        for seed, more, error in pool.imap(attempt, range(options.first, options.first + options.matches)):
            counts += more
            if error:
                failed += 1
                print(f"Seed {seed}: {error if options.matches == 1 else error[:100]}", flush=True)
    deals = f"{counts.pop('deals', 0)} deals: " + ", ".join(f"{counts.pop(name, 0)} {name}" for name in OUTCOMES)
    never_played = counts.pop("never played", 0)
    print(f"{options.matches} matches in {time.monotonic() - began:.0f} s")
    print("Faults:", ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in counts.most_common()))
    print(deals)
    print("  Right pairs: a card is unknown or out of place.")
    print("  Offence unseen: only a hand that was scanned in the dark would have proved it.")
    print("  Unscored: lost with a damaged file, or played in the dark. With neither, it is a broken promise.")
    print(f"Of the unsure, {never_played} were never played, and won no pairs.")
    print(f"Matches with a broken promise: {failed} (target 0)")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
