"""How well the table reads the simulator's evenings.

python -m benchmarks.accuracy --matches 40 rough lively+misdeal
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.simulation import DECK, LEVELS, Evening, habits_of


def accusations(offences):
    return [(each["kind"], each["seat"], each["trick"]) for each in offences]


def gist(deal):
    tricks = [(trick["leader"], [sorted(play, key=str) for play in trick["plays"]]) for trick in deal["tricks"]]
    return deal["trump"], deal["end"], deal["catch"], deal["points"], tricks, accusations(deal["offences"])


def grade(table, seed):
    habits = habits_of(*table.split("+"))
    evening = Evening(f"{table} {seed}", habits)
    played = evening.play_match()
    truth = played.match.to_json()["deals"]
    # A match that ends in a claim is known to have ended only once the next begins.
    after = evening.play_match(max_deals=1) if truth[-1]["end"] == "claim" else None
    truth += after.match.to_json()["deals"] if after else []
    game = Game(DECK, played.match.rules, scanned=habits.scanned)
    steps = list(replay(game, played.inputs + (after.inputs if after else ())))
    matches = {record.id: record.match for step in steps if step.save for record in step.save.matches}
    told = [deal for match in matches.values() for deal in match["deals"] if deal["end"] != "misdeal"]
    events = [event.to_json() for step in steps for event in step.events]
    wrong = [deal for deal in told if gist(deal) not in map(gist, truth)]
    guilty = {each for deal in truth for each in accusations(deal["offences"])}
    catches = Counter(e["team"] for e in events if e["type"] == "catch") - Counter(deal["catch"] for deal in truth)
    return Counter(
        deals=len(truth),
        right=len(told) - len(wrong),
        unsure=sum(not deal["sure"] for deal in told),
        silent=sum(deal["sure"] for deal in wrong),
        accused=len(set(accusations(e for e in events if e["type"] == "offence")) - guilty) + catches.total(),
        moved=max(0, len(told) - len(truth)),
    )


def measure(table, matches, run=map, first=1):
    return sum(run(partial(grade, table), range(first, first + matches)), Counter())


@click.command(help=__doc__)
@click.argument("tables", nargs=-1)
@click.option("--matches", default=10, show_default=True, help="For each table.")
@click.option("--first", default=1, show_default=True, help="The first match's seed.")
def main(tables, matches, first):
    with ProcessPoolExecutor() as pool:
        for table in tables or LEVELS:
            count = measure(table, matches, pool.map, first)
            shares = ", ".join(f"{key} {count[key] / count['deals']:.1%}" for key in ("right", "unsure"))
            print(
                f"{table}: {count['deals']} deals, {shares}, wrong but sure {count['silent']},",
                f"accused without cause {count['accused']}, deals scored that nobody played {count['moved']}",
            )


if __name__ == "__main__":
    main()
