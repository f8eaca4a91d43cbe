import pytest
from playwright.async_api import expect

from tests.demo.test_virtual_table import demo_table
from tests.support.browser import assert_accessible
from tests.support.rig import eventually
from tests.web.games import card, press, seat

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def drag(page, held, x, y):
    box = await held.bounding_box()
    await page.mouse.move(box["x"] + 8, box["y"] + 20)
    await page.mouse.down()
    await page.mouse.move(x, y, steps=3)
    await page.mouse.up()


async def test_a_visitor_drags_a_card_onto_his_pad_and_the_table_reads_it(tmp_path, phones):
    async with demo_table(tmp_path, seat=1) as demo:
        page = await phones.open(demo.daemon.web_port)
        await press(page.locator(".virtual"), "Leave the seat")
        await press(page.locator(".virtual"), "Boris")
        await expect(seat(page, 2)).to_have_attribute("data-side", "south")
        held = page.locator(".hand .legal").first
        await held.wait_for()
        await expect(page.locator(".lights .lit").first).to_be_visible()
        await assert_accessible(page)

        await held.scroll_into_view_if_needed()
        code = await held.locator(".card").get_attribute("data-card")
        await drag(page, held, 20, 20)
        assert code in demo.virtual.view()["hand"]

        async with page.expect_response("**/demo/act"):
            pad = await seat(page, 2).locator(".pad").bounding_box()
            await drag(page, held, pad["x"] + pad["width"] / 2, pad["y"] + pad["height"] / 2)
        await expect(card(page.locator(".hand"), code)).to_have_count(0)
        await eventually(lambda: code in str(demo.daemon.state().to_json()["deals"]))
