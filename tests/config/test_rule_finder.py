"""The plain questions lead to the rules that they describe."""

import pytest

from kozel_engine import PRESETS, Rules
from kozel_table.config.rule_finder import RULE_QUESTIONS


def found_by_a_family_that_plays(house):
    rules = Rules()
    for question in RULE_QUESTIONS:
        if question.offered(rules):
            (answer,) = (each for each in question.offered(house) if each.applied_to(house) == house)
            assert answer in question.offered(rules), question.id
            rules = answer.applied_to(rules)
    return rules


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "more", [{}, {"pack": 24, "first_deal_trump_lead": "nobody", "lead": "suit", "answer": "free"}]
)
def test_the_questions_find_every_preset_but_for_its_penalty_and_its_whitewash(preset, more):
    house = Rules.from_preset(preset, **more)

    differing = dict(house.to_json().items() - found_by_a_family_that_plays(house).to_json().items())

    assert differing.keys() <= {"penalty", "whitewash"}


def test_only_those_who_lead_several_cards_are_asked_how_they_are_answered():
    def asked(rules):
        return [question.id for question in RULE_QUESTIONS if question.offered(rules)]

    assert "answer" not in asked(Rules())
    assert "answer" in asked(Rules(lead="suit-or-rank"))
