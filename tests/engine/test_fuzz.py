"""Damaged input gets the engine's own errors, and what is accepted round-trips."""

import json
from collections import Counter
from random import Random

from kozel_engine import (
    CARDS,
    Claim,
    DealFacts,
    KozelError,
    Match,
    RecordError,
    Rules,
    TrickFacts,
    TypedResult,
    read_records,
    referee,
    write_record,
)
from tests.engine.mangling import mangled_json, mangled_text
from tests.engine.oracle import Table, header, random_switches

WORDS = [
    *["match", "deal", "rules", "set", "players", "id", "boast", "hand", "shown", "leader", "waive", "claim"],
    *["misdeal", "result", "points", "pairs", "catch", "whitewash", "unsure", "version", "trick", "penalty_points"],
    *["1", "2", "3", "60", "1:", "2!:", "A", "??", "(QC)", "7C", "QC", "AH+KH", "6C", "+"],
]
EXTRAS = ["", "misdeal", "claim A", "result points 60 60", "waive 2 1", "shown 1 AH", "unsure", 'players a,"b",-,d']


def test_damaged_records_raise_only_record_errors():
    outcomes = Counter()
    for seed in range(300):
        rng = Random(seed)
        rules = random_switches(rng)
        deal = Table(rules, rng, 0.1, known=(1, 3)[: seed % 3]).record().splitlines()[: rng.choice([3, 5, 20])]
        start = header({key: rules[key] for key in ("shamok", "pack", "lead", "catch", "trump", "offence_ends_deal")})
        for _ in range(20):
            text = mangled_text("\n".join([start, *deal, rng.choice(EXTRAS)]), WORDS, rng)
            try:
                matches = read_records(text)
            except RecordError as error:
                outcomes["refused"] += 1
                assert all(message.isprintable() and len(message) < 500 for _, message in error.problems), seed
            else:
                outcomes["read"] += 1
                assert read_records("".join(map(write_record, matches))) == matches, seed
    assert min(outcomes["read"], outcomes["refused"]) > 200


def wild_facts(rng):
    def cards(most):
        return tuple(rng.choice([*CARDS, None, None, "QC", "7C"]) for _ in range(rng.randint(0, most)))

    def holdings():
        return tuple((rng.randint(1, 4), tuple(filter(None, cards(10)))) for _ in range(rng.randint(0, 3)))

    tricks = tuple(
        TrickFacts(rng.randint(1, 4), tuple(cards(rng.choice([1, 3])) for _ in range(rng.choice([0, 2, 4, 4, 4, 5]))))
        for _ in range(rng.randint(0, 10))
    )
    ending = rng.choice([None, None, Claim("A"), TypedResult(catch="B")])
    boast = rng.choice([None, 1, 2]), rng.choice([None, "H"])
    return DealFacts(1, *boast, tricks, holdings(), holdings(), frozenset(filter(None, cards(3))), ending=ending)


def test_the_referee_judges_any_facts_however_impossible():
    for seed in range(3000):
        rng = Random(seed)
        rules = Rules(**random_switches(rng))
        match = Match(rules).add(referee(rules, wild_facts(rng)))

        assert min(json.loads(json.dumps(match.to_json()))["deals"][0]["points"].values()) >= 0, seed


def test_damaged_stored_facts_and_rules_raise_only_the_engines_errors():
    refused = 0
    for seed in range(2000):
        rng = Random(seed)
        try:
            if seed % 2:
                Rules.from_json(mangled_json(Rules().to_json(), rng))
            else:
                referee(Rules(), DealFacts.from_json(mangled_json(wild_facts(rng).to_json(), rng)))
        except KozelError:
            refused += 1
    assert 1000 < refused < 2000
