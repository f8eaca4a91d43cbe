"""A broker in memory, for the real MQTT publisher in virtual time. The protocol itself is tested on Mosquitto."""

import asyncio
import contextlib

import aiomqtt


class Broker:
    def __init__(self):
        self.retained = {}
        self.is_up = True
        self.delay_s = 0.001
        self._link = None

    @contextlib.asynccontextmanager
    async def connected(self, config, hear, **_):
        await asyncio.sleep(self.delay_s)
        if not self.is_up:
            raise ConnectionRefusedError(111, "Connection refused")
        self._link = _Link(self, hear)
        yield self._link

    def drop(self):
        if self._link:
            self._link.is_cut.set()

    def crash(self):
        """It comes back empty."""
        self.is_up, self.retained = False, {}
        self.drop()


class _Link:
    def __init__(self, broker, hear):
        self._broker, self._hear, self._topics = broker, hear, set()
        self.is_cut = asyncio.Event()

    async def subscribe(self, topic, **_):
        self._topics.add(topic)

    async def publish(self, topic, payload, qos=0, retain=False):
        await asyncio.sleep(self._broker.delay_s if qos else 0)
        if self.is_cut.is_set():
            await self.lost()
        if retain:
            self._broker.retained[topic] = payload
        if topic in self._topics:
            self._hear(topic, payload, False)

    async def lost(self):
        await self.is_cut.wait()
        raise aiomqtt.MqttError("disconnected")
