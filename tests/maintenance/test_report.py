"""The report of play, and the file for a bug report."""

import io
import json
import zipfile

import aiohttp
import pytest

from kozel_engine import Rules
from kozel_table.maintenance.advice import advice
from kozel_table.maintenance.report import report_of
from kozel_table.messages.inputs import Reading
from kozel_table.messages.trace import read_trace
from kozel_table.setup.commands import doctor
from tests.maintenance.people import at_terminal, lines
from tests.stories.launch import kozel
from tests.support.outside import shared
from tests.support.rig import PIN, TAGS, rig

PACK = Rules().pack
DEAL = ("1: KH 8H AH 10H", "3: AC 10C 8C 9C", "3: KD 10D 7D AD")


def deal(turned=0, unknown=(), **keys):
    """Seat 1 leads every trick. `turned` moves each card that many seats on."""
    cards = [None if card in unknown else card for card in (*PACK[-turned:], *PACK[:-turned])]
    tricks = [{"leader": 1, "plays": [[card] for card in cards[at : at + 4]]} for at in range(0, 32, 4)]
    return {"tricks": tricks, "end": "played", "sure": True, **keys}


def match(*deals, **keys):
    return {"rules": Rules().to_json(), "questions": [], "deals": list(deals), **keys}


def advised(*deals, **keys):
    return lines(finding.to_json() for finding in advice(report_of([match(*deals, **keys)])))


def at_seat(seat):
    return PACK[seat - 1 :: 4]


def test_unknown_inferred_and_entered_cards_are_unread_and_a_deal_under_way_is_not_counted():
    first, second, third = at_seat(2)[:3]
    helped = deal(unknown=[first], inferred=[second], helped={"cards": [third], "asked": True, "corrected": True})

    report = report_of([match(deal(), helped, deal(unknown=PACK, end="open")), match()]).to_json()

    assert [report[key] for key in ("matches", "deals", "asked", "corrected")] == [1, 2, 1, 1]
    assert [seat["unread"] for seat in report["seats"]] == [0, 3, 0, 0]
    assert report["seats"][1] == {"seat": 2, "played": 16, "unread": 3, "unread_cards": [None, second, third]}
    assert report["cards"][:3] == [{"card": card, "played": 2, "unread": 1} for card in (first, second, third)]


def test_a_poor_pad_is_named_and_its_cards_are_not_until_it_has_been_mended_for_a_while():
    poor = [deal(inferred=at_seat(3)[:3])] * 5

    (fault,) = advised(*poor)

    assert fault.startswith("fail Seat 3: Its pad did not read 15 of the last 40 cards")
    assert advised(*poor, *[deal()] * 10) == ["ok Play: The pads read 320 of the last 320 cards played."]


def test_a_card_that_goes_unread_wherever_it_is_played_is_named_and_no_seat_is():
    (warning,) = advised(*(deal(turned, unknown=["QH"]) for turned in range(1, 7)))

    assert warning.startswith("warn Q♥: It went unread in 6 of its last 6 plays")


def test_a_pad_that_is_never_used_a_whole_poor_table_and_a_bots_seat_are_told_apart():
    assert "Ask the player" in advised(deal(inferred=at_seat(4)))[0]
    assert advised(deal(inferred=PACK[:12]))[-1].startswith("warn All pads")
    assert advised(deal(helped={"cards": at_seat(4)}), bots=[4])[0].startswith("ok")


def test_many_questions_are_a_warning_and_a_stray_card_or_two_is_none():
    assert advised(deal(inferred=at_seat(1)[:2], helped={"asked": True}))[0].startswith("ok")

    (warning,) = advised(*[deal(helped={"asked": True})] * 2, deal(end="typed"), deal())

    assert warning.startswith("warn Play: 3 of the last 4 deals needed a question or a correction")


def test_an_unsure_deal_that_the_first_release_stored_had_a_question():
    old = {"rules": Rules().to_json(), "deals": [deal(sure=False), deal()]}

    assert report_of([old]).to_json()["asked"] == 1


def test_the_command_names_the_seat_that_misses_cards_in_a_recorded_evening(tmp_path):
    trace = shared("cases/seat-3-misses-cards.trace")

    report = json.loads(kozel("report", trace, "--json", cwd=tmp_path).stdout)
    (tmp_path / "table.toml").write_text("language = 'ru'\n[readers]\nports = ['a', 'b', 'c', 'd']")

    assert [(seat["seat"], seat["unread"]) for seat in report["seats"]] == [(1, 0), (2, 0), (3, 9), (4, 0)]
    assert "✗ Место 3" in kozel("report", trace, cwd=tmp_path).stdout
    assert "Сыгранных конов пока нет" in kozel("report", cwd=tmp_path).stdout


async def test_doctor_names_that_seat_too_even_after_a_restart(tmp_path):
    inputs = read_trace(shared("cases/seat-3-misses-cards.trace").read_text(), "trace").inputs
    deck = [each.tags for each in inputs if isinstance(getattr(each, "tags", None), dict)][-1]
    async with rig(tmp_path, deck=deck) as table:
        await table.act_out([each for each in inputs if isinstance(each, Reading) and each.t > 78])
        await table.wait(90)

    async with rig(tmp_path, deck=deck) as table:
        ask = table.daemon.maintenance.ask
        async with at_terminal(lambda terminal: doctor(terminal, ask, running=True, hands_on=False)) as person:
            assert not await person.result
            await person.sees("Seat 3 9 of 24")
            await person.sees("✗ Seat 3 Its pad did not read 9 of the last 24")


async def test_the_bug_report_replays_to_the_finished_deals_and_holds_nothing_private(tmp_path):
    names = ["Anna", "Борис", "Vera", "Gleb"]
    async with rig(tmp_path) as table, aiohttp.ClientSession(headers={"Authorization": f"Bearer {PIN}"}) as phone:
        await table.command("players", names=names)
        await table.lay(1, "04AB12CD34EF56")
        await table.gather()
        await table.play(*DEAL, pace_s=3)
        address = f"http://127.0.0.1:{table.port}/api"
        await phone.post(f"{address}/command", json={"verb": "result", "points": {"A": 70, "B": 50}, "id": "by Anna"})
        await table.wait(40)
        (finished,) = table.state["deals"]
        await table.play("2: KH 10H 8H 7H", "3: AS", pace_s=3)
        await table.until(lambda state: len(state["deals"]) == 2)

        bundle = zipfile.ZipFile(io.BytesIO(await (await phone.get(f"{address}/service/bug-report")).read()))

    text = "".join(bundle.read(name).decode() for name in bundle.namelist())
    private = [*names, json.dumps(names[1]), PIN, "04AB12CD34EF56", *TAGS.values(), str(tmp_path)]
    assert [secret for secret in private if secret in text] == []
    assert json.loads(bundle.read("table.json"))["report"]["corrected"] == 1
    replayed = json.loads(kozel("replay", "--json", bundle.extract("match-1.trace", tmp_path), cwd=tmp_path).stdout)
    assert [(each["tricks"], each["pairs"]) for each in replayed["deals"]] == [(finished["tricks"], finished["pairs"])]


@pytest.mark.parametrize(("name", "status"), [("bug.zip", 0), ("table.toml", 2)])
def test_the_command_writes_that_file_and_overwrites_none(tmp_path, name, status):
    (tmp_path / "table.toml").write_text("[readers]\nports = ['a', 'b', 'c', 'd']")

    assert kozel("report", "--bug-report", name, cwd=tmp_path).returncode == status
    assert zipfile.is_zipfile(tmp_path / name) == (status == 0)
