"""Short games for the pages to show, and the words in which the tests look at them."""

import json
import re

from tests.support.rig import PIN

NAMES = ["Anna", "Boris", "Vera", "Gleb"]
AUTHORIZED = {"Authorization": f"Bearer {PIN}"}

# Seat 4 throws the ace of spades on hearts, and then finds a heart. Team B takes all three tricks.
REVOKE = ("1: KH 10H 7H AS", "2: AH 8H 9H 9S", "2: AD 7D 8D 9D")
# Seat 3 trumps with the queen of clubs, and seat 4 catches it.
CATCH = ("1: KH 10H 7H 8H", "2: AS 7S 8S 9S", "2: AD QC 7C")


async def play_catch(table):
    await table.play(*CATCH)
    await table.wait(10)
    await table.gather(30)
    await table.until(lambda state: state["deals"][-1]["catch"] == "B")


async def score(table, **pairs):
    await table.command("result", pairs={"A": 0, "B": 0} | pairs)
    await table.wait(2)


async def leave_a_question(table, deals=1):
    """So many deals stop after four tricks, all taken by the leader's rivals. The next deal shows them to be over."""
    for index in range(deals + 1):
        leader, taker = index % 4 + 1, (index + 1) % 4 + 1
        tricks = (f"{leader}: KH 10H 7H 8H", f"{taker}: AS 7S 8S 9S", f"{taker}: AD 7D 8D 9D", f"{taker}: AC 8C 9C KC")
        await table.play(*tricks[: 4 if index < deals else 3])
        await table.wait(60 if index < deals else 1)
    await table.until(lambda state: len(state["questions"]) == deals)


async def show_instead(page, state, *events):
    """For a state that takes a long evening of bad readings to reach."""
    body = f"event: state\ndata: {json.dumps(state)}\n\n" + "".join(f"data: {json.dumps(each)}\n\n" for each in events)
    await page.route("**/api/events", lambda route: route.fulfill(content_type="text/event-stream", body=body))
    await page.reload()


def toast(page):
    return page.locator(".toast")


def seat(page, number):
    return page.locator(f'.seat[data-seat="{number}"]')


def card(place, code):
    return place.locator(f'[data-card="{code}"]')


def sixes(page, team):
    return page.locator(f".board.team-{team} .sixes")


def top_dialog(page):
    return page.locator("dialog").last


async def press(place, name):
    await place.get_by_role("button", name=re.compile(rf"(^|\s){re.escape(name)}$")).click()


async def manage(page, item):
    """Opens an item of the Manage menu, and returns the dialog that is then on top."""
    await press(page, "Manage")
    await press(page.get_by_role("dialog", name="Run the evening"), item)
    return top_dialog(page)
