"""Builds what everybody may see of the match, and the fair view of it. It changes nothing."""

from dataclasses import replace
from functools import cache

from kozel_engine import Rules, referee, seat_after
from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Sheet
from kozel_table.messages.events import Event, Played, TrickTaken
from kozel_table.messages.state import Boast, DealView, MatchView, State


def of_sheet(sheet: Sheet) -> State:
    """With no deal under way."""
    return State(sheet.view, questions=sheet.view.questions)


def of_match(scorer: Scorer) -> State:
    """The match with the public part of the deal under way, and whose turn it is."""
    sheet, draft, facts = scorer.sheet_on_show(), scorer.deal.draft, scorer.deal.public_facts()
    boaster = scorer.deal.spare_card_seat() if draft.boast and not facts and not draft.start.boast else None
    leader = facts.leader if facts else draft.start.leader or boaster
    fixed_trump = scorer.sheet_in_play().rules.trump
    before = scorer.recent if sheet is scorer.sheet else [scorer.sheet, *scorer.recent]
    state = replace(
        of_sheet(sheet),
        next_leader=None if facts else leader,
        dealer=leader and seat_after(leader, -1),
        boast=Boast(leader, draft.boast) if draft.boast else None,
        trump=draft.boast or (None if fixed_trump == "none" else fixed_trump),
        questions=tuple(question for each in (sheet, *before) for question in each.view.questions),
        next_match=sheet.next_id if sheet.later else None,
        next_rules=sheet.next_rules,
        next_players=sheet.next_players,
    )
    if facts is None:
        return state
    deal = referee(_played_out(sheet.rules), facts)
    proven = tuple(replace(each, held=None) for each in deal.offences if (each.seat, each.trick) in draft.proven)
    # A catch that does not end the deal is beyond taking back once the next trick has begun.
    catch = deal.catch if not any("QC" in cards for cards in deal.tricks[-1].plays) else None
    deal_so_far = replace(deal, end="open", sure=True, partly_checked=False, offences=proven, catch=catch)
    without_hands = replace(deal_so_far, facts=replace(facts, hands=()), hands=())
    deals = (*sheet.view.deals, DealView(without_hands))
    match = replace(sheet.view, deals=deals, started=sheet.started or scorer.date())
    return replace(state, match=match, turn=deal.turn)


@cache
def _played_out(rules: Rules) -> Rules:
    """A deal is scored only when its end is proven, so until then the referee is told that nothing ends it."""
    catch = "play-on" if rules.catch == "play-on" else "off"
    return replace(rules, catch=catch, offence_ends_deal=False, penalty="warning")


def fair(match: MatchView) -> MatchView:
    if match.open_deal is None:
        return match
    return replace(match, deals=(*match.deals[:-1], replace(match.open_deal, forgotten_tricks=_forgotten(match))))


def fair_events(events: list[Event], match: MatchView) -> list[Event]:
    """A correction must not bring an old trick back into view."""
    forgotten, number = _forgotten(match), len(match.deals)
    return [e for e in events if not isinstance(e, Played | TrickTaken) or e.deal != number or e.trick > forgotten]


def _forgotten(match: MatchView) -> int:
    """How many of the open deal's tricks the fair view withholds: all but the one on the table and the last."""
    tricks = match.open_deal.judged.tricks if match.open_deal else ()
    return max(0, sum(len(trick.plays) == 4 for trick in tricks) - 1)
