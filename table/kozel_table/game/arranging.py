"""The commands that arrange an evening: names, rules, settings and the date."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from kozel_engine import Rules
from kozel_table.game import arguments
from kozel_table.game.evening import Evening, Settings

Args = Mapping[str, Any]
_LAST_DATE_S = 2**33


def players(evening: Evening, args: Args) -> None:
    """Once a match has been won under confirmed names, new ones are for the next, unless `match` names it."""
    names, sheet = arguments.names(args.get("names")), evening.sheet
    if args.get("match") not in (None, sheet.id, sheet.next_id):
        raise arguments.wrong("match", "the id of the match on the table", "id текущей партии")
    over = sheet.match.winner and (sheet.confirmed or evening.deal.draft.public)
    if over and args.get("match") != sheet.id:
        evening.memory.sheet = replace(sheet, next_players=names)
    else:
        evening.memory.sheet = replace(sheet, players=names, confirmed=True)
    evening.names_known_t = evening.t


def rules(evening: Evening, args: Args) -> None:
    """Switches without a preset change the rules that stand."""
    standing = (evening.sheet.next_rules or evening.sheet.rules).to_json()
    base = standing if args.get("preset") is None else {"preset": args["preset"]}
    evening.choose_rules(Rules.from_json({**base, **arguments.table(args, "switches")}))


def settings(evening: Evening, args: Args) -> None:
    old = evening.memory.settings
    new = Settings(
        fair_view=arguments.flag(args, "fair_view", old.fair_view),
        score_only=arguments.flag(args, "score_only", old.score_only),
        stand_in=_stand_in(arguments.table(args, "stand_in")) if "stand_in" in args else old.stand_in,
    )
    evening.memory.settings = new
    if new.score_only != old.score_only:
        evening.take_up(evening.deal.frozen(evening.deal.public_facts()), evening.t)
    elif new.stand_in != old.stand_in:
        evening.keep_public_cards()


def _stand_in(given: Args) -> dict[int, int]:
    seats = {"1", "2", "3", "4"}
    if not all(str(dead) in seats and str(pad) in seats - {str(dead)} for dead, pad in given.items()):
        raise arguments.wrong("stand_in", 'each dead seat with another, as {"3": 2}', 'места парами, например {"3": 2}')
    return {int(dead): int(pad) for dead, pad in given.items()}


def clock(evening: Evening, args: Args) -> None:
    unix_s = args.get("unix_s")
    if isinstance(unix_s, bool) or not isinstance(unix_s, int | float) or not 0 <= unix_s < _LAST_DATE_S:
        raise arguments.wrong("unix_s", "the seconds since 1970", "число секунд с 1970 года")
    evening.set_clock(unix_s)


ARRANGEMENTS: Mapping[str, Callable[[Evening, Args], None]] = {
    "players": players,
    "rules": rules,
    "settings": settings,
    "clock": clock,
}
