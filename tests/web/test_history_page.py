import pytest
from playwright.async_api import expect

from kozel_engine import read_records
from tests.support.browser import assert_accessible
from tests.support.rig import PIN
from tests.web.games import NAMES, card, play_catch, press, score, seat

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def downloaded(page, link):
    async with page.expect_download() as download:
        await page.get_by_role("link", name=link).click()
    return (await (await download.value).path()).read_text(encoding="utf-8-sig")


async def test_a_match_appears_as_it_is_played_and_replays_with_open_hands(table, phones):
    page = await phones.open(table.port, "/history")
    await expect(page.locator("main")).to_contain_text("No deal has been played yet")
    await table.command("players", names=NAMES)
    await play_catch(table)
    await score(table, A=6)
    await expect(page.locator(".past .won")).to_contain_text("Anna & Vera")
    await assert_accessible(page)

    await page.locator(".past").click()
    await expect(page.get_by_role("img", name="Anna & Vera: 0, 0, 6; Boris & Gleb: 0, 2, 2")).to_be_visible()
    await expect(card(seat(page, 2), "10H")).to_be_visible()
    await expect(card(page.locator('.open-hand[data-seat="4"]'), "7C")).to_be_visible()
    await expect(page.locator(".open-hand .card")).to_have_count(32)
    await press(page, "Next trick")
    await press(page, "Next trick")
    await expect(card(seat(page, 3), "QC")).to_be_visible()
    await expect(page.get_by_role("button", name="Next trick")).to_be_disabled()
    await assert_accessible(page)

    await press(page, "Deal 2")
    await expect(page.locator(".replay")).to_contain_text("No cards were recorded")
    (match,) = read_records(await downloaded(page, "Download the record"))
    assert (match.winner, [deal.end for deal in match.deals]) == ("A", ["catch", "typed"])


async def test_the_ledger_counts_confirmed_names_and_merges_two_spellings(table, phones):
    await score(table, B=6)
    first = table.state["id"]
    await table.command("new-match")
    await table.command("players", names=["=Anya", *NAMES[1:]])
    await score(table, B=6)
    page = await phones.open(table.port, "/history#ledger", pin=PIN, dark=True)
    await expect(page.locator("main")).to_contain_text("Not counted until the names are confirmed: 1 match")
    assert '"\'=Anya","",1,0,1,' in await downloaded(page, "Download as CSV")

    await page.goto(f"/history#{first}")
    await press(page, "Confirm the names")
    for number, name in enumerate(NAMES, 1):
        await page.get_by_role("dialog").get_by_label(f"Seat {number}").fill(name)
    await press(page.get_by_role("dialog"), "Confirm the names")
    await expect(page.get_by_role("button", name="Correct the names")).to_be_visible()

    await page.get_by_role("link", name="Ledger").click()
    await press(page, "Rename =Anya")
    await page.get_by_label("New name").fill("Anna")
    await press(page, "Rename in every match")
    await press(page, "Merge")

    for names in ("Anna", "Anna & Vera"):
        standing = page.locator(".standing").filter(has=page.get_by_role("heading", name=names, exact=True))
        await expect(standing.locator(".goats dd")).to_have_text("2")
        await expect(standing.locator(".goats dt")).to_have_text("times the goat")
    await assert_accessible(page)


async def test_earlier_matches_are_fetched_on_request_and_stay_when_a_deal_ends(table, phones):
    for _ in range(22):
        await score(table, A=6)
    page = await phones.open(table.port, "/history", locale="ru")

    await expect(page.locator(".past")).to_have_count(20)
    await press(page, "Партии пораньше")
    await expect(page.locator(".past")).to_have_count(22)
    await expect(page.get_by_role("button", name="Партии пораньше")).to_be_hidden()

    await score(table, B=1)
    await expect(page.locator(".past")).to_have_count(23)
