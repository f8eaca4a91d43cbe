"""The table's config. Changing a file is in `config.write`, so that the daemon need not import tomlkit."""

from kozel_table.config.load import load_config, parse_config
from kozel_table.config.model import (
    ButtonsConfig,
    Config,
    LightsConfig,
    MqttConfig,
    ReadersConfig,
    VoiceConfig,
    WebConfig,
)

__all__ = [
    "ButtonsConfig",
    "Config",
    "LightsConfig",
    "MqttConfig",
    "ReadersConfig",
    "VoiceConfig",
    "WebConfig",
    "load_config",
    "parse_config",
]
