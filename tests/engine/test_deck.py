"""Decks as people edit them in spreadsheets and paste into them from phones."""

from collections import Counter
from random import Random

import pytest

from kozel_table.base.errors import BadInput
from kozel_table.deck import Deck, format_deck, parse_deck, read_deck
from tests.engine.mangling import mangled_text

CLEAN = "uid,card\n04A1B2C3D4E580,10H\n04123456789012,QC\nDEADBEEF,new-match\n"
TAGS = {"04A1B2C3D4E580": "10H", "04123456789012": "QC", "DEADBEEF": "new-match"}


def problems_of(text):
    with pytest.raises(BadInput) as raised:
        parse_deck(text)
    return raised.value.problems or (raised.value.headline,)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.lower().replace(",", "\t").replace("\n", "\r\n\r\n"),
        CLEAN.replace(",", "  ").replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";") + ";\n;\n",
        "Our cards, summer 2026\n,\n" + CLEAN + CLEAN,
        "# uid and card of each tag\n" + CLEAN + "#04A1B2C3D4E581,KH\n,AS\n",
        CLEAN.removeprefix("uid,card\n"),
        'Карта;UID\n10ч;04:a1:b2:c3:d4:e5:80\nДт;="04123456789012"\nNew match;0xDEADBEEF',
        '#,Card,Note,UID\n1,T♥,"worn,\nold",04 A1 B2 C3 D4 E5 80\n2,Q♣️,,4-12-34-56-78-90-12\n3,NEW_MATCH,,DЕАDВЕЕF',
        "uid,card,note\n04A1B2C3D4E580,10H,\"a stray quote\n'04123456789012,ＱＣ\nnew-match,DEADBEEF",
    ],
)
def test_a_deck_reads_the_same_however_it_is_written(text):
    assert parse_deck(text) == Deck(TAGS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_a_deck_reads_the_same_however_it_is_saved(tmp_path, encoding):
    path = tmp_path / "deck.csv"
    path.write_text(CLEAN.replace("QC", "Дт"), encoding)

    assert read_deck(path) == Deck(TAGS)


def test_a_card_may_have_several_tags_in_several_packs_or_none_yet():
    deck = parse_deck("uid,card,pack\n0A0A0A0A,AH,Red\n0B0B0B0B,AH,red\n0C0C0C0C,AH,Синяя\n0D0D0D0D,undo,")

    assert deck.packs == {"0A0A0A0A": "Red", "0B0B0B0B": "Red", "0C0C0C0C": "Синяя"}
    assert parse_deck("uid,card\n") == Deck({})


def test_what_we_write_reads_back_and_is_safe_in_a_spreadsheet():
    deck = Deck({**TAGS, "1234E567": "AS"}, {"04A1B2C3D4E580": "=1+1", "1234E567": 'old, "blue"'})
    text = format_deck(deck)

    assert parse_deck(text) == deck
    assert {"04:12:34:56:78:90:12,QC,", "04A1B2C3D4E580,10H,'=1+1"} <= set(text.splitlines())
    assert "12:34:E5:67" in text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("4.1E+13,AS", "a spreadsheet turned the UID into the number 4.1E+13"),
        ('"4,12346E+12",AS', "a spreadsheet turned the UID"),
        ("4123456789013,AS", "dropped its leading zero"),
        ("04A1B2,AS", "has 6 digits"),
        ("hello,AS", "'hello' is not a UID"),
        ("04a1b2c3d4e580,AS", "one tag stands for two cards: AS here and 10H on line 2"),
        ("08A1B2C3,AS", "random UID"),
        ("0A0A0A0A,AX", "'AX' is not a card"),
        ("0A0A0A0A", "the card is missing"),
        ("0A0A0A0A,Tч", "10H appears twice, here and on line 2, and AH never. Latin T"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_no_uid(row, message):
    (problem,) = problems_of(CLEAN + row)

    assert problem.startswith("line 5: ")
    assert message in problem
    assert not any(uid in problem.upper() for uid in TAGS)


def test_a_damaged_first_row_is_not_taken_for_a_title():
    assert "line 1: a spreadsheet" in problems_of("4.1E+13,AS\n0A0A0A0A,KS")[0]


def test_every_mistake_is_told_at_once():
    assert len(problems_of(CLEAN + "x,y\n4.1E+13,AS")) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "it is empty", id="empty"),
        pytest.param(b"\0" * 512, "NUL bytes", id="power cut"),
        pytest.param(b"PK\x03\x04...", "Save it as CSV", id="xlsx"),
        pytest.param(CLEAN.encode("utf-16")[:-1], "cut short", id="half a character"),
        pytest.param(b"x" * 1_000_001, "over the limit of 1 MB", id="size"),
        pytest.param(b"\n" * 20_001, "20,000 lines", id="lines"),
    ],
)
def test_a_file_that_is_no_deck_is_refused(tmp_path, data, message):
    path = tmp_path / "deck.csv"
    path.write_bytes(data)

    with pytest.raises(BadInput, match=message):
        read_deck(path)


def test_damaged_decks_raise_only_bad_input():
    words = ["uid", "card", "pack", "AH", "Тч", "undo", "04A1B2C3", "4.1E+13", '"', ";", "#", "0x"]
    outcomes = Counter()
    for seed in range(3000):
        text = mangled_text(format_deck(Deck(TAGS, {"DEADBEEF": "red"})), words, Random(seed))
        try:
            deck = parse_deck(text)
        except BadInput as error:
            outcomes["refused"] += 1
            assert all(problem.isprintable() for problem in error.problems), seed
        else:
            outcomes["read"] += 1
            assert parse_deck(format_deck(deck)).tags == deck.tags, seed
    assert min(outcomes["read"], outcomes["refused"]) > 300


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("04A1B2C3D4E580", "\u202a04A1B2C3D4E580\u202c").replace("QC", "QC\u200b") + "\x1a",
        CLEAN.replace(",", " ").replace("04A1B2C3D4E580", "04 a1 b2 c3 d4 e5 80").replace("DEADBEEF", "DE AD BE EF"),
        CLEAN.replace(",QC", ";QC"),
        CLEAN.replace(",", ";").replace(";QC", ", QC"),
    ],
)
def test_rows_pasted_from_a_phone_or_added_by_hand_read_as_clean_ones(text):
    assert parse_deck(text).tags == TAGS


@pytest.mark.parametrize("text", ["uid card\n04 A1 B2 C3 D4 E5 80 AD", "AD 04 A1 B2 C3 D4 E5 80"])
def test_a_card_that_looks_like_a_byte_is_told_from_a_uid_with_spaces(text):
    assert parse_deck(text).tags == {"04A1B2C3D4E580": "AD"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4.1E+13,QC", "line 1: a spreadsheet turned"),
        ("uid,card\n41234600000000,QC", "line 2: a spreadsheet rounded"),
        ("uid,card\n04A1B2C3D4E580,Q?", "Windows-1251"),
        ("uid,card\n12,QC", "Copy it again"),
    ],
)
def test_what_saving_did_to_a_deck_is_named(text, cause):
    (problem,) = problems_of(text)

    assert cause in problem


def test_a_real_uid_that_looks_rounded_survives_the_tables_own_writing():
    deck = Deck({"41234600000000": "QC"})

    assert parse_deck(format_deck(deck)).tags == deck.tags
