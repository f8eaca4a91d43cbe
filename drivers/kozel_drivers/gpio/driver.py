"""The panel on a Pi's own pins: a LED for each seat, and the board on two 74HC595.

Seat pins are written on the caller's thread: that takes microseconds, while a hand-over to another thread can wait
5 ms for the interpreter. The panel's thread does all the rest, and sleeps until the next thing is due.
"""

import contextlib
import math
import threading
import time

from kozel_drivers.gpio.buttons import Buttons
from kozel_drivers.gpio.buzzer import Buzzer
from kozel_drivers.gpio.library import Gpio, load_gpio
from kozel_drivers.gpio.wiring import Wiring
from kozel_drivers.panel import BOARD_LAMPS, TICK_S, TICKS, OnPress, OnTrouble, PanelCause, Picture, Trouble, Tune

CHECK_S = 0.5
"""The seat pins are written again this often, so that a failure shows even when nothing changes."""
REFRESH_S = 5.0
"""The board is shifted again this often: a static discharge can upset a register, and it cannot be read back."""
RELOAD_S = 30.0


class GpioPanel:
    def __init__(self, wiring: Wiring, on_press: OnPress, on_trouble: OnTrouble, gpio: Gpio = None) -> None:
        self._wiring = wiring
        self._on_press = on_press
        self._on_trouble = on_trouble
        self._gpio = gpio
        self._seat_lock = threading.Lock()
        self._wake = threading.Event()
        self._closing = False
        self._claimed = False
        self._shown = (Picture(), 0.0)
        self._tunes: list[Tune] = []
        self._seat_levels: list[bool | None] = []
        self._board_levels: list[bool] = []
        self._check_at_s = self._refresh_at_s = 0.0
        self._buttons: Buttons | None = None
        self._buzzer: Buzzer | None = None
        self._trouble = self._attempt()
        on_trouble(self._trouble)
        self._thread = threading.Thread(target=self._run, name="gpio-panel", daemon=True)
        self._thread.start()

    def show(self, picture: Picture) -> None:
        before, cycle_s = self._shown
        self._shown = (picture, time.monotonic() if picture.starts_blinking(before) else cycle_s)
        if self._seat_lock.acquire(blocking=False):
            try:
                # The panel's thread meets the same failure next, and reports it.
                with contextlib.suppress(Exception):
                    self._write_seats()
            finally:
                self._seat_lock.release()
        self._wake.set()

    def play(self, tune: Tune) -> None:
        self._tunes[:] = [tune]
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join(timeout=1.0)

    def _run(self) -> None:
        while not self._closing:
            self._wait(self._due_s())
            if self._trouble and time.monotonic() < self._check_at_s:
                self._tunes.clear()
            elif (trouble := self._attempt()) != self._trouble:
                self._trouble = trouble
                self._on_trouble(trouble)
        self._release()

    def _wait(self, due_s: float) -> None:
        """Until then, or until woken. Only the buttons are looked at meanwhile: an idle table does little else."""
        buttons = self._buttons
        # A failing pin ends the wait. The panel then meets the same failure, and reports it.
        with contextlib.suppress(Exception):
            while not self._wake.wait(min(due_s, buttons.deadline_s if buttons else due_s) - time.monotonic()):
                if (now_s := time.monotonic()) >= due_s:
                    break
                self._poll_buttons(now_s)
        self._wake.clear()

    def _poll_buttons(self, now_s: float) -> None:
        for index in self._buttons.poll(now_s) if self._buttons else ():
            self._on_press(index)

    def _attempt(self) -> Trouble | None:
        # The libraries behind this API raise RuntimeError, OSError, ValueError and classes of their own.
        try:
            self._gpio = self._gpio or load_gpio()
        except Exception as error:
            self._check_at_s = time.monotonic() + RELOAD_S
            return Trouble(PanelCause.NO_LIBRARY, str(error))
        try:
            if not self._claimed:
                self._claim()
            self._serve(time.monotonic())
        except Exception as error:
            self._release()
            self._check_at_s = time.monotonic() + CHECK_S
            return Trouble(PanelCause.PINS, str(error))
        return None

    def _claim(self) -> None:
        gpio, wiring = self._gpio, self._wiring
        gpio.setwarnings(False)
        gpio.setmode(gpio.BCM)
        for pin in wiring.outputs:
            gpio.setup(pin, gpio.OUT, initial=gpio.LOW)
        # A 74HC595 powers up with random outputs.
        self._shift([False] * BOARD_LAMPS)
        self._buttons = Buttons(gpio, wiring.buttons)
        self._buzzer = None if wiring.buzzer is None else Buzzer(gpio, wiring.buzzer)
        self._seat_levels = [False] * len(wiring.seats)
        self._claimed = True

    def _release(self) -> None:
        """Each step is tried even if the one before it failed."""
        with self._seat_lock:
            was_claimed, self._claimed = self._claimed, False
        if self._gpio is None:
            return
        if was_claimed:
            with contextlib.suppress(Exception):
                self._gpio.output(list(self._wiring.seats), False)
            with contextlib.suppress(Exception):
                self._shift([False] * BOARD_LAMPS)
        with contextlib.suppress(Exception):
            if self._buzzer:
                self._buzzer.silence()
        self._buzzer = self._buttons = None
        for pin in self._wiring.outputs + self._wiring.inputs:
            with contextlib.suppress(Exception):
                self._gpio.cleanup(pin)

    def _serve(self, now_s: float) -> None:
        with self._seat_lock:
            if now_s >= self._check_at_s:
                self._check_at_s = now_s + CHECK_S
                self._seat_levels = [None] * len(self._seat_levels)
            self._write_seats()
        picture, tick = self._now_showing()
        levels = [lamp.rhythm.lit_at(tick) for lamp in picture.board]
        if levels != self._board_levels or now_s >= self._refresh_at_s:
            self._refresh_at_s = now_s + REFRESH_S
            self._shift(levels)
        self._sound(now_s)
        self._poll_buttons(now_s)

    def _sound(self, now_s: float) -> None:
        tune = self._tunes.pop() if self._tunes else None
        if self._buzzer:
            if tune is not None:
                self._buzzer.start(tune, now_s)
            self._buzzer.advance(now_s)

    def _now_showing(self) -> tuple[Picture, int]:
        picture, cycle_s = self._shown
        return picture, int((time.monotonic() - cycle_s) / TICK_S)

    def _write_seats(self) -> None:
        if not self._claimed:
            return
        picture, tick = self._now_showing()
        for index, lamp in enumerate(picture.seats):
            level = lamp.rhythm.lit_at(tick)
            if level != self._seat_levels[index]:
                self._gpio.output(self._wiring.seats[index], level)
                self._seat_levels[index] = level

    def _shift(self, levels: list[bool]) -> None:
        """Output 0 is the last bit in. A call into the library outlasts the chip's set-up time many times over."""
        output, wiring = self._gpio.output, self._wiring
        for level in reversed(levels):
            output(wiring.data, level)
            output(wiring.clock, True)
            output(wiring.clock, False)
        output(wiring.latch, True)
        output(wiring.latch, False)
        self._board_levels = levels

    def _due_s(self) -> float:
        due_s = [self._check_at_s]
        if self._claimed:
            due_s.append(self._next_blink_s())
            due_s += [self._buzzer.deadline_s] if self._buzzer else []
        return min(due_s)

    def _next_blink_s(self) -> float:
        picture, tick = self._now_showing()
        wanted = [lamp.rhythm.lit_at(tick) for lamp in picture.seats + picture.board]
        if wanted != self._seat_levels + self._board_levels:
            return 0.0
        rhythms = {lamp.rhythm for lamp in picture.seats + picture.board if lamp.rhythm.blinks}
        for later in range(tick + 1, tick + TICKS):
            if any(rhythm.lit_at(later) != rhythm.lit_at(tick) for rhythm in rhythms):
                return self._shown[1] + later * TICK_S
        return math.inf
