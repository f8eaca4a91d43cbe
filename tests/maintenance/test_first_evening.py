"""From nothing to a played deal, by the real commands, with a Pico and four readers given in a shuffled order."""

import asyncio
import contextlib
import random
import signal

from kozel_drivers.pico.emulator import PicoEmulator
from kozel_drivers.pn532.emulator import Pn532Emulator
from kozel_engine import CARDS, card_label, read_records, seat_after
from kozel_table.base.bundled import bundled
from kozel_table.config.write import update_config
from kozel_table.messages.inputs import SEATS
from tests.maintenance.people import at_command, tap
from tests.stories.launch import launch
from tests.support.mosquitto import Mosquitto, free_port
from tests.support.rig import TAGS, eventually

DEAL = read_records("""
deal
1: AH 7H 8H 9H
1: AS 7S 8S 9S
1: AD 7D 8D 9D
1: AC 8C 9C KC
1: 10H KH JH 10C
3: 10S JS KS JD
4: 10D KD JC QD
3: QS QH QC 7C
""")[0].deals[0]


async def sets_up(folder, readers, pico, broker):
    ports = [pico.path, *(reader.path for reader in readers.values())]
    random.Random(6).shuffle(ports)
    async with at_command("setup", *(f"--port={port}" for port in ports), cwd=folder) as person:
        await person.answers(("Language", ""), ("A name", "dacha"), ("Which lights", ""))
        await person.answers(*[("does each light up", "yes")] * 4, ("hear the buzzer", "yes"))
        await person.sees("Press the “Undo” button")
        await asyncio.to_thread(pico.press, 0)
        await person.answers(("Misdeal", "2"), ("Waive", "2"), ("New match", "2"), ("“Yes”", "2"), ("“No”", "2"))
        await person.sees("The button works")
        tapped = set()
        for _ in SEATS:
            await person.sees("Tap a card at the lit seat")
            (lit,) = await eventually(lambda: pico.look.lit_seats - tapped)
            tapped.add(lit)
            await tap(readers[lit], TAGS["AS"])
        await person.answers(("clockwise", "yes"), ("speak", ""))
        await person.answers(("Which broker", "2"), ("address", ""), ("port", broker.port))
        await person.answers(("Account", ""), ("commands", ""), ("Which game", "1"), ("details", ""), ("his cards", ""))
        await person.sees("kozel enrol")
        assert await person.result == 0, person.screen()


async def shows(person, reader, words, cards):
    for card in cards:
        await person.sees(f"{words} {card_label(card)}")
        reader.set_tags([TAGS[card]])


async def enrols(folder, reader):
    async with at_command("enrol", cwd=folder) as person:
        await shows(person, reader, "Show", CARDS[:3])
        await person.sees(r"4/36 Show")
        reader.set_tags([])
        person.process.send_signal(signal.SIGINT)
        await person.sees("Run the same command to go on")
        assert await person.result == 1
    async with at_command("enrol", cwd=folder) as person:
        await shows(person, reader, "Show", CARDS[3:])
        await person.sees("clear the pad")
        reader.set_tags([])
        await shows(person, reader, "Check: show", reversed(CARDS))
        await person.sees("Take the last card off")
        reader.set_tags([])
        await person.sees("All 36 cards are enrolled and checked")
        assert await person.result == 0


async def plays(readers):
    for trick in DEAL.tricks:
        for position, (card,) in enumerate(trick.plays):
            reader = readers[seat_after(trick.leader, position)]
            reader.set_tags([TAGS[card]])
            await asyncio.gather(asyncio.to_thread(reader.wait_until_read), asyncio.sleep(0.3))
        await asyncio.sleep(0.4)
        for reader in readers.values():
            reader.set_tags([])
        await asyncio.sleep(0.3)


async def test_from_nothing_through_setup_enrol_and_doctor_to_a_played_deal(tmp_path):
    with contextlib.ExitStack() as stack:
        readers = {seat: stack.enter_context(Pn532Emulator()) for seat in SEATS}
        pico = stack.enter_context(PicoEmulator(bundled("firmware")))
        broker = stack.enter_context(Mosquitto(tmp_path))
        await sets_up(tmp_path, readers, pico, broker)
        await enrols(tmp_path, readers[1])
        # A table listens to the whole network. A test must not.
        update_config(tmp_path / "table.toml", {"web": {"host": "127.0.0.1", "port": (port := free_port())}})
        table = stack.enter_context(launch("run", cwd=tmp_path, port=port))
        table.until(lambda state: state["readers"] == ["ok"] * 4)
        async with at_command("doctor", cwd=tmp_path) as person:
            await person.sees("The Pico answers")
            assert await person.result == 0, person.screen()

        await plays(readers)

        state = broker.listen("kozel/dacha/state").wait("#", lambda heard: any(heard.json["pairs"].values())).json
        assert [trick["plays"] for trick in state["deals"][0]["tricks"]] == [
            trick["plays"] for trick in DEAL.to_json()["tricks"]
        ]
        assert state["pairs"] == DEAL.pairs.to_json()
        assert pico.wait_for(lambda look: look.lit_pixels)
