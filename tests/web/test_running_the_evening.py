"""Each thing that a person can do from a phone, tapped through in the real daemon."""

import zipfile

import pytest
from playwright.async_api import expect

from kozel_engine import Rules
from tests.support.browser import assert_accessible
from tests.support.rig import PIN
from tests.web.games import NAMES, REVOKE, card, manage, play_catch, press, score, seat, sixes, top_dialog

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def done(page):
    await expect(page.locator("dialog")).to_have_count(0)


async def test_the_pin_is_asked_once_for_each_phone(table, phones):
    page = await phones.open(table.port)
    await page.locator(".table").wait_for()
    await press(page, "Manage")
    await page.get_by_role("textbox", name="PIN").fill("111111")
    await press(page, "Unlock")
    await expect(top_dialog(page)).to_contain_text("Wrong PIN")
    await assert_accessible(page)

    await page.get_by_role("textbox", name="PIN").fill(PIN)
    await press(page, "Unlock")
    await expect(top_dialog(page)).to_contain_text("Run the evening")
    await assert_accessible(page)

    await page.reload()
    await page.locator(".table").wait_for()
    await press(page, "Menu")
    async with page.expect_download() as download:
        await press(page, "Download a backup")
    assert zipfile.is_zipfile(await (await download.value).path())


async def test_people_are_seated_and_a_refusal_keeps_what_was_typed(table, page):
    dialog = await manage(page, "Who sits where")
    for number, name in enumerate(["Anna", "Boris", "Vera", "Anna"], 1):
        await dialog.get_by_label(f"Seat {number}").fill(name)
    await press(dialog, "Confirm the names")
    await expect(dialog.get_by_role("alert")).to_contain_text("Two seats would have the same name")
    await assert_accessible(page)

    await dialog.get_by_label("Seat 4").fill("Gleb")
    await press(dialog, "Confirm the names")
    await expect(page.locator(".plate b")).to_have_text(NAMES)


async def test_a_preset_and_a_switch_are_chosen_in_plain_words(table, page):
    dialog = await manage(page, "House rules")
    await dialog.get_by_text("Pick a ready-made game").click()
    await dialog.get_by_label("Clubs are always trumps").check()
    await dialog.get_by_text("Every switch").click()
    await dialog.get_by_label("change nothing").check()
    await dialog.get_by_label("Pairs to win the match").fill("4")
    await assert_accessible(page)
    await press(dialog, "Play by these rules")
    await done(page)

    rules = table.state["rules"]
    assert (rules["trump"], rules["boasting"], rules["eggs"], rules["target_pairs"]) == ("C", False, "nothing", 4)

    await score(table, A=1)
    await expect(sixes(page, "B")).to_have_attribute("data-pairs", "1")
    dialog = await manage(page, "House rules")
    await dialog.get_by_text("Pick a ready-made game").click()
    await dialog.get_by_label("Classic, with boasting").check()
    await press(dialog, "Use from the next match")
    await expect(page.locator(".others")).to_contain_text("From the next match: new rules")


async def test_a_family_finds_its_rules_by_plain_questions(table, page):
    dialog = await manage(page, "House rules")
    several = dialog.get_by_role("group", name="Must a lead of several cards")
    await expect(dialog.get_by_label("No: there is no trump suit unless somebody boasts")).to_be_checked()
    await expect(several).to_be_hidden()

    for answer in ("Six (24 in play)", "Yes, always", "Then nobody may", "Yes, of one suit", "No, any cards will do"):
        await dialog.get_by_label(answer, exact=True).check()
    await expect(dialog.get_by_label("He and his partner")).to_have_count(0)
    await assert_accessible(page)
    await press(dialog, "Play by these rules")
    await done(page)

    theirs = {"pack": 24, "trump": "C", "boasting": False, "lead": "suit", "answer": "free"}
    assert table.state["rules"] == Rules(**theirs, first_deal_trump_lead="nobody").to_json()


async def test_a_deal_is_put_right_by_boast_change_undo_and_misdeal(table, page):
    await table.play(REVOKE[0], "2: AH 8H")
    await press(await manage(page, "Boast"), "Spades")
    await expect(page.locator(".trump").get_by_role("img", name="Spades")).to_be_visible()

    dialog = await manage(page, "Change a card")
    await assert_accessible(page)
    await press(dialog, "8 of hearts")
    await press(page.get_by_role("dialog", name="Trick 2: Seat 3"), "9 of hearts")
    await expect(card(seat(page, 3), "9H")).to_be_visible()

    await manage(page, "Undo")
    await press(page, "Take it back")
    await expect(card(seat(page, 3), "8H")).to_be_visible()
    await manage(page, "Redo")
    await press(page, "Put it back")
    await expect(card(seat(page, 3), "9H")).to_be_visible()

    await press(await manage(page, "Misdeal"), "Call a misdeal")
    await expect(page.locator(".score-sheet")).to_contain_text("misdeal")


async def test_the_rest_are_claimed_the_offence_is_waived_and_a_new_match_begins(table, page):
    await table.boast(1, "6C")
    await table.play(*REVOKE)
    await expect(page.locator(".proof")).to_be_visible()

    await press(await manage(page, "The rest are mine"), "Seat 2")
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "2")
    await press(await manage(page, "Waive an offence"), "Waive it")
    await press(page, "Correct it")
    await expect(sixes(page, "B")).to_have_attribute("data-pairs", "3")

    await press(await manage(page, "New match"), "Start a new match")
    await expect(sixes(page, "B")).to_have_attribute("data-pairs", "0")


async def test_an_evening_of_scores_only(table, page):
    await press(page, "Manage")
    await page.get_by_label("Score only").check()
    await press(page, "Close")

    await press(page, "Type the deal's result")
    await page.get_by_label("Seats 1 & 3").fill("95")
    await expect(page.get_by_label("Seats 2 & 4")).to_have_value("25")
    await assert_accessible(page)
    await press(page, "Score it")
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "2")

    await press(page, "Type the deal's result")
    await page.get_by_label("A catch").check()
    await page.get_by_label("Seats 2 & 4").check()
    await press(page, "Score it")
    await expect(sixes(page, "B")).to_have_attribute("data-pairs", "2")

    dialog = await manage(page, "Correct an earlier deal")
    await dialog.get_by_role("button", name="Deal 1").click()
    await press(page.get_by_role("dialog", name="Deal 1"), "Correct the result")
    await page.get_by_label("Seats 1 & 3").fill("120")
    await expect(page.get_by_label("They took every trick")).to_be_checked()
    await press(page, "Score it")
    await press(page, "Correct it")
    await expect(sixes(page, "A")).to_have_attribute("data-pairs", "3")


async def test_fair_view_withholds_old_tricks_and_banks_from_the_page_and_the_api(table, page, http):
    await table.play("1: KH 10H 7H 8H", "2: AS 7S 8S 9S", "2: AD")
    await press(page, "Manage")
    await page.get_by_label("Fair view").check()
    await press(page, "Close")

    await expect(page.locator(".bank b")).to_have_text(["?", "?"])
    await expect(card(page.locator(".last"), "AS")).to_be_visible()
    dialog = await manage(page, "Change a card")
    await expect(dialog.get_by_role("img", name="a card face down")).to_have_count(4)
    assert "10H" not in await (await http.get("/api/state")).text()


async def test_with_a_dead_reader_cards_are_entered_or_shown_next_door(table, page):
    await table.play("1: KH 10H 7H 8H", "2: AS")
    await table.hardware.show(3, None)
    await expect(seat(page, 3)).to_contain_text("reader out")
    await expect(page.locator(".others")).to_contain_text("Check its cable")
    await assert_accessible(page)

    await press(page, "Enter a card")
    await expect(page.get_by_role("button", name="ace of spades")).to_be_disabled()
    await assert_accessible(page)
    await press(page, "7 of spades")
    await done(page)
    await table.wait(1)
    await expect(card(seat(page, 3), "7S")).to_be_visible()

    await press(page, "Use a neighbour's pad")
    await top_dialog(page).get_by_role("button", name="Seat 4").click()
    await expect(page.locator(".others")).to_contain_text("Seat 3 shows cards on the pad of Seat 4")
    assert table.state["settings"]["stand_in"] == {"3": 4}


async def test_a_hand_shown_after_a_catch_proves_the_revoke_that_made_it(table, page):
    await play_catch(table)
    await press(await manage(page, "Show a hand"), "Seat 4")
    await expect(page.locator(".status")).to_contain_text("Seat 4: show your cards")

    for code in ("KD", "10S", "KS", "9C", "8C"):
        await table.lay(4, code)
        await table.gather()

    await expect(page.locator(".proof")).to_contain_text("In the hand")
    await expect(page.locator('.proof .marked[data-card="KD"]')).to_be_visible()


async def test_a_question_is_answered_with_one_tap(table, page):
    await table.play("1: KH 10H 7H 8H", "2: AS 7S 8S 9S", "2: AD 7D 8D 9D", "2: AC 8C 9C KC")
    await table.wait(60)
    # Two tricks after it was asked, a question stops covering the table.
    for trick in ("2: KH 10H 7H 8H", "3: AS 7S 8S 9S", "3: AD 7D 8D 9D"):
        if not table.state["questions"]:
            await table.play(trick)

    await expect(page.locator(".question")).to_contain_text("How did this deal end?")
    await expect(page.locator(".question")).to_be_in_viewport()
    await assert_accessible(page)
    await press(page, "Later")
    await expect(page.locator(".asked")).to_be_empty()
    await press(page, "It was a misdeal")

    await expect(page.locator(".question")).to_have_count(0)
    assert (table.state["deals"][0]["end"], table.state["deals"][0]["sure"]) == ("misdeal", True)


async def test_names_from_another_evening_wait_for_a_yes(table, page):
    await table.command("players", names=NAMES)
    await score(table, A=6)
    await table.wait(24 * 3600)
    await score(table, B=1)

    await page.keyboard.press("Escape")
    await press(page, "Yes, the same")

    await table.until(lambda state: state["players_confirmed"] and state["players"] == NAMES)


async def test_a_play_of_several_cards_is_entered_together(table, page):
    await table.command("rules", preset="multi-suit")
    await table.play("1: KH+AH 7H+8H 9H+10H 7S+8S", "1: AD+KD")
    await table.hardware.show(2, None)

    await press(page, "Enter a card")
    for name in ("7 of diamonds", "8 of diamonds", "Play these"):
        await press(page, name)
    await done(page)
    await table.wait(2)

    await expect(seat(page, 2).locator(".card")).to_have_text(["7", "8"])
