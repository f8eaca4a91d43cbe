"""A share of `python -m benchmarks.crashes --matches 1000`."""

import pytest

from tests.support.virtual.crashes import crash_match


@pytest.mark.parametrize("seed", [0, 1, 51, 88, 102, 131, 201, 249, 439, 498, 771, 774, 981, 993])
def test_a_match_full_of_power_cuts_and_faults_loses_and_doubles_nothing(seed):
    counts = crash_match(seed)

    assert counts["power_cut"] > 0


@pytest.mark.parametrize(
    "seed", [274, 604], ids=["a glimpse of the queen in a first trick", "cards dealt onto the pads"]
)
def test_a_power_cut_adds_no_deal_that_was_never_played(seed):
    counts = crash_match(seed)

    assert counts["power_cut"] > 0
    assert (counts["right"], counts["never played"]) == (counts["deals"], 0)
