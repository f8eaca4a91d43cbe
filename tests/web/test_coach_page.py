"""The coach on the live page and in History."""

import pytest
from playwright.async_api import expect

from tests.engine.test_coach import PLAIN_MISTAKE
from tests.support.browser import assert_accessible
from tests.web.games import NAMES, card, play_catch, press, top_dialog

pytestmark = pytest.mark.asyncio(loop_scope="module")
THINKING_MS = 120_000


async def test_the_coach_names_the_turning_point_and_the_replay_shows_what_each_card_was_worth(table, page, phones):
    await table.command("players", names=NAMES)
    *tricks, last = PLAIN_MISTAKE.splitlines()[1:]
    await table.play(*tricks)
    await expect(page.locator(".place")).to_contain_text("Trick")
    await expect(page.locator(".coach")).to_have_count(0)
    await table.play(last)
    await table.wait(30)

    verdict = "Anna's 8♦ in trick 1 was a mistake that cost the deal; J♠ would have won a pair."
    await expect(page.locator(".coach")).to_contain_text(verdict, timeout=THINKING_MS)
    await page.get_by_role("link", name="Go through the deal").click()
    await press(page, "Show trick 1")
    hand = page.locator('.open-hand[data-seat="1"]')
    await expect(hand.locator(".worth")).to_have_text(["+1", *["−2"] * 7])
    await expect(hand.locator(".mistake")).to_have_text(verdict)
    await assert_accessible(page)
    await card(hand, "JS").click()
    await expect(top_dialog(page)).to_contain_text("Anna & Vera +1 pair")
    await expect(top_dialog(page).locator(".best-line .card")).to_have_count(32)
    await assert_accessible(page)

    russian = await phones.open(table.port, locale="ru-RU")
    await expect(russian.locator(".coach")).to_contain_text("ход 8♦ — ошибка")
    await table.play("3: AH 7H 8H 9H", "3: AS")
    await table.wait(5)
    await expect(russian.locator(".coach")).to_have_count(0)


async def test_history_says_why_a_deal_cannot_be_judged_unless_the_coach_is_switched_off(table, page):
    await play_catch(table)
    replay = f"/history#{table.state['id']}/1"
    await page.goto(replay)
    await expect(page.locator(".coach")).to_contain_text("Not every card")

    await page.goto("/")
    await press(page, "Manage")
    await page.get_by_role("switch", name="Coach").click()
    await table.until(lambda state: not state["settings"]["coach"])
    async with page.expect_response("**/analysis") as asked:
        await page.goto(replay)

    assert await (await asked.value).json() == {"status": "off"}
    await expect(page.locator(".coach")).to_have_count(0)
