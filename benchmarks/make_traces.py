"""Writes simulated matches as traces, each with its truth, beside the deck that they use.

python -m benchmarks.make_traces /tmp/traces --matches 20 rough lively+misdeal+very-fast
"""

import json
from pathlib import Path

import click

from kozel_engine import PRESETS, Rules
from kozel_table.messages.inputs import ReaderOut, Reading
from kozel_table.simulation import DECK, EXTRAS, LEVELS, Evening, habits_of


def trace_line(reading: Reading | ReaderOut) -> str:
    report = {"tags": reading.tags} if isinstance(reading, Reading) else {"fault": True}
    return json.dumps({"t": reading.t, "seat": reading.seat, **report}, separators=(",", ":")) + "\n"


def write_match(folder: Path, table: str, seed: int, preset: str | None) -> int:
    habits = habits_of(*table.split("+"))
    preset = preset or (("multi-suit", "multi-rank")[seed % 2] if habits.several_cards else "classic")
    played = Evening(f"{table} {seed}", habits, Rules.from_preset(preset)).play_match()
    level, *extras = table.split("+")
    name = "-".join([level, *extras, f"{seed:04}"])
    truth = {"rules": preset, "scanned": habits.scanned, "match": played.match.to_json(), "timing": played.timing}
    (folder / f"{name}.trace").write_text("".join(map(trace_line, played.inputs)))
    (folder / f"{name}.truth.json").write_text(json.dumps(truth))
    return len(played.timing)


@click.command(help=__doc__, epilog=f"Levels: {', '.join(LEVELS)}. Habits to add with +: {', '.join(EXTRAS)}.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("tables", nargs=-1)
@click.option("--matches", default=10, show_default=True, help="For each table.")
@click.option("--seed", default=1, show_default=True, help="Of the first match; the others follow it.")
@click.option("--rules", type=click.Choice(list(PRESETS)), help="[default: classic, or a multi preset]")
def main(folder: Path, tables: tuple[str, ...], matches: int, seed: int, rules: str | None) -> None:
    for table in tables:
        level, *extras = table.split("+")
        if level not in LEVELS or not set(extras) <= set(EXTRAS):
            raise click.UsageError(f"{table} is not a level followed by habits. --help lists both.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "deck.csv").write_text("uid,card\n" + "".join(f"{uid},{card}\n" for uid, card in DECK.items()))
    for table in tables or LEVELS:
        deals = sum(write_match(folder, table, number, rules) for number in range(seed, seed + matches))
        click.echo(f"{table}: {matches} matches, {deals} deals")


if __name__ == "__main__":
    main()
