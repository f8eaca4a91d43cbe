"""The hall's page in Chromium, on a phone and on a big screen."""

import re

from kozel_engine import Rules
from tests.support.browser import BIG_SCREEN, assert_accessible, browser, expect
from tests.support.engine_table import EngineTable, published
from tests.support.fingers import aim_at, centre, in_an_instant, taps_taken

MARKUP = "<img src=x onerror=alert(1)>"


async def test_an_evening_on_a_phone(hall, broker):
    table = EngineTable("window", ["Anna", MARKUP, "Vera", "Gleb"])
    table.store("m1")
    table.store("m2", players=["Anya", "Boris", "Vera", "Gleb"])
    async with hall.running(broker), browser() as phones:
        page = await phones.open(hall.port)
        tile, rows = page.locator('[data-table="window"]'), page.locator("#standings tbody tr")
        await expect(page.get_by_text("No table has been heard yet")).to_be_visible()
        async with published(table, broker.port):
            table.play_card()
            (card,) = table.state()["deals"][0]["tricks"][0]["plays"][0]
            await expect(tile.locator(".card")).to_have_attribute("data-card", card)
            await expect(tile.locator(".turn")).to_have_text(f"{MARKUP}, to play")
            await expect(rows.first).to_have_text(re.compile(r"^1Vera2012:4$"))
            await assert_accessible(page)

            await page.get_by_role("button", name="Roster").click()
            await page.get_by_label("This name").select_option("Anya")
            await page.get_by_label("is the same person as").fill("Anna")
            await page.get_by_role("button", name="Merge").click()
            await page.get_by_role("textbox", name="PIN").fill(hall.pin)
            await page.get_by_role("button", name="Unlock").click()
            await expect(page.get_by_role("button", name="Separate Anya")).to_be_visible()
            await assert_accessible(page)
            await page.get_by_role("button", name="Close").click()
            await expect(rows.first).to_have_text(re.compile(r"^1Anna2012:4$"))

            await page.get_by_role("radio", name="Matches").check()
            await expect(page.locator(".results li").first).to_contain_text("21:00 · window")
            table.store("m3", players=["Anna", "Anya", "Vera", "Gleb"])
            await expect(page.locator(".results li").first).to_contain_text("Anna has two seats")
            await expect(page.get_by_text(re.compile(r"one person has two seats.*: 1 match\."))).to_be_visible()
            await page.get_by_role("button", name="Strike out").nth(1).click()
            await expect(page.get_by_role("button", name="Count it")).to_be_visible()
            await page.get_by_role("radio", name="Partners").check()
            await expect(rows.first).to_have_text(re.compile(r"^1AnnaVera106:2$"))
            async with page.expect_download() as download:
                await page.get_by_role("link", name="Download CSV").click()
            assert '"Anna","Vera",1,1,0,6,2' in (await (await download.value).path()).read_text()

        await expect(tile).to_contain_text("Offline")
        await tile.get_by_role("button", name="Remove window").click()
        await expect(tile).to_have_count(0)


async def test_a_big_dark_screen_in_russian_shows_what_is_amiss(hall, broker):
    table = EngineTable("окно", ["Аня", "Борис", "Вера", None], Rules.from_preset("clubs"))
    while not table.match.winner:
        table.play_card()
    async with hall.running(broker), published(table, broker.port), browser() as screens:
        broker.listen("none").publish("kozel/mad/state", "{", retain=True)
        page = await screens.open(hall.port, locale="ru", dark=True, size=BIG_SCREEN)
        tile = page.locator('[data-table="окно"]')
        await expect(tile).to_contain_text("Козлы: " + {"A": "Борис и Место 4", "B": "Аня и Вера"}[table.match.winner])
        await expect(tile.locator(".score")).to_have_text([str(table.match.pairs.B), str(table.match.pairs.A)])
        await expect(tile.locator(".badge")).to_have_text(["А", "Б"])
        await expect(page.locator('[data-table="mad"]')).to_contain_text("Шлёт непонятные сообщения")
        await expect(page.locator("#standings tbody tr")).to_have_count(3)

        for number in range(13):
            table.store(f"m{number}", players=[f"Гость {number}{seat}" for seat in "абвг"])
        await page.get_by_role("button", name="Показать все: 55").click()
        await expect(page.locator("#standings tbody tr")).to_have_count(55)

        await assert_accessible(page)

        client = broker.listen("none")
        for number in range(40):
            client.publish(f"kozel/я{number}/state", table.state())
        last = page.locator('[data-table="я39"]')
        await expect(last).to_contain_text("Козлы")
        client.publish("kozel/я39/state", table.state() | {"seq": 0, "eggs": True})
        await expect(last).to_have_attribute("data-seq", "0")
        await last.scroll_into_view_if_needed()
        await expect(last).to_contain_text("Яйца")
        await tile.scroll_into_view_if_needed()

        broker.stop()
        await expect(page.locator("#faults")).to_contain_text("не запущен")
        await expect(tile).to_contain_text("Нет связи")
        broker.start()
        await expect(page.locator("#faults")).to_be_empty()
        await expect(tile).to_contain_text("Партия окончена")


async def test_a_double_tap_on_strike_out_leaves_the_match_struck(hall, broker):
    table = EngineTable("window")
    table.store("m1")
    async with hall.running(broker), browser() as phones, published(table, broker.port):
        page = await phones.open(hall.port, pin=hall.pin, hasty=False)
        await page.get_by_role("radio", name="Matches").check()
        finger = await aim_at(page.get_by_role("button", name="Strike out"))
        taps = await taps_taken(page)

        async with in_an_instant(page):
            await page.mouse.click(*finger)
            await page.mouse.click(*await centre(page.get_by_role("button", name="Count it")))

        assert await taps() == ["Strike out"]
