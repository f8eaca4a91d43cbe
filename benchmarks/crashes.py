"""Matches played through the real daemon in virtual time, with power cuts and faults. Each seed is one match."""

import argparse
import logging
import sys
import time
from collections import Counter

from tests.support.virtual.crashes import crash_match


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=24, help="the full run is 1000")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    logging.disable(logging.CRITICAL)
    counts, failed, began = Counter(), [], time.monotonic()
    for seed in range(options.first, options.first + options.matches):
        try:
            counts += crash_match(seed)
        except Exception as error:
            failed.append(seed)
            print(f"Seed {seed}: {error if options.matches == 1 else str(error)[:100]}", flush=True)
    deals = {name: counts.pop(name, 0) for name in ("deals", "right", "unsure", "unscored")}
    print(f"{options.matches} matches in {time.monotonic() - began:.0f} s")
    print("Faults:", ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in counts.most_common()))
    print("{deals} deals: {right} right, {unsure} marked unsure, {unscored} left unscored".format(**deals))
    print(f"Matches with a broken promise: {len(failed)} (target 0)")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
