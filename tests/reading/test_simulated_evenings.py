"""Whole matches from the simulator."""

import pytest

from benchmarks.accuracy import HOUSES, measure, play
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
    ("table", "seed"),
    [
        *(("wild", seed) for seed in (1006, 1027, 4018, 4022, 21045, 31007, 41076, 67099, 82036)),
        ("lively+own-pile", 9002),
        ("lively+own-pile", 2002),
        ("rough+sorting", 64012),
        ("spoken+sorting", 22010),
        ("lively+long-thinking", 65001),
        ("lively+trembling+sorting+ready-early", 22),
        ("lively+two-to-a-pad", 8001),
        ("lively+one-pad-for-all", 8004),
        ("lively+small-table+leafing+ready-early", 83094),
        ("rough+look-back+waiting-on-the-pad", 88068),
        ("lively+guest", 71014),
        ("lively+calling-the-lead", 4005),
        ("lively+handing-in-the-cards", 4009),
        ("lively+fan-between-two-pads+trembling", 95100),
        ("lively+guest+one-card-put-aside", 95022),
        ("lively+guest+lead-shown-first", 95007),
    ],
)
def test_a_deal_that_is_misread_in_heavy_noise_is_not_lost_nor_called_sure_and_accuses_nobody(table, seed):
    count = measure(table, matches=1, first=seed)

    assert (count["accused"], count["silent"]) == (0, 0)


@pytest.mark.parametrize(("table", "seed"), [("wild", 67062), ("lively+tea-break", 67001)])
def test_an_unsure_deal_is_scored_without_naming_what_may_be_glimpses_of_hands(table, seed):
    count = measure(table, matches=1, first=seed)

    assert (count["leaked"], count["unsure"] > 0) == (0, True)


@pytest.mark.parametrize(("table", "seed"), [("wild", 31003), ("lively+guest", 71015), ("lively+sorting", 9002)])
def test_a_card_of_a_hand_is_not_shown_once_the_doubt_about_it_has_faded(table, seed):
    assert measure(table, matches=1, first=seed)["leaked"] == 0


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
    "a card is taken back and the next missed": ("rough", 4),
    "hands are thrown in turn after a catch": ("lively+ace-leads", 5),
    "an unread card is led out of turn": ("wild", 21018),
    "another game is played with the pack": ("wild", 5),
    "hands are sorted through the first trick": ("rough+sorting", 104),
    "the boaster changes his six beside a hand": ("lively+hands-left-lying", 2001),
    "two cards come at once as their reader comes back": ("wild+very-fast", 7),
    "a card of a hand lingers just when it would make a catch": ("spoken+leafing", 22005),
    "the last lead, which a neighbour's reader catches too, makes a catch": ("rough", 41021),
    "a first trick's card lands on the wrong pad": ("lively+wrong-pad", 2004),
    "two cards could change tricks": ("wild", 63024),
    "the first trick is among stray cards": ("rough+leafing", 101),
    "the true lead is seen again later": ("wild", 7023),
    "the boast is spoken while hands are sorted": ("spoken+sorting", 63011),
    "eight cards are laid out in turn, and the pack is then counted": ("lively+what-if", 4010),
    "a card of each hand is tapped in turn, as if it were a trick": ("lively+guest", 4014),
    "the boast was shown only before the deal was begun again": ("lively+starting-again", 4012),
    "a scanned hand leads trumps, and its six comes late": ("scanned+six-late+wrong-pad", 88152),
}


@pytest.mark.parametrize(("table", "seed"), RARE_RUNS.values(), ids=RARE_RUNS)
def test_a_rare_run_of_events_costs_no_deal_and_accuses_nobody(table, seed):
    count = measure(table, matches=1, first=seed)

    assert (count["scored"], count["accused"], count["moved"]) == (count["deals"], 0, 0)


def test_the_truth_keeps_a_deal_that_ended_for_an_offence_whose_card_went_unread():
    played, truth, _ = play("rough+six-early+leafing+offence-ends-it", 86226)

    assert len(truth) == len(played.timing)
    assert "open" not in {deal["end"] for deal in truth}
