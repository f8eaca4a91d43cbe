"""The running table as its outputs see it. All calls are made on the daemon's loop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from kozel_table.messages.commands import Command
from kozel_table.messages.events import Event
from kozel_table.messages.parser import parse_command
from kozel_table.messages.replies import Refusal, Reply
from kozel_table.messages.state import State


class Listener:
    """An output overrides what it wants to hear. No call may block: keep a bounded queue, or the newest state."""

    def on_state(self, state: State) -> None:
        pass

    def on_event(self, event: Event) -> None:
        pass

    def on_history(self) -> None:
        """A finished deal or match was stored or corrected."""


class TablePort(Protocol):
    def state(self) -> State:
        """The newest public state."""

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the call that ends the subscription."""

    async def command(self, command: Command, request_id: str | None = None) -> Reply:
        """Returns once the command's effect is in `state()`."""

    def set_fault(self, key: str, text: Mapping[str, str] | None) -> None:
        """Shows a fault in the state's `faults`, with its text under "en" and "ru". None clears it."""


@dataclass(frozen=True, slots=True)
class BrokerCheck:
    status: Literal["ok", "warning", "fault"]
    text: Mapping[str, str]
    """The cause and the remedy, under "en" and "ru"."""


async def submit(
    table: TablePort, verb: object, args: Mapping[str, object], given_id: str | int | None = None
) -> Reply:
    """Parses a command that came from outside, and has the table carry it out."""
    try:
        parsed = parse_command(verb, args)
    except Refusal as refusal:
        return refusal.reply
    reply = await table.command(parsed.command, None if given_id in (None, "") else str(given_id))
    return replace(reply, ignored=parsed.ignored)
