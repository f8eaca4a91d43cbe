"""The main loop. The host decides what to show; this keeps it blinking, and knows nothing of the game.

    host to Pico                      Pico to host
    seats PERCENT LAMPS               kozel VERSION     four times a second
    board LAMPS                       press BUTTON
    tune HZ:MS ...
    bye

The host answers every `kozel` with `seats`. So each end knows when the other has gone, and a lost line heals.
"""

import time

import kozel_pins as pins
from kozel_lamps import CYCLE_MS, TICKS, Strip, dark, parse_lamps, starts_blinking
from kozel_link import VERSION, Link
from kozel_parts import Button, Buzzer, parse_tune

BEAT_MS = 250
QUIET_MS = 2000
POLL_MS = 10

# Twelve pairs of pips, then the four suits.
BOARD_WIDTHS = [2] * 12 + [1] * 4
# With no host, one violet light goes round the seats. No signal of the game looks like that.
NO_HOST = [(0b111 << 3 * seat, "v") for seat in range(4)]


class Panel:
    def __init__(self):
        self._link = Link()
        self._seat_strip = Strip(pins.SEAT_STRIP, [1] * 4)
        self._board_strip = Strip(pins.BOARD_STRIP, BOARD_WIDTHS)
        self._buzzer = Buzzer(pins.BUZZER)
        self._buttons = [Button(pin) for pin in pins.BUTTONS]
        self._seats, self._board = NO_HOST, dark(16)
        self._percent = 25
        self._cycle_ms = self._beat_ms = time.ticks_ms()
        self._heard_ms = None
        self._drawn_tick = None

    def run(self):
        while True:
            words = self._link.receive(POLL_MS)
            now_ms = time.ticks_ms()
            if words:
                self.obey(words, now_ms)
            self.advance(now_ms)

    def obey(self, words, now_ms):
        """A line that makes no sense changes nothing."""
        try:
            if words[0] == "seats" and len(words) == 3 and 1 <= int(words[1]) <= 100:
                self._show(parse_lamps(words[2], 4), self._board, now_ms)
                self._percent = int(words[1])
                self._heard_ms = now_ms
            elif words[0] == "board" and len(words) == 2:
                self._show(self._seats, parse_lamps(words[1], 16), now_ms)
            elif words[0] == "tune":
                self._buzzer.play(parse_tune(words[1:]), now_ms)
            elif words == ["bye"]:
                self.switch_off()
        except ValueError:
            pass

    def advance(self, now_ms):
        if self._heard_ms is not None and time.ticks_diff(now_ms, self._heard_ms) > QUIET_MS:
            self._heard_ms = None
            self._show(NO_HOST, dark(16), now_ms)
        self._draw(now_ms)
        self._buzzer.advance(now_ms)
        for index, button in enumerate(self._buttons):
            # A press that waited for a host would undo a card of some later game.
            if button.pressed(now_ms) and self._heard_ms is not None:
                self._link.send("press %d" % index)
        if time.ticks_diff(now_ms, self._beat_ms) >= 0:
            self._beat_ms = time.ticks_add(now_ms, BEAT_MS)
            self._link.send("kozel %d" % VERSION)
            self._seat_strip.refresh()
            self._board_strip.refresh()

    def switch_off(self):
        now_ms = time.ticks_ms()
        self._heard_ms = None
        self._show(dark(4), dark(16), now_ms)
        self._draw(now_ms)
        self._buzzer.play([], now_ms)

    def _show(self, seats, board, now_ms):
        if starts_blinking(seats + board, self._seats + self._board):
            self._cycle_ms = now_ms
        self._seats, self._board = seats, board
        self._drawn_tick = None

    def _draw(self, now_ms):
        into_ms = time.ticks_diff(now_ms, self._cycle_ms) % CYCLE_MS
        # The tick counter wraps after twelve days, so the cycle's start must stay recent.
        self._cycle_ms = time.ticks_add(now_ms, -into_ms)
        tick = into_ms * TICKS // CYCLE_MS
        if tick != self._drawn_tick:
            self._drawn_tick = tick
            self._seat_strip.draw(self._seats, tick, self._percent)
            self._board_strip.draw(self._board, tick, self._percent)
