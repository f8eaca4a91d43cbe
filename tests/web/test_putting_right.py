"""Any deal of any match is put right from a phone, which says what it will do and what it did."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible
from tests.support.rig import PIN
from tests.web.games import NAMES, card, leave_a_question, manage, press, score, show_instead, sixes, toast, top_dialog

pytestmark = pytest.mark.asyncio(loop_scope="module")


def pairs(match):
    return [(deal["pairs"]["A"], deal["pairs"]["B"]) for deal in match["deals"]]


async def stored(http, match_id):
    return await (await http.get(f"/api/matches/{match_id}")).json()


async def confirm(page, label, saying):
    """Reads what the correction will do, agrees, and reads that it did."""
    await expect(top_dialog(page).locator(".effect")).to_contain_text(saying)
    await press(top_dialog(page), label)
    await expect(page.locator("dialog")).to_have_count(0)
    await expect(toast(page)).to_contain_text(saying)


async def test_just_after_a_deal_manage_tells_it_from_the_next(table, page):
    await table.command("players", names=NAMES)
    await score(table, A=1)
    await score(table, B=2)
    await expect(sixes(page, "B")).to_have_attribute("data-pairs", "2")

    await press(page, "Manage")
    await expect(page.get_by_role("region", name="Deal 3: not begun").get_by_role("button")).to_have_text(
        ["Boast", "Enter a card", "Type a result"]
    )
    await assert_accessible(page)
    await press(page.get_by_role("region", name="Deal 2: just played"), "Correct the boast")
    await press(page, "Hearts")
    await confirm(page, "Correct it", "Deal 2")
    assert (table.state["deals"][1]["trump"], table.state["boast"]) == ("H", None)

    await manage(page, "It was a misdeal")
    await confirm(page, "Call a misdeal", "Deal 2: a misdeal")
    assert pairs(table.state) == [(1, 0), (0, 0)]

    await manage(page, "Remove the deal")
    await confirm(page, "Remove it", "leaves the score sheet")
    assert pairs(table.state) == [(1, 0)]

    for item, label, saying, deals in (
        ("Undo", "Take it back", "Taken back: the removal of a deal", 2),
        ("Undo", "Take it back", "Taken back: the misdeal", 2),
        ("Redo", "Put it back", "Put back: the misdeal", 2),
        ("Redo", "Put it back", "Put back: the removal of a deal", 1),
    ):
        await manage(page, item)
        await confirm(page, label, saying)
        assert len(table.state["deals"]) == deals


async def test_an_earlier_match_is_corrected_from_manage_and_history_and_play_goes_on(table, page, http):
    await table.command("players", names=NAMES)
    await score(table, A=2)
    await score(table, A=4)
    first = table.state["id"]
    await table.play("3: KH 10H 7H 8H", "4: AS 7S 8S 9S")
    await table.wait(3)
    under_way = (await table.until(lambda state: state["id"] != first))["deals"]
    await page.reload()

    dialog = await manage(page, "Correct an earlier deal")
    await dialog.get_by_role("button", name="Anna & Vera 6, Boris & Gleb 0").click()
    await page.get_by_role("button", name="Deal 2 of an earlier match").click()
    await press(top_dialog(page), "Correct the result")
    await page.get_by_label("Pairs", exact=True).check()
    await page.get_by_label("Boris & Gleb").fill("6")
    await press(page, "Score it")
    await confirm(page, "Correct it", "The match goes to Boris and Gleb")

    await page.goto(f"/history#{first}/1")
    await expect(page.locator(".verdict")).to_have_text("Boris & Gleb won. Anna & Vera are the goats!")
    await press(page, "Correct this deal")
    await press(page, "Remove the deal")
    await confirm(page, "Remove it", "Deal 1")

    await expect(page.locator(".deals tbody tr")).to_have_count(1)
    assert pairs(await stored(http, first)) == [(0, 6)]
    assert table.state["deals"][0]["tricks"] == under_way[0]["tricks"]


async def test_a_win_that_rests_on_a_guess_says_so_until_it_is_answered(table, page, phones):
    await table.command("players", names=NAMES)
    await table.command("rules", switches={"target_pairs": 3})
    await leave_a_question(table)
    first = table.state["questions"][0]["match"]

    question = page.locator(".question")
    await expect(question).to_contain_text("Deal 1 of an earlier match stands at: A 0 : 120 B · Boris & Gleb: +3 pairs")
    await expect(question.get_by_role("button", name="took the rest").first).to_be_visible()
    await press(question, "See its tricks")
    await expect(card(top_dialog(page), "KC")).to_be_visible()
    await press(top_dialog(page), "Close")

    history = await phones.open(table.port, "/history#ledger", pin=PIN)
    await expect(history.locator("main")).to_contain_text("Wins that rest on a guess: 1")
    await history.goto("/history#")
    await history.get_by_role("link", name="the win rests on a guess").click()
    await expect(history.locator(".verdict")).to_contain_text("Are Anna & Vera the goats? The win rests on a guess")
    await assert_accessible(history)

    await press(history.locator(".question"), "Type the result")
    await history.get_by_role("dialog").get_by_label("Anna & Vera").fill("120")
    await press(history, "Score it")
    await confirm(history, "Correct it", "The match goes to Anna and Vera")

    await expect(history.locator(".verdict")).to_have_text("Anna & Vera won. Boris & Gleb are the goats!")
    await expect(question).to_have_count(0)
    assert first in history.url


async def test_a_question_names_the_player_and_shows_the_trick(table, page, phones):
    await table.command("players", names=NAMES)
    await table.command("result", pairs={"A": 6})
    trick = {"leader": 1, "plays": [["KH"], ["10H"], ["7H"], ["8H"]], "winner": 2, "points": 14}
    words = {"en": "Did Gleb play 8♥ in trick 1?", "ru": "Глеб кладёт 8♥ во взятке 1?"}
    asked = {"id": "q1", "match": table.state["id"], "deal": 1, "trick": 1, "text": words, "choices": []}
    asked |= {"players": NAMES, "rules": table.state["rules"], "shown": table.state["deals"][0] | {"tricks": [trick]}}
    state = table.state | {"winner_sure": False, "questions": [asked]}
    await show_instead(page, state)

    await expect(page.locator(".question .witness")).to_have_text(["KAnna", "10Boris", "7Vera", "8Gleb"])
    await expect(page.locator(".question").get_by_role("button", name="Type the result")).to_be_visible()
    await expect(page.locator(".status")).to_contain_text("Are Boris & Gleb the goats?The win rests on a guess")


async def test_a_correction_with_consequences_warns_first(table, page):
    await table.play("1: KH 10H 7H 8H", "2: AS")
    await expect(page.locator(".place")).to_contain_text("Trick 2")
    dialog = await manage(page, "House rules")
    await dialog.get_by_text("Pick a ready-made game").click()
    await dialog.get_by_label("Clubs are always trumps").check()
    await press(dialog, "Play by these rules")
    await expect(top_dialog(page).locator(".effect.warn")).to_be_visible()
    await press(top_dialog(page), "Close")
    assert table.state["rules"]["trump"] == "none"
    await table.gather()
    for pairs_won in ({"A": 1}, {"B": 2}, {"B": 1}):
        await score(table, **pairs_won)

    await page.reload()
    dialog = await manage(page, "Correct an earlier deal")
    await dialog.get_by_role("button", name="Deal 1").click()
    await press(top_dialog(page), "Correct the result")
    await page.get_by_label("Pairs", exact=True).check()
    for team in ("Seats 1 & 3", "Seats 2 & 4"):
        await page.get_by_label(team).fill("6")
    await press(page, "Score it")
    await expect(top_dialog(page).get_by_role("alert")).to_be_visible()
    assert table.state["winner"] is None

    await page.get_by_label("Seats 2 & 4").fill("0")
    await press(page, "Score it")
    await confirm(page, "Correct it", "begin the next match")
    await expect(page.locator(".later p")).to_contain_text(["after the win", "+2 pairs", "+1 pair"])
