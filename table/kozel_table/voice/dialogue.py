"""Asks one open question at a time, and takes a yes or a no only for an offer that people have just heard."""

import math
from collections.abc import Callable

from kozel_engine import Text
from kozel_table.messages.commands import Command
from kozel_table.messages.state import QuestionView, State
from kozel_table.voice import grammar
from kozel_table.voice.offers import Offer, first_offer

LISTENS_S = 60.0
"""Later than this, nobody is sure what a yes would agree to."""
YES_OR_NO = Text("Yes or no?", "Да или нет?")
_LEFT_OPEN = Text("Then I leave it as it is.", "Тогда оставляю как есть.")


class Dialogue:
    def __init__(self, state: State, now: Callable[[], float]) -> None:
        self._state, self._now = state, now
        self._question: QuestionView | None = None
        self._offer: Offer | None = None
        self._to_say: Text | None = None
        self._listens_until_s = -math.inf

    def on_state(self, state: State) -> None:
        known, self._state = {question.id for question in self._state.questions}, state
        if new := [question for question in state.questions if question.id not in known]:
            self._ask(new[-1])
        elif self._question and self._question not in state.questions:
            # It has been answered, or its deal or its names have changed.
            changed = next((each for each in state.questions if each.id == self._question.id), None)
            self._ask(changed if self._to_say else None)

    def ask_again(self) -> bool:
        """The newest open question of the match on show, or else of those before. False if there is none."""
        questions = self._state.match.questions[::-1] or self._state.questions
        self._ask(questions[0] if questions else None)
        return bool(questions)

    def take(self) -> tuple[Text, Offer | None] | None:
        """What to say, and the offer that it makes."""
        text, self._to_say = self._to_say, None
        return (text, self._offer) if text else None

    def heard(self, offer: Offer) -> bool:
        """It has been said to its end. False if it no longer stands."""
        if offer is self._offer:
            self._listens_until_s = self._now() + LISTENS_S
        return offer is self._offer

    @property
    def is_listening(self) -> bool:
        return self._now() < self._listens_until_s

    def reply(self, *, yes: bool) -> Command | None:
        """Only while it is listening. Returns the command that settles the question, if this reply does."""
        assert self._offer
        then = self._offer.yes if yes else self._offer.no
        if isinstance(then, Offer):
            self._put(then, then.text)
            return None
        self._put(None, None if then else _LEFT_OPEN)
        return then

    def _ask(self, question: QuestionView | None) -> None:
        self._question = question
        if question is None:
            return self._put(None, None)
        offer = first_offer(question)
        return self._put(offer, grammar.join(_which_deal(question, self._state), offer.text))

    def _put(self, offer: Offer | None, text: Text | None) -> None:
        self._offer, self._to_say, self._listens_until_s = offer, text, -math.inf


def _which_deal(question: QuestionView, state: State) -> Text | None:
    """Nothing for the deal that has just ended."""
    if question.match != state.match.id:
        return grammar.join(Text("About an earlier match.", "Про прошлую партию."), grammar.nth_deal(question.deal))
    return grammar.nth_deal(question.deal) if question.deal < len(state.match.deals) else None
