"""The serial link: ASCII lines of `words*checksum`. The host's end is kozel_drivers.pico.protocol.

Lines are ASCII because byte 0x03 would stop MicroPython. They are read a byte at a time, because readline() would
freeze the lights on half a line.
"""

import binascii
import select
import sys

# Raise this with every change to the firmware that the host must know about.
VERSION = 1
LINE_BYTES = 160


def checksum(body):
    return ("%04x" % (binascii.crc32(body) & 0xFFFF)).encode()


class Decoder:
    def __init__(self):
        self._line = bytearray(LINE_BYTES)
        self._length = 0

    def feed(self, byte):
        """Returns the words of a good line at its last byte, and otherwise None."""
        if byte not in (10, 13):
            if self._length < LINE_BYTES:
                self._line[self._length] = byte
            # One past the limit marks a line that is too long.
            self._length = min(self._length + 1, LINE_BYTES + 1)
            return None
        length, self._length = self._length, 0
        if not 5 < length <= LINE_BYTES:
            return None
        line = bytes(self._line[:length])
        body = line[:-5]
        if line[-5:] != b"*" + checksum(body) or max(body) > 126:
            return None
        return body.decode().split(" ")


class Link:
    def __init__(self):
        self._decoder = Decoder()
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def receive(self, wait_ms):
        """Returns the next line's words, or None. A flood of noise gets only so many bytes a call."""
        for _ in range(2 * LINE_BYTES):
            if not self._poll.poll(wait_ms):
                break
            wait_ms = 0
            data = sys.stdin.buffer.read(1)
            words = self._decoder.feed(data[0]) if data else None
            if words:
                return words
        return None

    def send(self, text):
        try:
            sys.stdout.write(text + "*" + checksum(text.encode()).decode() + "\n")
        except OSError:
            pass  # Nobody is reading.
