"""A glance with its timing worked out, and the canvas on which signals paint it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from kozel_drivers.panel import BOARD_LAMPS, DARK, SEAT_LAMPS, Colour, Lamp, Picture, Rhythm
from kozel_table.messages.glance import Glance, OffenceSign

ROW = 6
ROWS = {"A": range(ROW), "B": range(ROW, 2 * ROW)}
PAIR_LAMPS = range(2 * ROW)
SUIT_LAMPS = {"C": 12, "S": 13, "H": 14, "D": 15}
TEAM_SEATS = {"A": (1, 3), "B": (2, 4)}
TEAM_COLOURS = {"A": Colour.AMBER, "B": Colour.BLUE}
SUIT_COLOURS = {"C": Colour.WHITE, "S": Colour.WHITE, "H": Colour.RED, "D": Colour.RED}


@dataclass(frozen=True, slots=True)
class TimedGlance:
    """Beside the glance, only the passing signs whose time is now."""

    glance: Glance
    pairs: tuple[int, int] = (0, 0)
    """As far as they have been counted up."""
    offence: OffenceSign | None = None
    catch: str | None = None
    cheered: str | None = None
    out_of_turn: frozenset[int] = frozenset()
    answers: Mapping[int, bool] = field(default_factory=dict)
    """Seats that have just read a card, and whether they answer by lighting up or by going dark."""

    def lit_pairs(self, team: str) -> range:
        """In a match to more than six, the seventh pair starts the row again."""
        count = self.pairs["AB".index(team)]
        return ROWS[team][: (count - 1) % ROW + 1 if count else 0]


class Canvas:
    """The first signal to paint a lamp keeps it."""

    def __init__(self) -> None:
        self._seats: dict[int, Lamp] = {}
        self._board: dict[int, Lamp] = {}

    def seats(self, seats: Iterable[int | None], rhythm: Rhythm, colour: Colour = Colour.WHITE) -> None:
        for seat in seats:
            if seat is not None:
                self._seats.setdefault(seat, Lamp(rhythm, colour) if rhythm else DARK)

    def board(self, outputs: Iterable[int], rhythm: Rhythm, colour: Colour = Colour.WHITE) -> None:
        for output in outputs:
            self._board.setdefault(output, Lamp(rhythm, colour) if rhythm else DARK)

    def picture(self) -> Picture:
        return Picture(
            tuple([self._seats.get(seat, DARK) for seat in range(1, SEAT_LAMPS + 1)]),
            tuple([self._board.get(output, DARK) for output in range(BOARD_LAMPS)]),
        )
