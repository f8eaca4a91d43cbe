"""A table's side of MQTT. It holds only the newest state and a few seconds of events, so no broker can slow play."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Mapping
from typing import Protocol

import aiomqtt

from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json, encode
from kozel_table.config import MqttConfig
from kozel_table.messages.events import Event
from kozel_table.messages.port import Listener, TablePort
from kozel_table.messages.state import State
from kozel_table.mqtt import discovery
from kozel_table.mqtt.causes import denied
from kozel_table.mqtt.link import ANSWER_S, GOODBYE_S, Link, Trouble, first_to_end, stay_connected
from kozel_table.mqtt.requests import RequestQueue, Requests

log = logging.getLogger(__name__)

RESULTS_VERSION = 1
RESULTS_KEPT = 50
MAX_EVENTS = 1000
STALE_S = 10.0
"""An older event is dropped: a lamp that flashes for a catch must not do so an hour late."""
_HISTORY_RETRY_S = 5.0
_REASSERT_S = 1.0


class Results(Protocol):
    async def latest(self, limit: int) -> list[Json]:
        """Summaries of the newest matches, those that were undone too."""


async def run(table: TablePort, config: MqttConfig, name: str, history: Results | None = None) -> None:
    """Publishes the table until it is cancelled. Trouble with the broker becomes the table's fault "mqtt"."""
    publisher = _MqttOutput(table, config, name, history)
    unsubscribe = table.subscribe(publisher)
    try:
        await stay_connected(
            config,
            publisher.hear,
            publisher.session,
            publisher.show_fault,
            # With a fixed id, a new connection ends the old one, whose last will then cannot come late.
            identifier=f"kozel-{name}",
            will=aiomqtt.Will(f"kozel/{name}/availability", "offline", qos=1, retain=True),
        )
    finally:
        unsubscribe()


class _MqttOutput(Listener):
    def __init__(self, table: TablePort, config: MqttConfig, name: str, history: Results | None) -> None:
        self._table, self._config, self._name, self._history = table, config, name, history
        self._root = f"kozel/{name}"
        self._clock = asyncio.get_running_loop().time
        self._requests = RequestQueue(self._root, Requests(table, self._clock))
        self._events: deque[tuple[float, Event]] = deque(maxlen=MAX_EVENTS)
        self._fault: Mapping[str, str] | None = None
        self._new_event, self._new_state, self._new_results = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._said_offline, self._said_online, self._discovery_due = asyncio.Event(), asyncio.Event(), asyncio.Event()

    def on_state(self, state: State) -> None:
        self._new_state.set()

    def on_event(self, event: Event) -> None:
        self._events.append((self._clock(), event))
        self._new_event.set()

    def on_history(self) -> None:
        self._new_results.set()

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic.startswith(f"{self._root}/request/"):
            self._requests.hear(topic, payload, retained)
        elif topic == f"{self._root}/availability" and not retained:
            (self._said_online if payload == b"online" else self._said_offline).set()
        elif (topic, payload, retained) == (discovery.STATUS_TOPIC, b"online", False):
            self._discovery_due.set()

    def show_fault(self, text: Mapping[str, str] | None) -> None:
        if text != self._fault:
            self._fault = text
            self._table.set_fault("mqtt", text)

    async def session(self, link: Link) -> None:
        """The broker may have lost everything, so all that is retained is sent again."""
        try:
            await first_to_end(link.lost(), self._send(link))
        except asyncio.CancelledError:
            await _briefly(self._send_the_rest(link))
            raise
        finally:
            # A goodbye drops the last will, even the goodbye to a broker that has stalled.
            await _briefly(self._retain(link, "availability", b"offline"))

    async def _send(self, link: Link) -> None:
        await self._subscribe(link)
        self.show_fault(None)
        self._new_state.clear()
        await self._retain(link, "state", encode(self._table.state().to_json()))
        # Each kind has a task of its own, so that `seen` never waits for a state to be acknowledged.
        jobs = [self._stay_online(link), self._send_events(link), self._send_states(link)]
        if self._history:
            jobs.append(self._send_results(link, self._history))
        if self._config.home_assistant:
            jobs.append(self._send_discovery(link))
        if self._config.commands:
            jobs.append(self._requests.serve(link))
        await first_to_end(*jobs)

    async def _subscribe(self, link: Link) -> None:
        await link.subscribe(f"{self._root}/availability")
        if self._config.home_assistant:
            await link.subscribe(discovery.STATUS_TOPIC)
        if self._config.commands:
            await self._requests.subscribe(link)

    async def _retain(self, link: Link, topic: str, payload: bytes) -> None:
        await link.publish(f"{self._root}/{topic}", payload, qos=1, retain=True)

    async def _stay_online(self, link: Link) -> None:
        """Hearing our own `online` proves that the ACL lets us write. Hearing `offline` means a stray last will."""
        while True:
            self._said_online.clear()
            self._said_offline.clear()
            await self._retain(link, "availability", b"online")
            try:
                async with asyncio.timeout(ANSWER_S):
                    await self._said_online.wait()
            except TimeoutError:
                self.show_fault(denied(self._config, self._name))
                continue
            if self._fault:
                # Whatever was sent before now was dropped.
                self.show_fault(None)
                for due in (self._new_state, self._new_results, self._discovery_due):
                    due.set()
            await asyncio.sleep(_REASSERT_S)
            await self._said_offline.wait()

    async def _send_events(self, link: Link) -> None:
        while True:
            self._new_event.clear()
            await self._flush_events(link)
            await self._new_event.wait()

    async def _flush_events(self, link: Link) -> None:
        while self._events:
            at_s, event = self._events.popleft()
            if self._clock() - at_s < STALE_S:
                await link.publish(f"{self._root}/event", encode(event.to_json()))

    async def _send_states(self, link: Link) -> None:
        while await self._new_state.wait():
            self._new_state.clear()
            await self._retain(link, "state", encode(self._table.state().to_json()))

    async def _send_results(self, link: Link, history: Results) -> None:
        while True:
            self._new_results.clear()
            try:
                matches = await history.latest(RESULTS_KEPT)
            except Failure as failure:
                log.debug("The results cannot be read yet: %s", failure)
                await asyncio.sleep(_HISTORY_RETRY_S)
                continue
            await self._retain(link, "results", encode({"version": RESULTS_VERSION, "matches": matches}))
            await self._new_results.wait()

    async def _send_discovery(self, link: Link) -> None:
        payload = encode(discovery.device_config(self._name, commands=self._config.commands))
        while True:
            self._discovery_due.clear()
            await link.publish(discovery.config_topic(self._name), payload, qos=1, retain=True)
            await asyncio.sleep(_REASSERT_S)
            await self._discovery_due.wait()

    async def _send_the_rest(self, link: Link) -> None:
        await self._flush_events(link)
        await self._retain(link, "state", encode(self._table.state().to_json()))


async def _briefly(job: Awaitable[None]) -> None:
    with contextlib.suppress(*Trouble):
        async with asyncio.timeout(GOODBYE_S):
            await job
