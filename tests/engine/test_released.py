"""What the first release wrote gives the results that it gave. The files in `released/` are its own output."""

import json
from pathlib import Path

from kozel_engine import Rules, read_records
from kozel_table.config import parse_config
from tests.engine.helpers import narrowed

FOLDER = Path(__file__).with_name("released")
RESULTS = [json.loads(line) for line in (FOLDER / "matches.jsonl").read_text("utf-8").splitlines()]
AS_IT_WAS_PLAYED = {"pack": 32, "answer": "follow", "first_deal_trump_lead": "as-usual"}


def test_its_records_give_the_same_match_objects():
    matches = read_records((FOLDER / "matches.kozel").read_text("utf-8"))

    assert narrowed([match.to_json() for match in matches], RESULTS) == RESULTS


def test_the_rules_that_it_stored_or_had_in_a_config_mean_the_same_game():
    for stored in (result["rules"] for result in RESULTS):
        section = "".join(f"{key} = {json.dumps(value)}\n" for key, value in stored.items())
        config = parse_config(f'[readers]\nports = ["1", "2", "3", "4"]\n[rules]\n{section}')

        assert config.rules.to_json() == Rules.from_json(stored).to_json() == stored | AS_IT_WAS_PLAYED
