"""What a finished deal scored: the chance of each result, summed over its versions, and what to ask about."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from kozel_engine import DealFacts, Match, Misdeal, Rules, Score, referee
from kozel_table.reading import doubts, model, whist
from kozel_table.reading.account import Ending, Endings, How
from kozel_table.reading.filling import Count
from kozel_table.reading.grounds import Grounds
from kozel_table.reading.pads import Pads
from kozel_table.reading.premise import BIT
from kozel_table.reading.values import Outcome
from kozel_table.reading.versions import Version, chance_of, covered, of_likeliest_story, placed, versions_of

_WORTH_OFFERING, _MOST_RIVALS = 0.02, 3
_MOST_WRONG_LEADS = 2


def judge(
    endings: Endings,
    rules: Rules,
    pads: Pads,
    since_t: float,
    counts: Sequence[Count] = (),
    barred: Collection[Ending] = (),
    grounds: Grounds | None = None,
) -> Outcome:
    """The chances of the `endings` add up to 1 at most. A `barred` one is not chosen, but casts doubt on the others.

    Sightings after `since_t` tell whose an unread card was.
    """
    is_a_deal = sum(chance for chance, ending in endings if ending.story) >= sum(chance for chance, _ in endings) / 2
    if not (is_a_deal and (versions := versions_of(endings, pads, since_t, counts))):
        return no_deal(endings[0][1].t)
    groups, total = _by_result(rules, versions), chance_of(versions)
    fit = [each for each in versions if each.ending not in barred] or versions
    best = of_likeliest_story(_by_result(rules, fit)[0] if barred else groups[0])
    kozel = _chance_of_kozel(best, pads)
    if kozel < 0.5 or len(best.read.wrong_leads()) > _MOST_WRONG_LEADS or doubts.is_half_unread(best):
        return no_deal(best.ending.t)
    excuses = doubts.excusing(best, versions)
    if best.read.offences and chance_of(innocent := doubts.excusing(best, fit)) >= model.BENEFIT_OF_DOUBT * total:
        best = of_likeliest_story(innocent)
    own = next(group for group in groups if any(each is best for each in group))
    story, facts = best.read, best.facts(placed(best, versions))
    deal = referee(rules, facts)

    well_read, in_the_dark = doubts.is_well_read(best, versions), doubts.is_in_the_dark(best, pads)
    same_catch = chance_of(
        each for each in versions if each.filled.catch == best.filled.catch and not each.ending.unread
    )
    other_catch = bool(deal.catch) and same_catch < model.TO_BE_SURE
    chance = chance_of(own) * covered(versions) * kozel
    in_doubt = chance < model.TO_BE_SURE or deal.end == "thrown-in" or in_the_dark
    in_doubt |= other_catch and not deal.inferred

    # If only the trump is in doubt, an offence of the likelier story stands. If the cards are, nobody pays unasked.
    found = frozenset((each.seat, each.trick) for each in deal.offences)
    same_trump = [each for each in versions if each.read.premise.boast == story.premise.boast]
    explained = chance_of(e for e in excuses if e.read.leaders() == story.leaders()) > (1 - model.TO_ACCUSE) * total
    doubted = found if explained else doubts.unproven(found, best, versions, model.TO_SCORE)
    doubted |= {each for each in found if best.ending.may_misplace(*each)}
    waived = doubts.unproven(doubted, best, same_trump, model.TO_PENALISE)
    if grounds:
        waived |= found & grounds.lacking(story)
        doubted |= waived | (found & grounds.untried(story))
    with_more = chance_of(each for each in versions if each.filled.offences > each.read.offences)
    unseen = with_more > 0.5 and best.filled.offences > story.offences
    if found and (unseen or not well_read or kozel < model.TO_SCORE):
        # Whatever has been misread in this deal may be what makes the offence.
        doubted = found

    sure = well_read and not (in_doubt or doubted or unseen)
    # A count takes the earlier tricks as given, and so does a late card after a restart. Neither may bury a doubt
    # about those.
    awaits_a_card = bool(story.short()) and well_read and not (sure or doubted or (in_the_dark and any(story.gaps)))
    may_go_on = awaits_a_card or not story.is_last_trick()
    if best.ending.how is How.STOPPED:
        may_go_on = bool(best.ending.unread) or not (story.catch or found)
    one_story = well_read and not (in_the_dark or doubted) and chance_of(same_trump) >= model.TO_BE_SURE
    rivals = [group for group in groups if group is not own][:_MOST_RIVALS]
    return Outcome(
        replace(facts, waived=waived, sure=sure),
        best.ending.told_until_t(),
        in_doubt,
        tuple(group[0].facts() for group in rivals if chance_of(group) >= _WORTH_OFFERING),
        doubted,
        replace(facts, inferred=frozenset(), guessed=frozenset()) if unseen else None,
        other_catch or (bool(deal.catch) and not doubts.has_sure_places(best, versions)),
        chance,
        provisional=may_go_on or (in_doubt and one_story and best.ending.how is How.PLAYED),
    )


def no_deal(t: float) -> Outcome:
    return Outcome(DealFacts(1, ending=Misdeal(), sure=False), t, pairs_in_doubt=True)


def _by_result(rules: Rules, versions: Sequence[Version]) -> list[list[Version]]:
    """The likeliest first."""
    results: dict[object, tuple[Score, bool, bool]] = {}
    groups: dict[object, list[Version]] = {}
    for version in versions:
        if (gist := version.gist()) not in results:
            match = Match(rules).add(deal := referee(rules, version.facts()))
            results[gist] = match.pairs, match.eggs, deal.end == "thrown-in"
        groups.setdefault(results[gist], []).append(version)
    return sorted(groups.values(), key=chance_of, reverse=True)


def _chance_of_kozel(best: Version, pads: Pads) -> float:
    """Another game may play the cards that Kozel leaves out, and has no need of eight tricks or of a catch."""
    story, ending = best.read, best.ending
    during = (seen for seen in pads.since(ending.start_t) if seen.start_t < ending.t)
    spares = Counter(seen.seat for seen in during if not BIT[seen.card] & story.premise.pack)
    luck = model.SPARE_IN_A_GAP ** sum(min(gaps, spares[seat]) for seat, gaps in enumerate(story.gaps, 1))
    if story.has_an_unseen_trick() and not pads.ever_out:
        luck *= model.FIRST_TRICK_UNSEEN
    if ending.how is How.STOPPED:
        luck /= model.OTHER_GAME_STOPS
    return whist.chance_of_kozel(story, ending.plays, luck)
