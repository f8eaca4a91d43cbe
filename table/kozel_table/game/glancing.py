"""What the lights say. They name no card, so they follow the best story without waiting for it to be public."""

from dataclasses import replace

from kozel_engine import seat_after
from kozel_table.game.evening import Evening
from kozel_table.game.results import Glance, OffenceSign
from kozel_table.inputs import Json
from kozel_table.reading.costs import Label
from kozel_table.reading.hypothesis import Phase

_ASK_AFTER_S = 1.5
AccusedAt = dict[tuple[int, int, int], float]
"""When each offence, as (deal, seat, trick), was announced."""


def of_match(view: Json, accused_at: AccusedAt) -> Glance:
    """The part that changes only with the public state."""
    deal = view["deals"][-1] if view["deals"] else None
    playing = deal is not None and deal["end"] == "open"
    signs = [
        OffenceSign(each["seat"], each["trick"], each["suit"], accused_at[key])
        for each in (deal["offences"] if deal else ())
        if not each["waived"] and (key := (len(view["deals"]), each["seat"], each["trick"])) in accused_at
    ]
    pairs = (view["pairs"]["A"], view["pairs"]["B"])
    fixed = None if view["rules"]["trump"] == "none" else view["rules"]["trump"]
    finished = view["deals"][:-1] if playing else view["deals"]
    return Glance(
        offence=max(signs, key=lambda sign: sign.at_t, default=None),
        catch=deal["catch"] if deal and deal.get("catch_sure", True) else None,
        eggs=view["eggs"],
        unsure=bool(finished) and not finished[-1]["sure"],
        winner=view["winner"],
        pairs=pairs[::-1] if view["rules"]["board"] == "losers" else pairs,
        trump=view["boast"]["suit"] if view["boast"] else fixed,
        match_id=view["id"],
    )


def with_table(glance: Glance, evening: Evening) -> Glance:
    """Adds whose turn it is, and who is asked for a card or has played out of turn."""
    deal = evening.deal
    best, decoder = deal.best, deal.decoder
    story = best.story if best.phase is Phase.IN_DEAL else None
    if story is None or evening.memory.settings.score_only:
        leader = seat_after(best.endings[-1].story.premise.leader) if best.endings else deal.draft.start.leader
        return replace(glance, next_leader=leader)
    reach, now_t = story.reach(), decoder.t
    passed = {seat_after(story.leader, position) for position in story.short(4 if best.gathered else reach - 1)}
    passed -= decoder.blind_seats().keys()
    lying = [seen for seen in decoder.pads.current() if seen.solid(now_t) and seen.lost_t is None and not seen.repeat]
    astray = {s.seat for s in lying if best.labels[s.number] == Label.STRAY and s.card in story.premise.suits}
    if passed and not best.gathered:
        astray.add(seat_after(story.leader, reach - 1))
    if not deal.under_way():
        return replace(glance, turn=story.turn())
    ask = passed if now_t - best.last_t >= _ASK_AFTER_S - 1e-6 else set()
    return replace(glance, turn=story.turn(), show_again=frozenset(ask), out_of_turn=frozenset(astray))
