"""What everybody may see: the public state, and the fair view of it."""

from dataclasses import replace
from functools import cache

from kozel_engine import Rules, referee, seat_after
from kozel_table.game.evening import Evening
from kozel_table.game.sheet import Sheet
from kozel_table.inputs import SEATS, Json
from kozel_table.reading import opening


def finished_view(sheet: Sheet) -> Json:
    return sheet.json | {"turn": None, "boast": None, "questions": sheet.questions()}


def match_view(evening: Evening) -> Json:
    """The match object with the public part of the deal under way, and whose turn it is."""
    sheet, draft, facts = evening.sheet_on_show(), evening.deal.draft, evening.deal.public_facts()
    spare = evening.deal.spare_card() if draft.boast and not facts and not draft.start.boast else None
    leader = facts.leader if facts else spare.seat if spare and not draft.start.leader else draft.start.leader
    view: Json = finished_view(sheet) | {
        "next_leader": None if facts else leader,
        "dealer": leader and seat_after(leader, -1),
        "boast": {"seat": leader, "suit": draft.boast} if draft.boast else None,
        "next_rules": sheet.next_rules and sheet.next_rules.to_json(),
        "next_players": sheet.next_players and list(sheet.next_players),
    }
    if facts is None:
        return view
    deal = referee(_played_out(sheet.rules), facts)
    proven = tuple(each for each in deal.offences if (each.seat, each.trick) in draft.proven)
    held_back = tuple(replace(each, held=None) for each in proven)
    # A catch that does not end the deal is beyond taking back once the next trick has begun.
    catch = deal.catch if not any("QC" in cards for cards in deal.tricks[-1].plays) else None
    still_open = replace(deal, end="open", sure=True, partly_checked=False, offences=held_back, catch=catch)
    deals = [*view["deals"], still_open.to_json(sheet.players)]
    return view | {"deals": deals, "turn": deal.turn, "started": sheet.started or evening.date()}


@cache
def _played_out(rules: Rules) -> Rules:
    """A deal is scored only when its end is proven, so until then the referee is told that nothing ends it."""
    catch = "play-on" if rules.catch == "play-on" else "off"
    return replace(rules, catch=catch, offence_ends_deal=False, penalty="warning")


def scanned_counts(evening: Evening) -> list[int]:
    deal = evening.deal
    if not evening.scanned:
        return [0] * len(SEATS)
    if deal.story and deal.draft.public:
        hands = dict(deal.story.premise.hands)
    else:
        decoder = deal.decoder
        hands = dict(opening.scanned_cards(decoder.pads.all, decoder.rules.pack, deal.draft.start.t, decoder.t))
    return [min(8, len(hands.get(seat, ()))) for seat in SEATS]


def forgotten_tricks(state: Json) -> int:
    """How many of the open deal's tricks the fair view withholds: all but the one on the table and the last."""
    if not state["deals"] or state["deals"][-1]["end"] != "open":
        return 0
    return max(0, sum(len(trick["plays"]) == 4 for trick in state["deals"][-1]["tricks"]) - 1)


def fair(state: Json) -> Json:
    if not state["deals"] or state["deals"][-1]["end"] != "open":
        return state
    *finished, deal = state["deals"]
    forgotten = forgotten_tricks(state)
    tricks = [
        trick | {"plays": [[None] * len(cards) for cards in trick["plays"]], "points": None}
        for trick in deal["tricks"][:forgotten]
    ]
    withheld = {"tricks": tricks + deal["tricks"][forgotten:], "points": {"A": None, "B": None}, "inferred": []}
    return state | {"deals": [*finished, deal | withheld]}


def fair_events(events: list[Json], state: Json) -> list[Json]:
    """A correction must not bring an old trick back into view."""
    forgotten, number = forgotten_tricks(state), len(state["deals"])
    return [e for e in events if e["type"] not in ("play", "trick") or e["deal"] != number or e["trick"] > forgotten]
