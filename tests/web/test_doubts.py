"""What the table is unsure of is said plainly, accuses nobody, and keeps out of the way of the game."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible
from tests.support.table import CLEAN, passed_on, turns_of
from tests.web.games import NAMES, REVOKE, card, leave_a_question, press, show_instead, toast

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_questions_that_nobody_answers_give_the_table_back_and_fold_up(table, page):
    await leave_a_question(table, deals=2)
    await page.reload()
    await expect(page.locator(".asked")).to_contain_text("Deal 2")

    await table.play("4: AC 8C 9C KC", "4: 10S KS JD JH", "3: AH")
    await table.wait(5)

    await expect(page.locator(".asked")).to_be_empty()
    await expect(page.locator(".question:visible")).to_contain_text("Deal 2")
    await page.get_by_text("More questions: 1").click()
    await press(page.locator(".question", has_text="Deal 1"), "It was a misdeal")
    await expect(page.locator(".question")).to_have_count(1)
    assert table.state["deals"][0]["end"] == "misdeal"


async def test_an_offence_in_doubt_is_shown_with_both_tricks_and_names_no_offender_in_the_score(table, page):
    await table.command("players", names=NAMES)
    await table.play(*REVOKE)
    await table.command("claim", seat=1)
    state = table.state
    deal = state["deals"][0] | {"sure": False}
    deal["offences"] = [deal["offences"][0] | {"sure": False}]
    asked = {"id": "q1", "match": state["id"], "deal": 1, "trick": 1, "seat": 4, "text": {"en": "Was it so?"}}
    asked |= {"choices": [], "players": NAMES, "rules": state["rules"], "shown": deal}

    await show_instead(page, state | {"deals": [deal], "questions": [asked]})

    await expect(page.locator(".question figcaption")).to_have_text(["Trick 1", "Trick 2"])
    await expect(page.locator(".question .marked")).to_have_count(2)
    await expect(card(page.locator(".question .accused"), "AS")).to_be_visible()
    await expect(page.locator(".status")).to_contain_text("2 of them for an offence that is not proven")
    await expect(page.locator(".proof")).to_have_count(0)
    await assert_accessible(page)


async def test_unseen_cards_make_the_points_an_estimate_and_bother_nobody(table, page, phones):
    await table.command("players", names=NAMES)
    await table.command("result", points={"A": 95})
    tricks = [{"leader": 1, "plays": [["AH"], ["10H"], ["7H"], [None]], "winner": 1, "points": 21}]
    typed = table.state["deals"][0] | {"tricks": tricks}
    deals = [typed, typed | {"end": "settled", "sure": False}, typed | {"end": "thrown-in"}]
    state = table.state | {"deals": deals, "off_pad": [4]}
    second_thoughts = {"type": "corrected", "deal": 2, "why": "reading"}
    russian = await phones.open(table.port, locale="ru")

    for phone in (page, russian):
        await show_instead(phone, state, second_thoughts)

    await expect(page.locator(".deals td")).to_have_text(["+2 95", "25", "+2 ≈95", "≈25", "+2 ≈95", "≈25"])
    await expect(page.locator(".deals small")).to_have_text(
        ["typed in", "thrown in: the rest could not matter", "thrown in early"]
    )
    await expect(page.locator(".off-pad")).to_contain_text("Gleb's cards are not reaching the pad")
    await expect(russian.locator(".off-pad")).to_contain_text("Gleb: карты не попадают")
    await expect(russian.locator(".deals small").nth(1)).to_contain_text("исход уже решён")
    assert await page.locator(".warn").or_(toast(page)).count() == 0


async def test_a_deal_that_the_table_could_not_follow_is_not_called_a_misdeal(table, page):
    await table.command("players", names=NAMES)
    for _, card_played in turns_of(CLEAN):
        await table.lay(1, card_played, 2.0)
        await table.lift(1, card_played)
    await table.wait(120)
    await table.until(lambda state: state["questions"])

    await expect(page.locator(".question")).to_contain_text("No result yet")
    await expect(page.locator(".deals small")).to_have_text("not read, unsure")
    await expect(page.locator("main")).not_to_contain_text("misdeal")


async def test_a_seat_that_misses_its_pad_can_be_given_a_neighbours(table, page):
    await table.command("players", names=NAMES)
    await show_instead(page, table.state | {"off_pad": [4]})

    await press(page.locator(".off-pad"), "Use a neighbour's pad")
    await press(page.get_by_role("dialog"), "Anna")

    await table.until(lambda state: state["settings"]["stand_in"] == {"4": 1})
    await show_instead(page, table.state | {"off_pad": [3, 4]})
    await expect(page.locator(".off-pad")).to_contain_text(NAMES[2])


async def test_a_catch_that_may_have_been_only_dealt_can_be_struck_out(table, page):
    for lines in (CLEAN, ["2: 9H 10H QC 7C"], passed_on(CLEAN)):
        await table.play(*lines)
        await table.wait(10)
        await table.gather(30)

    await expect(page.locator(".question")).to_contain_text("Was the queen really caught")
    await press(page.locator(".question"), "There was no such deal")
    await table.until(lambda state: state["pairs"] == {"A": 1, "B": 1})
