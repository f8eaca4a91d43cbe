"""What passed for a play and was none: a card or a trick that was taken back, or a card that was misread."""

from math import log

from kozel_table.reading import model
from kozel_table.reading.account import Account
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story


def taken_back(account: Account, story: Story, played: Account, with_card: Story) -> float:
    """It comes when a play would. But any card may be put down by mistake, so the rules do not come into it."""
    unplayed = story.unplayed().bit_count()
    return played.log - account.log - (with_card.log - story.log) + log(model.TAKEN_BACK / unplayed)


def without_its_trick(account: Account, story: Story, before: Story) -> Account | None:
    """All the cards of its trick have been taken back."""
    cards = account.on_table
    if len(cards) < 2 or account.playing_on or story.catch or any(seen.lost_t is None for seen in cards):
        return None
    if not story.missing and any(seen.gathered for seen in cards):
        return None
    return _retracted(account, story, before, model.TRICK_TAKEN_BACK)._replace(overtaken=())


def without_card(account: Account, story: Story, seen: Appearance) -> Account | None:
    """The card of a past trick comes again, and may only now be played. Its old place becomes a gap.

    The account that knew better may have been dropped long ago. A card that a person gave is never doubted.
    """
    is_past = not story.missing or (story.before and story.before.played & BIT[seen.card])
    was_read = any(each.card == seen.card and not each.entered for each in account.plays)
    if not (is_past and was_read) or account.playing_on or account.boasts or story.catch:
        return None
    rest = story.without(BIT[seen.card])
    return _retracted(account, story, rest, model.MISREAD * rest.chance_of_leads() / story.chance_of_leads())


def _retracted(account: Account, story: Story, rest: Story, chance: float) -> Account:
    """As for one card that is taken back, the rules did not choose those that `rest` lacks."""
    chance /= rest.unplayed().bit_count() ** (story.played ^ rest.played).bit_count()
    plays = tuple(seen for seen in account.plays if BIT[seen.card] & rest.played)
    return account._replace(
        log=account.log + log(chance) + rest.log - story.log,
        story=rest,
        plays=plays,
        on_table=tuple(seen for seen in account.on_table if seen in plays),
        moved=tuple((seat, seen) for seat, seen in account.moved if seen in plays),
    )
