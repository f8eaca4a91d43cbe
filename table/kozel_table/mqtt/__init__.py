"""The table on an MQTT broker."""

from kozel_table.mqtt.check import BrokerCheck, check_broker
from kozel_table.mqtt.publisher import run

__all__ = ["BrokerCheck", "check_broker", "run"]
