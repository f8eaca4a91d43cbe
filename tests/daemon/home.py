"""A config file and emulated readers in a folder, for `kozel run` as a process of its own."""

import contextlib
import json
import urllib.request

from kozel_table.demo.hardware import Hardware
from kozel_table.simulation import DECK, PACKS
from tests.stories.launch import launch
from tests.support.mosquitto import free_port


class Home:
    def __init__(self, hardware, broker, web):
        self.folder, self.readers, self.port = hardware.folder, hardware.readers, free_port()
        mqtt = f'[mqtt]\nport = {broker.port}\nuser = "table"\npassword = "sesame-1917"\n' if broker else ""
        ports = json.dumps([str(reader.path) for reader in self.readers.values()])
        config = f'[readers]\nports = {ports}\n[web]\nhost = "127.0.0.1"\nport = {self.port}\n{web}\n{mqtt}'
        (self.folder / "table.toml").write_text(config)

    @contextlib.contextmanager
    def running(self, **how):
        with launch("run", "--config", "table.toml", cwd=self.folder, port=self.port, **how) as daemon:
            daemon.until(lambda state: state["readers"] == ["ok"] * 4)
            yield daemon

    def show(self, seat, *cards):
        self.readers[seat].set_tags([PACKS[0][card] for card in cards])

    def request(self, path, pin, body=None):
        headers = {"Authorization": f"Bearer {pin}", "Content-Type": "application/json"}
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}{path}", body and json.dumps(body).encode(), headers
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()


@contextlib.contextmanager
def home(folder, broker=None, web=""):
    with Hardware(folder, DECK) as hardware:
        yield Home(hardware, broker, web)
