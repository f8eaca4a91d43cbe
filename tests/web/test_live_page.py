"""What a phone that only looks is shown."""

import asyncio
import io
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
import segno
from playwright.async_api import expect

from kozel_table.config import WebConfig
from kozel_table.daemon.transports import Transports
from tests.support.browser import BIG_SCREEN, HOST, OTHER_HOST, assert_accessible
from tests.support.rig import PIN, rig
from tests.web.games import CATCH, NAMES, REVOKE, card, play_catch, press, score, seat, sixes

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_page_follows_a_trick_and_turns_to_the_viewers_seat(table, page):
    await table.command("players", names=NAMES)
    await table.boast(1, "6D")
    await table.play(REVOKE[0], "2: AH 8H")

    await expect(card(seat(page, 3), "8H")).to_be_visible()
    await expect(page.locator(".status")).to_have_text("Gleb to play")
    await expect(page.locator(".trump").get_by_role("img", name="Diamonds")).to_be_visible()
    await expect(seat(page, 1)).to_contain_text("boasts")
    await expect(seat(page, 4)).to_contain_text("dealer")
    await expect(page.locator(".bank b")).to_have_text(["0", "25"])
    await assert_accessible(page)

    await page.get_by_role("button", name="Last trick").click()
    await expect(page.get_by_role("dialog").locator(".witness")).to_have_text(["KAnna", "10Boris", "7Vera", "AGleb"])
    await press(page, "Close")

    await press(page, "Gleb")
    await page.reload()
    await expect(page.locator(".status")).to_have_text("Your turn")
    gleb, anna, boris = [await seat(page, number).bounding_box() for number in (4, 1, 2)]
    assert gleb["y"] > boris["y"] and anna["x"] < gleb["x"]


async def test_the_upper_six_bares_one_more_row_for_each_pair(table, page):
    async def pips_in_sight():
        return await sixes(page, "A").evaluate(
            """node => [...node.querySelectorAll("path")].filter(pip => {
                const box = pip.getBoundingClientRect();
                return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === pip;
            }).length"""
        )

    seen = [await pips_in_sight()]
    for pairs in range(1, 6):
        await score(table, A=1)
        await expect(sixes(page, "A")).to_have_attribute("data-pairs", str(pairs))
        seen.append(await pips_in_sight())

    assert seen == [0, 2, 4, 6, 8, 10]


async def test_eggs_show_and_a_board_that_counts_against_shows_the_rivals_pairs(table, page):
    await table.command("rules", preset="clubs")
    await score(table, A=2)
    await table.command("result", points={"A": 60, "B": 60})

    await expect(page.locator(".eggs")).to_have_text("Eggs ×2")
    await expect(page.locator(".pairs")).to_have_text(["0of 6 against", "2of 6 against"])


async def test_a_revoke_is_shown_beside_its_proof_and_can_be_waived(table, page):
    await table.command("players", names=NAMES)
    await table.boast(1, "6C")
    await table.play(*REVOKE)

    proof = page.locator(".proof")
    await expect(proof).to_contain_text("Gleb played A♠ on hearts in trick 1, then 9♥ in trick 2")
    first, second = [await proof.locator(f'.marked[data-card="{code}"]').bounding_box() for code in ("AS", "9H")]
    assert first["x"] < 180 < second["x"]
    await expect(proof.locator(".card")).to_have_count(8)
    await assert_accessible(page)

    await press(proof, "Waive it")
    await expect(proof).to_have_count(0)
    assert table.state["deals"][0]["offences"][0]["waived"]


async def test_under_fair_view_the_proof_still_shows_the_suit_led_and_the_two_cards(table, page):
    await table.command("settings", fair_view=True)
    await table.boast(1, "6C")
    await table.play(*REVOKE)

    proof = page.locator(".proof")
    await expect(proof.get_by_role("img", name="Led: Hearts")).to_be_visible()
    await expect(proof.locator(".marked")).to_have_text(["A", "9"])
    await expect(proof.locator("[data-card]")).to_have_count(2)
    await assert_accessible(page)


async def test_a_catch_and_the_end_of_the_match_bring_the_goat_and_can_be_heard(table, page):
    await page.evaluate("""() => {
        window.heard = {words: [], tones: 0};
        speechSynthesis.speak = (words) => heard.words.push(words.text);
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { heard.tones++; start.call(this, at); };
        new MutationObserver(() => {
            const moment = document.querySelector(".moment:has(.goat)");
            if (moment) document.body.dataset.moment = moment.textContent;
        }).observe(document.body, {childList: true});
    }""")
    await table.command("players", names=NAMES)
    await press(page, "Menu")
    await page.get_by_label("Sounds").check()
    await page.get_by_label("Say the score aloud").check()
    await assert_accessible(page)
    await press(page, "Close")

    await play_catch(table)
    await expect(page.locator("body")).to_have_attribute("data-moment", "Q7The queen is caught!Boris & Gleb caught her")
    await score(table, B=4)
    await expect(page.locator("body")).to_have_attribute(
        "data-moment", "Anna & Vera are the goats!Boris & Gleb win 6\xa0:\xa00"
    )
    await assert_accessible(page)

    heard = await page.evaluate("heard")
    assert "Anna & Vera: 0 pairs. Boris & Gleb: 2 pairs." in heard["words"] and heard["tones"] > 0
    await expect(page.locator(".status")).to_contain_text("Anna & Vera are the goats!")


async def test_a_russian_phone_gets_russian_words_and_cards_in_the_dark(table, phones):
    page = await phones.open(table.port, locale="ru-RU", dark=True)
    await table.play(*CATCH[:2], "2: AD KD JD")

    await expect(page.locator(".pad .card")).to_have_text(["Т", "К", "В"])
    await expect(page.get_by_role("img", name="туз бубен")).to_be_visible()
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")
    await assert_accessible(page)

    await press(page, "Меню")
    await page.get_by_label("Светлая").check()
    await page.get_by_label("English").click()
    await expect(page.locator(".pad .card")).to_have_text(["A", "K", "J"])
    await expect(page.locator("html")).to_have_css("color-scheme", "light")


async def test_names_stay_text_and_long_ones_break_nothing(table, page):
    names = ["<img src=x onerror=alert(1)>", "W" * 40, "</script><b>", "${1}&amp;"]
    await table.command("players", names=names)
    await play_catch(table)
    await expect(page.locator(".plate b")).to_have_text(names)
    await assert_accessible(page)

    for place in ("", table.state["id"], "ledger"):
        await page.goto(f"/history#{place}")
        await expect(page.locator("main")).to_contain_text(names[0])
        await assert_accessible(page)
    assert await page.locator('img[src="x"]').count() == 0


async def test_a_long_name_at_a_narrow_side_seat_gets_its_whole_plate(table, phones):
    page = await phones.open(table.port, locale="ru-RU")
    await table.command("players", names=["Бабушка", "Константин", "Александра", "Дед Миша"])
    await table.boast(1, "6C")
    await table.play(*REVOKE)
    await expect(page.locator(".proof")).to_contain_text("Дед Миша")

    for number in (2, 4):
        name, plate = [await seat(page, number).locator(part).bounding_box() for part in (".plate b", ".plate")]
        assert name["width"] > 0.8 * plate["width"]
    await assert_accessible(page)


async def test_pairs_that_a_penalty_gave_are_explained_and_typed_pairs_have_no_points(table, page):
    await table.boast(1, "6C")
    await table.play(*REVOKE, "2: KD QC 7C")
    await table.wait(10)
    await table.gather(30)

    await expect(page.locator(".status span").first).to_have_text("Seats 1 & 3: +2 pairs for Seat 4's offence · proof")
    await expect(page.locator(".table")).not_to_contain_text("boasts")

    await score(table, B=1)
    await expect(page.locator(".deals td")).to_have_text(["+2 0", "47", "–", "+1 –"])


class Wifi:
    """Relays to the table. While it is off, event streams die without closing, and stay dead."""

    def __init__(self, port):
        self.port, self.on, self.links = port, True, []

    async def relay(self, phone_reader, phone_writer):
        table_reader, table_writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.links += [phone_writer, table_writer]
        asked = bytearray()

        async def pump(reader, writer, heard):
            while data := await reader.read(65536):
                heard += data
                if b"/api/events" in asked and not self.on:
                    return
                writer.write(data)
            writer.close()

        pumps = pump(phone_reader, table_writer, asked), pump(table_reader, phone_writer, bytearray())
        await asyncio.gather(*pumps, return_exceptions=True)


async def test_a_phone_whose_stream_looks_open_but_is_dead_says_so_and_catches_up(table, phones):
    wifi = Wifi(table.port)
    server = await asyncio.start_server(wifi.relay, "127.0.0.1", 0)
    page = await phones.open(server.sockets[0].getsockname()[1])
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "0")
    await page.clock.install()
    await page.reload()
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "0")

    wifi.on = False
    await score(table, A=2)
    await page.clock.run_for(4500)
    assert "No connection" in await page.locator(".offline").inner_text()

    wifi.on = True
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "2")
    await expect(page.locator(".offline")).to_be_empty()
    server.close()
    for link in wifi.links:
        link.close()


async def test_a_table_with_no_clock_takes_the_date_from_a_phone(tmp_path, phones, monkeypatch):
    monkeypatch.setattr("kozel_table.daemon.daemon.Transports", partial(Transports, known_date=lambda: None))
    async with rig(tmp_path) as table:
        await score(table, A=1)
        assert table.state["started"] is None

        await phones.open(table.port)

        started = datetime.fromisoformat((await table.until(lambda state: state["started"]))["started"])
        assert abs(datetime.now(UTC) - started) < timedelta(hours=1)


async def test_a_page_outlives_a_restart_of_the_table(tmp_path, phones):
    async with rig(tmp_path) as table:
        page = await phones.open(port := table.port)
        await expect(sixes(page, "B")).to_be_visible()
    await expect(page.get_by_role("alert")).to_contain_text("No connection")

    async with rig(tmp_path, web=WebConfig(host="127.0.0.1", port=port, pin=PIN)) as table:
        await score(table, B=1)
        await expect(sixes(page, "B")).to_have_attribute("data-pairs", "1")


async def test_another_sites_page_can_neither_command_nor_read_the_table(table, page):
    other = await page.context.new_page()
    await other.route("**/trap", lambda route: route.fulfill(content_type="text/html", body="<p>Another site"))
    await other.goto(f"http://{OTHER_HOST}:{table.port}/trap")

    outcomes = await other.evaluate(
        """([table, pin]) => Promise.allSettled([
            fetch(`${table}/api/state`),
            fetch(`${table}/api/command`, {
                method: "POST", headers: {Authorization: `Bearer ${pin}`}, body: '{"verb":"result","pairs":{"A":1}}',
            }),
        ]).then(all => all.map(each => each.status))""",
        [f"http://{HOST}:{table.port}", PIN],
    )

    assert (outcomes, table.state["deals"]) == (["rejected", "rejected"], [])


async def test_the_live_page_weighs_under_150_kb_even_unpacked_and_needs_no_other_host(table, page):
    await page.wait_for_load_state("load")
    loaded = await page.evaluate(
        "performance.getEntries().filter(e => 'decodedBodySize' in e).map(e => [e.name, e.decodedBodySize])"
    )

    assert len(loaded) > 10 and all(url.startswith(f"http://{HOST}:") for url, _ in loaded)
    assert 30_000 < sum(size for _, size in loaded) < 150_000
    assert not await page.evaluate("isSecureContext")


async def test_the_big_screen_fits_and_shows_the_code_to_join(table, phones, http):
    await table.command("players", names=["Grandmother", "Konstantin", "Alexandra", "Grandfather"])
    await table.play(*REVOKE)
    page = await phones.open(table.port, "/screen", size=BIG_SCREEN)

    await expect(page.locator(".join")).to_contain_text(f"127.0.0.1:{table.port}")
    await expect(page.locator(".join img")).to_be_in_viewport(ratio=1)
    await expect(page.locator(".table")).to_be_in_viewport(ratio=1)
    await expect(page.locator(".numbers").first).to_be_in_viewport(ratio=1)
    await assert_accessible(page)
    wanted = io.BytesIO()
    segno.make_qr(f"http://127.0.0.1:{table.port}/", error="m").save(
        wanted, "svg", omitsize=True, light="#fff", border=3
    )
    assert await (await http.get("/page/qr.svg")).read() == wanted.getvalue()
