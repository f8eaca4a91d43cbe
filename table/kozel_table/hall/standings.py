"""Who has won most, by person and by partnership."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kozel_table.base.csv import headings
from kozel_table.base.jsondata import Json
from kozel_table.base.names import is_bot, person_key

COLUMNS = ("matches", "wins", "goats", "pairs_for", "pairs_against")
_TEAMS = (("A", "B", (0, 2)), ("B", "A", (1, 3)))


def standings(matches: Iterable[Json]) -> Json:
    people: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    partnerships: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for match in filter(_counts, matches):
        for team, rivals, seats in _TEAMS:
            won = match["winner"] == team
            line = (1, int(won), int(not won), match["pairs"][team], match["pairs"][rivals])
            share = dict(zip(COLUMNS, line, strict=True))
            names = sorted({match["players"][seat] for seat in seats} - {None})
            for name in names:
                people[name,].update(share)
            if len(names) == 2:
                partnerships[tuple(names)].update(share)
    return {"people": list(_ranked(people)), "partnerships": list(_ranked(partnerships))}


def _counts(match: Json) -> bool:
    return bool(match["confirmed"] and match["winner_sure"] and not match["struck"] and not match["seated_twice"])


def _merit(line: Counter[str]) -> tuple[int, int, int]:
    return -line["wins"], line["goats"], line["pairs_against"] - line["pairs_for"]


def _ranked(lines: dict[tuple[str, ...], Counter[str]]) -> Iterator[Json]:
    """Equals share a place."""
    places: dict[tuple[int, int, int], int] = {}
    ordered = sorted(lines, key=lambda names: (_merit(lines[names]), [*map(person_key, names)]))
    for position, names in enumerate(ordered, 1):
        place = places.setdefault(_merit(lines[names]), position)
        yield {"place": place, "names": list(names), **lines[names], "bot": any(map(is_bot, names))}


def csv_rows(report: Json, language: str) -> Iterator[list[object]]:
    """People first, with no partner; then partnerships."""
    yield headings(["place", "name", "partner", *COLUMNS], language)
    for line in (*report["people"], *report["partnerships"]):
        yield [line["place"], *[*line["names"], ""][:2], *(line[column] for column in COLUMNS)]
