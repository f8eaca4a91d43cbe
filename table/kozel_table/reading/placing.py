"""Where in a story a newly read card could go, and what each place costs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kozel_engine import is_lead, seat_after
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import costs
from kozel_table.reading.story import Story

_MOST_WRONG_LEADS = 2  # With more, the pack is being used for some other game.


@dataclass(frozen=True, slots=True)
class Moment:
    """The circumstances in which a card is read."""

    gap_s: float
    """Since the story's last play."""
    out: Mapping[int, float]
    """Seats whose readers are out or lately were, each with the cost of a card going unread."""
    gathered: bool
    budget: float
    """Places that cost more are not worth building."""


def placings(story: Story, seat: int, card: str, moment: Moment) -> Iterator[tuple[Story, float]]:
    """Each story that has the card as this seat's play, with its cost beyond the change in `Story.cost`."""
    if _has_room(story, seat, card):
        cost = _order(story, seat, moment)
        if cost < moment.budget:
            yield story.with_card(seat, card), cost
    before = story.before
    if before and before.position(seat) in before.short() and story.reach() < 4:
        mended = Story(story.premise, before.with_card(seat, card), story.leader, story.plays)
        yield mended, costs.READ_AFTER_ITS_TRICK
    if story.reach() and not story.is_last_trick():
        closing = unread(story, moment)
        if closing < moment.budget:
            yield from _in_next_trick(story, seat, card, moment, closing)


def unread(story: Story, moment: Moment, up_to: int = 4) -> float:
    """The cost of ending the present trick as it stands."""
    cost = 0.0
    for position in story.short(up_to):
        if (seat := seat_after(story.leader, position)) in moment.out:
            cost += moment.out[seat]
        else:
            cost += costs.NEVER_READ * (story.width - len(story.plays[position]))
            # What was paid for the card being late counts towards its never coming.
            passed_by = sum(map(bool, story.plays[position + 1 :]))
            cost += -costs.STILL_SKIPPED * (passed_by - 1) if passed_by else costs.SKIPPED_SEAT
    return cost - costs.GATHERED_TOO_SOON * moment.gathered if story.short(up_to) else 0.0


def _in_next_trick(story: Story, seat: int, card: str, moment: Moment, closing: float) -> Iterator[tuple[Story, float]]:
    takers = story.takers()
    closing += costs.HASTY_LEAD * (moment.gap_s < costs.HASTY_LEAD_S)
    for leader in takers:
        cost = closing + skipping(leader, range((seat - leader) % 4), moment.out)
        if cost < moment.budget:
            yield story.next_trick(leader).with_card(seat, card), cost
    if seat not in takers and story.wrong_leads < _MOST_WRONG_LEADS and closing + costs.WRONG_LEAD < moment.budget:
        yield story.next_trick(seat).with_card(seat, card), closing
    if len(moment.out) == len(SEATS):
        yield from _after_missed_tricks(story, seat, card, closing + costs.TRICKS_MISSED)


def _after_missed_tricks(story: Story, seat: int, card: str, cost: float) -> Iterator[tuple[Story, float]]:
    """A Pi takes half a minute to start, and people need not wait for it."""
    while not (story := story.next_trick(story.takers()[0])).is_last_trick():
        cost += 0.3
        for position in range(4):
            yield story.next_trick(seat_after(seat, -position)).with_card(seat, card), cost + position / 2


def _has_room(story: Story, seat: int, card: str) -> bool:
    position = story.position(seat)
    cards = story.plays[position]
    if position or not cards:
        return len(cards) < story.width
    premise = story.premise
    return len(cards) < story.held and story.reach() <= 2 and is_lead(premise.rules, premise.ranking, (*cards, card))


def _order(story: Story, seat: int, moment: Moment) -> float:
    position, reach = story.position(seat), story.reach()
    if story.plays[position]:
        slow = costs.SLOW_SECOND_CARD * (moment.gap_s > costs.SLOW_SECOND_CARD_S)
        return slow + costs.SKIPPED_SEAT * (position == 0 and reach > 1)
    if position < reach:
        close = moment.gap_s < costs.PHOTO_FINISH_S and seat not in moment.out
        return costs.PHOTO_FINISH if close else 0.0
    passed = [p for p in story.short(reach) if seat_after(story.leader, p) not in moment.out]
    lagging = sum(costs.SKIPPED_SEAT if p == reach - 1 else costs.STILL_SKIPPED for p in passed)
    return lagging + skipping(story.leader, range(reach, position), moment.out)


def skipping(leader: int, positions: range, out: Mapping[int, float]) -> float:
    return sum(
        out.get(seat_after(leader, position), costs.SKIPPED_SEAT + costs.SKIPPED_LEADER * (position == 0))
        for position in positions
    )
