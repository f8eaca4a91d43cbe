"""Practice on a small phone."""

import pytest
from playwright.async_api import expect

from tests.demo.test_virtual_table import demo_table
from tests.support.browser import assert_accessible
from tests.support.fingers import centre, taps_taken
from tests.support.rig import eventually
from tests.web.games import card, press, seat

pytestmark = pytest.mark.asyncio(loop_scope="module")
SMALL_PHONE = {"size": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
WITHIN_REACH = """nodes => nodes.length > 0 && nodes.every(node => {
    const {left, top, height} = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(left + 12, top + height / 2));
})"""


async def practise(demo, phones):
    page = await phones.open(demo.daemon.web_port, **SMALL_PHONE)
    await press(page.locator(".dock"), "Gentle")
    # Not before: simulated players at this speed would keep the browser busy.
    await eventually(lambda: demo.virtual.visitor)
    demo.go.set()
    await page.locator(".hand .legal").first.wait_for()
    return page


async def test_a_visitor_plays_a_deal_by_the_hints_and_gets_the_coach_and_his_hand_never_moves(tmp_path, phones):
    async with demo_table(tmp_path, go=False) as demo:
        page = await practise(demo, phones)
        await expect(seat(page, 1)).to_contain_text("Guest")
        await expect(page.locator(".dock .boast")).to_have_count(4)
        assert await page.locator(".dock button:enabled, .seat .pad").evaluate_all(WITHIN_REACH)
        await assert_accessible(page)

        places = []
        while True:
            await page.locator(".hand .legal, .hand .primary").first.wait_for()
            if demo.virtual.view()["stage"] == "over":
                break
            places.append(await page.locator(".held").evaluate_all("all => all.map(n => [n.offsetLeft, n.offsetTop])"))
            await press(page, "Hint")
            code = await page.locator(".advised .card").get_attribute("data-card")
            await card(page.locator(".hand"), code).tap(position={"x": 12, "y": 20})
            await expect(card(page.locator(".hand"), code)).to_be_hidden()

        assert len(places) > 1
        assert all(each == places[0] for each in places)
        await page.locator(".coach[data-status=done]").wait_for(timeout=120_000)
        assert await page.locator(".coach a").evaluate_all(WITHIN_REACH)
        await press(page, "Next deal")
        await expect(page.locator(".held")).to_have_count(8)
        await expect(page.locator(".coach")).to_be_hidden()


async def test_a_swipe_scrolls_and_plays_nothing_and_a_card_can_be_taken_back(tmp_path, phones):
    async with demo_table(tmp_path, second_thoughts_s=600, go=False) as demo:
        page = await practise(demo, phones)
        held = page.locator(".hand .legal").first
        box, touch = await held.bounding_box(), await page.context.new_cdp_session(page)

        for kind, up in [("touchStart", 0), *(("touchMove", 30 * step) for step in range(1, 9))]:
            point = {"x": box["x"] + 12, "y": box["y"] + 20 - up}
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        await page.wait_for_function("() => scrollY > 50")
        assert demo.virtual.view()["pad"] == []
        await held.click()
        await eventually(lambda: demo.hardware.readers[1].tags)
        await press(page, "Take back")
        await eventually(lambda: not demo.hardware.readers[1].tags)


async def test_a_late_tap_on_take_back_hits_nothing(tmp_path, phones):
    async with demo_table(tmp_path, second_thoughts_s=600, go=False) as demo:
        page = await practise(demo, phones)
        take_back = page.get_by_role("button", name="Take back")
        await page.locator(".hand .legal").last.click()
        await expect(take_back).to_be_enabled()
        finger = await centre(take_back)
        await take_back.click()
        await expect(take_back).to_be_disabled()
        taps = await taps_taken(page)

        await page.mouse.click(*finger)

        assert await taps() == []


async def test_a_question_leaves_the_hand_clear(tmp_path, phones):
    async with demo_table(tmp_path, go=False) as demo:
        page = await practise(demo, phones)

        await page.locator(".asked").evaluate("""asked => {
            const question = asked.appendChild(document.createElement("section"));
            question.className = "panel question";
            question.style.height = "300px";
        }""")

        assert await page.locator(".asked .question, .dock button:enabled").evaluate_all(WITHIN_REACH)


async def test_a_second_phone_only_watches_until_it_takes_the_seat(tmp_path, phones):
    async with demo_table(tmp_path, go=False) as demo:
        first = await practise(demo, phones)
        second = await phones.open(demo.daemon.web_port, **SMALL_PHONE)
        for _ in range(2):
            await first.locator(".hand .legal").last.click()
            await expect(first.locator(".hand .legal")).to_have_count(0)
        await expect(first.locator(".status")).to_contain_text("Your turn")

        await expect(second.locator(".status")).to_contain_text("Guest to play")
        await expect(second.locator(".dock")).to_contain_text("A guest is playing")
        await expect(second.locator(".hand")).to_have_count(0)

        await press(second.locator(".dock"), "Strong")
        await expect(second.locator(".held")).to_have_count(8)
        await expect(first.locator(".hand")).to_have_count(0)
        assert await first.evaluate("localStorage.getItem('kozel.seat')") is None
