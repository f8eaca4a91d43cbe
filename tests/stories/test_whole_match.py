"""One match with everything in it, watched on the pins, on the broker and on a phone at once."""

from dataclasses import dataclass

from playwright.async_api import expect

from tests.support.browser import browser
from tests.support.mosquitto import Mosquitto
from tests.support.rig import rig

EGGS = [
    "1: AD 7D 9D KD", "1: 8D JD KH AS", "2: 10C JH KC AC", "3: AH 10H 7H QC",
    "2: 10S 9S QD KS", "4: JS 8C 7S QH", "3: 9H JC 8H 8S", "4: QS 10D 9C 7C",
]  # fmt: skip
BOAST = [
    "2: AC 8C 9C KC", "2: KS 9S 7S AS", "1: 10S 8S QS 7C", "4: AD KD 7D 9H",
    "3: JS 8H 10H JC", "2: 7H KH QH QC", "1: 10D 8D JD 9D", "3: JH AH QD 10C",
]  # fmt: skip
REVOKE = [
    "3: AC 7S 9C JH", "2: 10D 9D AS 8D", "2: AH KC 9H 8H", "2: KS 8S AD 9S",
    "2: 10H QD KH QH", "1: 10S JS QC KD", "3: 10C 7C QS 7H", "4: 7D JC JD 8C",
]  # fmt: skip
PLAIN = [
    "4: 10S 7S KS 8S", "4: AD 9D 10D 7D", "4: AH 7H 8H KH", "4: 10C 9C AC JD",
    "3: AS 8D 10H 9S", "3: QD QC JH QS", "4: KD 9H 8C QH", "3: JC JS KC 7C",
]  # fmt: skip
CATCH = ["1: 9H AH JD AD", "3: AS KS 10C 8S", "3: 9S QC 7C"]

ROW_A, ROW_B = range(6), range(6, 12)
CLUBS, HEARTS, DIAMONDS = 12, 14, 15


@dataclass
class Audience:
    table: object
    heard: object
    page: object

    async def event(self, kind, /, **holds):
        wanted = {"type": kind, **holds}.items()
        return (await self.heard.until("kozel/table/event", lambda message: message.json.items() >= wanted)).json

    async def state(self, wanted):
        """The broker's newest state, once it is wanted."""
        await self.heard.until("kozel/table/state", lambda _: wanted(self.heard.on("kozel/table/state")[-1].json))
        return self.heard.on("kozel/table/state")[-1].json

    async def board(self, *outputs, since=None):
        return await self.table.lights(lambda look: look.lit_outputs == set(outputs), since)

    async def blinks(self, lit, since=None):
        for expected in (True, False, True):
            since = await self.table.lights(lambda look, expected=expected: lit(look) == expected, since)

    async def score(self, a, b):
        await self.state(lambda state: state["pairs"] == {"A": a, "B": b})
        for team, pairs in (("A", a), ("B", b)):
            await expect(self.page.locator(f".board.team-{team} .sixes")).to_have_attribute("data-pairs", str(pairs))
        await self.board(*ROW_A[:a], *ROW_B[:b])


async def eggs(table, see):
    await table.play(EGGS[0])
    await table.lay(1, "8D", then_s=0)
    await table.lights(lambda look: look.lit_seats == {2})
    await see.state(lambda state: state["deals"] and state["deals"][0]["tricks"][0]["winner"] == 1)
    assert not [message for message in see.heard.messages if '"8D"' in message.text]

    await table.wait(1)
    await see.event("play", seat=1, cards=["8D"])
    await see.state(lambda state: state["turn"] == 2)
    await expect(see.page.locator('.seat[data-seat="1"] [data-card="8D"]')).to_be_visible()
    await expect(see.page.locator(".seat.turn")).to_have_attribute("data-seat", "2")
    await expect(see.page.locator(".board.team-A .bank b")).to_have_text("15")

    await table.trick(2, [["JD"], ["KH"], ["AS"]])
    await table.gather()
    await table.play(*EGGS[2:])
    await table.wait(30)
    await see.state(lambda state: state["eggs"] and state["deals"][0]["points"] == {"A": 60, "B": 60})
    await expect(see.page.get_by_text("eggs").first).to_be_visible()
    await see.blinks(lambda look: look.lit_outputs == {ROW_A[0], ROW_B[0]})
    await see.blinks(lambda look: look.lit_seats == {2})


async def boast(table, see):
    await table.boast(2, "6H")
    await table.play(*BOAST[:2])
    await see.event("boast", seat=2, suit="H")
    await see.state(lambda state: (state["deals"][-1]["boaster"], state["deals"][-1]["trump"]) == (2, "H"))
    await expect(see.page.locator(".trump").get_by_label("Hearts")).to_be_visible()
    await expect(see.page.locator('.seat[data-seat="2"]')).to_contain_text("boasts")
    await see.board(HEARTS)

    await table.play(*BOAST[2:])
    await table.wait(30)
    await see.score(2, 0)  # One pair, doubled by the eggs.
    await see.state(lambda state: not state["eggs"])


async def revoke(table, see):
    await table.play(*REVOKE[:3])
    assert not table.told("offence")

    before = table.gpio.look
    await table.play(REVOKE[3])
    sign = await see.board(*ROW_A[:2], DIAMONDS, since=before)  # Trick 2, on diamonds.
    await see.blinks(lambda look: look.lit_seats == {2, 4}, since=sign)  # Beside seat 2, which is to lead.
    await see.event("offence", kind="revoke", seat=4, trick=2, proof={"trick": 4, "card": "AD"})
    await expect(see.page.locator(".proofs")).to_contain_text("on diamonds in trick 2")
    for card in ("AS", "AD"):
        await expect(see.page.locator(f'.proofs [data-card="{card}"]')).to_be_visible()

    await table.play(*REVOKE[4:])
    await table.wait(30)
    await see.score(4, 0)  # The offenders took 77 points, and get nothing for them.


async def catch(table, see):
    before = table.gpio.look
    await table.play(*CATCH)
    await table.gather(then_s=30)
    await see.event("catch", team="A")
    await see.event("match", winner="A", pairs={"A": 6, "B": 1})
    await expect(see.page.get_by_text("are the goats").first).to_be_visible()
    await see.blinks(lambda look: look.lit_outputs >= {*ROW_A, CLUBS}, since=before)
    await see.score(6, 1)


async def test_a_match_with_eggs_a_boast_a_revoke_and_a_catch_shows_on_the_pins_the_broker_and_the_page(tmp_path):
    with Mosquitto(tmp_path) as broker:
        heard = broker.listen("kozel/#")
        async with browser() as chromium, rig(tmp_path, broker=broker) as table:
            see = Audience(table, heard, await chromium.open(table.port))
            await heard.until("kozel/table/availability", lambda message: message.text == "online")
            await see.score(0, 0)

            await eggs(table, see)
            await boast(table, see)
            await revoke(table, see)
            await table.play(*PLAIN)
            await table.wait(30)
            await see.score(4, 1)
            await catch(table, see)

        await heard.until("kozel/table/availability", lambda message: message.text == "offline")
        final = broker.retained()["kozel/table/state"].json

    events = [message.json for message in heard.on("kozel/table/event")]
    kinds = [event["type"] for event in events]
    assert (final["winner"], [deal["end"] for deal in final["deals"]]) == ("A", ["played"] * 4 + ["catch"])
    assert all(deal["sure"] for deal in final["deals"])
    assert [kinds.count(kind) for kind in ("play", "offence", "catch", "deal", "match")] == [4 * 32 + 11, 1, 1, 5, 1]
    assert [event["seq"] for event in events] == sorted({event["seq"] for event in events})
    assert not table.gpio.look.lit_seats and not table.gpio.look.lit_outputs
