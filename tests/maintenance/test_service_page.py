import asyncio
import zipfile

import aiohttp
from playwright.async_api import expect

from kozel_table.deck import read_deck
from kozel_table.maintenance import checkup
from tests.support.browser import assert_accessible, browser
from tests.support.fingers import aim_at, centre, in_an_instant, taps_taken
from tests.support.rig import PIN, TAGS, rig

PACK = {uid: card for card, uid in TAGS.items()}


async def shows(table, uid, seat=1):
    await table.hardware.show(seat, [uid])
    await table.hardware.show(seat, ())


async def test_a_pack_is_enrolled_on_the_phone_and_goes_on_after_a_reload(tmp_path):
    async with rig(tmp_path, deck={}) as table, browser() as phones:
        page = await phones.open(table.port, "/service")
        await page.get_by_label("PIN", exact=True).fill(PIN)
        await page.get_by_role("button", name="Unlock").click()
        await expect(page.locator("#health")).to_contain_text("No cards are enrolled")
        await assert_accessible(page)

        await page.get_by_role("button", name="Enrol the pack").click()
        await expect(page.get_by_role("img", name="6 of clubs")).to_be_visible()
        await shows(table, TAGS["6C"])
        await expect(page.get_by_text("2 of 36")).to_be_visible()
        await shows(table, "08123456")
        await expect(page.get_by_role("alert")).to_contain_text("a phone or a bank card")
        await assert_accessible(page)

        await page.reload()
        await table.until(lambda state: "paused" not in [fault["key"] for fault in state["faults"]])
        await page.get_by_role("button", name="Go on").click()
        await expect(page.get_by_role("img", name="7 of clubs")).to_be_visible()
        await page.get_by_role("button", name="Skip this card").click()
        await expect(page.get_by_role("img", name="8 of clubs")).to_be_visible()


async def test_a_double_tap_on_back_one_card_forgets_one(tmp_path):
    async with rig(tmp_path, deck={}) as table, browser() as phones:
        page = await phones.open(table.port, "/service", pin=PIN, hasty=False)
        await page.get_by_role("button", name="Enrol the pack").click()
        for number, card in enumerate(("6C", "7C"), 1):
            await expect(page.get_by_text(f"{number} of 36")).to_be_visible()
            await shows(table, TAGS[card])
        await expect(page.get_by_text("3 of 36")).to_be_visible()
        back = page.get_by_role("button", name="Back one card")
        finger, taps = await aim_at(back), await taps_taken(page)

        async with in_an_instant(page):
            await page.mouse.click(*finger)
            await expect(page.get_by_text("2 of 36")).to_be_visible()
            await page.mouse.click(*await centre(back))

        assert await taps() == ["Back one card"]


async def test_a_fault_a_new_sticker_and_the_card_to_print_in_russian(tmp_path):
    async with rig(tmp_path, deck=PACK) as table, browser() as phones:
        await table.hardware.show(2, None)
        page = await phones.open(table.port, "/service", locale="ru", dark=True, pin=PIN)
        await expect(page.locator("#health")).to_contain_text("Считыватель места 2 не работает")
        await assert_accessible(page)

        await page.get_by_role("button", name="Заменить карту").click()
        await page.get_by_role("button", name="дама треф").click()
        await expect(page.get_by_text("Наклейте на Д♣")).to_be_visible()
        await shows(table, "04AABBCCDDEE01", seat=3)
        await page.get_by_role("button", name="Готово").click()
        async with page.expect_download() as download:
            await page.get_by_role("button", name="Скачать памятку").click()

        card = (await (await download.value).path()).read_text()
    assert read_deck(tmp_path / "deck.csv").tags["04AABBCCDDEE01"] == "QC"
    assert PIN in card and "Как хвалиться" in card and "Ваш ход" in card


async def test_the_page_keeps_up_with_the_table_and_with_its_own_test_and_gives_its_files(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "_LOW_DISK_MB", 0)
    async with browser() as phones:
        async with rig(tmp_path, deck=PACK) as table:
            await table.command("result", points={"A": 70, "B": 50})
            page = await phones.open(table.port, "/service", pin=PIN)
            await page.clock.install()
            await page.reload()
            health = page.locator("#health")

            async def comes_to_say(words):
                async with asyncio.timeout(30):
                    while words not in await health.inner_text():
                        await page.clock.fast_forward(10_000)
                        await asyncio.sleep(0.7)

            await comes_to_say("All is well")
            await expect(page.locator("#play")).to_contain_text("Deals corrected1 of 1")
            for button, inside in (("Take a backup", "history.db"), ("Download a bug report", "table.json")):
                async with page.expect_download() as download:
                    await page.get_by_role("button", name=button).click()
                assert inside in zipfile.ZipFile(await (await download.value).path()).namelist()

            for seat in (2, 3, 4):
                await table.hardware.show(seat, None)
            await comes_to_say("Seat 4")
            await page.get_by_role("button", name="Pads").click()
            await page.get_by_role("button", name="It is there, and nothing happens").click()
            await expect(page.get_by_role("dialog")).to_contain_text("Not tried: its reader is out")
            await page.get_by_role("button", name="Done").click()
            await expect(health).to_contain_text("In the last test by hand: The chip answers, but reads no card")
            await assert_accessible(page)

        await comes_to_say("The table does not answer")


async def test_the_card_to_print_has_the_port_that_was_chosen_freely(tmp_path):
    async with rig(tmp_path) as table, aiohttp.ClientSession(headers={"Authorization": f"Bearer {PIN}"}) as phone:
        assert table.daemon.config.web.port == 0

        card = await (await phone.get(f"http://127.0.0.1:{table.port}/api/service/card")).text()

        assert f"http://127.0.0.1:{table.port}/" in card and ":0/" not in card


async def test_without_the_pin_nothing_is_told_or_started(tmp_path):
    async with rig(tmp_path) as table, aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as stranger:
        await table.daemon.maintenance.ask("start", {"kind": "replace", "pack": "1", "card": "QC"})
        actions = ("deck", "report", "start", "answer", "view", "stop")

        replies = [await stranger.post(f"/api/service/{action}", json={"kind": "pads"}) for action in actions]
        replies.append(await stranger.get("/api/service/card"))
        replies.append(await stranger.get("/api/service/bug-report"))

        assert [reply.status for reply in replies] == [401, 401, 401, 401, 400, 400, 401, 401]
        assert "QC" not in "".join([await reply.text() for reply in replies])
