"""A Pico with only MicroPython on it: the raw REPL that mpremote talks to, over the folder `flash` beside this file."""

import os
import select
import sys
import time

import machine

PROMPT = "raw REPL; CTRL-B to exit\r\n>"
FLASH = __file__.rsplit("/", 1)[0] + "/flash"


def next_byte():
    poll = select.poll()
    poll.register(sys.stdin, select.POLLIN)
    poll.poll()
    return sys.stdin.buffer.read(1)


def restart():
    time.sleep(0.1)
    while next_byte() != b"\x02":
        pass
    sys.path[0] = FLASH
    sys.path.remove(FLASH[: -len("/flash")])
    with open("main.py") as file:
        exec(file.read(), {})


def run(code, names):
    sys.stdout.write("OK")
    error = ""
    try:
        exec(code, names)
    except Exception as raised:
        error = f"Traceback (most recent call last):\r\n{type(raised).__name__}: {raised}\r\n"
    sys.stdout.write("\x04" + error + "\x04>")


def serve():
    code, names = b"", {}
    while True:
        byte = next_byte()
        if byte == b"\x01":
            sys.stdout.write("R\x00" if code == b"\x05A" else PROMPT)
        elif byte == b"\x04" and code:
            run(code, names)
        elif byte == b"\x04":
            sys.stdout.write("OK\r\nMPY: soft reboot\r\n" + PROMPT)
        code = b"" if byte in b"\x01\x02\x03\x04" else code + byte


os.chdir(FLASH)
machine.reset = restart
serve()
