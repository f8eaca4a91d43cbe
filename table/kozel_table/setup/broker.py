"""Chooses a broker and tries it."""

import pydantic

from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.config import MqttConfig
from kozel_table.maintenance.checkup import broker_finding
from kozel_table.maintenance.installed import BROKER_USER, Installed
from kozel_table.mqtt import check_broker
from kozel_table.setup.terminal import Terminal

OWN_PORT, _TLS_PORT = 1883, 8883


async def set_up_broker(terminal: Terminal, name: str, installed: Installed, old: MqttConfig | None) -> Json | None:
    """Returns the config's section, or None for no broker."""
    terminal.heading(Text("Broker", "Брокер"))
    terminal.say(Text(
        "An MQTT broker carries the score to a smart home or a club's screen. The game and phones need none.",
        "Брокер MQTT передаёт счёт умному дому или на экран клуба. Игре и телефонам он не нужен.",
    ))  # fmt: skip
    while broker := await _choose(terminal, installed, old):
        finding = broker_finding(await check_broker(broker, name))
        terminal.show_findings([finding.to_json()])
        keep = Text(
            "Keep it all the same? The table will go on trying.", "Всё равно оставить? Стол будет пробовать дальше."
        )
        if finding.level != "fail" or await terminal.confirm(keep, default=False):
            return {"host": broker.host, "port": broker.port, **broker.model_dump(exclude_defaults=True)}
    return None


async def _choose(terminal: Terminal, installed: Installed, old: MqttConfig | None) -> MqttConfig | None:
    options = {"old": Text(f"As before: {old.host}", f"Как было: {old.host}")} if old else {}
    if installed.broker_password:
        options["own"] = Text("The table's own Mosquitto", "Собственный Mosquitto стола")
    options["none"] = Text("No broker", "Без брокера")
    options["other"] = Text("Another broker", "Другой брокер")
    chosen = await terminal.choose(Text("Which broker?", "Какой брокер?"), options, next(iter(options)))
    if chosen == "own":
        commands = installed.control_password is not None
        return MqttConfig(port=OWN_PORT, user=BROKER_USER, password=installed.broker_password, commands=commands)
    return await _other(terminal) if chosen == "other" else old if chosen == "old" else None


async def _other(terminal: Terminal) -> MqttConfig:
    while True:
        host = await terminal.ask(Text("Its address", "Его адрес"), "127.0.0.1")
        port = await terminal.ask(Text(f"Its port ({_TLS_PORT} means TLS)", f"Порт ({_TLS_PORT} — с TLS)"), "1883")
        user = await terminal.ask(Text("Account (Enter for none)", "Учётная запись (Enter, если нет)")) or None
        password = user and await terminal.ask(Text("Password", "Пароль"), secret=True)
        number = int(port) if port.isdecimal() else 0
        try:
            broker = MqttConfig(host=host, port=number, user=user, password=password or None, tls=number == _TLS_PORT)
        except pydantic.ValidationError:
            terminal.say(Text(
                "Give the address alone, such as 192.168.1.20, and a port from 1 to 65535.",
                "Нужен только адрес, например 192.168.1.20, и порт от 1 до 65535.",
            ), "yellow")  # fmt: skip
            continue
        question = Text(
            "May its other users send commands, such as undo?", "Принимать от брокера команды, например отмену?"
        )
        return broker.model_copy(update={"commands": await terminal.confirm(question, default=False)})
