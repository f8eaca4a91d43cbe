import pytest

from kozel_table.deck import Deck
from kozel_table.maintenance.packs import Packs
from kozel_table.maintenance.watch import Watch
from kozel_table.messages.inputs import SEATS, Reading
from kozel_table.simulation import DECK, Evening, habits_of
from tests.maintenance.people import Holder, opens_a_deal, report, troubles
from tests.support.rig import TAGS, eventually, rig

PACK = {uid: card for card, uid in TAGS.items()}
HAND = ("7H", "8H", "9H", "10H", "KH", "AH", "7S", "8S")


class Table:
    """Seat 1 plays the same hand, deal after deal."""

    def __init__(self):
        self.watch, self._now_s = Watch(), 0.0

    def lies(self, card, *, flickering=False, also_at=None):
        for seen in [True, not flickering] * 5 + [True]:
            for seat in filter(None, (1, also_at)):
                self.watch.on_tags(self._now_s, seat, (TAGS[card],) if seen else (), PACK)
            self._now_s += 0.3
        for seat in SEATS:
            self.watch.on_tags(self._now_s, seat, (), PACK)
        self._now_s += 2

    def deals(self, count, *, flickering=(), unread=(), also_at=None, end=True):
        for _ in range(count):
            for card in HAND:
                if card not in unread:
                    self.lies(card, flickering=card in flickering, also_at=also_at)
                self.watch.on_play(1, [card], PACK)
            if end:
                self.watch.on_deal_end(self._now_s, Packs(Deck(PACK)))


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("ailment", ["flickering", "unread"])
def test_a_tag_that_reads_badly_deal_after_deal_is_reported(table, ailment):
    table.deals(3, **{ailment: ["9H"]})
    assert table.watch.worn() == set()

    table.deals(1, **{ailment: ["9H"]})

    assert table.watch.worn() == {TAGS["9H"]}


def test_it_is_cleared_once_it_reads_well_again(table):
    table.deals(4, flickering=["9H"])

    table.deals(3)

    assert table.watch.worn() == set()


def test_nothing_is_told_before_the_deal_is_over(table):
    table.deals(3, flickering=["9H"])

    table.deals(1, flickering=["9H"], end=False)

    assert table.watch.worn() == set()


def test_a_card_that_flickers_in_a_hand_is_never_named(table):
    for _ in range(6):
        table.lies("QC", flickering=True)
        table.deals(1)

    assert table.watch.worn() == set()


def test_a_pad_that_reads_everything_badly_takes_the_blame_itself(table):
    table.deals(6, flickering=HAND)

    assert table.watch.worn() == set()
    assert table.watch.read_rate(1) < 0.6


def test_cross_talk_is_found_from_play_alone(table):
    table.deals(1, also_at=2)

    assert [table.watch.cross_talk(seat) for seat in SEATS] == [[2], [], [], []]


@pytest.mark.parametrize("level", ["lively", "rough"])
def test_sound_tags_at_an_untidy_table_are_not_called_worn(level):
    evening, watch = Evening(seed=level, habits=habits_of(level)), Watch()
    for _ in range(40):
        played = evening.play_match(max_deals=1)
        plays = [(t + 0.5, seat, card) for t, seat, card in played.timing[0]["plays"]]
        for change in played.inputs:
            while plays and plays[0][0] < change.t:
                _, seat, card = plays.pop(0)
                watch.on_play(seat, [card], DECK)
            watch.on_tags(change.t, change.seat, change.tags if isinstance(change, Reading) else None, DECK)
        watch.on_deal_end(played.inputs[-1].t, Packs(Deck(DECK)))

        assert watch.worn() == set()
    assert all(watch.read_rate(seat) > 0.85 and not watch.is_deaf(seat) for seat in SEATS if watch.read_rate(seat))


async def test_a_worn_tag_reaches_the_live_page_outlives_a_restart_and_goes_with_its_sticker(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        for _ in range(4):
            await opens_a_deal(table, "2: AS 9S 8S 7S")
            for _ in range(10):
                await table.lay(2, "AD", 0.3)
                await table.lift(2, "AD")
                await table.wait(0.4)
            await table.play("2: AD 9D 8D 7D")
            await table.command("result", points={"A": 60, "B": 60})
            # Or the same cards again would be people going over the last deal.
            await table.command("new-match")
            await table.wait(30)
        await table.until(lambda state: any("A♦" in fault["text"]["en"] for fault in state["faults"]))
        await eventually((tmp_path / "data/worn.json").exists)

    async with rig(tmp_path, deck=PACK) as table:
        assert any("A♦ is getting hard to read" in line for line in troubles(await report(table)))
        holder = await Holder.starts(table, "replace", pack="1", card="AD")
        await holder.shows("04AABBCCDDEE01")
        await holder.outcome()

        await table.until(lambda state: not state["faults"])
