"""Matches from the simulator. Where a seed is there for a fault in some of its deals, only those are read."""

import pytest

from benchmarks.accuracy import HOUSES, grade, measure, play
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.reading.deal_reader import DealReader
from kozel_table.simulation import DECK, Evening, habits_of


@pytest.mark.parametrize("table", ["tidy", "scanned", "lively", "multi", "spoken", "rough"])
def test_no_level_is_accused_without_cause_or_wrong_in_silence(table):
    count = measure(table, matches=2)

    assert count["deals"] >= 6
    assert (count["accused"], count["silent"]) == (0, 0)
    assert count["exact"] >= count["deals"] - 1


@pytest.mark.parametrize("house", HOUSES)
def test_other_house_rules_are_read_as_well(house):
    count = measure(f"lively+{house}", matches=1)

    assert (count["scored"], count["accused"], count["moved"]) == (count["deals"], 0, 0)


@pytest.mark.parametrize("habit", ["look-back", "very-slow", "very-fast", "play-on", "six-late", "fidget", "claim"])
def test_a_rarer_habit_costs_no_deal(habit):
    count = measure(f"lively+{habit}", matches=1)

    assert (count["scored"], count["accused"], count["moved"]) == (count["deals"], 0, 0)


@pytest.mark.parametrize(
    ("table", "seed", "deals"),
    [
        ("wild", 1006, None),
        ("wild", 1027, None),
        ("wild", 4018, (7, 8)),
        ("wild", 4022, None),
        ("wild", 21045, None),
        ("wild", 31007, (3, 4)),
        ("wild", 41076, None),
        ("wild", 67099, (1, 1)),
        ("wild", 82036, (1, 1)),
        ("lively+own-pile", 9002, (1, 3)),
        ("lively+own-pile", 2002, (1, 1)),
        ("rough+sorting", 64012, None),
        ("spoken+sorting", 22010, (1, 1)),
        ("lively+long-thinking", 65001, (1, 2)),
        ("lively+trembling+sorting+ready-early", 22, (1, 1)),
        ("lively+two-to-a-pad", 8001, (2, 3)),
        ("lively+one-pad-for-all", 8004, (6, 7)),
        ("lively+small-table+leafing+ready-early", 83094, (1, 2)),
        ("rough+look-back+waiting-on-the-pad", 88068, None),
        ("lively+guest", 71014, (4, 4)),
        ("lively+calling-the-lead", 4005, None),
        ("lively+handing-in-the-cards", 4009, (1, 2)),
        ("lively+fan-between-two-pads+trembling", 95100, (1, 3)),
        ("lively+guest+one-card-put-aside", 95022, None),
        ("lively+guest+lead-shown-first", 95007, (4, 4)),
    ],
)
def test_a_deal_that_is_misread_in_heavy_noise_is_not_lost_nor_called_sure_and_accuses_nobody(table, seed, deals):
    count = grade(table, seed, deals)

    assert (count["accused"], count["silent"]) == (0, 0)


@pytest.mark.parametrize(("table", "seed", "deals"), [("wild", 67062, (1, 4)), ("lively+tea-break", 67001, (3, 3))])
def test_an_unsure_deal_is_scored_without_naming_what_may_be_glimpses_of_hands(table, seed, deals):
    count = grade(table, seed, deals)

    assert (count["leaked"], count["unsure"] > 0) == (0, True)


@pytest.mark.parametrize(
    ("table", "seed", "deals"),
    [("wild", 31003, (2, 3)), ("lively+guest", 71015, (2, 2)), ("lively+sorting", 9002, (1, 2))],
)
def test_a_card_of_a_hand_is_not_shown_once_the_doubt_about_it_has_faded(table, seed, deals):
    assert grade(table, seed, deals)["leaked"] == 0


def test_another_game_with_the_pack_moves_no_score():
    count = measure("lively+other-game", matches=3)

    assert (count["moved"], count["accused"]) == (0, 0)


def test_cutting_a_trace_short_leaves_the_earlier_events_as_they_were():
    played = Evening(5, habits_of("rough")).play_match(max_deals=2)

    def events(inputs):
        return [event for step in replay(Game(DECK, played.match.rules), inputs) for event in step.events]

    whole = events(played.inputs)
    for cut in range(40, len(played.inputs), len(played.inputs) // 6):
        cut_t = played.inputs[cut].t - 0.001
        earlier = [event for event in whole if event.t < cut_t]
        assert [event for event in events(played.inputs[:cut]) if event.t < cut_t] == earlier
    assert len(earlier) > 100


def test_a_reader_rebuilt_from_readings_alone_ranks_as_the_live_one_did():
    played = Evening(2, habits_of("wild")).play_match(max_deals=2)
    game, compared = Game(DECK, played.match.rules), 0
    for number, given in enumerate(played.inputs):
        game.feed(given)
        if number % 40 == 0:
            live = game._scorer.deal
            rebuilt = DealReader(live.setting, live.draft, live.inputs, live._search.t)
            chances = [[chance for chance, _ in each._search.ranked()[:5]] for each in (live, rebuilt)]
            assert chances[1] == pytest.approx(chances[0], abs=1e-6)
            compared += len(chances[0]) == 5
    assert compared > 5


RARE_RUNS = {
    "a card is taken back and the next missed": ("rough", 4, None),
    "hands are thrown in turn after a catch": ("lively+ace-leads", 5, None),
    "an unread card is led out of turn": ("wild", 21018, (1, 2)),
    "another game is played with the pack": ("wild", 5, None),
    "hands are sorted through the first trick": ("rough+sorting", 104, (1, 1)),
    "the boaster changes his six beside a hand": ("lively+hands-left-lying", 2001, (1, 1)),
    "two cards come at once as their reader comes back": ("wild+very-fast", 7, (1, 1)),
    "a card of a hand lingers just when it would make a catch": ("spoken+leafing", 22005, (1, 1)),
    "the last lead, which a neighbour's reader catches too, makes a catch": ("rough", 41021, (5, 5)),
    "a first trick's card lands on the wrong pad": ("lively+wrong-pad", 2004, None),
    "two cards could change tricks": ("wild", 63024, (5, 5)),
    "the first trick is among stray cards": ("rough+leafing", 101, None),
    "the true lead is seen again later": ("wild", 7023, (5, 7)),
    "the boast is spoken while hands are sorted": ("spoken+sorting", 63011, (1, 1)),
    "eight cards are laid out in turn, and the pack is then counted": ("lively+what-if", 4010, (2, 3)),
    "a card of each hand is tapped in turn, as if it were a trick": ("lively+guest", 4014, (7, 7)),
    "the boast was shown only before the deal was begun again": ("lively+starting-again", 4012, None),
    "a scanned hand leads trumps, and its six comes late": ("scanned+six-late+wrong-pad", 88152, None),
}


@pytest.mark.parametrize(("table", "seed", "deals"), RARE_RUNS.values(), ids=RARE_RUNS)
def test_a_rare_run_of_events_costs_no_deal_and_accuses_nobody(table, seed, deals):
    count = grade(table, seed, deals)

    assert (count["scored"], count["accused"], count["moved"]) == (count["deals"], 0, 0)


def test_the_truth_keeps_a_deal_that_ended_for_an_offence_whose_card_went_unread():
    played, truth, _ = play("rough+six-early+leafing+offence-ends-it", 86226)

    assert len(truth) == len(played.timing)
    assert "open" not in {deal["end"] for deal in truth}
