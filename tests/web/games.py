"""Short games for the pages to show, and the words in which the tests look at them."""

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
