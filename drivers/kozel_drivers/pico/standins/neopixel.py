"""Stands in for MicroPython's `neopixel`."""

import machine  # type: ignore[import-not-found]  # The stand-in beside this file.


class NeoPixel:
    def __init__(self, pin: machine.Pin, count: int) -> None:
        self._pin = pin
        self._pixels = [bytes(3)] * count

    def __setitem__(self, index: int, colour: tuple[int, int, int]) -> None:
        self._pixels[index] = bytes(colour)

    def write(self) -> None:
        machine.report("pixels", self._pin.number, b"".join(self._pixels).hex())
