"""What is sure enough to acknowledge and to show. Each is a chance, summed over the accounts."""

from collections import defaultdict
from functools import partial

from kozel_table.messages.inputs import SEATS
from kozel_table.messages.state import Offences
from kozel_table.reading import model, whist
from kozel_table.reading.account import Account, Ending
from kozel_table.reading.noise import PLAY
from kozel_table.reading.pads import PUT_DOWN_S, Appearance
from kozel_table.reading.premise import BIT, cards_in, mask_of
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story
from kozel_table.reading.values import NO_BOAST


def favoured(search: Search, public: int) -> Account:
    """The likeliest account; but while those that keep all the `public` cards have a fair chance, the best of them."""
    ranked, keeps = search.ranked(), partial(_keeps, public)
    if search.barred(ranked[0][1].endings[:1]):
        ranked = [each for each in ranked if each[1].is_in_play()]
    if public and not keeps(ranked[0][1]):
        keeping = [each for each in ranked if keeps(each[1])]
        if sum(chance for chance, _ in keeping) >= model.TO_KEEP_SHOWING * sum(chance for chance, _ in ranked):
            return keeping[0][1]
    return ranked[0][1]


def _keeps(public: int, account: Account) -> bool:
    story = account.first_deal()
    return story is not None and not public & ~story.played


def may_be_a_play(search: Search, seen: Appearance) -> bool:
    """A light that answers in vain does little harm, so only a pile and the cards of old tricks go unanswered."""
    is_old = search.chance(lambda account: account.story and account.story.played & BIT[seen.card]) > 0.5
    if seen.is_restless() or (is_old and (seen.just_lay or not seen.returns)):
        return search.chance_of_label(seen, PLAY) >= model.TO_LIGHT
    return True


def is_under_way(search: Search) -> bool:
    return search.chance(Account.first_deal) > 0.5


def public_cards(search: Search, account: Account, already: int) -> int:
    """A card is shown once the players have surely seen it, even if it may yet be taken back."""
    if (story := account.first_deal()) is None:
        return 0
    deal = account.first_part()
    played, plays = story.played & ~mask_of(seen.card for _, seen in deal.moved), deal.plays
    public = (already & story.played) | (search.entered & played)
    taps = mask_of(seen.card for seen in plays if not BIT[seen.card] & public and seen.length_s(search.t) < PUT_DOWN_S)
    # What follows the newest may yet show it to be one of a hand that is passing over the pad.
    landing = taps & mask_of(seen.card for seen in plays[-1:] if search.t - seen.start_t < model.NEXT_GLIMPSE_S)
    if not (hidden := played & ~public & ~landing) or (not public and _may_be_dealing(search, story)):
        return public
    passed = plays[: -len(SEATS)] if public else ()
    late = mask_of(seen.card for seen in passed if search.t - seen.start_t > model.LATE_AFTER_S)
    order, held_until = [(trick, BIT[card]) for trick, _, card in story.places()], -1
    in_sight = defaultdict[int, float](float)
    for chance, each in search.ranked():
        in_sight[(each.face_up | each.in_view) & hidden] += chance
    for at, (trick, bit) in enumerate(order):
        if bit & hidden:
            chance = sum([chance for cards, chance in in_sight.items() if cards & bit])
            if chance >= (model.TO_SHOW_A_TAP if bit & taps else model.TO_SHOW) and at > held_until:
                if chance >= model.TO_SHOW_LATE or not bit & late:
                    public |= bit
            elif chance >= model.TO_HOLD and (trick == story.number or len(order) - at <= len(SEATS)):
                # It will soon be shown, and cards should come in their order.
                held_until = at + len(SEATS)
    return public


def likely_plays(search: Search, until_t: float) -> set[str]:
    """The cards that the oldest deal very likely holds, if it is the one that went on until this time."""
    chances = defaultdict[str, float](float)
    for chance, account in search.ranked():
        if (story := account.first_deal()) and account.first_part().start_t <= until_t:
            for card in cards_in(story.played):
                chances[card] += chance
    return {card for card, chance in chances.items() if chance >= model.TO_SHOW_WHEN_OVER}


def is_plain(account: Account, story: Story, public: int) -> bool:
    """The deal goes on, its trick lies on the pads in full view, and there is nothing to prove or to ask for."""
    pending = account.endings or story.offences or story.catch or story.short(story.reach) or story.is_last_trick()
    return not pending and public == story.played and all(seen.lost_t is None for seen in account.on_table)


def _may_be_dealing(search: Search, story: Story) -> bool:
    """Dealing can pass for a trick or two by luck, but it does not pause. To wait for a pause costs little."""
    best, gaps = search.ranked()[0][1], story.played.bit_count() - 1
    if story.number > 2 or story.premise.hands:
        return False
    return best.last_t - best.start_t < model.DEALT_WITHIN_S * gaps and search.t - best.last_t < model.DEALT_WITHIN_S


def spare_card(search: Search) -> Appearance | None:
    """The one that stands as the boast for the deal to come."""
    return search.opening.spare_shown(search.start.t, search.t)


def boast(search: Search, story: Story | None, already: str | None) -> str | None:
    """The boast to publish. `story` is None until some of it is public."""
    said = search.start.boast
    if not search.rules.boasting or (story is None and said == NO_BOAST):
        return None
    if story is None:
        spare = spare_card(search)
        return said or (spare.card[-1] if spare else None)
    suit = story.premise.boast
    if suit == already:
        return suit
    stays = sum(chance * account.chance_of_boast(already) for chance, account in search.ranked())
    return already if stays >= model.TO_KEEP_SHOWING else suit


def proven(search: Search, deal: Ending, already: Offences) -> Offences:
    """With a gap in the story, any card may belong to another trick than it seems to. The deal's end will show."""
    if (story := deal.as_read()) is None:
        return frozenset()
    new = [each for each in story.offences - already if not deal.may_misplace(*each)]
    awaits_a_late_six = story.number == 1 and search.rules.boasting
    if not new or awaits_a_late_six or story.passed_over() or story.wrong_leads():
        return already & story.offences
    kozel = whist.chance_of_kozel(story, deal.plays)
    sure = frozenset(each for each in new if kozel * _chance_of(search, each, story) >= model.TO_ACCUSE)
    return (already & story.offences) | (sure and sure & search.grounds.founded(story))


def proven_if_ended(search: Search, story: Story, public: int) -> Offences:
    """Those that stand if people end the deal now: then there was a deal, and its public cards were played."""
    kept, founded = search.chance(partial(_keeps, public)), search.grounds.founded(story)
    return frozenset(each for each in founded if _chance_of(search, each, story) >= model.TO_SCORE * kept)


def _chance_of(search: Search, offence: tuple[int, int], story: Story) -> float:
    return search.chance(lambda account: (rival := account.first_deal()) and rival.holds(offence, story))


def offending_card(search: Search) -> Appearance | None:
    """With known hands: the newest play, if it is an offence that can still be taken back."""
    seen = search.offending
    if seen is None or search.ranked()[0][1].last_t > seen.start_t or (seen.seat, seen.card) in search.pads.lifted:
        return None
    return seen if seen.span(search.t) > (seen.lost_t is None) else None
