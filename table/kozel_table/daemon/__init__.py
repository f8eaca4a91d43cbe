"""The running table: readers, the game, storage, lights, MQTT and the pages on one loop."""

from kozel_table.daemon.daemon import Daemon

__all__ = ["Daemon"]
