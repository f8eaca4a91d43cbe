"""What a config holds. A field's description finishes the sentence "Give ...", which is the remedy in its errors."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, InstanceOf, StrictBool

from kozel_engine import Rules

NAME_PATTERN = r"[\w-]{1,32}"
"""A table's name is a level of its topics, so it can hold no `/`, `+` or `#`."""

_HOST = 'a host name or an IP address alone, such as "127.0.0.1", with no port and no scheme'
_PIN = "a BCM pin number from 0 to 27"
_SWITCH = "true or false, without quotes"


def _digits_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _usable_path(value: Any) -> Any:
    if isinstance(value, str) and not (value.strip() and value.isprintable()):
        raise ValueError
    return value


def _resolvable(host: str) -> str:
    # The resolver encodes a name this way, and raises something other than OSError if it cannot.
    host.encode("idna")
    return host


Pin = Annotated[int, Field(strict=True, ge=0, le=27)]
Line = Annotated[str, Field(strict=True, pattern=r"^[^\x00-\x1f]+\Z", max_length=1000)]
Host = Annotated[
    str, Field(strict=True, pattern=r"^([\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%]*)\Z"), AfterValidator(_resolvable)
]
Place = Annotated[Path, BeforeValidator(_usable_path)]
Secret = Annotated[Line, BeforeValidator(_digits_as_text)]
PinCode = Annotated[str, Field(strict=True, pattern=r"^[0-9]{4,12}\Z"), BeforeValidator(_digits_as_text)]


class Section(BaseModel):
    # The default engine spends 4 MB on these few patterns.
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, regex_engine="python-re")


class ReadersConfig(Section):
    driver: Literal["pn532", "libnfc"] = Field(default="pn532", description='"pn532" or "libnfc"')
    ports: tuple[Line, ...] = Field(
        min_length=4, max_length=4, description="a list of four ports in quotes, for seats 1 to 4, or run `kozel setup`"
    )


class LightsConfig(Section):
    driver: Literal["none", "gpio", "pico"] = Field(default="none", description='"gpio", "pico" or "none"')
    port: Line | None = Field(default=None, description="the Pico's serial port in quotes")
    seats: tuple[Pin, ...] = Field(
        default=(17, 27, 22, 23), min_length=4, max_length=4, description="a list of four BCM pin numbers from 0 to 27"
    )
    data: Pin = Field(default=24, description=_PIN)
    clock: Pin = Field(default=25, description=_PIN)
    latch: Pin = Field(default=16, description=_PIN)
    buzzer: Pin | None = Field(default=None, description=_PIN)
    brightness: int = Field(default=50, strict=True, ge=1, le=100, description="a percentage from 1 to 100")
    sound: StrictBool = Field(default=True, description=_SWITCH)


class ButtonsConfig(Section):
    undo: Pin | None = Field(default=None, description=_PIN)
    misdeal: Pin | None = Field(default=None, description=_PIN)
    waive: Pin | None = Field(default=None, description=_PIN)
    new_match: Pin | None = Field(default=None, description=_PIN)
    answer_yes: Pin | None = Field(default=None, description=_PIN)
    answer_no: Pin | None = Field(default=None, description=_PIN)


class VoiceConfig(Section):
    device: Line | None = Field(default=None, description='an ALSA device in quotes, such as "plughw:CARD=Headphones"')
    volume: int = Field(default=100, strict=True, ge=1, le=200, description="a percentage from 1 to 200")
    speed: int = Field(default=150, strict=True, ge=80, le=300, description="words a minute, from 80 to 300")
    command: tuple[Line, ...] | None = Field(
        default=None, min_length=1, description='a program and its arguments as a list, such as ["RHVoice-test"]'
    )


class MqttConfig(Section):
    host: Host = Field(default="127.0.0.1", description=_HOST)
    port: int = Field(
        default=1883, strict=True, ge=1, le=65535, description="a whole number from 1 to 65535, without quotes"
    )
    user: Secret | None = Field(default=None, description="the account's name in quotes")
    password: Secret | None = Field(default=None, repr=False, description="the account's password in quotes")
    tls: StrictBool = Field(default=False, description=_SWITCH)
    ca_file: Place | None = Field(default=None, description="the path of a PEM certificate in quotes")
    commands: StrictBool = Field(default=False, description=_SWITCH)
    home_assistant: StrictBool = Field(default=True, description=_SWITCH)


class WebConfig(Section):
    host: Host = Field(default="0.0.0.0", description=_HOST)
    port: int = Field(
        default=8080, strict=True, ge=0, le=65535, description="a whole number up to 65535, without quotes"
    )
    pin: PinCode | None = Field(default=None, repr=False, description="4 to 12 digits in quotes")


class Config(Section):
    name: str = Field(
        default="table",
        strict=True,
        pattern=rf"^{NAME_PATTERN}\Z",
        description="up to 32 letters, digits, `-` and `_` in quotes, with no spaces",
    )
    deck: Place = Field(default=Path("deck.csv"), description="the deck file's path in quotes")
    data: Place = Field(default=Path("data"), description="a folder's path in quotes")
    hands: Literal["hidden", "scanned"] = Field(default="hidden", description='"hidden" or "scanned"')
    language: Literal["en", "ru"] = Field(default="en", description='"en" or "ru"')
    rules: InstanceOf[Rules] = Field(default_factory=lambda: Rules.from_preset("classic"))
    readers: ReadersConfig
    lights: LightsConfig = LightsConfig()
    buttons: ButtonsConfig = ButtonsConfig()
    voice: VoiceConfig | None = None
    mqtt: MqttConfig | None = None
    web: WebConfig = WebConfig()

    path: Path | None = None
    """The file that this was read from. Not a key."""
    notice: Mapping[str, str] | None = None
    """Says, under "en" and "ru", that the file was ruined and its last good copy was read. Not a key."""


SECTIONS: Mapping[str, type[Section]] = {
    "readers": ReadersConfig,
    "lights": LightsConfig,
    "buttons": ButtonsConfig,
    "voice": VoiceConfig,
    "mqtt": MqttConfig,
    "web": WebConfig,
}
TOP_KEYS = ("name", "deck", "data", "hands", "language")
