"""A deal's facts, without the cards that may still be in a hand."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from kozel_engine import DealFacts, Rules, TrickFacts, referee
from kozel_table.reading.story import Story
from kozel_table.reading.values import Draft


def cards_of(tricks: Iterable[TrickFacts]) -> frozenset[str]:
    return frozenset(card for trick in tricks for play in trick.plays for card in play if card)


def only(facts: DealFacts, cards: Collection[str]) -> DealFacts:
    """All other cards become unseen, and the deal stops at the last card that is left."""
    tricks: list[TrickFacts] = []
    for trick in reversed(facts.tricks):
        plays = [tuple(card if card in cards else None for card in play) for play in trick.plays]
        while not tricks and plays and not any(plays[-1]):
            plays.pop()
        if plays:
            tricks.insert(0, TrickFacts(trick.leader, tuple(plays)))
    return replace(facts, tricks=tuple(tricks))


def so_far(story: Story, draft: Draft) -> DealFacts | None:
    facts, boast = only(story.facts(), draft.public), draft.boast
    *earlier, last = facts.tricks
    if not any(map(any, last.plays[1:])):
        last = TrickFacts(last.leader, (tuple(filter(None, last.plays[0])),))
    # In a whole deal the referee would name the cards that are missing, and they may still be in a hand.
    may_be_held = any(None in each for each in last.plays) or story.has_an_unseen_trick()
    plays = list(last.plays[: 3 if story.is_last_trick() and may_be_held else 4])
    while plays and None in plays[-1]:
        plays.pop()
    tricks = (*earlier, *([TrickFacts(last.leader, tuple(plays))] if plays else ()))
    boaster = facts.leader if boast else None
    return replace(facts, boaster=boaster, trump=boast, tricks=tricks, waived=draft.waived) if tricks else None


def face_down(rules: Rules, facts: DealFacts, shown: frozenset[str]) -> DealFacts:
    """All other cards count as guessed. Not in a deal with an offence, which could not rest on those."""
    if not (hidden := cards_of(facts.tricks) - shown) or referee(rules, facts).offences:
        return facts
    return replace(facts, guessed=facts.guessed | hidden, inferred=facts.inferred - hidden)
