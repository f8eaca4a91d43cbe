"""A correction says what it will do and what it did, and does no more."""

import pytest

from kozel_table.simulation import Evening, habits_of
from tests.support.table import CAUGHT, CLEAN, REVOKED, Table, passed_on

NAMES = ["Anna", "Boris", "Vera", "Gleb"]
OTHERS = ["Dasha", "Egor", "Fedor", "Inna"]


def with_results(*pairs, **switches):
    table = Table(**switches)
    table.do("players", names=NAMES)
    for a, b in pairs:
        table.do("result", pairs={"A": a, "B": b})
    return table


@pytest.mark.parametrize(
    ("verb", "args", "words"),
    [
        ("undo", {}, "Taken back: the last play, 9♦."),
        ("result", {"deal": 1, "pairs": {"A": 1}}, "Deal 1: Anna and Vera +1, instead of Boris and Gleb +2."),
        ("result", {"pairs": {"A": 2}}, "Deal 2: Anna and Vera +2. Pairs in the match: Anna and Vera — 2, Boris and"),
        ("result", {"pairs": {"B": 4}}, "The match goes to Boris and Gleb."),
        ("remove-deal", {"deal": 1}, "Deal 1 (Boris and Gleb +2) leaves the score sheet."),
        ("misdeal", {}, "Deal 2: a misdeal, which does not count."),
        ("waive", {}, "The offence of Anna in trick 1 is waived."),
        ("boast", {"suit": "D"}, "In deal 2 the boast is ♦."),
        ("change-card", {"trick": 1, "seat": 2, "card": "KH"}, "In trick 1, Boris plays K♥."),
        ("play", {"seat": 3, "cards": ["AC"]}, "Entered for Vera: A♣."),
        ("new-match", {}, "The old one stays in the history. The deal under way is dropped."),
        ("rules", {"preset": "clubs"}, "from the next match"),
    ],
)
def test_a_preview_changes_nothing_and_says_what_the_command_then_does(verb, args, words):
    table = with_results((0, 2))
    table.play(*passed_on(REVOKED[:3]))
    table.wait(5)
    before, saves = table.state, len(table.saves)

    preview = table.ask(verb, id="same", preview=True, **args)
    table.wait(1)
    assert (preview.preview, table.state, len(table.saves)) == (True, before, saves)

    done = table.ask(verb, id="same", **args)
    assert (done.text, done.warnings, done.code) == (preview.text, preview.warnings, "")
    assert words in done.text.en


def test_where_the_sixes_count_against_a_team_the_reply_does_too():
    reply = with_results(board="losers").ask("result", pairs={"A": 2})

    assert reply.text.en == "Deal 1: Boris and Gleb +2 against. Pairs against: Anna and Vera — 0, Boris and Gleb — 2."


def test_undo_names_no_card_that_is_not_public():
    table = Table()
    table.seat(1).lays("AH")
    table.wait(ms=100)

    assert table.ask("undo", preview=True).text == ("Taken back: the last play.", "Отменяется: последний ход.")


def test_undo_between_deals_says_which_result_goes():
    table = Table()
    table.play_deal(CLEAN)

    assert table.ask("undo").text.ru == (
        "Отменяется: последний кон. Кон 1 (игроки 1 и 3 +1) убирается из записи."
        " Пар в партии: игроки 1 и 3 — 0, игроки 2 и 4 — 0."
    )


def test_boast_and_misdeal_just_after_a_deal_say_which_deal_they_mean():
    table = Table()
    table.play_deal(CAUGHT)

    assert table.ask("boast", suit="H").text.en == "In deal 2, which has not begun, the boast is ♥."
    assert table.ask("misdeal").text.en.endswith("Deal 1 still counts.")
    assert table.score == (2, 0)
    assert "a misdeal, which does not count, instead of" in table.ask("misdeal", deal=1).text.en
    assert table.score == (0, 0)


@pytest.mark.parametrize("start", [("new-match", {}), ("result", {"pairs": {"B": 1}})])
def test_undoing_the_start_of_a_match_keeps_the_names_and_rules_set_since(start):
    table = with_results((6, 0))
    first = table.state["id"]
    table.do(start[0], **start[1])
    table.do("players", names=OTHERS)
    table.do("rules", preset="clubs")
    table.do("undo")

    state = table.state
    assert (state["id"], state["players"], state["rules"]["trump"]) == (first, NAMES, "none")
    assert (state["next_players"], state["next_rules"]["trump"]) == (OTHERS, "C")
    table.do("redo")
    assert (table.state["players"], (table.state["next_rules"] or table.state["rules"])["trump"]) == (OTHERS, "C")


def test_every_undo_can_be_redone_until_a_card_is_played():
    table = with_results((1, 0), (0, 2))
    table.play(*passed_on(CLEAN[:3], 2))
    table.wait(5)
    before = table.state["deals"]
    for _ in range(14):
        table.do("undo")
    assert (table.state["deals"], table.state["can_redo"]) == ([], 14)

    table.power_cut()
    for _ in range(14):
        table.do("redo")
    assert (table.state["deals"], table.ask("redo").code) == (before, "nothing-to-redo")

    table.do("undo")
    table.seat(2).lays("9D")
    table.wait(3)
    assert (table.state["can_redo"], table.ask("redo").code) == (0, "nothing-to-redo")


def test_new_rules_in_a_first_deal_warn_that_its_cards_are_judged_again():
    table = Table()
    assert table.ask("rules", preset="clubs", preview=True).warnings == ()
    table.play(*CLEAN[:2])

    assert table.ask("rules", preset="clubs", preview=True).warnings == ("rescores-deal",)


def test_a_win_brought_forward_shows_the_later_deals_and_they_can_be_put_right():
    table = with_results((3, 0), (1, 0), (0, 1), (0, 2))
    reply = table.ask("result", deal=2, pairs={"A": 3})

    assert reply.warnings == ("changes-winner", "later-deals")
    assert "the deals after it (2) begin the next match" in reply.text.en
    assert [deal["pairs"]["B"] for deal in table.state["later_deals"]] == [1, 2]
    assert [record.deal_count for record in table.saves[-1].matches] == [2, 2]

    table.do("remove-deal", match=table.state["next_match"], deal=1)
    assert [deal["pairs"]["B"] for deal in table.state["later_deals"]] == [2]

    table.do("result", deal=2, pairs={"A": 1})
    assert (table.score, table.state["later_deals"]) == ((4, 2), [])
    assert sorted(record.deal_count for record in table.saves[-1].matches) == [0, 3]


@pytest.mark.parametrize(("before", "typed"), [((0, 0), (6, 6)), ((5, 4), (1, 2))])
def test_pairs_with_which_both_teams_would_win_are_refused(before, typed):
    table = with_results(before)

    assert table.ask("result", pairs=dict(zip("AB", typed, strict=True))).code == "impossible-pairs"
    assert table.score == before


def test_through_a_first_trick_the_state_keeps_to_its_leader_and_drops_the_last_trump():
    table = Table()
    table.do("boast", suit="D")
    table.do("result", pairs={"A": 1})
    assert (table.state["trump"], table.state["next_leader"]) == (None, 2)

    table.wait(40)
    told = len(table.states)
    table.play("2: AH 10H 7H 8H")
    table.wait(5)

    states = table.states[told:]
    leaders = [(state["opening"] or state["deals"][-1])["leader"] for state in states]
    assert set(leaders) == {2} and {state["next_leader"] for state in states} == {None}
    turns = [state["turn"] for state in states]
    assert [turn for turn, last in zip(turns, [0, *turns], strict=False) if turn != last] == [3, 4, 1, 2]


def test_no_deal_of_a_tidy_evening_goes_back_to_waiting_once_it_is_opened():
    table = Table()
    for given in Evening(3, habits_of("tidy")).play_match(max_deals=3).inputs:
        table.feed(given)
    phases = "".join(
        "o" if s["opening"] else "p" if s["next_leader"] is None and s["turn"] else "-" for s in table.states
    )

    assert "op" in phases and "o-" not in phases
