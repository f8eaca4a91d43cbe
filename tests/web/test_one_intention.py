"""Double taps, lost replies and two phones: what a person means once counts once, on the deal that they saw."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.fingers import Line, aim_at, centre, in_an_instant, taps_taken
from tests.support.rig import PIN, eventually
from tests.web.games import NAMES, leave_a_question, manage, press, score, sixes, toast, top_dialog

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module")
async def phone(table, phones):
    """The live page, on a phone that takes taps as a real one does."""
    opened = await phones.open(table.port, pin=PIN, hasty=False)
    await opened.locator(".table").wait_for()
    return opened


async def fill_in_a_result(page, points="75"):
    await manage(page, "Type a result")
    await page.get_by_label("Seats 1 & 3").fill(points)
    return page.get_by_role("button", name="Score it")


def banks(table):
    return [deal["points"]["A"] for deal in table.state["deals"]]


async def test_a_second_tap_while_the_reply_is_slow_scores_nothing_more(table, phone):
    line = await Line.to(phone, table.port)
    finger = await aim_at(await fill_in_a_result(phone))
    line.replies.clear()

    await phone.mouse.click(*finger)
    await table.until(lambda state: state["deals"])
    await table.wait(5)
    await phone.mouse.click(*finger)
    await phone.get_by_label("Seats 1 & 3").press("Enter")
    line.replies.set()

    await expect(phone.locator("dialog")).to_have_count(0)
    assert (banks(table), len(line.sent)) == ([75], 1)


async def test_a_retry_after_no_answer_keeps_its_id_and_scores_once(table, page):
    line = await Line.to(page, table.port)
    score_it = await fill_in_a_result(page)
    line.lose_replies = True
    await score_it.click()
    await expect(toast(page)).to_contain_text("No answer")
    await table.wait(5)

    line.lose_replies = False
    await score_it.click()

    await expect(page.locator("dialog")).to_have_count(0)
    assert banks(table) == [75]
    await expect(toast(page)).to_contain_text("done already")


async def test_a_retried_undo_takes_back_one_deal(table, page):
    await score(table, A=1)
    await score(table, A=2)
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "3")
    line = await Line.to(page, table.port)
    line.lose_replies = True
    await manage(page, "Undo")
    await press(page, "Take it back")
    await expect(toast(page)).to_contain_text("No answer")
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "1")
    await table.wait(5)

    line.lose_replies = False
    await press(page, "Take it back")

    await expect(page.locator("dialog")).to_have_count(0)
    assert len(table.state["deals"]) == 1


@pytest.mark.parametrize("pairs_before", [1, 6], ids=["in a match", "after a win"])
async def test_two_phones_that_show_the_same_deal_score_it_once(table, page, phones, pairs_before):
    await score(table, B=pairs_before)
    await page.reload()
    other = await phones.open(table.port, pin=PIN)
    first, second = await fill_in_a_result(page), await fill_in_a_result(other, "80")

    await first.click()
    await expect(page.locator("dialog")).to_have_count(0)
    await table.wait(5)
    await second.click()

    await expect(other.locator("dialog")).to_have_count(0)
    assert (banks(table)[-1], table.state["pairs"]["A"]) == (75, 1)
    await expect(toast(other)).to_contain_text("The game has moved on")


async def test_a_form_outlives_the_cards_of_its_deal_but_not_the_deal(table, page):
    await table.play("1: KH 10H 7H 8H", "2: AS")
    await expect(page.locator(".place")).to_contain_text("Trick 2")
    score_it = await fill_in_a_result(page)
    await table.play("3: 7S 8S")
    await score_it.click()
    await expect(page.locator("dialog")).to_have_count(0)
    await table.gather(30)

    score_it = await fill_in_a_result(page, "100")
    await expect(top_dialog(page)).to_contain_text("Deal 2")
    await table.command("result", points={"A": 30})
    await table.wait(5)
    await score_it.click()

    await expect(page.locator("dialog")).to_have_count(0)
    assert banks(table) == [75, 30]


async def test_a_double_tap_on_an_answer_leaves_the_next_question_open(table, phone):
    await table.command("players", names=NAMES)
    await leave_a_question(table, deals=2)
    asked = phone.locator(".asked")
    await phone.reload()
    await expect(asked).to_contain_text("Deal 2")
    finger = await aim_at(asked.get_by_role("button", name="It was a misdeal"))
    taps = await taps_taken(phone)

    async with in_an_instant(phone):
        await phone.mouse.click(*finger)
        await expect(asked).to_contain_text("Deal 1")
        await phone.mouse.click(*await centre(asked.get_by_role("button", name="It was a misdeal")))

    assert len(await taps()) == 1
    await press(asked, "It was a misdeal")
    await eventually(lambda: not table.state["questions"])


async def test_the_second_tap_neither_closes_a_dialog_nor_reaches_what_it_covered(table, phone):
    finger = await aim_at(phone.get_by_role("button", name="Menu"))
    async with in_an_instant(phone):
        await phone.mouse.click(*finger)
        await phone.mouse.click(*finger)
    await expect(phone.get_by_role("dialog", name="Menu")).to_be_visible()

    finger = await aim_at(phone.get_by_role("button", name="Close"))
    covered = await centre(phone.locator('.seat[data-seat="2"] .plate'))
    taps = await taps_taken(phone)
    async with in_an_instant(phone):
        await phone.mouse.click(*finger)
        await phone.mouse.click(*covered)
    assert await taps() == ["×"]


async def test_a_button_that_is_pushed_aside_takes_no_tap_until_it_has_been_seen(table, phone):
    await table.command("settings", score_only=True)
    button = phone.get_by_role("button", name="Type the deal's result")
    await aim_at(button)
    taps = await taps_taken(phone)

    async with in_an_instant(phone):
        await button.evaluate("""node => node.closest(".side").prepend(
            Object.assign(document.createElement("h2"), {textContent: "News"}))""")
        await phone.mouse.click(*await centre(button))

    assert await taps() == []
