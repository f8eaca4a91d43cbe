"""The running table as pages, MQTT and the demo see it. All calls are made on the daemon's loop."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from kozel_table.game.results import Reply
from kozel_table.inputs import Json


class Listener(Protocol):
    """Neither call may block: keep a bounded queue, or only the newest state."""

    def on_state(self, state: Json) -> None: ...

    def on_event(self, event: Json) -> None: ...

    def on_history(self) -> None:
        """A finished deal or match was stored or corrected."""


class TablePort(Protocol):
    def state(self) -> Json:
        """The newest public state. Do not change it."""

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the call that ends the subscription."""

    async def command(self, verb: str, args: Mapping[str, Any], request_id: str | None = None) -> Reply:
        """Returns once the command's effect is in `state()`."""

    def set_fault(self, key: str, text: Mapping[str, str] | None) -> None:
        """Shows a fault in the state's `faults`, with its text under "en" and "ru". None clears it."""
