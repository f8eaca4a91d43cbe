"""The game's memory as JSON. Every released version of this format must stay readable."""

from collections.abc import Mapping
from dataclasses import asdict

from pydantic import TypeAdapter

from kozel_engine import CARDS, DealFacts, Rules, Text
from kozel_table.base.jsondata import Json, to_json
from kozel_table.game.bot.values import Bot, Row
from kozel_table.game.memory import Memory, Snapshot
from kozel_table.game.sheet import Sheet
from kozel_table.messages.state import Choice, Entry, Offences, Question, Settings
from kozel_table.reading import Draft, Habits, Start

VERSION = 2


def dump(memory: Memory) -> Json:
    return dump_sheets(memory) | dump_rest(memory)


def dump_sheets(memory: Memory, last: tuple[Memory, Json] | None = None) -> Json:
    """The part that grows with the match, and that no card changes. `last` is an earlier memory, with its part."""
    dumped = dict(zip(map(id, last[0].sheet.entries), last[1]["sheet"]["entries"], strict=True)) if last else {}
    known = {id(entry): index for index, entry in enumerate(memory.sheet.entries)}
    return {
        "sheet": _dump_sheet(memory.sheet, dumped),
        "undos": [_dump_snapshot(each, known) for each in memory.undos],
        "redos": [_dump_snapshot(each, known) for each in memory.redos],
    }


def dump_rest(memory: Memory) -> Json:
    return {
        "version": VERSION,
        "t": memory.t,
        "since_t": memory.since_t,
        "deck": dict(memory.deck),
        "configured_rules": memory.configured_rules.to_json(),
        "draft": _dump_draft(memory.draft),
        "habits": asdict(memory.habits),
        "settings": to_json(memory.settings),
        "revision": memory.revision,
        "requests": memory.requests,
        "recent": memory.recent,
        **({"bots": to_json(memory.bots)} if memory.bots else {}),
    }


def load(data: Json) -> Memory:
    """Damaged or newer data raises ValueError."""
    try:
        data = _from_version_1(data) if data["version"] == 1 else data
        if data["version"] != VERSION:
            raise ValueError(f"its version is {data['version']!r}, and this program reads {VERSION}")
        settings, sheet = data["settings"], _load_sheet(data["sheet"])
        stand_in = {int(dead): pad for dead, pad in settings["stand_in"].items()}
        return Memory(
            sheet=sheet,
            deck=dict(data["deck"]),
            configured_rules=Rules.from_json(data["configured_rules"]),
            draft=_load_draft(data["draft"]),
            t=float(data["t"]),
            since_t=data["since_t"],
            habits=load_habits(data["habits"]),
            settings=Settings(settings["fair_view"], settings["score_only"], stand_in, settings.get("coach", True)),
            undos=tuple(_load_snapshot(each, sheet) for each in data["undos"]),
            redos=tuple(_load_snapshot(each, sheet) for each in data["redos"]),
            revision=data["revision"],
            requests=tuple((request_id, verb) for request_id, verb in data["requests"]),
            recent=tuple(data["recent"]),
            bots={int(seat): _load_bot(bot) for seat, bot in data.get("bots", {}).items()},
        )
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"the checkpoint is damaged ({type(error).__name__})") from error


def _from_version_1(data: Json) -> Json:
    redos, requests = [data["redo"]] if data["redo"] else [], [(each, "") for each in data["request_ids"]]
    return data | {"version": 2, "redos": redos, "requests": requests, "recent": []}


def load_habits(data: Json) -> Habits:
    """Of what version 1 had learnt, only the tempo means the same now."""
    return Habits(answer_s=data["gap_s"]) if "gap_s" in data else TypeAdapter(Habits).validate_python(data)


def _offences(data: list[list[int]]) -> Offences:
    return frozenset((seat, trick) for seat, trick in data)


def _dump_question(question: Question) -> Json:
    choices = [to_json(choice) for choice in question.choices]
    return {key: to_json(getattr(question, key)) for key in ("id", "text", "trick", "seat")} | {"choices": choices}


def _load_question(data: Json) -> Question:
    choices = tuple(
        Choice(each["id"], Text(**each["text"]), each["facts"] and DealFacts.from_json(each["facts"]), each.get("card"))
        for each in data["choices"]
    )
    return Question(Text(**data["text"]), choices, data["trick"], data["seat"], data["id"])


def dump_entry(entry: Entry) -> Json:
    return {
        "facts": entry.facts.to_json(),
        "question": entry.question and _dump_question(entry.question),
        "doubted_offences": sorted(entry.doubted_offences),
        "doubted_catch": entry.doubted_catch,
    }


def load_entry(data: Json) -> Entry:
    facts = DealFacts.from_json(data["facts"])
    question = data["question"] and _load_question(data["question"])
    return Entry(facts, question, _offences(data["doubted_offences"]), data["doubted_catch"])


def _dump_sheet(sheet: Sheet, known: Mapping[int, int | Json]) -> Json:
    """`known` has, under an entry's `id`, its JSON or its index in the sheet that the checkpoint holds already."""
    entries = [known[id(entry)] if id(entry) in known else dump_entry(entry) for entry in sheet.entries]
    rules = {"rules": sheet.rules.to_json(), "next_rules": sheet.next_rules and sheet.next_rules.to_json()}
    plain = ("id", "next_id", "players", "confirmed", "started", "next_players")
    return {key: getattr(sheet, key) for key in plain} | rules | {"entries": entries}


def _load_sheet(data: Json, known: tuple[Entry, ...] = ()) -> Sheet:
    entries = tuple(known[each] if isinstance(each, int) else load_entry(each) for each in data["entries"])
    return Sheet(
        id=data["id"],
        next_id=data["next_id"],
        rules=Rules.from_json(data["rules"]),
        entries=entries,
        players=tuple(data["players"]),
        confirmed=data["confirmed"],
        started=data["started"],
        next_rules=data["next_rules"] and Rules.from_json(data["next_rules"]),
        next_players=data["next_players"] and tuple(data["next_players"]),
    )


def _dump_draft(draft: Draft) -> Json:
    start = draft.start
    deals = {"deal": start.deal and start.deal.to_json(), "last_deal": start.last_deal and start.last_deal.to_json()}
    return {
        "start": {
            key: getattr(start, key) for key in ("t", "leader", "ended_t", "lying", "out", "boast", "provisional")
        }
        | deals,
        "public": [card for card in CARDS if card in draft.public],
        "boast": draft.boast,
        "proven": sorted(draft.proven),
        "waived": sorted(draft.waived),
        "opened_t": draft.opened_t,
    }


def _load_draft(data: Json) -> Draft:
    start: Json = {"last_deal" if key == "cut_short" else key: value for key, value in data["start"].items()}
    pads: Json = {key: tuple(map(tuple, start[key])) for key in ("lying", "out")}
    deals: Json = {key: start[key] and DealFacts.from_json(start[key]) for key in ("deal", "last_deal")}
    proven, waived = _offences(data["proven"]), _offences(data["waived"])
    return Draft(
        Start(**start | pads | deals), frozenset(data["public"]), data["boast"], proven, waived, data["opened_t"]
    )


def _load_bot(data: Json) -> Bot:
    if row := data["row"]:
        asked = {int(trick): tuple(cards) for trick, cards in row["asked"].items()}
        row = Row(row["t"], tuple(row["cards"]), asked, row["doubted"], row["confirmed"])
    return Bot(data["level"], data["secret_t"], data["displaced"], row, tuple(map(tuple, data["turned"])))


def _dump_snapshot(snapshot: Snapshot, known: Mapping[int, int]) -> Json:
    draft = snapshot.draft and _dump_draft(snapshot.draft)
    plain = {key: getattr(snapshot, key) for key in ("cards_after", "what", "earlier")}
    return {"sheet": _dump_sheet(snapshot.sheet, known), "draft": draft, **plain}


def _load_snapshot(data: Json, now: Sheet) -> Snapshot:
    draft = data["draft"] and _load_draft(data["draft"])
    sheet = _load_sheet(data["sheet"], now.entries)
    return Snapshot(sheet, draft, data["cards_after"], data.get("what", ""), data.get("earlier", False))
