"""Faults are shown, and play goes on."""

import asyncio
import json

import pytest

from kozel_table import mqtt
from kozel_table.base import logs
from kozel_table.base.errors import BadInput
from kozel_table.daemon.dates import known_date
from kozel_table.deck import Deck, format_deck
from kozel_table.game import Game
from kozel_table.messages.inputs import Reading, Request
from kozel_table.messages.port import submit
from kozel_table.simulation import DECK, PACKS
from tests.support.records import CAUGHT_DEAL
from tests.support.virtual.loop import in_virtual_time, now
from tests.support.virtual.table import virtual_table

TRICK = CAUGHT_DEAL[0]
ITS_CARDS = ["KD", "AD", "7D", "8D"]
NEW_TAG = "04FFFFFFFFFF01"
TODAY_S = 1_800_000_000


def break_game(mocker, raises_on):
    feed = Game.feed

    def fragile_feed(game, given):
        if raises_on(given):
            raise KeyError("the hidden card QH")
        return feed(game, given)

    mocker.patch.object(Game, "feed", fragile_feed)


@in_virtual_time
async def test_a_missing_deck_is_a_fault_until_the_file_appears(tmp_path):
    async with virtual_table(tmp_path, on=False) as table:
        table.config.deck.unlink()
        await table.switch_on()
        assert "kozel enrol" in table.faults["deck"]

        table.config.deck.write_text(format_deck(Deck(DECK)))
        await asyncio.sleep(2.5)
        await table.play(TRICK)

        assert (table.cards, table.faults) == (ITS_CARDS, {})


@in_virtual_time
async def test_a_tag_replaced_in_mid_deal_is_taken_up_and_the_old_one_stays_played(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        kept = {uid: card for uid, card in DECK.items() if card != "KD"}

        await table.daemon.replace_deck(Deck(kept | {NEW_TAG: "10S", "04FFFFFFFFFF02": "KD"}))
        await table.lay(2, NEW_TAG)
        assert table.cards == [*ITS_CARDS, "10S"]
        await table.restart()

        assert table.cards == [*ITS_CARDS, "10S"]


@in_virtual_time
async def test_a_deck_spoilt_during_play_is_a_fault_and_the_last_one_stays(tmp_path):
    async with virtual_table(tmp_path) as table:
        table.config.deck.write_text("uid,card\nnonsense,KD\n")
        await asyncio.sleep(2.5)
        await table.play(TRICK)

        assert table.cards == ITS_CARDS
        assert "cannot be read" in table.faults["deck"]


@in_virtual_time
async def test_a_deck_typed_wrong_is_refused_at_the_start(tmp_path):
    async with virtual_table(tmp_path, on=False) as table:
        table.config.deck.write_text("uid,card\nnonsense,KD\n")
        with pytest.raises(BadInput, match="line 2"):
            await table.switch_on()


@pytest.mark.parametrize("good_copy_too", [False, True])
@pytest.mark.parametrize("ruin", [lambda data: b"", lambda data: bytes(len(data))], ids=["empty", "NULs"])
@in_virtual_time
async def test_a_deck_ruined_by_a_power_cut_does_not_stop_the_table(tmp_path, ruin, good_copy_too):
    async with virtual_table(tmp_path) as table:
        await table.cut_power()
        for path in tmp_path.glob("deck.csv*" if good_copy_too else "deck.csv"):
            path.write_bytes(ruin(path.read_bytes()))

        await table.switch_on()
        await table.play(TRICK)

        assert table.cards == ITS_CARDS
        assert "deck" in table.faults


@in_virtual_time
async def test_a_half_enrolled_deck_says_how_many_cards_are_left(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.daemon.replace_deck(Deck({NEW_TAG: "KD"}))

        assert "31" in table.faults["deck"]


@in_virtual_time
async def test_cards_shown_while_the_game_is_paused_are_not_played(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        shown = []
        table.daemon.watch_tags(lambda seat, tags: shown.extend(tags))

        with table.daemon.paused():
            await table.play("2: 10S 9S 8S 7S")
            table.lights.press("undo")
            await asyncio.sleep(1)
        await asyncio.sleep(5)

        assert (table.cards, len(shown)) == (ITS_CARDS, 4)
        table.lights.press("undo")
        await asyncio.sleep(1)
        assert table.cards == ITS_CARDS[:3]


@in_virtual_time
async def test_a_reader_that_is_out_is_named_even_while_the_disk_stalls(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        table.disk.stall(5)
        table.plug(3, is_in=False)
        await asyncio.sleep(0.01)
        assert "Seat 3's reader is out" in table.faults["reader-3"]

        await asyncio.sleep(6)
        assert table.state["readers"] == ["ok", "ok", "fault", "ok"]
        table.plug(3, is_in=True)
        await asyncio.sleep(0.1)
        assert (table.state["readers"], table.faults) == (["ok"] * 4, {})


@in_virtual_time
async def test_a_reading_that_the_game_raises_on_costs_only_itself_and_is_not_logged(tmp_path, mocker, caplog):
    break_game(mocker, lambda given: isinstance(given, Reading) and PACKS[0]["QH"] in given.tags)
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)

        await table.lay(1, "QH", then_s=30)
        await table.play("2: 10S 9S")

        assert table.cards == [*ITS_CARDS, "10S", "9S"]
        assert "last saved card" in table.faults["game"]
        assert "KeyError" in caplog.text
        assert "QH" not in caplog.text


@in_virtual_time
async def test_a_command_that_the_game_raises_on_never_costs_the_deal(tmp_path, mocker):
    break_game(mocker, lambda given: isinstance(given, Request) and given.command.verb == "waive")
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)

        replies = [await submit(table.daemon, "waive", {}) for _ in range(30)]

        assert {reply.code for reply in replies} == {"failed"}
        assert table.cards == ITS_CARDS


@in_virtual_time
async def test_a_deal_that_the_game_cannot_bear_is_dropped_and_the_score_stays(tmp_path, mocker):
    async with virtual_table(tmp_path) as table:
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        await submit(table.daemon, "settings", {"fair_view": True})
        await table.play("2: KS AS 7S 8S")
        glance = Game.glance
        mocker.patch.object(
            Game, "glance", lambda game: 1 / 0 if len(game.state().to_json()["deals"]) > 1 else glance(game)
        )

        await table.lay(3, "AH", then_s=0.1)
        await table.gather()

        assert (table.state["pairs"], len(table.state["deals"])) == ({"A": 2, "B": 0}, 1)
        assert "could not be recovered" in table.faults["game"]
        assert table.state["settings"]["fair_view"]


@in_virtual_time
async def test_outputs_that_raise_do_not_end_the_evening_or_silence_the_others(tmp_path, mocker, caplog):
    mocker.patch.dict(logs._quiet_until_s, clear=True)
    run = mqtt.run
    broken_mqtt = mocker.patch.object(mqtt, "run", side_effect=RuntimeError)
    async with virtual_table(tmp_path) as table:
        table.lights.is_broken = True
        table.daemon.subscribe(mocker.Mock(**{f"on_{what}.side_effect": RuntimeError for what in ("state", "event")}))
        assert "MQTT" in table.faults["output"]

        broken_mqtt.side_effect = run
        await table.play(TRICK)

        assert (table.cards, table.faults) == (ITS_CARDS, {})
        assert json.loads(table.broker.retained["kozel/table/state"])["seq"] == table.state["seq"]
        assert caplog.text.count("Showing an event failed") == 1


@in_virtual_time
async def test_a_boot_with_no_broker_is_ready_as_soon_as_ever(tmp_path):
    async with virtual_table(tmp_path, on=False) as table:
        table.broker.delay_s, began = 1000, now()

        await table.switch_on()

        assert now() - began < 0.2
        await table.play(TRICK)
        assert table.cards == ITS_CARDS


@in_virtual_time
async def test_the_clock_jumps_from_1970_to_today_in_mid_trick(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK, "2: 10S")
        assert table.state["started"] is None

        table.date_offset_s = TODAY_S
        await table.lay(3, "9S", then_s=2)

        assert (table.cards, table.state["turn"]) == ([*ITS_CARDS, "10S", "9S"], 4)
        assert table.state["started"].startswith("2027-01-15")


@in_virtual_time
async def test_two_phones_outvote_one_whose_date_is_wrong_however_often_it_calls(tmp_path):
    async with virtual_table(tmp_path) as table:
        wrong = ("Gleb's", TODAY_S + 10**8)
        table.daemon.offer_time(wrong[1], wrong[0])
        await table.play(*CAUGHT_DEAL)
        await asyncio.sleep(20)
        assert table.state["started"].startswith("2030")

        for phone, unix_s in (wrong, ("Anna's", TODAY_S), ("Vera's", TODAY_S + 20), wrong):
            table.daemon.offer_time(unix_s, phone)
        await asyncio.sleep(1)

        assert table.state["started"].startswith("2027-01-15")


@in_virtual_time
async def test_a_table_that_knows_the_date_ignores_phones(tmp_path):
    async with virtual_table(tmp_path) as table:
        table.date_offset_s = TODAY_S
        await table.play(TRICK)

        table.daemon.offer_time(TODAY_S + 10**8, "Gleb's")
        await submit(table.daemon, "result", {"pairs": {"A": 1, "B": 0}})

        assert table.state["started"].startswith("2027-01-15")


@in_virtual_time
async def test_an_offline_table_takes_the_date_from_the_first_phone_that_has_one(tmp_path):
    async with virtual_table(tmp_path) as table:
        for unix_s in (0, float("nan"), 1e300, TODAY_S, TODAY_S + 10**8):
            table.daemon.offer_time(unix_s, f"phone {unix_s}")

        await table.play(TRICK)

        assert table.state["started"].startswith("2027-01-15")


def test_a_pi_trusts_its_date_only_once_the_network_has_set_it(tmp_path, mocker):
    mocker.patch("time.time", return_value=TODAY_S)
    dates = [known_date(tmp_path)]
    for name in ("proc/device-tree/model", "run/systemd/timesync/synchronized"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
        dates.append(known_date(tmp_path))

    assert dates == [TODAY_S, None, TODAY_S]
