"""What the game saves, and what it makes of that after a power cut."""

import random

import pytest

from kozel_engine import Rules
from kozel_table.messages.inputs import DeckChanged
from kozel_table.storage import checkpoint
from tests.support.table import CLEAN, DECK, REVOKED, TAGS, Table


def test_a_power_cut_after_every_card_loses_and_doubles_nothing():
    table = Table()
    for line in REVOKED:
        for position, card in enumerate(line.split()[1:]):
            table.seat((int(line[0]) + position - 1) % 4 + 1).lays(card)
            table.wait(1)
            table.power_cut()
            table.wait(1)
        table.gather()

    assert (table.lines, table.score, table.deal["sure"]) == (REVOKED, (3, 0), True)
    assert (len(table.told("play")), len(table.told("offence"))) == (32, 1)


def test_tricks_played_while_the_table_starts_are_left_blank_and_accuse_nobody():
    table = Table()
    table.play(*CLEAN[:2])
    table.power_cut(off_s=40)
    table.play_deal(CLEAN[4:])
    table.wait(20)

    assert table.lines[:2] + table.lines[4:] == CLEAN[:2] + CLEAN[4:]
    (question,) = table.state["questions"]
    assert ({"A": 1, "B": 0} in [choice["pairs"] for choice in question["choices"]], table.told("offence")) == (
        True,
        [],
    )


def test_a_last_trick_finished_while_the_table_was_off_ends_the_deal():
    table = Table()
    table.play(*CLEAN[:7], "3: QC QS")
    table.seat(3).cards, table.seat(4).cards = [], []
    table.power_cut(off_s=30)
    table.wait(30)

    assert (table.deal["end"], table.lines[-1], table.score) == ("played", "3: QC QS _ _", (1, 0))


def test_a_catch_in_a_deal_that_began_while_the_table_was_off_is_scored():
    table = Table()
    table.play_deal(CLEAN)
    table.power_cut(off_s=30)
    table.play_deal(("2: KD AD 7D 8D", "3: QC 7C"))

    assert (table.deal["end"], table.score) == ("catch", (1, 2))


def test_a_card_played_while_the_table_was_off_is_found_by_elimination():
    table = Table()
    table.play(*CLEAN[:2], "1: 7D AD 8D _")
    table.power_cut()
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.score, table.deal["inferred"]) == (CLEAN, (1, 0), ["9D"])


def test_a_tag_replaced_in_mid_deal_keeps_the_plays_that_it_made():
    table = Table()
    table.play(*CLEAN[:2])
    new_deck = {tag: face for tag, face in DECK.items() if tag != TAGS["AH"]} | {"04000000000001": "AH"}
    table.feed(DeckChanged(table.t, new_deck))
    table.play_deal(CLEAN[2:])

    assert (table.lines, table.deal["sure"]) == (CLEAN, True)


def test_a_power_cut_does_not_make_score_only_read_the_pads():
    table = Table()
    table.do("settings", score_only=True)
    table.play(*CLEAN[:3])
    table.do("players", names=["Anna", None, None, None])
    table.power_cut()

    assert table.state["deals"] == []


def test_rules_chosen_on_a_phone_win_until_the_configs_change():
    table = Table()
    table.do("rules", preset="clubs")
    table.power_cut()
    assert table.state["rules"]["trump"] == "C"

    table.rules = Rules(trump="H")
    table.power_cut()
    assert table.state["rules"]["trump"] == "H"


@pytest.mark.parametrize(("tricks", "cards", "longest_s"), [(0, 32, 3), (3, 12, 3), (0, 4, 6), (2, 4, 6)])
def test_a_pile_that_flickers_for_hours_writes_nothing_and_is_forgotten(tricks, cards, longest_s):
    table, rng = Table(), random.Random(2)
    table.play(*CLEAN[:tricks])
    pile = [card for line in CLEAN[: tricks or 8] for card in line.split()[1:]][:cards]
    for number in range(1500):
        if number == 300:
            saves = len(table.saves)
        table.seat(2).shows(*rng.sample(pile, rng.choice((0, 1, 2, 2))))
        table.wait(rng.uniform(1, longest_s))
    assert table.saves[saves:] == []

    table.seat(2).shows()
    table.wait(20)
    table.play_deal(CLEAN[tricks:])
    assert (table.lines, table.score) == (CLEAN, (1, 0))
    assert sum(len(save.inputs) for save in table.saves[saves:]) < 800


@pytest.mark.parametrize("change", [{"version": 99}, {"sheet": None}, {"draft": {}}])
def test_a_newer_or_damaged_checkpoint_is_refused(change):
    table = Table()
    table.play(CLEAN[0])

    with pytest.raises(ValueError, match=r"version|damaged"):
        checkpoint.load(checkpoint.dump(table.saves[-1].memory) | change)
