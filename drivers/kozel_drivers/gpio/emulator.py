"""RPi.GPIO with a table wired to it: seat LEDs, two chained 74HC595, buttons and a buzzer.

It refuses what the real library refuses, and the board changes only through the data, clock and latch pins.
"""

import copy
import random
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from kozel_drivers.gpio.wiring import GUIDE, Wiring
from kozel_drivers.panel import BOARD_LAMPS

HISTORY = 20_000


@dataclass(frozen=True, slots=True)
class GpioLook:
    """What a person would see from `at_s` (time.monotonic) on."""

    at_s: float
    seats: tuple[bool, ...]
    board: tuple[bool, ...]

    @property
    def lit_seats(self) -> set[int]:
        return {index + 1 for index, lit in enumerate(self.seats) if lit}

    @property
    def lit_outputs(self) -> set[int]:
        return {index for index, lit in enumerate(self.board) if lit}


class EmulatedGpio:
    BCM, BOARD = 11, 10
    OUT, IN = 0, 1
    LOW, HIGH = 0, 1
    PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
    RISING, FALLING, BOTH = 31, 32, 33

    def __init__(self, wiring: Wiring = GUIDE, *, seed: int = 0, edge_detection: bool = True) -> None:
        self.wiring = wiring
        self.history: deque[GpioLook] = deque(maxlen=HISTORY)
        """Every change of the lamps. Read it through `looks()` while a panel runs."""
        self.tones: deque[int] = deque(maxlen=HISTORY)
        """Each pitch that the buzzer took, in Hz; 0 is silence."""
        self.calls = 0
        self._edge_detection = edge_detection
        self._changed = threading.Condition()
        self._watchers: list[Callable[[GpioLook], None]] = []
        self._failure: Exception | None = None
        self._mode: int | None = None
        self._directions: dict[int, int] = {}
        self._pulled_up: set[int] = set()
        self._high: set[int] = set()
        self._held: set[int] = set()
        self._reads: Counter[int] = Counter()
        self._detectors: dict[int, tuple[int, Callable[[int], None]]] = {}
        self._pwms: WeakValueDictionary[int, _Pwm] = WeakValueDictionary()
        self._shifted = self._latched = 0
        self.upset_registers(seed)

    # What a person at the table can see and do.

    @property
    def look(self) -> GpioLook:
        return self.history[-1]

    @property
    def claimed_pins(self) -> set[int]:
        return set(self._directions)

    @property
    def edge_detected_pins(self) -> set[int]:
        return set(self._detectors)

    def looks(self, since_s: float = 0.0) -> list[GpioLook]:
        with self._changed:
            return [look for look in self.history if look.at_s >= since_s]

    def watch(self, watcher: Callable[[GpioLook], None]) -> None:
        """The watcher is called at each change, on the thread that made it, and must not block."""
        self._watchers.append(watcher)

    def wait_for(self, wanted: Callable[[GpioLook], object], timeout_s: float = 10.0) -> GpioLook:
        """The present look or the first later one that is wanted, however briefly it lasts."""
        since_s = self.look.at_s
        with self._changed:
            found = self._changed.wait_for(lambda: next(filter(wanted, self.looks(since_s)), None), timeout_s)
        if found is None:
            raise TimeoutError(f"seats {self.look.lit_seats} and outputs {self.look.lit_outputs} are lit")
        return found

    def set_button(self, pin: int, *, down: bool) -> None:
        if down == (pin in self._held):
            return
        (self._held.add if down else self._held.discard)(pin)
        edge, callback = self._detectors.get(pin, (None, None))
        if callback and edge in (self.BOTH, self.FALLING if down else self.RISING):
            callback(pin)

    def press(self, pin: int, *, bounces: int = 3) -> None:
        """One press of a bouncing contact. It lasts 0.2 s, or longer if the machine is too busy to look."""
        for down in (True, False):
            for level in [down, not down] * bounces + [down]:
                self.set_button(pin, down=level)
            self._reads[pin] = 0
            time.sleep(0.1)
            with self._changed:
                self._changed.wait_for(lambda: self._reads[pin] >= 2, timeout=2.0)

    def upset_registers(self, seed: int) -> None:
        """As at power-up, or after a static discharge."""
        with self._changed:
            self._shifted = self._latched = random.Random(seed).getrandbits(BOARD_LAMPS)
            self._record()

    def fail(self, error: Exception | None) -> None:
        """Every call raises this error, until it is set to None."""
        self._failure = error

    # The API of RPi.GPIO.

    def setwarnings(self, _on: bool) -> None:
        self._enter()

    def setmode(self, mode: int) -> None:
        self._enter()
        if mode != self.BCM:
            raise ValueError("Only BCM numbering is emulated")
        self._mode = mode

    def setup(self, pin: int, direction: int, pull_up_down: int = PUD_OFF, initial: int = LOW) -> None:
        self._enter()
        if self._mode is None:
            raise RuntimeError("Please set pin numbering mode using GPIO.setmode")
        if not 0 <= pin <= 27:
            raise ValueError("The channel sent is invalid on a Raspberry Pi")
        self._directions[pin] = direction
        (self._pulled_up.add if pull_up_down == self.PUD_UP else self._pulled_up.discard)(pin)
        self._drive(pin, direction == self.OUT and bool(initial))

    def output(self, pins: int | Sequence[int], level: int) -> None:
        for pin in [pins] if isinstance(pins, int) else pins:
            self._enter(pin, self.OUT)
            self._drive(pin, bool(level))

    def input(self, pin: int) -> int:
        self._enter(pin, self.IN)
        with self._changed:
            self._reads[pin] += 1
            self._changed.notify_all()
            return int(pin in self._pulled_up and pin not in self._held)

    def add_event_detect(self, pin: int, edge: int, callback: Callable[[int], None]) -> None:
        self._enter(pin, self.IN)
        if not self._edge_detection or pin in self._detectors:
            raise RuntimeError("Failed to add edge detection")
        self._detectors[pin] = (edge, callback)

    def PWM(self, pin: int, hz: float) -> "_Pwm":
        self._enter(pin, self.OUT)
        if pin in self._pwms:
            raise RuntimeError("A PWM object already exists for this GPIO channel")
        pwm = self._pwms[pin] = _Pwm(lambda pitch: self._sound(pin, pitch), hz)
        return pwm

    def cleanup(self, pin: int) -> None:
        self._enter()
        self._directions.pop(pin, None)
        self._detectors.pop(pin, None)
        self._drive(pin, False)

    # The wires.

    def _enter(self, pin: int | None = None, direction: int | None = None) -> None:
        self.calls += 1
        if self._failure:
            raise copy.copy(self._failure)
        if pin is not None and self._directions.get(pin) != direction:
            raise RuntimeError(f"The GPIO channel has not been set up as an {'INPUT' if direction else 'OUTPUT'}")

    def _sound(self, pin: int, hz: int) -> None:
        self._enter(pin, self.OUT)
        if pin == self.wiring.buzzer:
            self.tones.append(hz)

    def _drive(self, pin: int, high: bool) -> None:
        if high == (pin in self._high):
            return
        with self._changed:
            (self._high.add if high else self._high.discard)(pin)
            if high and pin == self.wiring.clock:
                self._shifted = (self._shifted << 1 | (self.wiring.data in self._high)) % (1 << BOARD_LAMPS)
            elif high and pin == self.wiring.latch:
                self._latched = self._shifted
                self._record()
            elif pin in self.wiring.seats:
                self._record()

    def _record(self) -> None:
        seats = tuple(pin in self._high for pin in self.wiring.seats)
        board = tuple(bool(self._latched >> output & 1) for output in range(BOARD_LAMPS))
        if self.history and (seats, board) == (self.look.seats, self.look.board):
            return
        self.history.append(GpioLook(time.monotonic(), seats, board))
        self._changed.notify_all()
        for watcher in self._watchers:
            watcher(self.look)


class _Pwm:
    def __init__(self, sound: Callable[[int], None], hz: float) -> None:
        self._sound = sound
        self._hz = hz
        self._duty_percent = 0.0
        self._running = False
        self._pitch = 0

    def ChangeFrequency(self, hz: float) -> None:
        if hz <= 0:
            raise ValueError("frequency must be greater than 0.0")
        self._hz = hz
        self._apply()

    def ChangeDutyCycle(self, duty_percent: float) -> None:
        self._duty_percent = duty_percent
        self._apply()

    def start(self, duty_percent: float) -> None:
        self._running = True
        self.ChangeDutyCycle(duty_percent)

    def stop(self) -> None:
        self._running = False
        self._apply()

    def _apply(self) -> None:
        pitch = round(self._hz) if self._running and 0 < self._duty_percent < 100 else 0
        if pitch != self._pitch:
            self._sound(pitch)
            self._pitch = pitch
