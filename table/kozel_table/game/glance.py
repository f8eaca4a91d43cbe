"""The part of what the lights say that changes only with the public state."""

from kozel_table.messages.glance import Glance, OffenceSign
from kozel_table.messages.state import State

AccusedAt = dict[tuple[int, int, int], float]
"""When each offence, as (deal, seat, trick), was announced."""


def of_match(state: State, accused_at: AccusedAt) -> Glance:
    match = state.match
    deal = match.deals[-1] if match.deals else None
    signs = [
        OffenceSign(each.seat, each.trick, each.suit, accused_at[key])
        for each in (deal.judged.offences if deal else ())
        if not each.waived and (key := (len(match.deals), each.seat, each.trick)) in accused_at
    ]
    a, b = match.pairs
    fixed = None if match.rules.trump == "none" else match.rules.trump
    finished = match.deals[:-1] if match.open_deal else match.deals
    return Glance(
        offence=max(signs, key=lambda sign: sign.at_t, default=None),
        catch=deal.catchers if deal else None,
        eggs=match.eggs,
        unsure=bool(finished) and any((each.match, each.deal) == (match.id, len(finished)) for each in state.questions),
        winner=match.winner,
        pairs=(b, a) if match.rules.board == "losers" else (a, b),
        trump=state.boast.suit if state.boast else fixed,
        match_id=match.id,
    )
