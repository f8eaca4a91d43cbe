"""The signals in virtual time. A lamp is written . dark, O steady, s slow, f fast, d dipping, ' flashing."""

import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kozel_drivers.panel import Rhythm
from kozel_table.lights.director import Director
from kozel_table.lights.signals import SIGNALS
from kozel_table.messages.glance import Glance, OffenceSign
from tests.support.outside import ROOT

MARKS = dict(zip(Rhythm, ".Osfd'", strict=True))


class Table:
    """Redraws only when the director asks to be woken, as the running lights do."""

    def __init__(self, **glance):
        self.now_s = 100.0
        self.director = Director()
        self.glance = Glance()
        self.change(**glance)

    def change(self, **changes):
        self.glance = replace(self.glance, **changes)
        self.picture = self.director.show(self.glance, self.now_s, self.now_s)

    def offend(self, seat, trick, suit, **changes):
        self.change(offence=OffenceSign(seat, trick, suit, self.now_s), **changes)

    def read(self, seat):
        self.picture = self.director.seen(seat, self.now_s)

    def wait(self, seconds):
        self.now_s += seconds
        while (due_s := self.director.deadline_s()) <= self.now_s:
            self.picture = self.director.advance(due_s)

    @property
    def seats(self):
        return "".join(MARKS[lamp.rhythm] for lamp in self.picture.seats)

    @property
    def board(self):
        marks = "".join(MARKS[lamp.rhythm] for lamp in self.picture.board)
        return f"{marks[:6]} {marks[6:12]} {marks[12:]}"


def test_the_turn_is_steady_and_moves_on_at_once():
    table = Table(turn=1, pairs=(2, 1), trump="H")
    assert (table.seats, table.board) == ("O...", "OO.... O..... ..O.")

    table.change(turn=2)
    assert table.seats == ".O.."


@pytest.mark.parametrize("glance_first", [True, False])
def test_a_light_that_goes_out_has_answered_the_card(glance_first):
    table = Table(turn=1)
    table.wait(2)
    for step in [lambda: table.change(turn=2), lambda: table.read(1)][:: 1 if glance_first else -1]:
        step()

    assert table.seats == ".O.."


def test_a_seat_that_takes_the_trick_winks_and_leads():
    table = Table(turn=4)
    table.wait(2)
    table.read(4)
    assert table.seats == "...."

    table.wait(0.2)
    assert table.seats == "...O"


def test_a_dark_seat_winks_for_each_scanned_card():
    table = Table()
    for _ in range(8):
        table.read(3)
        assert table.seats == "..O."
        table.wait(0.3)
        assert table.seats == "...."


def test_a_card_out_of_turn_gets_a_gentle_sign_that_passes():
    table = Table(turn=1)
    table.wait(2)
    table.change(out_of_turn=frozenset({3}))
    table.read(3)
    assert table.seats == "O.s."

    table.wait(3.1)
    assert table.seats == "O..."


def test_new_pairs_count_up_one_by_one():
    table = Table(pairs=(1, 0))
    table.change(pairs=(3, 1), next_leader=2)
    boards = [table.board]
    for _ in range(3):
        table.wait(0.61)
        table.change(eggs=False)
        boards.append(table.board)

    assert [board[:8] for board in boards] == ["O..... .", "OO.... .", "OOO... .", "OOO... O"]
    assert table.seats == ".s.."


def test_an_offence_shows_its_trick_and_suit_while_play_goes_on():
    table = Table(turn=1, pairs=(1, 4), trump="C")
    table.offend(4, 7, "H")
    assert (table.seats, table.board) == ("O..f", "OOOOOO O..... ..f.")

    table.wait(9)
    table.change(turn=2)
    assert table.seats == ".O.f"

    table.wait(1.1)
    assert (table.seats, table.board) == (".O..", "O..... OOOO.. O...")


def test_an_offence_in_trumps_blinks_all_four_suits():
    table = Table()
    table.offend(2, 1, "trumps")
    assert table.board == "O..... ...... ffff"


def test_undo_while_the_offence_light_blinks_leaves_nothing_stuck():
    table = Table(turn=3, pairs=(1, 0))
    table.offend(4, 2, "S", pairs=(3, 0), turn=None, next_leader=2)
    table.wait(1)
    table.change(offence=None, pairs=(1, 0), turn=3, next_leader=None)

    assert (table.seats, table.board) == ("..O.", "O..... ...... ....")
    assert table.director.deadline_s() == math.inf


def test_pairs_wait_for_the_offence_and_the_catch_and_no_longer():
    table = Table()
    table.offend(1, 3, "D", catch="B", pairs=(0, 2))
    table.wait(10.1)
    assert table.board == "...... ffffff f..."

    table.wait(4)
    assert table.board == "...... ...... ...."
    table.wait(1.3)
    assert table.board == "...... OO.... ...."


def test_waiving_the_offence_lets_the_pairs_count_at_once():
    table = Table()
    table.offend(1, 3, "D", pairs=(0, 2))
    table.wait(1)
    table.change(offence=None, pairs=(1, 0))
    table.wait(0.7)

    assert table.board == "O..... ...... ...."


def test_a_won_match_blinks_until_the_next_one():
    table = Table(pairs=(5, 2), match_id="one")
    table.change(pairs=(6, 2), winner="A", next_leader=4)
    table.wait(1)
    assert (table.seats, table.board) == ("s.s.", "ssssss OO.... ....")

    table.wait(15)
    assert (table.seats, table.board) == ("...s", "ssssss OO.... ....")

    table.change(pairs=(0, 0), winner=None, next_leader=None, turn=1, match_id="two")
    assert (table.seats, table.board) == ("O...", "...... ...... ....")


def test_on_a_losers_board_the_winners_seats_and_the_goats_row_blink():
    table = Table(pairs=(2, 6))
    table.change(winner="A")
    assert (table.seats, table.board) == ("s.s.", "OO.... ssssss ....")


def test_eggs_and_an_unsure_result_leave_the_score_readable():
    assert Table(pairs=(2, 0), eggs=True).board == "OOs... s..... ...."
    assert Table(pairs=(2, 0), unsure=True).board == "dd'''' '''''' ...."
    assert Table(pairs=(2, 0), unsure=True, eggs=True).board == "dds''' s''''' ...."


def test_a_reader_out_leaves_the_trump_readable():
    table = Table(turn=1, readers_out=frozenset({3}), trump="S")
    assert (table.seats, table.board) == ("O.s.", "...... ...... sOss")


def test_the_seventh_pair_starts_the_row_again():
    assert Table(pairs=(8, 6)).board == "OO.... OOOOOO ...."


def test_after_a_restart_the_score_is_there_at_once_and_old_news_is_not_repeated():
    table = Table(pairs=(6, 3), winner="A", catch="A", offence=OffenceSign(2, 1, "H", at_t=5.0), next_leader=2)
    assert (table.seats, table.board) == (".s..", "ssssss OOO... ....")


def test_single_colour_lamps_tell_the_signals_apart():
    news = [
        {},
        {"turn": 1},
        {"next_leader": 1},
        {"turn": 2, "show_again": frozenset({1})},
        {"offence": OffenceSign(1, 2, "H", 100.0)},
        {"alert": 1},
        {"readers_out": frozenset({1})},
        {"catch": "A"},
        {"eggs": True},
        {"unsure": True},
        {"winner": "A"},
    ]
    looks = set()
    for changes in news:
        table = Table(pairs=(2, 1))
        table.change(**changes)
        looks.add((table.seats, table.board))

    assert len(looks) == len(news)


seats = st.integers(1, 4)
teams = st.sampled_from([None, "A", "B"])
glances = st.builds(
    Glance,
    turn=st.none() | seats,
    next_leader=st.none() | seats,
    show_again=st.frozensets(seats),
    out_of_turn=st.frozensets(seats),
    alert=st.none() | seats,
    offence=st.none()
    | st.builds(OffenceSign, seats, st.integers(1, 8), st.sampled_from([*"CSHD", "trumps"]), st.just(100.0)),
    readers_out=st.frozensets(seats),
    catch=teams,
    eggs=st.booleans(),
    unsure=st.booleans(),
    winner=teams,
    pairs=st.tuples(st.integers(0, 13), st.integers(0, 13)),
    trump=st.sampled_from([None, *"CSHD"]),
)


@given(st.lists(st.tuples(glances, seats, st.floats(0, 5)), min_size=1, max_size=6))
def test_whatever_happened_a_seat_has_three_rhythms_and_the_lights_settle_on_the_last_glance(steps):
    table = Table()
    for glance, seat, seconds in steps:
        table.glance = glance
        table.change()
        table.read(seat)
        assert set(table.seats) <= set(".Osf")
        table.wait(seconds)
    table.wait(60)
    fresh = Table(**{name: getattr(table.glance, name) for name in Glance.__slots__})
    fresh.wait(60)

    assert table.picture == fresh.picture
    assert table.director.deadline_s() == math.inf


def test_the_manual_gives_the_signals_of_the_code_in_their_order():
    lines = (ROOT / "docs/lights.md").read_text().partition("| Priority |")[2].splitlines()[2:]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in itertools.takewhile(bool, lines)]

    assert rows == [[str(n), s.meaning["en"], s.seat["en"], s.board["en"]] for n, s in enumerate(SIGNALS, start=1)]


def test_every_signal_is_worded_in_russian_too():
    for signal in SIGNALS:
        for text in (signal.meaning, signal.seat, signal.board):
            assert bool(text["en"]) == bool(text["ru"])
