"""A real Mosquitto on a loopback port, and a client that writes down what it hears."""

import asyncio
import getpass
import json
import signal
import socket
import subprocess
import threading
import time
from dataclasses import dataclass

import paho.mqtt.client as paho

from tests.support.outside import program

PATIENCE_S = 30


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Mosquitto:
    """`with Mosquitto(tmp_path) as broker:`. It forgets everything when it is restarted."""

    host = "127.0.0.1"

    def __init__(self, folder, *, users=None, acl=None, anonymous=True, extra=""):
        self.port = free_port()
        self.folder = folder / f"mosquitto-{self.port}"
        self.folder.mkdir(parents=True)
        self._process = None
        self._clients = []
        # Started as root, Mosquitto would become a user who cannot read the test's folder.
        lines = [f"user {getpass.getuser()}", "set_tcp_nodelay true", f"allow_anonymous {str(anonymous).lower()}"]
        if users:
            passwords = self._write("passwords", "".join(f"{user}:{word}\n" for user, word in users.items()))
            subprocess.run([program("mosquitto_passwd"), "-U", passwords], check=True, capture_output=True)
            lines.append(f"password_file {passwords}")
        if acl is not None:
            lines.append(f"acl_file {self._write('acl', acl)}")
        self._config = self._write(
            "mosquitto.conf", "\n".join([*lines, f"listener {self.port} {self.host}", extra, ""])
        )

    def _write(self, name, text):
        path = self.folder / name
        path.write_text(text)
        path.chmod(0o600)
        return path

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen([program("mosquitto"), "-c", self._config], stdout=output, stderr=output)
        deadline = time.monotonic() + PATIENCE_S
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex((self.host, self.port)) == 0:
                    return
            time.sleep(0.01)
        self.stop()
        raise RuntimeError(f"Mosquitto did not start:\n{log.read_text()}")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def restart(self):
        self.stop()
        self.start()

    def freeze(self):
        """Its connections stay open, and nothing is answered."""
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def listen(self, topic="#", *, user=None, password=None):
        """A client that is subscribed by the time it is returned, and subscribes again after a restart."""
        client = Listener(self, topic, user, password)
        self._clients.append(client)
        return client

    def retained(self, topic="#", **account):
        """What a newcomer is given, as {topic: Heard}."""
        client = Listener(self, topic, account.get("user"), account.get("password"))
        try:
            client.catch_up()
            return {message.topic: message for message in client.messages if message.retain}
        finally:
            client.close()


@dataclass(frozen=True)
class Heard:
    topic: str
    payload: bytes
    retain: bool
    at_s: float

    @property
    def text(self):
        return self.payload.decode()

    @property
    def json(self):
        return json.loads(self.payload)


class Listener:
    """Runs on a thread of its own, so it serves plain and async tests alike."""

    def __init__(self, broker, topic, user, password):
        self.messages = []
        self._topic = topic
        self._subscribed = threading.Event()
        self._answered = threading.Event()
        self._client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        self._client.username_pw_set(user, password)
        self._client.reconnect_delay_set(0.05, 0.2)
        self._client.on_connect = lambda client, *_: client.subscribe(topic, qos=0)
        self._client.on_subscribe = lambda *_: self._subscribed.set()
        self._client.on_unsubscribe = lambda *_: self._answered.set()
        self._client.on_message = self._hear
        self._client.on_socket_open = lambda _c, _u, sock: sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client.connect(broker.host, broker.port)
        self._client.loop_start()
        assert self._subscribed.wait(PATIENCE_S), f"could not subscribe to {topic}"

    def _hear(self, _client, _userdata, message):
        self.messages.append(Heard(message.topic, message.payload, bool(message.retain), time.monotonic()))

    def publish(self, topic, payload, *, retain=False):
        if isinstance(payload, dict | list):
            payload = json.dumps(payload)
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(PATIENCE_S)

    def catch_up(self):
        """A round trip: afterwards, all that the broker had for this client has arrived."""
        self._answered.clear()
        self._client.unsubscribe("never/subscribed")
        assert self._answered.wait(PATIENCE_S)

    def on(self, topic):
        """The messages so far whose topic matches this filter."""
        return [message for message in list(self.messages) if paho.topic_matches_sub(topic, message.topic)]

    def wait(self, topic, wanted=lambda message: True):
        """The newest message on the topic that is wanted, past or future."""
        for found in self._looking(topic, wanted):
            if found:
                return found
            time.sleep(0.01)
        return None

    async def until(self, topic, wanted=lambda message: True):
        """`wait`, for a test whose loop must keep running."""
        for found in self._looking(topic, wanted):
            if found:
                return found
            await asyncio.sleep(0.01)
        return None

    def _looking(self, topic, wanted):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            yield next(filter(wanted, reversed(self.on(topic))), None)
        raise AssertionError(f"nothing wanted came on {topic}; the last were {self.on(topic)[-2:]}")

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
