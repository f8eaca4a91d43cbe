"""The live page and History tell a newcomer what is going on, and all of it can be read."""

import pytest
from playwright.async_api import expect

from kozel_engine import seat_after
from tests.support.browser import BIG_SCREEN, assert_accessible
from tests.support.rig import PIN
from tests.web.games import NAMES, card, manage, press, score, seat, toast, top_dialog

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONG_NAMES = ["Бабушка Александра", "Константин", "Пантелеймон", "Дедушка Вениамин"]
# Seats 3 and 4 both throw spades on hearts, and then both find a heart.
TWO_REVOKES = ("1: KH 10H 7S AS", "2: AH 8H 9H 7H", "2: AD 7D 8D 9D", "2: KD")

BROKEN_WORDS = """() => {
    const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => Math.round(box.top))).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


async def test_through_a_first_trick_the_page_names_its_leader_and_drops_the_last_trump(table, page):
    await table.command("players", names=NAMES)
    await table.command("boast", suit="D")
    await table.play("1: KH 10H 7H 8H")
    await table.command("result", points={"A": 75})
    await table.wait(40)
    await expect(page.locator(".status b")).to_have_text("Boris leads")
    await expect(page.locator(".trump").get_by_role("img", name="Diamonds")).to_have_count(0)

    for number, code, headline in ((2, "AS", "Vera to play"), (3, "7S", "Gleb to play"), (4, "8S", "Anna to play")):
        await table.lay(number, code)
        await expect(page.locator(".status b")).to_have_text(headline)
        await expect(page.locator(".place")).to_contain_text("Deal 2")
        await expect(seat(page, number).locator(".card")).to_have_count(1)
    await table.lay(1, "9S")
    await table.gather()
    await table.lay(2, "AD", 5)
    await expect(card(seat(page, 2), "AD")).to_be_visible()
    await expect(page.locator(".last")).to_contain_text("Boris took 11")


async def test_the_trumps_are_named_in_full_and_explained_with_the_rules_in_force(table, page):
    await table.command("rules", preset="six-of-clubs", switches={"pack": 24})
    await expect(page.locator(".trump .always")).to_have_text("6 Q J")

    await page.locator(".trump button").click()
    orders = top_dialog(page).locator(".in-order")
    await expect(orders).to_have_count(3)
    shown = await orders.evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.card')].map(card => card.dataset.card).join(' '))"
    )
    assert shown == ["6C QC QS QH QD JC JS JH JD", "AC 10C KC", "AH 10H KH 6H"]
    await expect(top_dialog(page).locator(".rules-in-force")).to_contain_text("sixes showthe pairs against it")
    await assert_accessible(page)
    await press(page, "Close")

    await expect((await manage(page, "Enter a card")).locator(".pack .card")).to_have_count(24)


async def test_under_clubs_every_score_names_the_team_whose_number_rises(table, page):
    await table.command("players", names=NAMES)
    await table.command("rules", preset="clubs")
    await score(table, A=2)
    await expect(page.locator(".status span").first).to_have_text("Boris & Gleb: +2 pairs against")
    await expect(page.locator(".deals td")).to_have_text(["–", "+2 –"])

    await manage(page, "Type a result")
    await page.get_by_label("Pairs", exact=True).check()
    await page.get_by_label("Boris & Gleb").fill("1")
    await press(page, "Score it")
    await expect(page.locator(".pairs b")).to_have_text(["0", "3"])
    await expect(toast(page)).to_contain_text("Deal 2: Boris and Gleb +1")

    await score(table, A=3)
    await page.goto(f"/history#{table.state['id']}")
    await expect(page.locator(".verdict")).to_have_text("Anna & Vera won. Boris & Gleb are the goats!")
    await expect(page.get_by_role("img", name="Boris & Gleb: 0, 2, 3, 6")).to_be_visible()
    await page.get_by_text("The rules of this match").click()
    await expect(page.get_by_text("Clubs are always trumps")).to_be_visible()


async def test_two_proofs_state_the_one_penalty_and_fit_every_screen_with_long_names(table, phones):
    await table.command("players", names=LONG_NAMES)
    for points in (75, 45) * 4:
        await table.command("result", points={"A": points})
    await table.boast(1, "6C")
    # Entered, since the pads' word for two revokes in one trick is not taken until the deal's end.
    for line in TWO_REVOKES:
        leader, *cards = line.replace(":", "").split()
        for place, face in enumerate(cards):
            await table.command("play", seat=seat_after(int(leader), place), cards=[face])
    phone = await phones.open(table.port, pin=PIN)
    television = await phones.open(table.port, "/screen", size=BIG_SCREEN, locale="ru")

    await expect(phone.locator(".penalty")).to_contain_text(
        ["Penalty: 2 pairs to Константин & Дедушка Вениамин.", "only a deal's first offence is paid for (Пантелеймон"]
    )
    await table.command("claim", seat=2)
    await expect(television.locator(".status")).to_contain_text("козлы!")
    for screen in (phone, television):
        await screen.reload()
        await expect(screen.locator(".proof")).to_have_count(2)
        assert await screen.evaluate(BROKEN_WORDS) == []
    for part in await television.locator(".proof, .score-sheet, .status b, .status span, .table, .join").all():
        await expect(part).to_be_in_viewport(ratio=0.999)
    headline, felt = [await television.locator(part).bounding_box() for part in (".status", ".table")]
    assert headline["y"] + headline["height"] <= felt["y"] + 1

    await phone.goto(f"/history#{table.state['id']}/9")
    await expect(phone.locator(".replay")).to_contain_text("+5 pairs, 2 of them for Пантелеймон's offence")
    assert await phone.evaluate(BROKEN_WORDS) == []


async def test_a_covered_ten_shows_both_digits_and_an_error_is_not_hidden_by_the_offline_bar(table, page):
    await table.command("rules", preset="multi-suit")
    await table.play("1: KH+AH 7H+8H 9H+10H 7S+8S", "1: 10D+KD", "2: 7D+8D")
    ten, king = (card(seat(page, 1), code) for code in ("10D", "KD"))
    await expect(king).to_be_visible()
    await seat(page, 1).locator(".play").evaluate("play => play.style.transform = 'none'")
    digits, cover = await ten.locator("text").bounding_box(), await king.bounding_box()
    assert digits["x"] + digits["width"] <= cover["x"]

    await page.route("**/api/**", lambda route: route.abort())
    await page.goto("/history")
    await expect(page.locator(".offline")).to_contain_text("No connection")
    await page.evaluate("location.hash = 'ledger'")
    note, bar = await toast(page).bounding_box(), await page.locator(".offline").bounding_box()
    assert note["y"] >= bar["y"] + bar["height"]
