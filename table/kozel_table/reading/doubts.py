"""What may be wrong with a deal's likeliest version, besides its pairs. It errs on the side of asking."""

from collections.abc import Sequence

from kozel_engine._cards import SUITS
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.state import Offences
from kozel_table.reading import model
from kozel_table.reading.account import Ending, How
from kozel_table.reading.pads import TWIN_S, Pads
from kozel_table.reading.premise import BIT, mask_of
from kozel_table.reading.story import Story
from kozel_table.reading.versions import Version, chance_of


def is_well_read(best: Version, versions: Sequence[Version]) -> bool:
    """Its trump is sure enough, and so are the places of the cards that were read."""
    alike = {story for story in {each.read for each in versions} if _has_its_trump_and_leads(story, best.read)}
    places = set(best.read.places())
    same = (each for each in versions if each.read in alike and places.issubset(each.filled.places()))
    return chance_of(same) >= model.TO_BE_SURE_OF_STORY


def _has_its_trump_and_leads(story: Story, best: Story) -> bool:
    """A wrong lead and a lead that was read late have the same cards in the same tricks.

    A boast that nothing showed, and that changed nothing in a whole deal, is no cause for doubt.
    """
    same_play = best.is_last_trick() and (story.leaders(), story.offences) == (best.leaders(), best.offences)
    unfelt = same_play and not best.premise.boast
    return (story.premise.key == best.premise.key or unfelt) and story.wrong_leads() >= best.wrong_leads()


def is_in_the_dark(best: Version, pads: Pads) -> bool:
    """The search keeps too few of the ways in which play may have gone on while the table was off."""
    story = best.read
    # If one card of a catch was not seen after the cut, whole tricks may lie between the two.
    two = (pads.latest[seat].get(card) for seat, card in story.catch_cards())
    return (
        not all(trick.reach for trick in story.tricks()[1:])
        or (best.unread() > 1 and pads.were_off(best.ending.start_t - model.OPENING_S))
        or (bool(story.catch) and any(seen and seen.lost_t and pads.were_off(seen.lost_t - TWIN_S) for seen in two))
    )


def may_have_opened_otherwise(best: Version, pads: Pads) -> bool:
    """The table was off as it began, and its cards hold no offence with another first leader, or with a boast."""
    story, known = best.filled, best.filled.premise
    if not pads.were_off(max(best.ending.start_t - model.OPENING_S, pads.last_spare_t(known.rules.pack))):
        return False
    boasts = [known.boast] if known.boast or not known.rules.boasting else [None, *SUITS]
    others = (story.opened_otherwise(leader, boast) for leader in SEATS for boast in boasts)
    return known.single and story.played == known.pack and any(not other.offences for other in others)


def excusing(best: Version, versions: Sequence[Version]) -> list[Version]:
    """Where it knows of no boast: the versions in which a spoken one leaves no offence."""
    if best.read.premise.boast or best.read.premise.hands:
        return []
    boasts = {each.read for each in versions if each.read.premise.boast}
    faultless = {story for story in boasts if not story.wrong_leads()}
    return [each for each in versions if each.read in faultless and not each.filled.offences]


def unlikely(offences: Offences, versions: Sequence[Version]) -> Offences:
    enough = model.TO_SCORE * chance_of(versions)
    return frozenset(one for one in offences if chance_of(v for v in versions if one in v.filled.offences) < enough)


def shaky(offences: Offences, best: Version, endings: Sequence[tuple[float, Ending]], pads: Pads) -> Offences:
    """Those whose true story the search may have dropped."""
    return misplaced(offences, best.filled, best.ending.loose, pads).union(
        each for each in offences if _may_be_the_unread_card(best, pads, *each) or _is_a_last_resort(endings, each)
    )


def leads_of_a_tail(offences: Offences, story: Story, start_t: float, due: int | None, pads: Pads) -> Offences:
    """The first leader says who may lead trumps. Until a deal is played out, its first trick may have gone unseen."""
    since_t = start_t - model.OPENING_S
    if not offences or story.premise.leader == due or story.premise.hands:
        return frozenset()
    strays = mask_of(seen.card for seen in pads.since(since_t, story.premise.rules.pack)) & ~story.played
    may_be = strays.bit_count() >= len(SEATS) or pads.were_off(since_t)
    return frozenset((seat, trick) for seat, trick in offences if may_be and story.leaders()[trick - 1] == seat)


def misplaced(offences: Offences, story: Story, loose: int, pads: Pads) -> Offences:
    """Those that go if a card which was not read in its turn changes places with its seat's last or next.

    That one must have come out of turn too, or more than once, or never. In the first trick, such a card also
    leaves open who led, unless a six has shown that.
    """
    places = list(story.places()) if offences and loose else []
    once = mask_of(card for _, seat, card in places if (seen := pads.latest[seat].get(card)) and not seen.visits)
    others = [
        story.exchanged(card, other)
        for trick, seat, card in places
        for at, by, other in places
        if BIT[card] & loose and by == seat and abs(at - trick) == 1 and BIT[other] & (loose | ~once)
    ]
    if story.premise.single and not story.has_a_six() and loose & story.tricks()[0].played:
        turned = (story.opened_otherwise(leader, story.premise.boast) for leader in SEATS)
        others += [each for each in turned if each.leaders()[1:] == story.leaders()[1:]]
    better = (each for each in others if each.offences < story.offences and each.wrong_leads() <= story.wrong_leads())
    return frozenset(offence for each in better for offence in offences - each.offences)


def _is_a_last_resort(endings: Sequence[tuple[float, Ending]], offence: tuple[int, int]) -> bool:
    """It is likely only because the stories without it could not be filled."""
    found = sum(chance for chance, ending in endings if ending.story and offence in ending.story.offences)
    return found < sum(chance for chance, _ in endings) / 2


def _may_be_the_unread_card(best: Version, pads: Pads, offender: int, trick: int) -> bool:
    """His card or the lead did not stay, and that seat has one that no pad read, which may have been the play."""
    story, ending = best.read, best.ending
    short = story.short(4 if ending.how is How.PLAYED else story.reach)
    seats = (seat for seat in (offender, story.leaders()[trick - 1]) if story.gaps[seat - 1] or seat in short)
    cards = ((seat, card) for seat in seats for card in story.play_of(seat, trick))
    return any(pads.may_be_taken_back(seat, card, ending.start_t, ending.t) for seat, card in cards)
