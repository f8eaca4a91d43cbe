"""Why a broker cannot be used, and what to do about it."""

import ipaddress
import socket
import ssl

from aiomqtt.exceptions import MqttConnectError

from kozel_table.config import MqttConfig

_WRONG_ACCOUNT = (4, 5, 134, 135)
"""The CONNACK codes of MQTT 3.1.1 and 5 for a bad password and for no permission."""

LOOPBACK_ONLY = {
    "en": "A stock Mosquitto serves only its own machine: give it `listener 1883` and accounts, and restart it.",
    "ru": "Без настройки Mosquitto слушает только свой компьютер: задайте ему `listener 1883` и учётные записи.",
}


class UnreadableCertificate(OSError):
    """The config's `ca_file`."""


def is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def about(config: MqttConfig, en: str, ru: str) -> dict[str, str]:
    address = f"[{config.host}]:{config.port}" if ":" in config.host else f"{config.host}:{config.port}"
    return {"en": f"The MQTT broker at {address} {en}", "ru": f"Брокер MQTT {address} {ru}"}


def denied(config: MqttConfig, name: str) -> dict[str, str]:
    """A broker drops what an account may not write, and says nothing."""
    return about(
        config,
        f"does not pass on this table's messages. In its ACL, let the account read and write kozel/{name}/#.",
        f"не передаёт сообщения стола. Разрешите в его ACL чтение и запись kozel/{name}/#.",
    )


def explain(error: BaseException, config: MqttConfig, *, keeps_dropping: bool = False) -> dict[str, str]:
    if keeps_dropping:
        return about(
            config,
            "keeps dropping the connection. If another table has this `name`, change one of them.",
            "всё время обрывает связь. Если у другого стола то же имя (`name`), смените его.",
        )
    return about(config, *_cause(error, config))


def _cause(error: BaseException, config: MqttConfig) -> tuple[str, str]:
    match error:
        case UnreadableCertificate():
            return (
                f"cannot be checked: {config.ca_file} is not a readable PEM certificate. Correct `ca_file`.",
                f"нельзя проверить: не читается сертификат {config.ca_file}. Исправьте `ca_file`.",
            )
        case ssl.SSLCertVerificationError():
            return (
                f"has an untrusted certificate ({error.verify_message}). Check `ca_file`, `host` and the date.",
                "предъявил недоверенный сертификат. Проверьте `ca_file`, `host` и дату.",
            )
        case ssl.SSLError() | ConnectionResetError() if config.tls:
            return "does not speak TLS. Check `port` and `tls`.", "не отвечает по TLS. Проверьте `port` и `tls`."
        case socket.gaierror():
            return (
                "cannot be found by that name. Check the network, or give its IP address as `host`.",
                "не найден по имени. Проверьте сеть или укажите в `host` его IP-адрес.",
            )
        case ConnectionRefusedError() if is_this_machine(config.host):
            return (
                "is not running. Start it: sudo systemctl start mosquitto",
                "не запущен. Запустите его: sudo systemctl start mosquitto",
            )
        case ConnectionRefusedError():
            return f"refuses connections. {LOOPBACK_ONLY['en']}", f"не принимает подключений. {LOOPBACK_ONLY['ru']}"
        case MqttConnectError() if error.rc in _WRONG_ACCOUNT:
            return (
                "refuses this account. Check `user` and `password`.",
                "не принимает учётную запись. Проверьте `user` и `password`.",
            )
    return (
        "does not answer. Check the network, and that `host`, `port` and `tls` are the broker's.",
        "не отвечает. Проверьте сеть, а также `host`, `port` и `tls`.",
    )
