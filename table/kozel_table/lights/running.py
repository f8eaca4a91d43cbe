"""The lights of a running table: a director, a panel, and a thread that wakes only when a sign ends."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from kozel_drivers.gpio.driver import GpioPanel
from kozel_drivers.gpio.library import Gpio
from kozel_drivers.gpio.wiring import Wiring
from kozel_drivers.panel import OnPress, OnTrouble, Panel, Picture, Rhythm, Trouble, Tune
from kozel_table.lights import sounds
from kozel_table.lights.director import Director
from kozel_table.lights.faults import FAULT_KEY, fault_text
from kozel_table.lights.scene import Canvas
from kozel_table.messages.events import CardSeen, Event
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import BUTTONS

if TYPE_CHECKING:
    from kozel_table.config import Config

log = logging.getLogger(__name__)

OnButton: TypeAlias = Callable[[str], None]
OnFault: TypeAlias = Callable[[str, Mapping[str, str] | None], None]
OpenPanel: TypeAlias = Callable[[OnPress, OnTrouble], Panel]


def open_lights(config: "Config", on_button: OnButton, on_fault: OnFault, gpio: Gpio = None) -> "Lights":
    """A device's failure is a fault, never an exception. Callbacks come on any thread, even before this returns."""
    lights = config.lights

    def open_panel(on_press: OnPress, on_trouble: OnTrouble) -> Panel:
        if lights.driver == "pico":
            from kozel_drivers.pico.driver import PicoPanel

            return PicoPanel(str(lights.port), on_press, on_trouble, brightness_percent=lights.brightness)
        return GpioPanel(wiring_of(config), on_press, on_trouble, gpio)

    return Lights(None if lights.driver == "none" else open_panel, on_button, on_fault, sound=lights.sound)


def wiring_of(config: "Config") -> Wiring:
    lights = config.lights
    buttons = tuple(getattr(config.buttons, verb.replace("-", "_")) for verb in BUTTONS)
    return Wiring(tuple(lights.seats), lights.data, lights.clock, lights.latch, lights.buzzer, buttons)


class Lights:
    """Only `wait_ready` and `close` ever wait."""

    def __init__(self, open_panel: OpenPanel | None, on_button: OnButton, on_fault: OnFault, *, sound: bool) -> None:
        self.fault: Mapping[str, str] | None = None
        self._on_button = on_button
        self._on_fault = on_fault
        self._sound = sound
        self._changed = threading.Condition()
        self._reported = threading.Event()
        self._director = Director()
        self._glance: Glance | None = None
        self._shown = Picture()
        self._test, self._test_ends_s = Picture(), -math.inf
        self._wake_s = math.inf
        self._tune: Tune = ()
        self._tune_ends_s = 0.0
        self._panel: Panel | None = None
        if open_panel is None:
            self._reported.set()
        else:
            self._panel = open_panel(self._pressed, self._troubled)
            threading.Thread(target=self._run, name="lights", daemon=True).start()

    def show(self, glance: Glance, now_t: float) -> None:
        if self._panel is None or glance == self._glance:
            return
        with self._changed:
            self._glance = glance
            self._draw(self._director.show(glance, time.monotonic(), now_t))

    def event(self, event: Event) -> None:
        if self._panel is None:
            return
        with self._changed:
            if isinstance(event, CardSeen):
                self._draw(self._director.seen(event.seat, time.monotonic()))
            elif self._sound and (tune := sounds.TUNES.get(type(event))):
                self._play(tune)

    def test(
        self, seats: Iterable[int] = (), outputs: Iterable[int] = (), *, sound: bool = False, seconds: float = 120.0
    ) -> None:
        """Lights just these seats (1-4) and board outputs (0-15), until `end_test` or for so many seconds."""
        canvas = Canvas()
        canvas.seats(seats, Rhythm.STEADY)
        canvas.board(outputs, Rhythm.STEADY)
        with self._changed:
            self._test, self._test_ends_s = canvas.picture(), time.monotonic() + seconds
            self._draw(self._director.advance(time.monotonic()))
            if sound and self._panel:
                self._panel.play(sounds.CHECK)

    def end_test(self) -> None:
        self.test(seconds=0)

    def wait_ready(self, timeout_s: float = 3.0) -> bool:
        """Waits for the panel's first word. If it does not work, `fault` says why."""
        return self._reported.wait(timeout_s) and self.fault is None

    def close(self) -> None:
        with self._changed:
            panel, self._panel = self._panel, None
            self._changed.notify()
        if panel:
            panel.close()

    def _run(self) -> None:
        with self._changed:
            while self._panel:
                if (sleep_s := self._wake_s - time.monotonic()) > 0:
                    self._changed.wait(None if sleep_s == math.inf else sleep_s)
                else:
                    self._draw(self._director.advance(time.monotonic()))

    def _draw(self, picture: Picture) -> None:
        testing = time.monotonic() < self._test_ends_s
        picture = self._test if testing else picture
        if self._panel and picture != self._shown:
            self._shown = picture
            self._panel.show(picture)
        wake_s = min(self._director.deadline_s(), self._test_ends_s if testing else math.inf)
        if wake_s != self._wake_s:
            self._wake_s = wake_s
            self._changed.notify()

    def _play(self, tune: Tune) -> None:
        """A catch, its deal and the match end together. The longer tune is the bigger news, and is not cut short."""
        now_s, length_s = time.monotonic(), sounds.length_s(tune)
        if self._panel and (now_s >= self._tune_ends_s or length_s > sounds.length_s(self._tune)):
            self._tune, self._tune_ends_s = tune, now_s + length_s
            self._panel.play(tune)

    def _pressed(self, index: int) -> None:
        self._on_button(BUTTONS[index])
        if self._sound:
            with self._changed:
                self._play(sounds.CLICK)

    def _troubled(self, trouble: Trouble | None) -> None:
        before, self.fault = self.fault, fault_text(trouble) if trouble else None
        if self.fault != before:
            log.log(
                logging.WARNING if self.fault else logging.INFO, self.fault["en"] if self.fault else "Lights are back"
            )
            self._on_fault(FAULT_KEY, self.fault)
        self._reported.set()
