"""The table on an MQTT broker."""

from kozel_table.mqtt.check import check_broker
from kozel_table.mqtt.publisher import run

__all__ = ["check_broker", "run"]
