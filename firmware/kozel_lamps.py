"""WS2812 strips. A lamp is a rhythm (bit n: lit in tick n of twelve) and a colour."""

import machine
import neopixel

TICKS = 12
CYCLE_MS = 2000
STEADY = 0xFFF

# No colour's channels sum to more than 510, so a pixel draws at most 40 mA at full scale.
PALETTE = {
    "w": (190, 170, 130),
    "g": (0, 255, 30),
    "r": (255, 0, 0),
    "a": (255, 130, 0),
    "b": (0, 90, 255),
    "v": (190, 0, 255),
}
# The host's 100% is this share of full scale. The power budget in the build guide rests on it.
CAP_PERCENT = 50
BLACK = (0, 0, 0)


def parse_lamps(text, count):
    """Four characters a lamp: the rhythm in hex, then the colour's letter."""
    if len(text) != 4 * count:
        raise ValueError("length")
    lamps = [(int(text[at : at + 3], 16), text[at + 3]) for at in range(0, len(text), 4)]
    if not all(rhythm >= 0 and colour in PALETTE for rhythm, colour in lamps):
        raise ValueError("lamp")
    return lamps


def dark(count):
    return [(0, "w")] * count


def starts_blinking(new, old):
    return any(lamp[0] != was[0] and 0 < lamp[0] < STEADY for lamp, was in zip(new, old))


class Strip:
    def __init__(self, pin, widths):
        """`widths` gives the number of pixels of each lamp."""
        self._widths = widths
        self._pixels = neopixel.NeoPixel(machine.Pin(pin), sum(widths))
        self._drawn = None

    def draw(self, lamps, tick, percent):
        letters = [colour if rhythm >> tick & 1 else None for rhythm, colour in lamps]
        if (letters, percent) == self._drawn:
            return
        self._drawn = (letters, percent)
        at = 0
        for letter, width in zip(letters, self._widths):
            colour = _scaled(PALETTE[letter], percent) if letter else BLACK
            for _ in range(width):
                self._pixels[at] = colour
                at += 1
        self._pixels.write()

    def refresh(self):
        """A strip whose own supply came on later has missed what was sent."""
        self._pixels.write()


def _scaled(colour, percent):
    # Rounded up, so that the lowest setting still shows.
    return tuple((channel * percent * CAP_PERCENT + 9999) // 10000 for channel in colour)
