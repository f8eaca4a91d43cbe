"""What may be wrong with a deal's likeliest version, besides its pairs. It errs on the side of asking."""

from collections.abc import Sequence
from itertools import pairwise

from kozel_table.messages.state import Offences
from kozel_table.reading import model
from kozel_table.reading.account import How
from kozel_table.reading.pads import TWIN_S, Pads
from kozel_table.reading.story import Story
from kozel_table.reading.versions import Version, chance_of

_FEWEST_GAPS = 3


def is_well_read(best: Version, versions: Sequence[Version]) -> bool:
    """Its trump is sure enough, and so are the places of the cards that were read."""
    if any(not trick.reach and trick.leader == after.leader for trick, after in pairwise(best.read.tricks())):
        # No lead shows where that unseen trick was.
        return False
    alike = {story for story in {each.read for each in versions} if _has_its_trump_and_leads(story, best.read)}
    return has_sure_places(best, [each for each in versions if each.read in alike])


def has_sure_places(best: Version, versions: Sequence[Version]) -> bool:
    """For the cards that were read."""
    places = set(best.read.places())
    return chance_of(each for each in versions if places.issubset(each.filled.places())) >= model.TO_PLACE


def _has_its_trump_and_leads(story: Story, best: Story) -> bool:
    """A wrong lead and a lead that was read late have the same cards in the same tricks.

    A boast that nothing showed, and that changed nothing in a whole deal, is no cause for doubt.
    """
    same_play = best.is_last_trick() and (story.leaders(), story.offences) == (best.leaders(), best.offences)
    unfelt = same_play and not best.premise.boast
    return (story.premise.key == best.premise.key or unfelt) and len(story.wrong_leads()) >= len(best.wrong_leads())


def is_in_the_dark(best: Version, pads: Pads) -> bool:
    """The search keeps too few of the ways in which play may have gone on while the table was off."""
    story = best.read
    # If one card of a catch was not seen after the cut, whole tricks may lie between the two.
    two = (pads.latest[seat].get(card) for seat, card in story.catch_cards())
    return (
        (bool(pads.ever_out) and story.has_an_unseen_trick(after=1))
        or (best.unread() + _joins_found_cards(best) > 1 and pads.were_off_since_the_opening(best.ending.start_t))
        or (bool(story.catch) and any(seen and seen.lost_t and pads.were_off(seen.lost_t - TWIN_S) for seen in two))
    )


def _joins_found_cards(best: Version) -> bool:
    """A play holds a card from before the readers were out, and one that they found. Those may be of two tricks."""
    found = {seen.card for seen in best.ending.plays if seen.found}
    return any(0 < len(found.intersection(cards)) < len(cards) for each in best.read.tricks() for cards in each.plays)


def is_half_unread(best: Version) -> bool:
    """Two seats were hardly ever read, as in a game for two, or most cards were not. Then any result is a guess."""
    story = best.read
    plays = max(_FEWEST_GAPS + 1, story.premise.rules.hand_size - story.left)
    is_half = sum(gaps >= plays - 1 for gaps in story.gaps) > 1 or sum(story.gaps) > 2 * plays
    return is_half and not (story.catch and not best.ending.unread)


def excusing(best: Version, versions: Sequence[Version]) -> list[Version]:
    """Where it knows of no boast: the versions in which a spoken one leaves no offence."""
    if best.read.premise.boast or best.read.premise.hands:
        return []
    boasts = {each.read for each in versions if each.read.premise.boast}
    faultless = {story for story in boasts if not story.wrong_leads()}
    return [each for each in versions if each.read in faultless and not each.filled.offences]


def unproven(offences: Offences, best: Version, versions: Sequence[Version], enough: float) -> Offences:
    """Those that too few of the versions show by the cards that were read."""
    total = chance_of(versions)
    # If every card was read, a version that misses one and then puts it back in its place tells the same story.
    shown = [(each.chance, (best if each.filled.key == best.read.key else each).read) for each in versions]

    def is_proven(seat: int, trick: int) -> bool:
        share = sum(chance for chance, story in shown if story.holds((seat, trick), best.read)) / total
        # The chances are least to be trusted where cards came out of turn.
        least = enough if (times := best.ending.times_by_trick()[trick]) == sorted(times) else model.TO_ACCUSE
        return share >= least and not _may_lack_its_lead(best, trick)

    return frozenset(each for each in offences if not is_proven(*each))


def _may_lack_its_lead(best: Version, number: int) -> bool:
    """The trick's last card is unread, and may have been led out of turn. That is not far rarer than an offence."""
    trick = best.read.tricks()[number - 1]
    return number > 1 and not trick.plays[-1] and (trick is not best.read or best.ending.how is not How.STOPPED)
