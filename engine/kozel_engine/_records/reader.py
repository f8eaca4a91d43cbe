"""Reads records. It goes on past a fault, so that one reading finds them all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kozel_engine._cards import seat_after
from kozel_engine._deal import Deal
from kozel_engine._errors import KozelError, RulesError, quoted, suggest
from kozel_engine._match import Match
from kozel_engine._records import VERSION, draft, lines
from kozel_engine._records.audit import Audit
from kozel_engine._records.draft import DealDraft
from kozel_engine._records.lines import Problems, Statement, expect
from kozel_engine._referee import referee
from kozel_engine._rules import Rules, switch_named
from kozel_engine._scoring import Board
from kozel_engine._switches import spelled

LARGEST_RECORD = 20_000_000
LONGEST_MATCH_LINES = 500_000

_HEADER = ("rules", "set", "players", "id", "started")
_KEYWORDS = ("version", "match", *_HEADER, "deal", *draft.KEYWORDS)


def read_records(text: str) -> tuple[Match, ...]:
    """Every match in a record, refereed. A `RecordError` lists all that is wrong with it."""
    return tuple(iter_records(text))


def iter_records(text: str) -> Iterator[Match]:
    """The same, one match at a time. It yields none after a fault, and raises when it has read the rest."""
    problems = Problems()
    if len(text) > LARGEST_RECORD:
        problems.give_up(1, f"The record is over {LARGEST_RECORD:,} characters long. Split it between matches.")
    is_empty = True
    for statements in _split_matches(text, problems):
        is_empty = False
        match = _read_match(statements, problems)
        if match and not problems.found:
            yield match
    if is_empty and not problems.found:
        problems.add(1, "There is no match in it. A record starts with `deal`, then tricks like `1: KH 10H 7H AS`.")
    problems.raise_any()


def _split_matches(text: str, problems: Problems) -> Iterator[list[Statement]]:
    gathered: list[Statement] = []
    for statement in lines.statements(text, problems):
        if statement.keyword == "version":
            _check_version(statement, problems)
            continue
        if statement.keyword == "match" and gathered:
            yield gathered
            gathered = []
        if statement.keyword != lines.TRICK and statement.keyword not in _KEYWORDS:
            problems.add(statement.line, _unknown(statement))
            statement = statement._replace(keyword="unknown")
        gathered.append(statement)
        if len(gathered) > LONGEST_MATCH_LINES:
            problems.give_up(statement.line, f"A match is over {LONGEST_MATCH_LINES:,} lines long. Split it.")
    if gathered:
        yield gathered


def _check_version(statement: Statement, problems: Problems) -> None:
    with problems.at(statement.line):
        version = lines.read_number(*expect(statement, 1, f"version {VERSION}"))
        if not 1 <= version <= VERSION:
            remedy = "Upgrade it to read this record." if version > VERSION else f"Write `version {VERSION}`."
            problems.give_up(
                statement.line, f"This program reads records of versions 1 to {VERSION}, not {version}. {remedy}"
            )


def _unknown(statement: Statement) -> str:
    word = statement.keyword
    if word[:1].isdigit() or word.startswith("trick"):
        return "A trick starts with its leader's seat and a colon, like `1: KH 10H 7H AS`."
    return f"A line cannot start with {quoted(word)}. {suggest(word, _KEYWORDS)} A comment starts with #."


def _read_match(statements: Sequence[Statement], problems: Problems) -> Match | None:
    header = [each for each in statements if each.keyword in _HEADER]
    rules = _read_rules(header, problems)
    match = _start_match(rules or Rules(), header, problems)
    deals: list[Deal] = []
    board, leader = Board(), 1
    last_deal_line = max((each.line for each in statements if each.keyword == "deal"), default=0)
    for written, is_readable in _read_drafts(statements, rules.hand_size if rules else None, problems):
        if board.winner:
            problems.add(written.line, f"Team {board.winner} has already won. Put `match` above the next one's deals.")
            board = Board()
        if rules is None or not is_readable:
            continue
        deal = referee(rules, board.place(rules, written.facts(leader)))
        if _audit(written, deal, written.line >= last_deal_line, problems):
            board, _ = board.after(deal)
            deals.append(deal)
        leader = deal.leader if deal.end == "misdeal" else seat_after(deal.leader)
    return None if problems.found else match.add(*deals)


def _audit(written: DealDraft, deal: Deal, is_last: bool, problems: Problems) -> bool:
    faults = list(Audit(written, deal).faults())
    if deal.end == "open" and not is_last and not faults:
        line = written.tricks[-1].line if written.tricks else written.line
        remedy = "Add its other tricks, or end it with `misdeal`, `claim` or `result`."
        faults.append((line, f"The deal stops short, and another follows. {remedy}"))
    for fault in faults:
        problems.add(*fault)
    return not faults


def _read_drafts(
    statements: Sequence[Statement], hand_size: int | None, problems: Problems
) -> Iterator[tuple[DealDraft, bool]]:
    """Each deal, and whether all of its lines could be read."""
    current, is_readable = None, True
    for statement in statements:
        if statement.keyword in ("match", "deal"):
            with problems.at(statement.line):
                _check_heading(statement)
        if statement.keyword == "deal":
            if current:
                yield current, is_readable
            current, is_readable = DealDraft(statement.line, problems, hand_size), True
        elif statement.keyword == "unknown":
            is_readable = False
        elif statement.keyword != "match" and statement.keyword not in _HEADER:
            if current is None:
                problems.add(statement.line, "This line belongs to a deal. Put `deal` above it.")
                current = DealDraft(statement.line, problems, hand_size)
            before = len(problems.found)
            current.take(statement)
            is_readable = is_readable and len(problems.found) == before
    if current:
        yield current, is_readable


def _check_heading(statement: Statement) -> None:
    """People number their matches and deals; the numbers mean nothing here."""
    if statement.text and not statement.text.rstrip(".:,; \t").isdecimal():
        raise KozelError(f"`{statement.keyword}` stands alone on its line. Put # before a comment.")


def _start_match(rules: Rules, header: Sequence[Statement], problems: Problems) -> Match:
    match = Match(rules)
    first_lines: dict[str, int] = {}
    for statement in header:
        with problems.at(statement.line):
            first = first_lines.setdefault(statement.keyword, statement.line)
            if first != statement.line and statement.keyword != "set":
                raise KozelError(f"This match has `{statement.keyword}` on line {first}. Keep one, or add `match`.")
            if statement.keyword == "players":
                match = Match(rules, lines.read_players(statement.text), id=match.id, started=match.started)
            elif statement.keyword == "id":
                match = Match(rules, match.players, id=lines.read_text_value(statement.text), started=match.started)
            elif statement.keyword == "started":
                match = Match(rules, match.players, id=match.id, started=lines.read_text_value(statement.text))
    return match


def _read_rules(header: Sequence[Statement], problems: Problems) -> Rules | None:
    given: dict[str, str] = {}
    where: dict[str, int] = {}
    before = len(problems.found)
    for statement in header:
        with problems.at(statement.line):
            if statement.keyword == "rules":
                key, value = "preset", "-".join(statement.words or expect(statement, 1, "rules classic"))
            elif statement.keyword == "set":
                word, value = expect(statement, 2, "set eggs nothing")
                switch = switch_named(word)
                key, value = switch.key, spelled(switch.read(value))
            else:
                continue
            given[key], where[key] = value, statement.line
    try:
        rules = _rules_from(tuple(given.items()))
    except RulesError as error:
        for key, message in error.problems:
            problems.add(where[key], f"{key}: {message}")
        return None
    return rules if len(problems.found) == before else None


@lru_cache(maxsize=64)
def _rules_from(given: tuple[tuple[str, str], ...]) -> Rules:
    return Rules.from_json(dict(given))
