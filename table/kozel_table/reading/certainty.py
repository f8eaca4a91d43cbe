"""What is certain enough to show, to accuse on and to score.

Each is decided by a margin: how much more the best hypothesis that disagrees costs than the best of all.
"""

import math
from dataclasses import dataclass

from kozel_table.reading import gaps
from kozel_table.reading.appearances import SETTLED_S, SOLID_S, TAP_S, Appearance
from kozel_table.reading.costs import Label
from kozel_table.reading.decoder import Decoder, Ranked, margin
from kozel_table.reading.habits import SLAP_S, touch
from kozel_table.reading.hypothesis import Ending, Hypothesis, Phase
from kozel_table.reading.story import BIT, Offences, Story, mask_of

TO_SHOW = 2.5
_TO_SHOW_A_TAP = 7.0
TO_BE_SURE = 3.5
_TO_BE_SURE_OF_NO_BOAST = 1.0
"""For an unshown boast that would change no card and no offence: a question that hardly matters."""
TO_ACCUSE = 7.0
TO_TAKE_BACK = 1.5
"""What has been shown stays until it is this much worse than the best, so that pages do not flicker."""
MAY_BE_A_PLAY = 12.0
_TO_OPEN = 14.0
_STEADY = 1.2
_TAP_STANDS_S = 1.5
_OUT_OF_CHARACTER = 1.5
_LONE_LEAD_S = 4.0
_TAKE_BACK_S = 3.0
_LONGEST_WAIT_S = 6.0
_NOBODY_PLAYS_ON_S = 8.0
_NO_LAST_CARD_S = 45.0
_NEXT_DEAL_CARDS = 6
_PACK_SIZE = 32


def _played_margin(ranked: Ranked, card: str) -> float:
    return margin(ranked, lambda story: story.played & BIT[card])


def _offence_margin(ranked: Ranked, offence: tuple[int, int]) -> float:
    return margin(ranked, lambda story: offence in story.offences)


def favoured(ranked: Ranked, public: int) -> Hypothesis:
    """The best hypothesis, or one nearly as good that keeps all the `public` cards."""
    for cost, hypothesis in ranked:
        if not public or cost > TO_TAKE_BACK:
            break
        story = hypothesis.first_deal()
        if story and not public & ~story.played:
            return hypothesis
    return ranked[0][1]


def may_be_a_play(ranked: Ranked, seen: Appearance) -> bool:
    within = TO_TAKE_BACK if seen.repeat else MAY_BE_A_PLAY
    return any(cost < within and each.labels[seen.number] == Label.PLAY for cost, each in ranked)


def first_deal_plays(decoder: Decoder, hypothesis: Hypothesis) -> list[Appearance]:
    until_t = hypothesis.endings[0].t if hypothesis.endings else math.inf
    return [seen for seen in decoder.plays(hypothesis) if seen.start_t <= until_t]


def public_cards(decoder: Decoder, ranked: Ranked, hypothesis: Hypothesis, already: int) -> int:
    """The cards of its oldest deal that have plainly left their hands, as a mask."""
    story = hypothesis.first_deal()
    if story is None:
        return 0
    public = already & story.played
    if public == story.played:
        return public
    plays, now_t = first_deal_plays(decoder, hypothesis), decoder.t
    if not public and not (plays and _has_opened(decoder, ranked, story, plays)):
        return 0
    played_on = False
    for seen in reversed(plays):
        # Of two pads that both hold a card, the second to read it needs a moment to be weighed.
        contested = any(twin.lost_t is None and twin.length_s(now_t) <= TAP_S for twin in seen.twins)
        stands_alone = (seen.solid(now_t) or _is_a_plain_tap(decoder, seen)) and not contested
        if not public & BIT[seen.card] and (played_on or stands_alone):
            needed = TO_SHOW if seen.solid(now_t) else _TO_SHOW_A_TAP
            public |= BIT[seen.card] * (_played_margin(ranked, seen.card) >= needed)
        played_on = played_on or _was_put_down(seen, now_t) or seen is not plays[-1]
    if played_on and decoder.start.deal:
        public |= Story.of(decoder.rules, decoder.start.deal, None).played
    return public & story.played


def _was_put_down(seen: Appearance, now_t: float) -> bool:
    return seen.solid(now_t) or (seen.lost_t is not None and seen.length_s(now_t) >= SLAP_S and not seen.together)


def _is_a_plain_tap(decoder: Decoder, seen: Appearance) -> bool:
    """Where no hand has been seen to sink over a pad, a tap need not wait for a slow neighbour to play on it."""
    steady = decoder.manners[seen.number].steadiness >= _STEADY
    return steady and _was_put_down(seen, decoder.t) and decoder.t - seen.start_t >= _TAP_STANDS_S - 1e-6


def _may_have_been_taken_back(decoder: Decoder, seen: Appearance) -> bool:
    """It soon left the pad of a seat that leaves its cards lying."""
    length_s = seen.length_s(decoder.t)
    brief = seen.lost_t is not None and not seen.entered and length_s <= SETTLED_S
    return brief and decoder.manners[seen.number].touch_costs[touch(length_s)] >= _OUT_OF_CHARACTER


def _has_opened(decoder: Decoder, ranked: Ranked, story: Story, plays: list[Appearance]) -> bool:
    """Dealing onto the pads imitates a trick, and the pack at rest imitates a lead. Neither keeps it up:
    dealing goes on without a pause and piles up, and a pack shows more cards than one."""
    now_t, first = decoder.t, plays[0]
    if story.premise.hands or any(seen.entered for seen in plays):
        return True
    stands = margin(ranked, lambda rival: rival.played & story.played)
    if len({seen.seat for seen in plays}) == 1:
        alone = len(plays) == story.width and first.pad_quiet_s > _LONE_LEAD_S and not first.repeat
        return alone and first.lost_t is None and first.length_s(now_t) >= _LONE_LEAD_S and stands >= TO_BE_SURE
    since = [seen for seen in decoder.pads.all[first.number + 1 :] if not seen.repeat or seen in plays]
    paused = now_t - since[-1].start_t >= SETTLED_S - 1e-6 or max(seen.quiet_s for seen in since) >= SETTLED_S
    cleared = story.number > 1 and sum(seen.lying(now_t) for seen in plays[:4]) <= story.number - 2
    return stands >= (TO_ACCUSE if paused or cleared else _TO_OPEN if story.number > 1 else math.inf)


def proven_offences(decoder: Decoder, ranked: Ranked, hypothesis: Hypothesis, already: Offences) -> Offences:
    story = hypothesis.first_deal()
    if story is None:
        return frozenset()
    proven = already.intersection(story.offences)
    if len(proven) == len(story.offences) or not (plays := first_deal_plays(decoder, hypothesis)):
        return proven
    # The newest card may yet be taken back, so it proves nothing.
    newest = plays[-2:] if len(plays) > 1 and not _was_put_down(plays[-1], decoder.t) else plays[-1:]
    # Nor, until the deal's count of cards bears it out, does one that may have been replaced by a card never read.
    loose = (seen for seen in plays if _may_have_been_taken_back(decoder, seen))
    firm = story.without({seen.card for seen in (*newest, *loose)}).offences
    return proven.union(each for each in firm if _offence_margin(ranked, each) >= TO_ACCUSE)


def offending_card(decoder: Decoder, hypothesis: Hypothesis) -> Appearance | None:
    """With scanned hands: the newest play, if it is an offence that can still be taken back."""
    story = hypothesis.first_deal()
    if story is None or not story.premise.hands or not story.offences:
        return None
    newest = first_deal_plays(decoder, hypothesis)[-1:]
    return next((s for s in newest if (s.seat, story.number) in story.offences and _was_put_down(s, decoder.t)), None)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A deal that is over."""

    ending: Ending
    plays: list[Appearance]
    glimpses: int
    rivals: tuple[Ending, ...]
    """Other endings that are nearly as likely."""
    doubted: bool
    """Some hypothesis nearly as likely disagrees, if only that there was such a deal."""
    doubted_offences: Offences
    doubted_stop: bool


def verdict(decoder: Decoder, ranked: Ranked) -> Verdict | None:
    """The oldest deal's result, once waiting would teach no more."""
    best = ranked[0][1]
    if not best.endings:
        return None
    ending = best.endings[0]
    against = [(cost, each) for cost, each in ranked if cost < TO_ACCUSE and not _agrees(each, cost, ending)]
    if not _has_moved_on(best) and _worth_waiting(best, against, decoder.t - ending.t + 1e-6):
        return None
    near = [each for cost, each in against if cost < TO_BE_SURE and not _in_last_trick(each, ending)]
    rivals = {each.endings[0].story.key: each.endings[0] for each in reversed(near) if each.endings}
    doubted = [each for each in ending.story.offences if near and _offence_margin(ranked, each) < TO_BE_SURE]
    stop_stands = margin(ranked, lambda story: story.stop == ending.story.stop) >= TO_BE_SURE
    plays = first_deal_plays(decoder, best)
    unsure = bool(near) or ending.inferred.bit_count() > 1 or gaps.may_hide_something(decoder, ranked, ending, plays)
    glimpses, others = decoder.glimpses(best, plays), tuple(reversed(rivals.values()))
    return Verdict(ending, plays, glimpses, others, unsure, frozenset(doubted), not stop_stands)


def _has_moved_on(best: Hypothesis) -> bool:
    """The next deal is well under way, so the last must be scored, however doubtful."""
    cards = best.story.played.bit_count() if best.story and best.phase is Phase.IN_DEAL else 0
    return len(best.endings) > 1 or cards >= _NEXT_DEAL_CARDS * (1 + best.endings[0].given_up)


def _worth_waiting(best: Hypothesis, against: Ranked, age_s: float) -> bool:
    ending = best.endings[0]
    cut_short = ending.given_up or bool(ending.story.stop and ending.story.played.bit_count() < _PACK_SIZE)
    if cut_short and ending.story.number == 1:
        # Slow dealing looks like this until it has come round again.
        playing_on = best.story is not None and best.phase is Phase.PLAYING_ON and best.story.number <= 2
        if age_s < _LONGEST_WAIT_S * (1 + playing_on):
            return True
    enough = TO_ACCUSE if ending.given_up or (cut_short and age_s < _NOBODY_PLAYS_ON_S) else TO_BE_SURE
    rivals = [each for cost, each in against if cost < enough]
    unfinished = {each.phase for each in rivals if not each.endings}
    unread = _PACK_SIZE - (ending.story.played & ~ending.inferred).bit_count()
    cards_may_come = unread > 1 or ending.inferred & mask_of(ending.story.plays[3])
    if Phase.IN_DEAL in unfinished and (cut_short or (cards_may_come and age_s < _NO_LAST_CARD_S)):
        return True
    return age_s < (_LONGEST_WAIT_S if unfinished else _TAKE_BACK_S if cut_short or rivals else SOLID_S)


def _agrees(hypothesis: Hypothesis, cost: float, ending: Ending) -> bool:
    if hypothesis.endings:
        rival = hypothesis.endings[0]
        unshown = ending.story.premise.boast is None and rival.story.premise.boast is not None
        return rival.same(ending) or (unshown and cost >= _TO_BE_SURE_OF_NO_BOAST and rival.same_but_for_trump(ending))
    story = hypothesis.first_deal()
    if story and not story.is_last_trick() and (ending.story.played & ~ending.inferred).bit_count() >= _PACK_SIZE - 1:
        return True  # It waits for whole tricks of cards that have all been on the pads already.
    return cost >= TO_TAKE_BACK and _awaits_inferred_card(hypothesis, ending)


def _in_last_trick(hypothesis: Hypothesis, ending: Ending) -> bool:
    """Such a rival has a twin in which the trick is over, and that one speaks for it."""
    story = None if hypothesis.endings else hypothesis.first_deal()
    return bool(story and story.is_last_trick() and ending.story.played.bit_count() == _PACK_SIZE)


def _awaits_inferred_card(hypothesis: Hypothesis, ending: Ending) -> bool:
    """Still to wait for the last card of all is no other opinion of what that card is."""
    story = None if hypothesis.endings else hypothesis.first_deal()
    if story is None or not story.is_last_trick() or len(story.short()) != 1:
        return False
    return story.played == ending.story.played & ~ending.inferred
