"""The bot in a seat of the real table, on a phone."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible
from tests.web.games import NAMES, manage, press

pytestmark = pytest.mark.asyncio(loop_scope="module")
ROW = ["7S", "QD", "10H", "8C", "AS", "JS", "9D", "KD"]


async def test_a_phone_seats_the_bot_counts_its_row_and_names_the_place(table, page, phones):
    russian, status = await phones.open(table.port, locale="ru-RU"), page.locator(".status")
    await table.command("players", names=[NAMES[0], None, *NAMES[2:]])
    dialog = await manage(page, "The bot")
    await assert_accessible(page)
    await press(dialog, "Gentle bot")
    await expect(status).to_contain_text("Bot: tap its cards")
    felt = await russian.locator(".table").bounding_box()

    for count, card in enumerate(ROW, 1):
        await table.lay(2, card, then_s=0.5)
        await table.lift(2, card)
        await table.wait(1)
        await expect(status.locator(".filled")).to_have_count(count)
    await table.wait(3)
    await table.lay(1, "AH", then_s=3)
    await expect(status).to_contain_text("Bot: turn card 3")
    await expect(status.locator(".meant")).to_have_attribute("data-place", "3")
    await expect(russian.locator(".status")).to_contain_text("Бот: откройте 3-ю")
    assert await russian.locator(".table").bounding_box() == felt
    await assert_accessible(page)

    await table.lay(2, "QD")
    await expect(status).to_contain_text("Put that card back")
    await table.lift(2, "QD")
    await table.lay(2, "10H", then_s=3)
    await expect(page.locator('.seat[data-seat="2"] [data-card="10H"]')).to_be_visible()

    await table.command("result", pairs={"B": 6})
    await russian.goto("/history#ledger")
    await expect(russian.locator(".standing", has_text="не человек")).to_contain_text("Бот")
