"""How well the table reads the simulator's evenings.

python -m benchmarks.accuracy --matches 40 rough lively+misdeal rough+clubs
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf
from unittest.mock import patch

import click

from benchmarks.habits import OTHER_HABITS
from benchmarks.stays import Stays
from kozel_engine import Rules
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.game.scorer import Scorer
from kozel_table.reading.model import LEFT_AFTER_S
from kozel_table.simulation import DECK, LEVELS, Evening, habits_of

BANDS = (0.0, 0.5, 0.85, 0.95, 0.99, 0.999, inf)
"""The edges between which the table's own chances are compared with how often it is right."""
HOUSES = {
    **{preset: Rules.from_preset(preset) for preset in ("clubs", "six-of-clubs", "multi-rank", "learner")},
    "pack-24": Rules(pack=24, first_deal_trump_lead="nobody"),
    "pack-36": Rules(pack=36, trump_lead="boaster-team"),
    "free-answers": Rules(pack=28, lead="suit", answer="free"),
    "offence-ends-it": Rules(offence_ends_deal=True),
    "no-catch": Rules(catch="off", penalty="bank"),
}


def placed(deal):
    return {
        (number, (trick["leader"] + place - 1) % 4 + 1, card)
        for number, trick in enumerate(deal["tricks"])
        for place, play in enumerate(trick["plays"])
        for card in play
        if card
    }


def accusations(offences):
    return {(each["kind"], each["seat"], each["trick"]) for each in offences}


def read(inputs, rules, scanned):
    """The events, and each finished deal with when it ended and the chance that the table gave its pairs."""
    notes, close = {}, Scorer.close

    def noting(scorer, outcome):
        before = len(scorer.sheet_in_play().entries)
        close(scorer, outcome)
        if len(scorer.sheet.entries) > before + 1:
            notes[scorer.sheet.id, before + 1] = {"chance": 0.0, "t": outcome.missed_t}
        notes[scorer.sheet.id, len(scorer.sheet.entries)] = {"chance": outcome.chance, "t": outcome.t}

    with patch.object(Scorer, "close", noting):
        game = Game(DECK, rules, scanned=scanned)
        steps = [*replay(game, inputs), game.advance(game.t + LEFT_AFTER_S)]
    records = {record.id: record for step in steps if step.save for record in (*step.save.earlier, *step.save.matches)}
    deals = [
        deal | notes.get((record.id, number), {"chance": 0.0, "t": inf})
        for record in records.values()
        for number, deal in enumerate(record.match["deals"], 1)
    ]
    return [event.to_json() for step in steps for event in step.events], deals


def event_faults(deals, timing, events):
    """Each deal's events are held against that deal alone, and the one before, which may be told late."""
    count = Counter()
    for number, log in enumerate(timing):
        until_t = timing[number + 1]["dealt"] if number + 1 < len(timing) else inf
        during = [event for event in events if log["dealt"] <= event["t"] < until_t]
        before_any = [event for event in events if not number and event["t"] < log["dealt"]]
        early = [event for event in during if number and event["t"] < log["plays"][:12][-1][0]]
        put_down = {card: t for t, _, card in sorted([*log["plays"], *log["shown"]], reverse=True)}
        before = {card: seat for _, seat, card in timing[number - 1]["plays"]} if number else {}

        def has_cause(event, deal):
            if event["type"] == "catch":
                return event["team"] == deal["catch"]
            return event["type"] != "offence" or accusations([event]) <= accusations(deal["offences"])

        count["accused"] += any(event["type"] in ("catch", "offence") for event in before_any) or any(
            not has_cause(event, deals[number]) and not (event in early and has_cause(event, deals[number - 1]))
            for event in during
        )
        count["leaked"] += any(
            event["t"] < put_down.get(card, log["plays"][-1][0]) - 0.05
            and not (event in early and before.get(card) == event["seat"])
            for event in during
            if event["type"] == "play"
            for card in filter(None, event["cards"])
        )
    return count


def play(table, seed):
    names = table.split("+")
    habits = habits_of(*(name for name in names if name not in OTHER_HABITS and name not in HOUSES))
    evening = Evening(f"{table} {seed}", habits, next(filter(None, map(HOUSES.get, names)), None))
    played = evening.play_match()
    truth, inputs, timing = played.match.to_json()["deals"], played.inputs, played.timing
    if truth[-1]["end"] == "claim":
        # A match that ends in a claim may be known to have ended only once the next begins.
        after = evening.play_match(max_deals=1)
        truth, inputs, timing = truth + after.match.to_json()["deals"], inputs + after.inputs, timing + after.timing
    played = replace(played, inputs=inputs, timing=timing)
    for name in filter(OTHER_HABITS.__contains__, names):
        stays = Stays(played, evening.scene.rng)
        OTHER_HABITS[name](stays, stays.rng)
        played = stays.match()
    return played, truth, habits.scanned


def excerpt(played, truth, first, last):
    """Only those deals, numbered from 1, and what the pads read from the first's dealing until the next after them."""
    dealt = [-inf, *(log["dealt"] for log in played.timing[1:]), inf]
    inputs = tuple(given for given in played.inputs if dealt[first - 1] <= given.t < dealt[last])
    return replace(played, inputs=inputs, timing=played.timing[first - 1 : last]), truth[first - 1 : last]


def grade(table, seed, deals=None):
    """`deals`: the first and the last to be read, if not the whole match."""
    played, truth, scanned = play(table, seed)
    if deals:
        played, truth = excerpt(played, truth, *deals)
    events, told = read(played.inputs, played.match.rules, scanned)
    count = event_faults(truth, played.timing, events)
    count.update(deals=len(truth), unsure=sum(not deal["sure"] for deal in told))
    for deal, log, following in zip(truth, played.timing, [*played.timing[1:], None], strict=True):
        until_t = following["plays"][0][0] if following else inf
        meanwhile = [each for each in told if log["plays"][0][0] <= each["t"] < until_t]
        twin = max(meanwhile or told, key=lambda each: len(placed(each) & placed(deal)), default=None)
        if not meanwhile and (twin is None or len(placed(twin) & placed(deal)) <= len(placed(deal)) / 2):
            count.update(silent=1, lost=1)
            continue
        told.remove(twin)
        right = twin["pairs"] == deal["pairs"] and bool(twin["tricks"])
        same_cards = placed(twin) == placed(deal) and twin["trump"] == deal["trump"]
        band = next(low for low, high in pairwise(BANDS) if twin["chance"] < high)
        count.update(scored=right, exact=right and same_cards, silent=not right and twin["sure"])
        count.update({("called", band): 1, ("right", band): right})
    phantoms = [deal for deal in told if any(deal["pairs"].values())]
    count.update(moved=len(phantoms), silent=sum(deal["sure"] for deal in phantoms))
    return count


def measure(table, matches, run=map, first=1):
    return sum(run(partial(grade, table), range(first, first + matches)), Counter())


@click.command(help=__doc__)
@click.argument("tables", nargs=-1)
@click.option("--matches", default=10, show_default=True, help="For each table.")
@click.option("--first", default=1, show_default=True, help="The first match's seed.")
def main(tables, matches, first):
    total = Counter()
    with ProcessPoolExecutor() as pool:
        for table in tables or LEVELS:
            total += (count := measure(table, matches, pool.map, first))
            shares = ", ".join(f"{key} {count[key] / count['deals']:.1%}" for key in ("scored", "exact", "unsure"))
            print(
                f"{table}: {count['deals']} deals, {shares}, in silence {count['silent']} ({count['lost']} lost),",
                f"accused without cause {count['accused']}, a card shown early {count['leaked']},",
                f"scored but never played {count['moved']}",
                flush=True,
            )
    for low, high in pairwise(BANDS):
        print(f"called {low:.1%} to {min(high, 1):.1%} sure: {total['right', low]} right of {total['called', low]}")


if __name__ == "__main__":
    main()
