"""The manual's tables come from the definitions, and its examples run."""

import doctest
import json
import re

import kozel_engine
from kozel_engine import PRESETS, SWITCHES, read_records
from kozel_table.cli.scoresheet import score_sheet
from kozel_table.deck import parse_deck
from tests.support.outside import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert found
    return found


def switch_table():
    rows = ["| Switch | Decides | Values |", "|---|---|---|"]
    for key, switch in SWITCHES.items():
        choices = "<br>".join(f"`{json.dumps(value)}` {text.en}" for value, text in switch.choices.items())
        rows.append(f"| `{key}` | {switch.text.en} | {choices or f'`{switch.default}`, or any from {switch.least}'} |")
    return "\n".join(rows)


def preset_table():
    rows = ["| Preset | Game | Changes |", "|---|---|---|"]
    for name, preset in PRESETS.items():
        changes = ", ".join(f"`{key} = {json.dumps(value)}`" for key, value in preset.switches.items())
        rows.append(f"| `{name}` | {preset.text.en} | {changes or 'none'} |")
    return "\n".join(rows)


def test_the_tables_of_switches_and_presets_match_the_definitions():
    for table in (switch_table(), preset_table()):
        assert f"\n\n{table}\n\n" in page("rules.md") + "\n", f"docs/rules.md should hold this table:\n\n{table}"


def test_the_librarys_examples_run():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("library.md", "pycon")), {}, "library.md", None, 0)
    results = doctest.DocTestRunner().run(examples)

    assert results.failed == 0
    assert results.attempted > 20


def test_the_public_names_are_a_promise_and_the_manual_lists_just_those():
    promised = """
        CARDS PRESETS SWITCHES Claim Deal DealFacts IllegalPlay KozelError Match Misdeal Offence Preset Ranking
        RecordError Rules RulesError Score Switch Text Trick TrickFacts TypedResult UnreadableCard card_label
        card_points is_lead iter_records legal_plays look_alike_hint may_lead_trumps parse_card parse_suit play
        read_records referee seat_after team_of write_record Analysis analyse choose_play ThrownIn
    """
    first_cells = re.findall(r"^\| (`.*?) \|", page("library.md").split("## Reference")[1], re.MULTILINE)
    listed = {name for cell in first_cells for name in re.findall(r"`(\w+)[^`]*`", cell)}

    assert set(kozel_engine.__all__) == set(promised.split()) == listed
    assert all(hasattr(kozel_engine, name) for name in listed)


def test_the_sample_record_gives_the_score_sheet_and_the_match_object_shown():
    first, *_ = (read_records(text)[0] for text in blocks("records.md", "kozel"))
    shown = json.loads(blocks("records.md", "json")[0])

    assert score_sheet(first) + "\n" == blocks("records.md", "text")[0]
    assert shown == first.to_json()["deals"][0]


def test_the_sample_deck_reads():
    assert sorted(parse_deck(blocks("records.md", "csv")[0]).tags.values()) == ["10H", "10H", "QC", "undo"]
