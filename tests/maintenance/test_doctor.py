import asyncio
import shutil

import pytest

from kozel_drivers.gpio.wiring import GUIDE
from kozel_drivers.reader import ReaderStats
from kozel_table.config import ButtonsConfig, MqttConfig, WebConfig
from kozel_table.demo.hardware import Hardware
from kozel_table.maintenance import checkup, padtest, seats
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.setup.commands import doctor
from kozel_table.setup.reach import borrowed, reach
from kozel_table.simulation import DECK
from tests.maintenance.people import Holder, at_terminal, lines, opens_a_deal, report, second_trick, troubles
from tests.support.mosquitto import Mosquitto, free_port
from tests.support.rig import PIN, TAGS, rig


@pytest.fixture(autouse=True)
def roomy_disk(monkeypatch):
    monkeypatch.setattr(checkup, "_LOW_DISK_MB", 0)
    monkeypatch.setattr(padtest, "MEASURE_S", 0.6)


async def test_a_sound_table_has_a_line_for_each_part_and_no_fault(tmp_path):
    async with rig(tmp_path) as table:
        said = await report(table)

    subjects = [line.partition(":")[0] for line in said]
    assert subjects == [
        f"ok {part}" for part in ("Seat 1", "Seat 2", "Seat 3", "Seat 4", "Lights", "Pack 1", "Broker", "Disk")
    ]
    assert "PN532" in said[0]


async def test_an_unplugged_reader_is_named_with_its_cause_and_fix(tmp_path):
    async with rig(tmp_path) as table:
        await table.hardware.show(3, None)

        (fault,) = troubles(await report(table))

    assert fault.startswith("fail Seat 3") and "not there. Check its cable" in fault


async def skips_taps_and_stack(holder):
    for words in ("Tap a card", "Lay two cards"):
        await holder.asked(words)
        await holder.chooses("skip")


async def lays_a_card(table, holder, seat, also_at=()):
    await holder.asked(f"seat {seat}'s pad")
    for pad in (seat, *also_at):
        table.readers[pad].set_tags([TAGS["AH"]])
    await holder.asked("Take the card off")
    for pad in (seat, *also_at):
        table.readers[pad].set_tags([])


async def test_a_chip_that_answers_but_reads_no_card_fails_its_seat_and_cross_talk_is_found(tmp_path):
    async with rig(tmp_path) as table:
        table.readers[3].set_flaky(TAGS["AH"], 0.6)
        table.readers[4].set_deaf()
        holder = await Holder.starts(table, "pads")
        await lays_a_card(table, holder, 1)
        await skips_taps_and_stack(holder)
        await lays_a_card(table, holder, 2, also_at=[1])
        await skips_taps_and_stack(holder)
        await lays_a_card(table, holder, 3)
        await holder.until(lambda view: "Take" not in view["prompt"]["en"])
        if "Tap a card" in holder.view["prompt"]["en"]:  # A poor rate is a warning or a fault, as chance has it.
            await skips_taps_and_stack(holder)
        await holder.asked("seat 4's pad")
        table.readers[4].set_tags([TAGS["AH"]])
        await holder.chooses("nothing")

        one, two, echo, three, four = await holder.outcome()

        assert not table.told("seen")
    assert one.startswith("ok Seat 1") and one.endswith("No cross-talk.")
    assert two.startswith("ok Seat 2") and echo.startswith("warn Seat 2: Cross-talk: seat 1's reader")
    assert not three.startswith("ok") and "Seat 3" in three and "too far from the card" in three
    assert four.startswith("fail Seat 4: The chip answers, but reads no card") and "ISO 15693" in four


async def test_a_deaf_seat_is_found_from_play_alone(tmp_path):
    async with rig(tmp_path) as table:
        for card in list(TAGS)[:18]:
            await table.lay(1 + list(TAGS).index(card) % 3, card)
            await table.gather()

        (fault,) = troubles(await report(table))

    assert fault.startswith("fail Seat 4: The chip answers, but reads no card")


async def test_swapped_cables_are_told_from_a_deaf_reader(tmp_path):
    async with rig(tmp_path) as table:
        for seat in (2, 3):
            await table.hardware.show(seat, None)
        holder = await Holder.starts(table, "pads")
        await holder.asked("seat 1's pad")
        await table.lay(4, "AH")
        await holder.chooses("nothing")
        await holder.asked("Take the card off")
        await table.lift(4, "AH")
        await skips_taps_and_stack(holder)

        swapped, two, three, already_lying = await holder.outcome()

    assert "read by seat 4's reader instead" in swapped
    assert two.startswith("fail Seat 2: Not tried: its reader is out") and three.startswith("fail Seat 3: Not tried")
    assert already_lying.startswith("ok Seat 4")


async def test_the_pad_test_says_where_quick_taps_and_stacked_cards_are_read(tmp_path):
    async with rig(tmp_path) as table:
        for seat in (3, 4):
            await table.hardware.show(seat, None)
        table.readers[2].set_flaky(TAGS["KH"], 1.0)
        holder = await Holder.starts(table, "pads")
        for seat, taps in ((1, ["7H", "8H", "9H"]), (2, ["7H", "KH", "9H"])):
            await lays_a_card(table, holder, seat)
            await holder.asked("Tap a card")
            for card in taps:
                await table.hardware.show(seat, [TAGS[card]] * (card != "KH"))
                await table.hardware.show(seat, ())
                await asyncio.sleep(0.2)
            if seat == 2:
                await holder.chooses("done")
            await holder.asked("Lay two cards")
            table.readers[seat].set_tags([TAGS["QH"], TAGS["KH"]])
            if seat == 2:
                await holder.chooses("nothing")
            await holder.asked("Take both")
            table.readers[seat].set_tags([])

        said = await holder.outcome()

    assert said[2].startswith("warn Seat 2: Of 3 quick taps it read 2.")
    assert said[3].startswith("warn Seat 2: It does not read both of two stacked cards.")
    assert said[6:] == [
        "ok This table: A quick tap is enough: seat 1.",
        "warn This table: Lay each card down and let go of it: seat 2.",
        "ok This table: A card may be laid on another: seat 1.",
        "warn This table: Clear the pad first, and lay several cards one by one: seat 2.",
    ]


async def test_a_deaf_reader_stays_in_the_report_after_a_test_that_was_closed_until_it_passes(tmp_path):
    async with rig(tmp_path) as table:
        holder = await Holder.starts(table, "pads")
        await holder.chooses("nothing")
        await holder.stops()
        (fault,) = troubles(await report(table))
        assert fault.startswith("fail Seat 1: In the last test by hand: The chip answers, but reads no card")

        holder = await Holder.starts(table, "pads")
        await lays_a_card(table, holder, 1)
        await skips_taps_and_stack(holder)
        await holder.stops()

        assert troubles(await report(table)) == []


def test_a_slow_chip_is_warned_of_with_the_time_that_was_measured():
    stats = ReaderStats(True, None, "PN532 v1.6", True, 10, 5.0, 0, 0, {}, try_s=0.1)

    measured, slow = lines(each.to_json() for each in seats.reader(2, stats, None))

    assert measured.endswith("100.0 ms a try.") and slow.startswith("warn Seat 2: This chip is slow")


async def test_a_dark_lamp_is_named_with_its_pin(tmp_path):
    async with rig(tmp_path) as table:
        holder = await Holder.starts(table, "lights")
        await holder.chooses("no")
        for seat in (1, 2, 3, 4):
            await holder.asked(f"Seat {seat}: is it lit")
            assert table.gpio.look.lit_seats == {seat}
            await holder.chooses("no" if seat == 2 else "yes")
        for first_output in (0, 6, 12):
            await table.lights(lambda look, output=first_output: look.lit_outputs == {output + 1})
            await holder.chooses("yes")

        (fault,) = await holder.outcome()

        assert troubles(await report(table))[0].startswith("fail Seat 2: In the last test by hand")
    assert fault.startswith("fail Seat 2") and fault.endswith("GPIO 27.")


async def test_buttons_that_are_swapped_or_dead_are_named_and_do_not_reach_the_game(tmp_path):
    undo, misdeal, waive, new_match, *_ = GUIDE.buttons
    async with rig(
        tmp_path, buttons=ButtonsConfig(undo=undo, misdeal=misdeal, waive=waive, new_match=new_match)
    ) as table:
        await opens_a_deal(table, "2: AS")
        holder = await Holder.starts(table, "buttons")
        for name, pin in (("Undo", undo), ("Misdeal", new_match)):
            await holder.asked(name)
            await asyncio.to_thread(table.gpio.press, pin)
        await holder.asked("Waive")
        await holder.chooses("dead")
        await holder.chooses("none")

        works, swapped, dead = await holder.outcome()

        assert len(table.state["deals"][0]["tricks"]) == 2 and not table.told("corrected")
    assert works.startswith("ok Undo")
    assert swapped.startswith("fail Misdeal: The button is wired as “New match”")
    assert dead.startswith("fail Waive") and f"GPIO {waive}" in dead


async def test_a_stock_mosquitto_that_listens_on_loopback_only_is_explained(tmp_path):
    with Mosquitto(tmp_path) as broker:
        async with rig(tmp_path, broker=broker) as table:
            (warning,) = troubles(await report(table))

    assert warning.startswith("warn Broker") and "loopback only" in warning


async def test_a_broker_that_is_down_is_a_fault(tmp_path):
    async with rig(tmp_path, mqtt=MqttConfig(port=free_port())) as table:
        (fault,) = troubles(await report(table))

    assert fault.startswith("fail Broker")


async def test_a_deck_spoilt_in_a_spreadsheet_is_reported_by_its_line(tmp_path):
    async with rig(tmp_path) as table:
        (tmp_path / "deck.csv").write_text("uid,card\n4.1E+13,7H\n")

        (fault,) = troubles(await report(table))

    assert "line 2: a spreadsheet turned the UID" in fault


async def test_lights_whose_library_raises_are_explained(tmp_path):
    with Hardware(tmp_path, DECK) as hardware:
        hardware.gpio.fail(RuntimeError("unknown Pi model"))
        async with borrowed(hardware.config(), hardware.gpio) as daemon:
            (fault,) = troubles(lines((await daemon.maintenance.ask("report", {}))["findings"]))

    assert fault.startswith("fail Lights") and "unknown Pi model" in fault


def test_a_nearly_full_disk_and_a_weak_supply_are_warned_of(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "_LOW_DISK_MB", shutil.disk_usage(tmp_path).total // 10**6 + 1)
    (sensor := tmp_path / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("0\n")
    assert checkup.power(tmp_path) == []

    (sensor / "in0_lcrit_alarm").write_text("1\n")

    assert [finding.level for finding in (checkup.disk(tmp_path, None), *checkup.power(tmp_path))] == ["warn", "warn"]


async def test_doctor_asks_the_running_service_and_neither_stops_play_nor_names_a_hidden_card(tmp_path):
    async with rig(tmp_path, web=WebConfig(host="127.0.0.1", port=free_port(), pin=PIN)) as table:
        await opens_a_deal(table)
        await table.lay(3, "QC", 0.1)

        async def conversation(terminal):
            async with reach(table.daemon.config) as ask:
                return await doctor(terminal, ask, running=True, hands_on=False)

        async with at_terminal(conversation) as person:
            assert await person.result
        await table.lift(3, "QC")
        await table.play("2: AS 9S 8S 7S")

        await table.until(lambda state: second_trick(state) == [[["AS"], ["9S"], ["8S"], ["7S"]]])
    assert "No faults found" in person.screen()
    assert not any(secret in person.screen() for secret in ("Q♣", "QC", TAGS["QC"]))


async def test_a_table_that_runs_on_any_free_port_is_not_said_to_need_a_restart(tmp_path):
    async with rig(tmp_path) as table:
        config = table.daemon.config.model_copy(update={"web": WebConfig(host="127.0.0.1", port=0)})

        with pytest.raises(ServiceRefusal, match="port = 0"):
            async with reach(config):
                pass
