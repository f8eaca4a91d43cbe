"""The game's headlines in the log."""

import logging

from kozel_table.messages.events import DealScored, Event, MatchWon
from kozel_table.messages.port import Listener

log = logging.getLogger(__name__)


class GameLog(Listener):
    def on_event(self, event: Event) -> None:
        if isinstance(event, DealScored):
            how = event.end if event.sure else f"{event.end}, unsure"
            log.info("Deal %s is over (%s), and the score is %d:%d", event.deal, how, *event.total)
        elif isinstance(event, MatchWon):
            log.info("Team %s has won match %s", event.winner, event.id)
