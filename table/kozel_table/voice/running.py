"""The voice of a running table. It only takes notes as it listens, and speaks from a task of its own."""

import asyncio
import logging
from contextlib import suppress

from kozel_engine import Text
from kozel_table.messages import events
from kozel_table.messages.commands import Command
from kozel_table.messages.port import Listener, TablePort
from kozel_table.messages.state import State
from kozel_table.voice.dialogue import YES_OR_NO, Dialogue
from kozel_table.voice.faults import FAULT_KEY, Faults
from kozel_table.voice.grammar import join
from kozel_table.voice.news import News
from kozel_table.voice.plain import plain_words
from kozel_table.voice.speaker import Speaker, SpeechFailed

log = logging.getLogger(__name__)

_NOTED = Text("Noted.", "Записано.")
_REFUSED = Text("That cannot be so. I leave it as it is.", "Так быть не может. Оставляю как есть.")
_TRY_IT = Text("`kozel setup` tries the voice.", "Проверить голос можно в `kozel setup`.")


class Voice(Listener):
    def __init__(self, table: TablePort, speaker: Speaker, language: str) -> None:
        self._table, self._speaker, self._language = table, speaker, language
        state, now = table.state(), asyncio.get_running_loop().time
        self._news, self._faults, self._dialogue = News(state, now), Faults(state, now), Dialogue(state, now)
        self._answer: Command | None = None
        self._woken = asyncio.Event()
        self._is_silent = False

    async def run(self) -> None:
        unsubscribe = self._table.subscribe(self)
        try:
            while True:
                self._woken.clear()
                if not await self._do_next():
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(self._faults.deadline_s()):
                            await self._woken.wait()
        finally:
            unsubscribe()

    def on_state(self, state: State) -> None:
        for part in (self._news, self._faults, self._dialogue):
            part.on_state(state)
        self._woken.set()

    def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.ReaderChanged):
            self._faults.people_are_here()
        if isinstance(event, events.Replied):
            self._replied(yes=event.yes)
        # It is worded from the state that follows, and that wakes the voice.
        self._news.on_event(event)

    def _replied(self, *, yes: bool) -> None:
        """With no offer just heard, either reply asks for the open question, or else for the score."""
        if self._dialogue.is_listening:
            self._answer = self._dialogue.reply(yes=yes)
        elif not self._answer and not self._dialogue.ask_again():
            self._news.tell_score()
        self._woken.set()

    async def _do_next(self) -> bool:
        """False if there was nothing to do."""
        if self._answer:
            reply = await self._table.command(self._answer)
            await self._say(_NOTED if reply.ok else _REFUSED)
            self._answer = None
        elif text := self._news.take() or self._faults.take():
            await self._say(text)
        elif asking := self._dialogue.take():
            text, offer = asking
            # The last words give time to a reply that comes on the heels of the offer.
            if await self._say(text) and offer and self._dialogue.heard(offer):
                await self._say(YES_OR_NO)
        else:
            return False
        return True

    async def _say(self, text: Text) -> bool:
        """Whether it was heard."""
        try:
            await self._speaker.say(plain_words(text, self._language))
        except SpeechFailed as failure:
            if not self._is_silent:
                log.warning("%s", failure)
            self._is_silent = True
            self._table.set_fault(FAULT_KEY, join(failure.text, _TRY_IT).to_json())
        else:
            self._is_silent = False
            self._table.set_fault(FAULT_KEY, None)
        return not self._is_silent
