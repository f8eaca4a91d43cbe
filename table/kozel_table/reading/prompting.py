"""What the seats' lights ask for. They name no card, so they follow the likeliest account at once."""

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model
from kozel_table.reading.account import Account
from kozel_table.reading.noise import GLIMPSE
from kozel_table.reading.pads import EPSILON_S, PUT_DOWN_S
from kozel_table.reading.premise import BIT
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story
from kozel_table.reading.values import Prompts

_ASK_AFTER_S = 1.5 - EPSILON_S


def playing(account: Account) -> Story | None:
    return None if account.playing_on else account.story


def lit(search: Search) -> Account:
    """The account that the lights follow: a deal if there may be one, as a light that moves wrongly does no harm."""
    if not playing(best := search.ranked()[0][1]):
        deals = [(chance, account) for chance, account in search.ranked() if playing(account)]
        for some in ([each for each in deals if not each[1].in_break], deals):
            if sum(chance for chance, _ in some) >= model.TO_LIGHT:
                return some[0][1]
    return best


def off_pad(search: Search) -> tuple[int, ...]:
    story = playing(account := search.ranked()[0][1])
    plays = search.rules.hand_size - story.left if story else 0
    return tuple(
        seat
        for seat, habits in zip(SEATS, search.habits.seats, strict=True)
        if habits.unread_chance(story.gaps[seat - 1] if story else 0, plays)
        + sum(search.people.moved(account, seat, pad) for pad in SEATS if pad != seat)
        > 0.5
        and not search.pads.was_out(seat, search.start.t)
    )


def prompts(search: Search, under_way: bool) -> Prompts:
    account, now_t = lit(search), search.t
    if (story := playing(account)) is None:
        return Prompts(next_leader=account.next_leader if account.endings else search.start.leader)
    if not under_way:
        return Prompts(turn=story.turn())
    gathered = bool(search.people.lifted(account))
    passed = set(story.short(4 if gathered else story.reach - 1)).difference(off_pad(search))
    passed -= {seat for seat in SEATS if search.pads.was_out(seat, account.last_t)}
    lying = (seen for seen in search.pads.lying() if not seen.returns and seen.length_s(now_t) >= PUT_DOWN_S)
    astray = {seen.seat for seen in lying if search.label(account, seen) == GLIMPSE}
    if passed and not gathered:
        astray.add(story.seat(story.reach - 1))
    ask = passed if now_t - account.last_t >= _ASK_AFTER_S else ()
    return Prompts(turn=story.turn(), show_again=frozenset(ask), out_of_turn=frozenset(astray))


def turn_after(search: Search, seat: int, card: str) -> int | None:
    """Whose turn it will be, if this is the card that is due."""
    story = playing(search.last_ranked[0][1])
    if story is None or story.turn() != seat or not BIT.get(card, 0) & story.unplayed():
        return None
    return after.turn() if (after := story.with_next(card)) else None
