"""What the coach says of a deal, and when it holds its tongue."""

from dataclasses import replace
from itertools import count

import pytest

from kozel_engine import KozelError, analyse
from kozel_engine._thinking.analysis import Analysis, JudgedPlay, Option
from tests.engine.helpers import WHOLE_DEAL, match_of

PLAIN_MISTAKE = """\
deal
2: 10H 7H AH 8D
4: AC KC 9C 8C
4: KH JS 9H 8H
1: 10S 7S QD 8S
3: AD JC KD 10D
4: JH AS QS QH
2: KS 7D JD 9S
4: 7C 10C QC 9D
"""
BAD_LUCK = """\
deal
1: 9H 10H QC 8H
3: 10D 9D KD AD
2: KS JC 7S 9S
3: 10C 9C JH 8C
1: 7D 8D QD 7H
3: AC JD JS KC
1: 10S 8S QH KH
3: QS AH AS 7C
"""
# Seat 2's last trump is Q♣, so the shamok must catch it.
CATCH = """\
set pack 24
set trump_lead anyone
deal
hand 1 7C AS 10S KS 7S JD
hand 2 QC AH 10H KH 7H KC
hand 3 QS QH AD 10D KD 7D
1: 7C QC
"""


def margins(play):
    return {"+".join(option.cards): option.margin for option in play.options}


def test_not_trumping_21_points_is_a_mistake():
    analysis = analyse(match_of("players Gleb, Anna, Boris, Vera\n" + PLAIN_MISTAKE), 1)

    assert analysis.text.en == "Gleb's 8♦ in trick 1 was a mistake that cost the deal; J♠ would have won a pair."
    assert analysis.text.ru == (
        "Gleb, взятка 1: ход 8♦ — ошибка, которая стоила победы в кону; ход В♠ принёс бы одну пару."
    )
    assert analysis.to_json()["coach"]["turning_point"] == {"trick": 1, "seat": 1}
    assert [(play.trick, play.seat) for play in analysis.plays[:5]] == [(1, 2), (1, 3), (1, 4), (1, 1), (2, 4)]
    assert (len(analysis.plays), analysis.complete) == (32, True)
    assert {(play.seat, play.outcome) for play in analysis.plays} == {(1, -2), (2, 2), (3, -2), (4, 2)}


def test_a_fair_guess_that_went_wrong_is_no_mistake():
    analysis = analyse(match_of(BAD_LUCK), 1)

    assert analysis.text.en == (
        "Seat 3's 10♦ in trick 2 cost a pair; A♣ would have won 2 pairs, but only open cards would have shown it."
    )
    assert not any(play.mistake for play in analysis.plays)


def test_three_hands_give_the_fourth_and_a_deal_may_stop_short():
    lead, _ = analyse(match_of(CATCH), 1).plays

    assert margins(lead)["7C"] == 2
    assert next(option for option in lead.options if option.cards == ("7C",)).line == ((2, ("QC",)),)


def test_a_catch_wins_the_match_only_in_the_first_deal_that_counts():
    header, deal = CATCH.split("deal\n")
    rules = f"set first_deal_catch_wins true\n{header}"

    def worth_after(earlier):
        return margins(analyse(match_of(f"{rules}deal\n{earlier}\ndeal\n{deal}"), 2).plays[0])["7C"]

    assert (worth_after("misdeal"), worth_after("result points 60 60")) == (6, 2)
    assert worth_after("misdeal\nunsure") == 2


def test_an_offence_is_not_among_the_options_and_is_left_to_the_referee():
    *_, revoke = analyse(match_of(CATCH.replace("7C QC", "7C KH")), 1).plays

    assert (margins(revoke), revoke.margin, revoke.better) == ({"QC": -2}, None, None)


@pytest.mark.parametrize(
    "record",
    [
        "deal\n1: AH QC 7C",
        "deal\nresult points 70 50",
        CATCH.replace("hand 3 QS QH AD 10D KD 7D\n", ""),
        CATCH.replace("7C QC", "7C\nmisdeal"),
        "deal\n" + WHOLE_DEAL.replace("7H", "??").replace("9S", "??"),
    ],
)
def test_it_says_nothing_unless_every_card_is_known(record):
    assert analyse(match_of(record), 1) is None


def test_stopped_early_it_has_the_last_plays():
    match, asked = match_of(BAD_LUCK), count()

    part = analyse(match, 1, stop=lambda: next(asked) > 20)

    assert 8 < len(part.plays) < 28
    assert (part.plays[-1].trick, part.plays[-1].cards, part.complete) == (8, ("7C",), False)
    assert "no time" in part.text.en
    assert "the cards decided" in replace(part, complete=True).text.en


@pytest.mark.parametrize("number", [0, 2])
def test_a_deal_that_the_match_lacks_is_refused(number):
    with pytest.raises(KozelError, match=f"no deal {number}: this match has 1"):
        analyse(match_of(BAD_LUCK), number)


@pytest.mark.parametrize(
    ("got", "could", "en", "ru"),
    [
        (-1, 0, "a pair; 8♥ would have held it to eggs", "одной пары; ход 8♥ свёл бы кон к яйцам"),
        (-3, -1, "2 pairs; 8♥ would have kept the loss to a pair", "2 пар; ход 8♥ отдал бы только одну пару"),
        (1, 6, "5 pairs; 8♥ would have won 6 pairs", "5 пар; ход 8♥ принёс бы 6 пар"),
        (0, 2, "the deal; 8♥ would have won 2 pairs", "победы в кону; ход 8♥ принёс бы 2 пары"),
    ],
)
def test_the_sentence_says_what_was_lost(got, could, en, ru):
    played, better = Option(("10H",), got, ()), Option(("8H",), could, ())

    text = JudgedPlay(5, 4, played.cards, (played, better), better, mistake=True).explain("Gleb")

    assert text.en == f"Gleb's 10♥ in trick 5 was a mistake that cost {en}."
    assert text.ru == f"Gleb, взятка 5: ход 10♥ — ошибка, которая стоила {ru}."


@pytest.mark.parametrize(
    ("outcome", "en", "ru"),
    [
        (-2, "cost the deal", "стоил победы в кону"),
        (1, "cost a pair", "стоил одной пары"),
        (2, "could have cost the deal", "мог стоить победы в кону"),
    ],
)
def test_a_play_is_not_blamed_for_what_the_other_team_gave_back(outcome, en, ru):
    played, better = Option(("9H",), -1, ()), Option(("9C",), 2, ())

    text = JudgedPlay(2, 1, played.cards, (played, better), better, outcome=outcome).explain("Gleb")

    assert text.en.startswith(f"Gleb's 9♥ in trick 2 {en}; 9♣ would have won 2 pairs")
    assert text.ru.startswith(f"Gleb, взятка 2: ход 9♥ {ru}; ход 9♣ принёс бы 2 пары")


def test_the_turning_point_is_the_loss_that_stood():
    def costly(trick, seat, got, could, outcome):
        played, better = Option(("9H",), got, ()), Option(("9C",), could, ())
        return JudgedPlay(trick, seat, played.cards, (played, better), better, outcome=outcome)

    mostly_given_back, decisive = costly(2, 1, -1, 2, outcome=1), costly(5, 2, -1, 1, outcome=-1)

    assert Analysis((None,) * 4, (mostly_given_back, decisive), complete=True).turning_point is decisive
