"""`kozel setup` on a /dev of our own making, with four identical USB adapters and some other device."""

import asyncio
import contextlib
import stat
from functools import partial

import pytest

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_drivers.pn532.emulator import Pn532Emulator
from kozel_engine import Rules
from kozel_table.config import ButtonsConfig, VoiceConfig, load_config
from kozel_table.config.write import update_config
from kozel_table.daemon.pin import table_pin
from kozel_table.maintenance.card import card_html
from kozel_table.maintenance.installed import Installed, write_installed
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.setup.reach import borrowed
from kozel_table.setup.wizard import run_setup
from tests.maintenance.people import at_terminal, tap
from tests.support.mosquitto import Mosquitto, free_port
from tests.support.rig import TAGS, eventually

SOCKET_OF_SEAT = {1: 2, 2: 0, 3: 4, 4: 1}
STRANGER = 3
PORTS = {"readers": {"ports": ["a", "b", "c", "d"]}}


class Bench:
    def __init__(self, folder, stack):
        self.dev, self.config, self.gpio = folder / "dev", folder / "table.toml", EmulatedGpio()
        (self.dev / "serial/by-path").mkdir(parents=True)
        self.sockets = [stack.enter_context(Pn532Emulator(speed=5)) for _ in range(5)]
        self.boot([0, 1, 2, 3, 4])

    def boot(self, numbers):
        for link in [*self.dev.glob("ttyUSB*"), *self.dev.glob("serial/by-path/*")]:
            link.unlink()
        for socket, number in enumerate(numbers):
            (self.dev / f"ttyUSB{number}").symlink_to(self.sockets[socket].path)
            (self.dev / f"serial/by-path/usb-0:1.{socket}:1.0-port0").symlink_to(f"../../ttyUSB{number}")

    def reader(self, seat):
        return self.sockets[SOCKET_OF_SEAT[seat]]

    def setup(self):
        return at_terminal(partial(run_setup, path=self.config, dev=self.dev, gpio=self.gpio))

    def seats_in_config(self):
        return [int(port.partition("usb-0:1.")[2][0]) for port in load_config(self.config).readers.ports]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        yield Bench(tmp_path, stack)


BEGIN = (("Language", "1"), ("A name", "dacha"))
OUR_PORTS = ("Which may be tried", "1, 2 3 5")
GPIO_LIGHTS = (("Which lights", "1"), ("buzzer", ""), ("buttons", ""), *[("does each light up", "y")] * 4)
NO_VOICE, NO_BROKER, NO_DETAILS = ("speak", ""), ("Which broker", ""), (("details", ""), ("his cards first", ""))
RULES = (("Which game", "1"), *NO_DETAILS)
END = (NO_VOICE, NO_BROKER, *RULES)
KEEP_HARDWARE = (("Language", ""), ("A name", ""), ("Keep the readers", "yes"))


async def goes_round(person, bench, seats, prompt, card):
    for number, seat in enumerate(seats, 1):
        await person.sees(f"{prompt}That is seat {number}")
        await tap(bench.reader(seat), TAGS[card])


async def test_ttyusb_numbers_swap_and_the_seats_stay_and_a_strange_device_is_sent_nothing(bench):
    async with bench.setup() as person:
        await person.answers(*BEGIN, ("Which may be tried", ""), ("For example", "1 9"), OUR_PORTS, *GPIO_LIGHTS)
        for _ in range(4):
            await person.sees("Tap a card at the lit seat")
            (lit,) = bench.gpio.look.lit_seats
            await tap(bench.reader(lit), TAGS["6C"])
        await person.answers(("clockwise", "yes"), *END)
        assert await person.result

    bench.boot([4, 3, 0, 2, 1])
    heard = {}
    async with borrowed(load_config(bench.config), bench.gpio) as daemon:
        daemon.watch_tags(lambda seat, tags: heard.update(dict.fromkeys(tags or (), seat)))
        for seat, card in enumerate(("7C", "8C", "9C", "10C"), 1):
            await tap(bench.reader(seat), TAGS[card])
        await eventually(lambda: len(heard) == 4)

    assert [heard[TAGS[card]] for card in ("7C", "8C", "9C", "10C")] == [1, 2, 3, 4]
    assert bench.sockets[STRANGER].bytes_received == 0
    assert stat.S_IMODE(bench.config.stat().st_mode) == 0o600


async def test_seat_lights_wired_anticlockwise_are_put_right_without_a_screwdriver(bench):
    async with bench.setup() as person:
        await person.answers(*BEGIN, OUR_PORTS, *GPIO_LIGHTS)
        await goes_round(person, bench, (1, 4, 3, 2), "lit seat. ", "6C")
        await person.answers(("clockwise", "no"))
        await goes_round(person, bench, (2, 3, 4, 1), "", "7C")
        await person.answers(*END)
        assert await person.result

    assert bench.seats_in_config() == [SOCKET_OF_SEAT[seat] for seat in (2, 3, 4, 1)]
    assert load_config(bench.config).lights.seats == (23, 22, 27, 17)


async def test_yes_and_no_buttons_are_added_to_those_that_were_there(bench):
    update_config(bench.config, PORTS | {"lights": {"driver": "gpio"}, "buttons": {"undo": 10}})
    async with bench.setup() as person:
        await person.answers(*BEGIN, ("Keep the readers", "no"), OUR_PORTS, *GPIO_LIGHTS[:3], ("Also Yes and No", "y"))
        await person.answers(*GPIO_LIGHTS[3:])
        for name, pin in (("Undo", 10), ("Yes", 6), ("No", 7)):
            await person.sees(f"Press the “{name}” button")
            await asyncio.to_thread(bench.gpio.press, pin)
        await goes_round(person, bench, (1, 2, 3, 4), "lit seat. ", "6C")
        await person.answers(("clockwise", "yes"), *END)
        assert await person.result

    assert load_config(bench.config).buttons == ButtonsConfig(undo=10, answer_yes=6, answer_no=7)


async def test_lights_that_do_not_start_are_explained_and_the_seats_are_found_without_them(bench):
    bench.gpio.fail(RuntimeError("unknown Pi model"))
    async with bench.setup() as person:
        await person.answers(*BEGIN, OUR_PORTS, *GPIO_LIGHTS[:3])
        await person.sees("unknown Pi model")
        await person.answers(("Which lights", "2"))
        await person.sees("That is seat 1")
        await tap(bench.reader(1), TAGS["6C"])
        await person.sees("That is seat 2")
        await tap(bench.reader(1), TAGS["7C"])
        await person.sees("That pad is seat 1 already")
        for seat, then in ((2, "That is seat 3"), (3, "That is seat 4"), (4, "team A")):
            await tap(bench.reader(seat), TAGS["6C"])
            await person.sees(then)
        await person.answers(*END)
        assert await person.result

    assert bench.seats_in_config() == list(SOCKET_OF_SEAT.values())
    assert load_config(bench.config).lights.driver == "none"


async def test_a_reader_that_is_silent_gets_its_cause_and_giving_up_writes_nothing(bench):
    bench.reader(3).set_silent()
    async with bench.setup() as person:
        await person.answers(*BEGIN, OUR_PORTS)
        await person.sees("ttyUSB4 No reader: the chip does not answer")
        await person.answers(("3 answered", "no"))

        with pytest.raises(ServiceRefusal, match="nothing was changed"):
            await person.result
    assert not bench.config.exists()


async def test_the_house_rules_are_changed_in_russian_and_the_rest_is_kept(bench):
    bench.config.write_text("# Grandfather's table\nname = 'dacha'\n[readers]\nports = ['a', 'b', 'c', 'd']\n")
    pin = table_pin(load_config(bench.config))
    async with bench.setup() as person:
        await person.answers(("Язык", "2"), ("Название", "наша дача"), ("без пробелов", "дача"), ("Оставить", "да"))
        await person.answers(("Включить голос", ""), ("Какой брокер", ""), ("Как играете", "3"), ("подробности", "д"))
        await person.answers(
            ("Что изменить", "10"), ("Штрафных очков", "3"), ("Так нельзя", "14"), ("Яйца .60:60. .1", "2")
        )
        await person.answers(("Что изменить", ""), ("свои карты", "2"))
        assert await person.result

    config = load_config(bench.config)
    assert (config.name, config.language, config.hands) == ("дача", "ru", "scanned")
    assert bench.config.read_text().startswith("# Grandfather's table")
    assert bench.config.read_text().endswith('[rules]\npreset = "clubs"\neggs = "nothing"\n')
    card = bench.config.with_name("kozel-card.html").read_text()
    assert pin in card and "не хвалятся" in card and f"PIN {pin}" in person.screen()


async def test_a_family_finds_its_rules_by_plain_questions(bench):
    update_config(bench.config, PORTS)
    async with bench.setup() as person:
        await person.answers(*KEEP_HARDWARE, NO_VOICE, NO_BROKER)
        await person.sees("no trump suit unless somebody boasts")
        await person.answers(("Which game", "8"), ("How many cards", "2"), ("Which card beats", ""))
        await person.answers(("Are clubs always trumps", "1"), ("Who may lead a trump", "2"), ("first deal", "2"))
        await person.answers(("two or three cards", "2"), ("followed in suit", "2"), ("caught", ""), ("sixes move", ""))
        await person.answers(*NO_DETAILS)
        assert await person.result

    theirs = {"pack": 24, "trump": "C", "boasting": False, "trump_lead": "leader-team", "lead": "suit"}
    assert load_config(bench.config).rules == Rules(**theirs, first_deal_trump_lead="nobody", answer="free")


async def test_whoever_picks_a_preset_with_leads_of_several_cards_is_asked_how_they_are_answered(bench):
    update_config(bench.config, PORTS)
    async with bench.setup() as person:
        await person.answers(
            *KEEP_HARDWARE, NO_VOICE, NO_BROKER, ("Which game", "5"), ("followed in suit", "2"), *NO_DETAILS
        )
        assert await person.result

    assert bench.config.read_text().endswith('[rules]\npreset = "multi-suit"\nanswer = "free"\n')


async def test_the_speaker_is_found_by_ear_and_written_down(bench, monkeypatch):
    update_config(bench.config, PORTS | {"voice": {"volume": 80}})
    cards = " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n   vc4-hdmi-0\n 1 [UACDemoV10     ]: USB-Audio - UAC Demo\n"
    (bench.dev / "cards").write_text(cards)
    monkeypatch.setattr("kozel_table.setup.voice.SOUND_CARDS", bench.dev / "cards")
    (espeak := bench.dev / "espeak-ng").write_text('#!/bin/sh\ncase "$*" in *CARD=*) ;; *) exit 1 ;; esac\n')
    espeak.chmod(0o755)
    monkeypatch.setenv("PATH", str(bench.dev))
    async with bench.setup() as person:
        await person.answers(*KEEP_HARDWARE, ("speak", ""), ("espeak-ng could not(?s:.*)Try vc4-hdmi-0", "2"))
        await person.answers(("Did you hear", "no"), ("2 Try UAC Demo", "2"), ("Did you hear", ""), NO_BROKER, *RULES)
        assert await person.result
    assert load_config(bench.config).voice == VoiceConfig(volume=80, device="plughw:CARD=UACDemoV10")

    async with bench.setup() as person:
        await person.answers(*KEEP_HARDWARE, ("speak", "no"), NO_BROKER, *RULES)
        assert await person.result
    assert load_config(bench.config).voice is None


async def test_a_voice_that_is_heard_at_once_needs_no_setting(bench, mocker):
    update_config(bench.config, PORTS)
    mocker.patch("kozel_table.setup.voice.Program.say")
    async with bench.setup() as person:
        await person.answers(*KEEP_HARDWARE, ("speak", "yes"), ("Did you hear", ""), NO_BROKER, *RULES)
        assert await person.result

    assert load_config(bench.config).voice == VoiceConfig()


async def test_a_wrong_broker_password_is_caught_before_it_is_written(bench):
    update_config(bench.config, PORTS)
    with Mosquitto(bench.config.parent, users={"anna": "right"}, anonymous=False) as broker:
        where = (("Which broker", "2"), ("address", "127.0.0.1"), ("port", broker.port), ("Account", "anna"))
        async with bench.setup() as person:
            await person.answers(
                *KEEP_HARDWARE, NO_VOICE, *where, ("Password", "wrong"), ("commands", ""), ("Keep it", "no")
            )
            await person.answers(*where, ("Password", "right"), ("commands", ""), *RULES)
            assert await person.result

    assert (load_config(bench.config).mqtt.password, load_config(bench.config).mqtt.port) == ("right", broker.port)


async def test_the_installers_broker_account_is_taken_up_unasked(bench, monkeypatch):
    update_config(bench.config, PORTS)
    write_installed(bench.config.parent, Installed(broker_password="made-up", control_password="too"))
    with Mosquitto(bench.config.parent, users={"table": "made-up"}, anonymous=False) as broker:
        monkeypatch.setattr("kozel_table.setup.broker.OWN_PORT", broker.port)
        async with bench.setup() as person:
            await person.answers(*KEEP_HARDWARE, *END)
            assert await person.result

    mqtt = load_config(bench.config).mqtt
    assert (mqtt.user, mqtt.password, mqtt.commands) == ("table", "made-up", True)


async def test_setup_does_not_fight_a_running_table_for_its_ports(bench):
    async with borrowed(update_config(bench.config, PORTS)), bench.setup() as person:
        await person.answers(("Language", ""))

        with pytest.raises(ServiceRefusal, match="systemctl stop kozel"):
            await person.result


def test_the_card_leads_a_phone_onto_the_hotspot(tmp_path):
    config = update_config(tmp_path / "table.toml", {**PORTS, "web": {"port": (port := free_port())}})
    write_installed(tmp_path, Installed(hotspot_name="Kozel-<b>", hotspot_password="abcdefgh23"))

    card = card_html(config, "123456", "en")

    assert all(words in card for words in ("Kozel-&lt;b&gt;", "abcdefgh23", f"http://10.42.0.1:{port}/", "123456"))
