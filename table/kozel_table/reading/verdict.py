"""What a finished deal scored: the chance of each result, summed over stories and over the cards that nobody read."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import exp
from typing import NamedTuple

from kozel_engine import DealFacts, Match, Misdeal, Rules, Score, ThrownIn, referee
from kozel_engine._cards import PACK_POINTS, SUITS
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model
from kozel_table.reading.account import Ending, How
from kozel_table.reading.filling import Count, fill
from kozel_table.reading.pads import TWIN_S, Pads
from kozel_table.reading.story import BIT, Story, cards_in, pairs_for
from kozel_table.reading.values import Outcome

_MOST_STORIES, _LEAST_SHARE = 8, 1e-4
_WORK = 4000
"""About how many cards are tried in gaps, for all stories together."""
_WORTH_OFFERING, _MOST_RIVALS = 0.02, 3
_SIGNS_OF_ANOTHER_GAME = 3


class Version(NamedTuple):
    """One way that the deal may have gone."""

    chance: float
    ending: Ending
    read: Story
    filled: Story
    complete: bool
    """Every other way to fill its gaps has been tried too."""

    def facts(self, certain: int = 0) -> DealFacts:
        unread = self.filled.played & ~self.read.played | BIT.get(self.ending.unread or "", 0)
        return replace(
            self.filled.facts(),
            inferred=frozenset(cards_in(unread & certain)),
            guessed=frozenset(cards_in(unread & ~certain)),
            ending=ThrownIn() if self.ending.how is How.THROWN_IN else None,
        )

    def unread(self) -> int:
        """How many cards no pad read, not counting those that the rules left in the hands."""
        story = self.read
        if self.ending.how is How.STOPPED:
            return sum(story.gaps) + len(story.short(story.reach))
        return (story.premise.pack & ~story.played).bit_count()

    def gist(self) -> object:
        """Versions with the same gist have the same result, so the referee need see only one of them."""
        story, rules = self.filled, self.filled.premise.rules
        known = (self.ending.how, story.premise, story.catch % 2 if story.catch else None, self.read.offences)
        if self.ending.how is How.STOPPED:
            return known
        last = story.next_trick(next(iter(story.takers())))
        if self.read.offences and rules.penalty == "bank":
            return known, last.banks
        # Only a bank of nothing or everything can be a whitewash.
        takers = {trick.leader % 2 for trick in last.tricks()[1:]} if 0 in last.banks else None
        pairs = pairs_for(rules, last.banks[0]), pairs_for(rules, PACK_POINTS - last.banks[1])
        return known, pairs, takers and frozenset(takers)


def _result(rules: Rules, facts: DealFacts) -> tuple[Score, bool, bool]:
    match = Match(rules).add(deal := referee(rules, facts))
    return match.pairs, match.eggs, deal.end == "thrown-in"


def _versions(
    endings: Sequence[tuple[float, Ending]], pads: Pads, since_t: float, counts: Sequence[Count]
) -> list[Version]:
    shares: dict[object, tuple[float, Ending]] = {}
    for chance, ending in endings:
        key = (ending.how, ending.story and ending.story.key)
        share, first = shares.get(key, (0.0, ending))
        shares[key] = (share + chance, first)
    total, versions = sum(chance for chance, _ in endings), []
    for share, ending in sorted(shares.values(), key=lambda pair: -pair[0])[:_MOST_STORIES]:
        if (story := ending.story) is None or share < _LEAST_SHARE * total:
            continue
        ways, complete = [(1.0, story)], True
        if ending.how is not How.STOPPED:
            gaps, free = sum(story.gaps) + len(story.short()), (story.premise.pack & ~story.played).bit_count()
            most = max(2, round(_WORK * share / total / max(1, gaps * free)))
            ways, complete = fill(story, pads, since_t, counts, most)
        versions += [Version(share * weight, ending, story, way, complete) for weight, way in ways]
    # Whole deals are compared with each other by their exact chances, and with the rest by the estimates that all have.
    whole = [each for each in versions if each.ending.how is How.PLAYED]
    exact = [each.chance * exp(each.filled.exact_log() - each.filled.log) for each in whole]
    scale = sum(each.chance for each in whole) / (sum(exact) or 1)
    versions = [each for each in versions if each.ending.how is not How.PLAYED]
    versions += [each._replace(chance=chance * scale) for each, chance in zip(whole, exact, strict=True)]
    scale = sum(share for share, ending in shares.values() if ending.story) / sum(each.chance for each in versions)
    return sorted((each._replace(chance=each.chance * scale) for each in versions), key=lambda each: -each.chance)


def judge(
    endings: Sequence[tuple[float, Ending]], rules: Rules, pads: Pads, since_t: float, counts: Sequence[Count] = ()
) -> Outcome:
    """`endings` come likeliest first, and their chances add up to 1 at most."""
    if sum(chance for chance, ending in endings if ending.story) < sum(chance for chance, _ in endings) / 2:
        return _no_deal(endings[0][1])
    versions, results = _versions(endings, pads, since_t, counts), dict[object, object]()
    by_result: dict[object, list[Version]] = {}
    for version in versions:
        if (gist := version.gist()) not in results:
            results[gist] = _result(rules, version.facts())
        by_result.setdefault(results[gist], []).append(version)
    groups = sorted(by_result.values(), key=lambda group: -sum(each.chance for each in group))

    def chance(holds: Callable[[Version], object]) -> float:
        return sum(each.chance for each in versions if holds(each))

    best, innocent = _of_likeliest_story(groups[0]), _innocent_by_a_boast(versions)
    if _signs_of_another_game(best, pads) >= _SIGNS_OF_ANOTHER_GAME:
        return _no_deal(best.ending)
    excuse = 0.0 if best.read.premise.boast or best.read.premise.hands else _part(innocent, versions)
    if best.read.offences and excuse >= model.BENEFIT_OF_DOUBT:
        best = _of_likeliest_story(innocent)
    likeliest = by_result[results[best.gist()]]
    others = [group for group in groups if group is not likeliest]
    facts = best.facts(_placed(best, versions))
    deal, pairs_chance = referee(rules, facts), sum(each.chance for each in likeliest)
    found = {(each.seat, each.trick) for each in deal.offences}
    same_trump = [each for each in versions if each.read.premise is best.read.premise]
    places = set(best.read.places())
    same_cards = [each for each in innocent if each.read.leaders() == best.read.leaders()]
    explained = bool(excuse) and _part(same_cards, versions) > 1 - model.TO_ACCUSE
    shaky = {each for each in found if _may_be_the_unread_card(best, pads, *each) or _is_a_last_resort(endings, each)}
    doubted = frozenset(each for each in found if explained or _share(versions, each) < model.TO_SCORE) | shaky
    # If only the trump is in doubt, the likelier story stands. If the cards are, nobody pays until he agrees.
    waived = frozenset(each for each in doubted if _share(same_trump, each) < model.TO_SCORE) | shaky
    agreed = replace(facts, inferred=frozenset(), guessed=frozenset())
    unseen = (
        chance(lambda each: each.filled.offences > each.read.offences) > 0.5
        and best.filled.offences > best.read.offences
    )
    catch_chance = chance(lambda each: each.read.catch == best.read.catch and not each.ending.unread)
    doubted_catch = bool(deal.catch) and catch_chance < model.TO_BE_SURE
    in_doubt = pairs_chance < model.TO_BE_SURE or deal.end == "thrown-in" or (doubted_catch and not deal.inferred)
    alike = {story for story in {each.read for each in versions} if _has_its_trump_and_leads(story, best.read)}
    # The search keeps too few of the ways in which play may have gone on while the table was off.
    lost_trick = not all(trick.reach for trick in best.read.tricks())
    opening_t = best.ending.start_t - model.OPENING_S
    in_the_dark = lost_trick or (best.unread() > 1 and pads.were_off(opening_t))
    in_the_dark |= _caught_across_a_cut(best.read, pads)
    in_doubt |= in_the_dark
    story_chance = chance(lambda each: each.read in alike and places.issubset(each.filled.places()))
    well_read = story_chance >= model.TO_BE_SURE_OF_STORY
    off_since_boast = found and pads.were_off(max(opening_t, pads.last_spare_t(rules.pack)))
    if unseen or not well_read or (off_since_boast and _may_have_opened_otherwise(best.filled)):
        # Whatever has been misread in this deal may be what makes the offence.
        doubted |= found
    sure = well_read and not (in_doubt or doubted or unseen)
    one_story = well_read and not in_the_dark and sum(each.chance for each in same_trump) >= model.TO_BE_SURE
    # A deal is taken up again with its earlier tricks as given, so a late card must not bury a doubt about those.
    awaits_a_card = bool(best.read.short()) and well_read and not sure and not (in_the_dark and any(best.read.gaps))
    may_go_on = best.ending.how is not How.STOPPED and (awaits_a_card or not best.read.is_last_trick())
    rivals = [group[0].facts() for group in others[:_MOST_RIVALS] if sum(e.chance for e in group) >= _WORTH_OFFERING]
    return Outcome(
        replace(facts, waived=waived, sure=sure),
        best.ending.t,
        in_doubt,
        tuple(rivals),
        doubted,
        agreed if unseen else None,
        doubted_catch,
        pairs_chance,
        provisional=may_go_on or (in_doubt and one_story and not doubted and best.ending.how is How.PLAYED),
    )


def _has_its_trump_and_leads(story: Story, best: Story) -> bool:
    """A wrong lead and a lead that was read late have the same cards in the same tricks.

    A boast that nothing showed, and that changed nothing in a whole deal, is no cause for doubt.
    """
    same_play = best.is_last_trick() and (story.leaders(), story.offences) == (best.leaders(), best.offences)
    unfelt = same_play and not best.premise.boast
    return (story.premise is best.premise or unfelt) and story.wrong_leads() >= best.wrong_leads()


def _signs_of_another_game(best: Version, pads: Pads) -> int:
    """Tricks that the last one's taker did not lead, and gaps where a card that Kozel leaves out was played."""
    story, ending = best.read, best.ending
    during = (seen for seen in pads.since(ending.start_t) if seen.start_t < ending.t)
    spares = Counter(seen.seat for seen in during if not BIT[seen.card] & story.premise.pack)
    return story.wrong_leads() + sum(min(gaps, spares[seat]) for seat, gaps in enumerate(story.gaps, 1))


def _caught_across_a_cut(story: Story, pads: Pads) -> bool:
    """One of the two cards was not seen after it, so whole tricks may lie between them."""
    two = (pads.latest[seat].get(card) for _, seat, card in story.places() if card in story.premise.mate)
    return bool(story.catch) and any(seen and seen.lost_t and pads.were_off(seen.lost_t - TWIN_S) for seen in two)


def _may_have_opened_otherwise(story: Story) -> bool:
    """The same cards hold no offence with another first leader, or with a boast where none is known."""
    known = story.premise
    boasts = [known.boast] if known.boast or not known.rules.boasting else [None, *SUITS]
    others = (story.opened_otherwise(leader, boast) for leader in SEATS for boast in boasts)
    return known.single and story.played == known.pack and any(not other.offences for other in others)


def _no_deal(ending: Ending) -> Outcome:
    return Outcome(DealFacts(1, ending=Misdeal(), sure=False), ending.t, pairs_in_doubt=True)


def _of_likeliest_story(versions: Sequence[Version]) -> Version:
    stories = Counter[Story]()
    for each in versions:
        stories[each.read] += each.chance  # type: ignore[assignment]
    ((story, _),) = stories.most_common(1)
    return next(each for each in versions if each.read is story)


def _innocent_by_a_boast(versions: Sequence[Version]) -> list[Version]:
    boasts = {each.read for each in versions if each.read.premise.boast}
    faultless = {story for story in boasts if not story.wrong_leads()}
    return [each for each in versions if each.read in faultless and not each.filled.offences]


def _is_a_last_resort(endings: Sequence[tuple[float, Ending]], offence: tuple[int, int]) -> bool:
    """It is likely only because the stories without it could not be filled. The true one may have been dropped."""
    found = sum(chance for chance, ending in endings if ending.story and offence in ending.story.offences)
    return found < sum(chance for chance, _ in endings) / 2


def _may_be_the_unread_card(best: Version, pads: Pads, seat: int, trick: int) -> bool:
    """The seat has a card that no pad read, and the one that it seems to have offended with did not stay."""
    story = best.read
    has_gap = story.gaps[seat - 1] or seat in story.short(4 if best.ending.how is How.PLAYED else story.reach)
    cards = story.play_of(seat, trick) if has_gap else ()
    return any(pads.may_be_taken_back(seat, card, best.ending.start_t, best.ending.t) for card in cards)


def _share(versions: Sequence[Version], offence: tuple[int, int]) -> float:
    return _part([each for each in versions if offence in each.filled.offences], versions)


def _part(some: Sequence[Version], versions: Sequence[Version]) -> float:
    return sum(each.chance for each in some) / sum(each.chance for each in versions)


def _placed(best: Version, versions: Sequence[Version]) -> int:
    """The unread cards whose places are beyond doubt. A sample of the ways to fill the gaps cannot show that."""
    if not best.complete or (best.filled.played == best.read.played and not best.ending.unread):
        return 0
    chances, places = Counter[tuple[int, int, str]](), set(best.filled.places())
    for version in versions:
        for place in places.intersection(version.filled.places()):
            chances[place] += version.chance  # type: ignore[assignment]
    enough = model.TO_PLACE * sum(each.chance for each in versions)
    return sum(BIT[card] for (_, _, card), chance in chances.items() if chance >= enough)
