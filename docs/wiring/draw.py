"""Draws the diagrams beside this file: `python -m docs.wiring.draw`."""

from pathlib import Path

from schemdraw import elements as elm

from docs.wiring import wires
from docs.wiring.sheet import BLACK, BLUE, GREEN, GREY, ORANGE, RED, Sheet
from docs.wiring.wires import pi_pin, pico_pin

READER_PINS = ("VCC", "GND", "RXD", "TXD")
READER_COLOURS = (RED, BLACK, BLUE, GREEN)


def header(sheet):
    uses = dict(wires.pi_uses())
    sheet.text(0, -1.6, "The Pi from above. Pin 1 is at the SD card's end, on the inner row.")
    sheet.rectangle(-1.5, -0.6, 1.5, 15.8)
    for index, pin in enumerate(wires.HEADER):
        side, y = (1 if index % 2 else -1), index // 2 * 0.8
        colour = {"5 V": RED, "3.3 V": ORANGE, "GND": BLACK}.get(pin, BLUE if pin in uses else GREY)
        align = "left" if side > 0 else "right"
        sheet.dot(side * 0.35, y, colour, radius=0.18)
        sheet.text(side * 0.7, y, str(index + 1), align)
        sheet.text(side * 1.8, y, pin if isinstance(pin, str) else f"GPIO {pin}", align, colour)
        if pin in uses:
            sheet.text(side * 4.2, y, uses[pin], align)


def pads(sheet):
    sheet.rectangle(-7, -7, 7, 7, fill="#e3efe0")
    sheet.text(0, -0.4, "Tricks are gathered here.")
    sheet.text(0, 0.4, "No reader in the middle.")
    for seat, (x, y) in enumerate([(0, 1), (-1, 0), (0, -1), (1, 0)], start=1):
        sheet.rectangle(4 * x - 0.8, 4 * y - 0.8, 4 * x + 0.8, 4 * y + 0.8, fill="white")
        sheet.text(4 * x, 4 * y, f"Pad {seat}", size=11)
        sheet.dot(5.6 * x, 5.6 * y, GREEN, radius=0.2)
        sheet.text(8.4 * x, 7.9 * y - 0.3, f"Seat {seat}", size=14)
        sheet.text(8.4 * x, 7.9 * y + 0.3, f"team {'BA'[seat % 2]}")
    sheet.text(0.5, 5.6, "seat light", "left", GREEN)
    sheet.rectangle(2.6, -6.4, 6.4, -4.6, fill="white")
    sheet.text(4.5, -5.5, "Scoreboard")


def reader(sheet, x, top, seat, start_x):
    rows = [top + 1.3 + 0.7 * n for n in range(4)]
    sheet.box(x, top, x + 5.4, top + 4, f"PN532, seat {seat}", inputs=zip(rows, READER_PINS, strict=True))
    for y, colour in zip(rows, READER_COLOURS, strict=True):
        sheet.wire((start_x, y), (x, y), colour=colour)
    return rows


def readers_uart(sheet):
    pins = []
    for index, (transmit, receive) in enumerate(wires.UARTS):
        rows = reader(sheet, 10, index * 4.5, index + 1, start_x=6)
        power, ground = (2, 2, 4, 4)[index], (6, 9, 25, 34)[index]
        supply = [f"pin {pin} ({wires.HEADER[pin - 1]})" for pin in (power, ground)]
        pins += zip(rows, [*supply, pi_pin(transmit), pi_pin(receive)], strict=True)
    sheet.box(0, 0, 6, 17.5, "Raspberry Pi 4 or 5", outputs=pins)


def readers_usb(sheet):
    sheet.box(-7, 0, -3.5, 4, "Any Pi", outputs=[(2.3, "USB")])
    sheet.box(-2, 0, 2.4, 17.5, "Powered hub", outputs=[(2.3 + 4.5 * n, f"socket {n + 1}") for n in range(4)])
    sheet.wire((-3.5, 2.3), (-2, 2.3), colour=GREY)
    for index in range(4):
        top = index * 4.5
        rows = reader(sheet, 12, top, index + 1, start_x=9.6)
        pins = zip(rows, ("5 V", "GND", "TXD", "RXD"), strict=True)
        sheet.box(3.9, top, 9.6, top + 4, "USB serial adapter", inputs=[(top + 2.3, "USB")], outputs=pins)
        sheet.wire((2.4, top + 2.3), (3.9, top + 2.3), colour=GREY)


def level_shifter(sheet):
    rows = reader(sheet, 15, 0, 1, start_x=12.5)
    transmit, receive = wires.UARTS[0]
    pins = ("pin 1 (3.3 V)", "pin 6 (GND)", pi_pin(transmit), pi_pin(receive))
    sheet.box(0, -2, 5, 4, "Raspberry Pi", outputs=[(-0.7, "pin 2 (5 V)"), *zip(rows, pins, strict=True)])
    low, high = (zip(rows, (side, "GND", f"{side}1", f"{side}2"), strict=True) for side in ("LV", "HV"))
    sheet.box(7.5, 0, 12.5, 4, "Level shifter", low, high)
    for y, colour in zip(rows, (ORANGE, *READER_COLOURS[1:]), strict=True):
        sheet.wire((5, y), (7.5, y), colour=colour)
    sheet.wire((5, -0.7), (13.75, -0.7), (13.75, rows[0]), colour=RED)
    sheet.dot(13.75, rows[0], RED)


def seats(sheet):
    parts = [(gpio, elm.LED, f"Seat {n} LED", wires.LED_OHMS) for n, gpio in enumerate(wires.SEATS, start=1)]
    parts.append((wires.BUZZER, elm.Crystal, "Piezo buzzer", 330))
    parts += [(gpio, elm.Button, f"Button: {verb}", None) for verb, gpio in wires.BUTTONS.items()]
    rows = [1.8 + 1.4 * n for n in range(len(parts) + 1)]
    pins = [*(pi_pin(part[0]) for part in parts), "pin 39 (GND)"]
    sheet.box(0, 0, 5, rows[-1] + 0.7, "Raspberry Pi", outputs=zip(rows, pins, strict=True))
    for y, (_, kind, name, ohms) in zip(rows, parts, strict=False):
        sheet.to_ground(5, y, kind, name, ohms)
    sheet.rail(5, rows[-1], "GND")


def register(sheet, top, number):
    """A 74HC595 and its eight LEDs. Returns the rows of its data, clock and latch inputs."""
    rows = [top + 1.7 + 1.2 * n for n in range(8)]
    inputs = ("14 SER", "11 SRCLK", "12 RCLK", "16 VCC", "10 SRCLR", "13 OE", "8 GND", "9 QH' (out)")
    outputs = [f"Q{letter} {pin}" for letter, pin in zip("ABCDEFGH", (15, 1, 2, 3, 4, 5, 6, 7), strict=True)]
    sides = zip(rows, inputs, strict=True), zip(rows, outputs, strict=True)
    sheet.box(12, top, 17.4, rows[-1] + 0.6, f"74HC595 no. {number}", *sides)
    for y, name in zip(rows[3:], ("3.3 V", "3.3 V", "GND", "GND"), strict=False):
        sheet.rail(12, y, name, direction=-1)
    for y, name in zip(rows, wires.OUTPUTS[8 * (number - 1) :], strict=False):
        sheet.to_ground(17.4, y, elm.LED, name, wires.LED_OHMS)
    return rows


def board(sheet):
    first, second = register(sheet, 0, 1), register(sheet, 11.4, 2)
    pins = [*(pi_pin(wires.BOARD[name]) for name in ("data", "clock", "latch")), "pin 17 (3.3 V)", "pin 20 (GND)"]
    sheet.box(-1.5, 0, 3.5, 7.2, "Raspberry Pi", outputs=zip(first, pins, strict=False))
    sheet.rail(3.5, first[3], "3.3 V")
    sheet.rail(3.5, first[4], "GND")
    sheet.wire((3.5, first[0]), (12, first[0]))
    sheet.wire((12, first[7]), (10.6, first[7]), (10.6, second[0]), (12, second[0]))
    for row, x, colour in [(1, 8.4, GREEN), (2, 7.2, "#6a1b9a")]:
        sheet.wire((3.5, first[row]), (12, first[row]), colour=colour)
        sheet.wire((x, first[row]), (x, second[row]), (12, second[row]), colour=colour)
        sheet.dot(x, first[row], colour)
    sheet.dot(7.2, second[2], "#6a1b9a")
    sheet.part(elm.ResistorIEC, (4, second[2]), (7.2, second[2]), "10 kΩ")
    sheet.rail(4, second[2], "GND", direction=-1)
    capacitor(sheet, 2.5, second[5], "3.3 V", "100 nF at each chip")


def capacitor(sheet, x, y, rail, label):
    sheet.rail(x, y, rail, direction=-1)
    sheet.part(elm.Capacitor, (x, y), (x + 2, y), label)
    sheet.rail(x + 2, y, "GND")


def pico(sheet):
    strips = [
        (1.8, wires.PICO_BOARD_STRIP, "2 1A", "1Y 3", "Board: 28 pixels"),
        (5.2, wires.PICO_SEAT_STRIP, "5 2A", "2Y 6", "Seats: 4 pixels"),
    ]
    for y, _, _, _, title in strips:
        sheet.wire((5, y), (9, y))
        sheet.part(elm.ResistorIEC, (15, y), (19.5, y), "330 Ω", colour=BLUE)
        sheet.box(19.5, y - 1.3, 24.8, y + 1.8, title, inputs=[(y, "DIN"), (y + 0.65, "5 V"), (y + 1.3, "GND")])
        sheet.rail(19.5, y + 0.65, "5 V", direction=-1)
        sheet.rail(19.5, y + 1.3, "GND", direction=-1)
    tied = [(6.2, "14 VCC"), (7, "1, 4, 7, 9, 10, 12, 13")]
    inputs, outputs = [(s[0], s[2]) for s in strips] + tied, [(s[0], s[3]) for s in strips]
    sheet.box(9, 0, 15, 7.6, "74AHCT125", inputs, outputs)
    sheet.rail(9, 6.2, "5 V", direction=-1)
    sheet.rail(9, 7, "GND", direction=-1)

    parts = [(wires.PICO_BUZZER, elm.Crystal, "Piezo buzzer", 330)]
    parts += [(gp, elm.Button, f"Button: {verb}", None) for verb, gp in wires.PICO_BUTTONS.items()]
    pins = [(s[0], pico_pin(s[1])) for s in strips]
    for index, (gp, kind, name, ohms) in enumerate(parts):
        sheet.to_ground(5, 9.2 + 1.3 * index, kind, name, ohms)
        pins.append((9.2 + 1.3 * index, pico_pin(gp)))
    sheet.box(0, 0, 5, 18.9, "Pico", outputs=[*pins, (18.2, "pin 18 (GND)")])
    sheet.rail(5, 18.2, "GND")

    sheet.box(19.5, 8.6, 24.8, 11.6, "5 V, 1 A supply", inputs=[(10.1, "+"), (10.9, "−")])
    sheet.rail(19.5, 10.1, "5 V", direction=-1)
    sheet.rail(19.5, 10.9, "GND", direction=-1)
    capacitor(sheet, 20, 13.4, "5 V", "1000 µF at the strips, stripe to GND")
    capacitor(sheet, 20, 15.4, "5 V", "100 nF at the chip")


DIAGRAMS = (pads, header, readers_uart, readers_usb, level_shifter, seats, board, pico)


def render(diagram):
    sheet = Sheet()
    diagram(sheet)
    return sheet.svg()


def path_of(diagram):
    return Path(__file__).with_name(diagram.__name__.replace("_", "-") + ".svg")


if __name__ == "__main__":
    for diagram in DIAGRAMS:
        path_of(diagram).write_text(render(diagram), encoding="utf-8")
