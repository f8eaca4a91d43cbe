"""A broker in memory, for the real MQTT publisher in virtual time. The protocol itself is tested on Mosquitto."""

import asyncio

import aiomqtt


class Broker:
    def __init__(self):
        self.retained = {}
        self.is_up = True
        self.delay_s = 0.001
        self._link = None

    async def open(self, config, protocol, options):
        await asyncio.sleep(self.delay_s)
        if not self.is_up:
            raise ConnectionRefusedError(111, "Connection refused")
        self._link = _Link(self)
        return self._link

    def drop(self):
        if self._link:
            self._link.cut()

    def crash(self):
        """It comes back empty."""
        self.is_up, self.retained = False, {}
        self.drop()


class _Link:
    keeps_retain_flag = True

    def __init__(self, broker):
        self._broker, self._topics, self._inbox, self._is_cut = broker, set(), asyncio.Queue(), False

    async def subscribe(self, topic, **_):
        self._topics.add(topic)

    async def publish(self, topic, payload, qos=0, retain=False):
        await asyncio.sleep(self._broker.delay_s if qos else 0)
        if self._is_cut:
            raise aiomqtt.MqttError("disconnected")
        if retain:
            self._broker.retained[topic] = payload
        if topic in self._topics:
            self._inbox.put_nowait(aiomqtt.Message(topic, payload, qos, False, 0, None))

    @property
    async def messages(self):
        while message := await self._inbox.get():
            yield message
        raise aiomqtt.MqttError("disconnected")

    async def close(self):
        self.cut()

    def cut(self):
        self._is_cut = True
        self._inbox.put_nowait(None)
