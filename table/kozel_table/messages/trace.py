"""Traces: a table's inputs as JSON lines."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from kozel_engine import CARDS, DealFacts, Rules, Text
from kozel_table.base.errors import BadInput
from kozel_table.base.jsondata import Json
from kozel_table.base.names import Names
from kozel_table.base.text import in_language
from kozel_table.base.uids import normal_uid
from kozel_table.messages import arguments
from kozel_table.messages.inputs import CARD_CONTROLS, SEATS, BotChose, DeckChanged, Input, ReaderOut, Reading, Request
from kozel_table.messages.parser import arguments_of, parse_command
from kozel_table.messages.replies import Refusal
from kozel_table.messages.state import Entry

VERSION = 2
_LATEST_T = 1e10
_MOST_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Amendments:
    """The match as the history has it, where the inputs alone give another. People may correct it long afterwards."""

    rules: Rules
    players: Names
    deals: tuple[int | Entry, ...]
    """A number stands for that deal of the replay, counting from 1 through all its matches."""


@dataclass(slots=True)
class Trace:
    """What a trace's opening line does not say is None."""

    inputs: list[Input] = field(default_factory=list)
    rules: Rules | None = None
    deck: Mapping[str, str] | None = None
    scanned: bool = False
    habits: Json | None = None
    """What the table had learnt of its players when the match began."""
    amendments: Amendments | None = None
    language: str = "en"
    """Of the table that it came from."""
    exported: bool = False
    """It has an opening line, so its commands are those that a table carried out."""
    refused: list[Text] = field(default_factory=list)
    """The place and the cause of each command that was left out."""


class BadLine(ValueError):
    def __init__(self, en: str, ru: str) -> None:
        super().__init__(en)
        self.ru = ru


def input_to_json(given: Input) -> Json:
    match given:
        case Reading(t, seat, tags):
            return {"t": t, "seat": seat, "tags": list(tags)}
        case ReaderOut(t, seat):
            return {"t": t, "seat": seat, "fault": True}
        case Request(t, command, request_id):
            return {"t": t, "command": command.verb, "args": arguments_of(command), "id": request_id}
        case DeckChanged(t, tags):
            return {"t": t, "deck": dict(tags)}
        case BotChose(t, seat, cards):
            return {"t": t, "seat": seat, "chose": list(cards)}


def input_from_json(line: Json, *, carried_out: bool = True) -> Input:
    """Raises ValueError, with the cause and the remedy, or Refusal for a command that no table would obey."""
    t, seat = line.get("t"), line.get("seat")
    if isinstance(t, bool) or not isinstance(t, int | float) or not 0 <= t < _LATEST_T or math.isnan(t):
        raise BadLine(
            '"t" is missing or wrong. Give the time as a number of seconds, 0 or more.',
            'в "t" нужно время: число секунд, не меньше 0.',
        )
    if "deck" in line:
        return DeckChanged(t, _deck(line["deck"]))
    if "command" in line or "button" in line:
        verb, args, request_id = line.get("command", line.get("button")), line.get("args", {}), line.get("id")
        if not isinstance(verb, str) or not isinstance(args, dict) or not isinstance(request_id, str | None):
            raise BadLine(
                'a command is a verb as text, with an optional object "args" and text "id".',
                'команда задаётся текстом; к ней можно добавить объект "args" и текст "id".',
            )
        return Request(t, parse_command(verb, args, carried_out=carried_out).command, request_id)
    if type(seat) is not int or seat not in SEATS:
        raise BadLine('"seat" is missing or wrong. Give 1, 2, 3 or 4.', 'в "seat" нужно место: 1, 2, 3 или 4.')
    if line.get("fault") is True:
        return ReaderOut(t, seat)
    if "chose" in line:
        cards = line["chose"]
        if not isinstance(cards, list) or not 1 <= len(cards) <= 3 or not all(card in CARDS for card in cards):
            raise BadLine(
                '"chose" must list the one to three cards that the bot chose, such as ["10H"].',
                'в "chose" нужен список выбранных ботом карт, от одной до трёх, например ["10H"].',
            )
        return BotChose(t, seat, tuple(cards))
    tags = line.get("tags")
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise BadLine(
            '"tags" is missing or wrong. Give a list of UIDs, or "fault": true.',
            'нужен список UID в "tags" или "fault": true.',
        )
    return Reading(t, seat, tuple(map(_tag, tags)))


def _tag(text: str) -> str:
    """Whatever a reader reports is a reading; one that is no UID is just a tag that the deck lacks."""
    try:
        return normal_uid(text)
    except ValueError:
        return text


def _deck(given: object) -> dict[str, str]:
    if not isinstance(given, dict) or not all(face in (*CARDS, *CARD_CONTROLS) for face in given.values()):
        raise BadLine(
            '"deck" must map each UID to a card, such as "10H". Export the trace again.',
            'в "deck" каждому UID должна соответствовать карта, например "10H". Выгрузите файл заново.',
        )
    return {_tag(uid): face for uid, face in given.items()}


def write_trace(
    rules: Json,
    deck: Mapping[str, str],
    scanned: bool,
    inputs: Iterable[Input],
    language: str = "en",
    habits: Json | None = None,
) -> Iterator[str]:
    """Lines without their ends."""
    opening = {"version": VERSION, "rules": rules, "deck": dict(deck), "scanned": scanned, "language": language}
    opening |= {"habits": habits} if habits else {}
    for line in (opening, *map(input_to_json, inputs)):
        yield json.dumps(line, separators=(",", ":"))


def write_amendments(amendments: Amendments) -> str:
    deals = [deal if isinstance(deal, int) else _deal_to_json(deal) for deal in amendments.deals]
    line = {"history": {"rules": amendments.rules.to_json(), "players": amendments.players, "deals": deals}}
    return json.dumps(line, separators=(",", ":"))


def _deal_to_json(entry: Entry) -> Json:
    doubts = {"doubted_offences": sorted(entry.doubted_offences), "doubted_catch": entry.doubted_catch}
    return {"facts": entry.facts.to_json(), **doubts}


def _deal_from_json(data: Json) -> Entry:
    offences = frozenset((seat, trick) for seat, trick in data["doubted_offences"])
    return Entry(DealFacts.from_json(data["facts"]), None, offences, data["doubted_catch"] is True)


def _amendments(data: Json) -> Amendments:
    try:
        deals = tuple(deal if type(deal) is int else _deal_from_json(deal) for deal in data["deals"])
        return Amendments(Rules.from_json(data["rules"]), arguments.names("players", data["players"]), deals)
    except (LookupError, TypeError, ValueError, Refusal):
        en = '"history" is damaged. Export the trace again, or delete this line.'
        raise BadLine(en, 'строка "history" повреждена. Выгрузите файл заново или удалите её.') from None


def read_trace(text: str, source: str, language: str | None = None) -> Trace:
    """Problems are told in that language, or else in the trace's own."""
    trace, problems = Trace(), []
    for number, written in enumerate(text.splitlines(), 1):
        try:
            if written.strip():
                _read_line(trace, written)
        except Refusal as refusal:
            trace.refused.append(_at(source, number, str(refusal), refusal.reply.error_ru))
        except ValueError as error:
            problems.append(_at(source, number, str(error), error.ru if isinstance(error, BadLine) else str(error)))
            if len(problems) == _MOST_PROBLEMS:
                break
    if problems:
        headline = Text(f"Cannot replay {source}:", f"Не удалось воспроизвести {source}:")
        first, *rest = (in_language(each, language or trace.language) for each in (headline, *problems))
        raise BadInput(first, rest)
    return trace


def _at(source: str, line: int, en: str, ru: str) -> Text:
    return Text(f"{source}, line {line}: {en}", f"{source}, строка {line}: {ru}")


def _read_line(trace: Trace, written: str) -> None:
    try:
        line = json.loads(written)
    except (ValueError, RecursionError):
        line = None
    if not isinstance(line, dict):
        raise BadLine(
            'not a JSON object. Each line is like {"t":1.5,"seat":1,"tags":[]}.',
            'это не объект JSON. Строка должна выглядеть так: {"t":1.5,"seat":1,"tags":[]}.',
        )
    if "history" in line:
        trace.amendments = _amendments(line["history"])
    elif "version" not in line:
        trace.inputs.append(input_from_json(line, carried_out=trace.exported))
    elif line["version"] not in (1, VERSION):
        raise BadLine(
            f"this program reads traces up to version {VERSION}. Upgrade it to read this one.",
            f"программа читает файлы до версии {VERSION}. Чтобы прочесть этот, обновите её.",
        )
    else:
        trace.rules = Rules.from_json(line["rules"]) if "rules" in line else None
        trace.deck = _deck(line["deck"]) if "deck" in line else None
        trace.exported = True
        trace.habits = line.get("habits")
        trace.language = "ru" if line.get("language") == "ru" else "en"
        trace.scanned = line.get("scanned") is True
