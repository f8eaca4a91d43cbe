"""What the wiring diagrams show. Tests hold these pins against the product's defaults and the firmware."""

# The Pi's 40-pin header, from pin 1. A number is a GPIO (BCM) number.
HEADER = (
    "3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15,
    17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND",
    9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND",
    6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21,
)  # fmt: skip

# For seats 1 to 4: the Pi's transmit and receive pins. GPIO 0 and 1 have a UART too, but are probed at boot.
UARTS = ((14, 15), (4, 5), (8, 9), (12, 13))
SEATS = (17, 27, 22, 23)
BOARD = {"data": 24, "clock": 25, "latch": 16}
BUZZER = 18
BUTTONS = {"undo": 19, "misdeal": 20, "waive": 21, "new-match": 26, "answer-yes": 6, "answer-no": 7}
OUTPUTS = (
    *(f"Team {team}, pair {n}" for team in "AB" for n in range(1, 7)),
    "Trump ♣",
    "Trump ♠",
    "Trump ♥",
    "Trump ♦",
)
LED_OHMS = 330

# The Pico's left side, from pin 1. A number is a GP number.
PICO_HEADER = (0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15)
PICO_BOARD_STRIP = 2
PICO_SEAT_STRIP = 3
PICO_BUZZER = 15
PICO_BUTTONS = {"undo": 10, "misdeal": 11, "waive": 12, "new-match": 13, "answer-yes": 8, "answer-no": 9}


def pi_pin(gpio):
    return f"pin {HEADER.index(gpio) + 1} (GPIO {gpio})"


def pico_pin(gp):
    return f"pin {PICO_HEADER.index(gp) + 1} (GP{gp})"


def pi_uses():
    """Each GPIO and what is wired to it."""
    uses = [(gpio, f"Seat {seat} LED") for seat, gpio in enumerate(SEATS, start=1)]
    for seat, (transmit, receive) in enumerate(UARTS, start=1):
        uses += [(transmit, f"Reader {seat} RXD"), (receive, f"Reader {seat} TXD")]
    uses += [(gpio, f"Board {name}") for name, gpio in BOARD.items()]
    uses += [(gpio, f"Button: {verb}") for verb, gpio in BUTTONS.items()]
    return [*uses, (BUZZER, "Buzzer")]
