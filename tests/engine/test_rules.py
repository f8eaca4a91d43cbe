"""Switches and presets: their values, and what a wrong one is told."""

import pytest

from kozel_engine import PRESETS, SWITCHES, Rules, RulesError


def problems(**given):
    with pytest.raises(RulesError) as raised:
        Rules.from_json(given)
    return dict(raised.value.problems)


def test_the_defaults_are_a_promise():
    assert Rules().to_json() == {
        "shamok": "7C", "boasting": True, "trump": "none", "trump_lead": "boaster", "lead": "single",
        "catch": "ends-deal", "catch_pairs": 2, "first_deal_catch_wins": False, "penalty": "board",
        "penalty_points": 4, "offence_ends_deal": False, "two_pairs_from": 90, "whitewash": "tricks",
        "eggs": "double", "failed_boast_pairs": 0, "target_pairs": 6, "board": "winners",
        "pack": 32, "answer": "follow", "first_deal_trump_lead": "as-usual",
    }  # fmt: skip


def test_a_switch_overrides_its_preset():
    rules = Rules.from_preset("clubs", boasting=True)

    assert (rules.trump, rules.boasting, rules.board) == ("C", True, "losers")


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_lists_just_what_differs_from_the_defaults(name):
    changed = dict(Rules.from_preset(name).to_json().items() - Rules().to_json().items())

    assert changed == PRESETS[name].to_json()["switches"]


def test_values_are_read_as_people_type_them():
    typed = {"Trump": "♥", "shamok": "6т", "BOASTING": "No", "trump-lead": "Leader_Team", "target_pairs": "12"}

    assert Rules.from_json(typed) == Rules(
        trump="H", shamok="6C", boasting=False, trump_lead="leader-team", target_pairs=12
    )


def test_every_mistake_is_told_at_once_with_the_nearest_match_and_the_choices():
    told = problems(preset="clasic", egs="double", catch="playon", target_pairs=0)

    assert "Did you mean classic?" in told["preset"]
    assert "Did you mean eggs?" in told["egs"]
    assert "Did you mean play-on? The choices are ends-deal, play-on, off." in told["catch"]
    assert "from 1 to" in told["target_pairs"]


@pytest.mark.parametrize(
    "given", [{"catch_pairs": True}, {"boasting": 1}, {"two_pairs_from": 92}, {"target_pairs": 6.0}, {"trump": ["C"]}]
)
def test_a_value_of_the_wrong_kind_is_refused(given):
    assert problems(**given).keys() == given.keys()


def test_a_penalty_on_the_board_is_whole_pairs():
    assert "even" in problems(penalty_points=3)["penalty_points"]
    assert Rules(penalty="bank", penalty_points=3).penalty_points == 3


def test_each_switch_describes_itself_for_a_page():
    assert SWITCHES["eggs"].to_json()["choices"][1] == {
        "value": "nothing",
        "text": {"en": "change nothing", "ru": "ничего не меняют"},
    }
    assert SWITCHES["failed_boast_pairs"].to_json()["min"] == 0
