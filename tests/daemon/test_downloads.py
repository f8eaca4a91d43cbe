"""`kozel export`, `backup` and `restore`, on a table that is in the middle of a deal."""

import asyncio
import json
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from kozel_engine import read_records
from kozel_table.base.errors import BadInput, Failure
from kozel_table.cli import kozel as group
from kozel_table.messages.port import submit
from kozel_table.simulation import PACKS, Evening, habits_of
from kozel_table.storage import journal
from kozel_table.storage.lock import FolderLock
from kozel_table.storage.schema import snapshot
from tests.support.records import CAUGHT_DEAL, NAMES
from tests.support.virtual.loop import in_virtual_time, run
from tests.support.virtual.table import plays_of, virtual_table

CONFIG = '[readers]\nports = ["1", "2", "3", "4"]\n'
IN_A_HAND = [PACKS[1][card] for card in ("QH", "JH", "JS")]
"""From the other pack, so that no earlier deal has these tags."""


def kozel(*args, config):
    result = CliRunner().invoke(group, [*map(str, args), "--config", str(config)], catch_exceptions=False)
    return result.stdout_bytes.decode()


async def an_evening(folder):
    """A whole match; then one deal of the next, and a deal under way in which a hand was held too low."""
    played = Evening(3, habits_of("lively")).play_match()
    async with virtual_table(folder / "live") as table:
        await submit(table.daemon, "players", {"names": NAMES})
        await table.act_out(played.inputs)
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        for tag in IN_A_HAND:
            await table.lay(1, tag, then_s=0.1)
            await table.gather()
        await table.play("2: KS AS 7S 8S", "3: AH")
        shutil.copytree(folder / "live", folder / "home")
    (folder / "home/table.toml").write_text(CONFIG)
    return played.match.to_json()


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    return folder / "home", run(an_evening(folder))


@pytest.fixture
def config(evening, tmp_path):
    return shutil.copytree(evening[0], tmp_path / "home") / "table.toml"


@pytest.fixture
def backup(config, tmp_path):
    with closing(FolderLock(config.parent / "data")):
        assert "Saved 2 matches" in kozel("backup", tmp_path / "backup.zip", config=config)
    return tmp_path / "backup.zip"


def replayed(trace, config):
    (config.parent / "match.trace").write_text(trace)
    result = CliRunner().invoke(group, ["replay", str(config.parent / "match.trace"), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_exported_records_read_back_as_the_matches_that_were_played(config, evening):
    first, second = read_records(kozel("export", config=config))

    assert (plays_of(first.to_json()), first.players) == (plays_of(evening[1]), NAMES)
    assert [deal.end for deal in second.deals] == ["catch"]
    assert read_records(kozel("export", "last", first.id[:6].upper(), config=config)) == (second, first)


def test_an_exported_trace_replays_to_the_same_match(config, evening):
    first_id = kozel("export", "--list", config=config).split()[0]

    (match,) = replayed(kozel("export", "--trace", first_id, config=config), config)

    assert (plays_of(match), match["pairs"]) == (plays_of(evening[1]), evening[1]["pairs"])


def test_the_trace_of_the_match_under_way_stops_before_the_open_deal(config):
    trace = kozel("export", "--trace", config=config)

    readings = trace.split("\n", 1)[1]
    with snapshot(config.parent / "data/table.db") as db:
        stored = {tag for entry in journal.since(db, 0, "") for tag in getattr(entry.input, "tags", ())}
    assert [(tag in stored, tag in readings) for tag in IN_A_HAND] == [(True, False)] * 3
    assert [deal["end"] for deal in replayed(trace, config)[0]["deals"]] == ["catch"]


def trace_of(table):
    with snapshot(table.config.data / "table.db") as db:
        return journal.trace(db, table.state["id"])


@pytest.mark.parametrize("ending", [("misdeal", {}), ("claim", {"seat": 3}), ("result", {"pairs": {"A": 1, "B": 0}})])
@in_virtual_time
async def test_a_deal_that_an_undo_brings_back_is_secret_again(tmp_path, ending):
    async with virtual_table(tmp_path) as table:
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        before = trace_of(table)
        await table.lay(1, IN_A_HAND[0], then_s=0.1)
        await table.gather()
        await table.play("2: KS AS 7S 8S", "3: AH")
        assert (await submit(table.daemon, *ending)).ok
        assert f'"tags":["{IN_A_HAND[0]}"]' in trace_of(table)
        await table.restart()

        assert (await submit(table.daemon, "undo", {})).ok
        assert (table.state["deals"][-1]["end"], trace_of(table)) == ("open", before)

        assert (await submit(table.daemon, "result", {"deal": 1, "pairs": {"A": 1, "B": 0}})).ok
        assert trace_of(table) == before


@in_virtual_time
async def test_a_trace_holds_the_command_that_ended_its_last_deal(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play("2: KS AS 7S 8S")
        await submit(table.daemon, "result", {"pairs": {"A": 2, "B": 0}})

        assert replayed(trace_of(table), tmp_path / "table.toml")[0]["pairs"] == {"A": 2, "B": 0}


def test_the_list_and_the_ledger_name_the_players(config):
    assert "Anna and Vera 2:0 Boris and Gleb  (unfinished)" in kozel("export", "--list", config=config)
    assert '"Anna","Vera",1,' in kozel("export", "--csv", config=config)


def test_a_russian_table_exports_and_replays_in_russian_unless_english_is_asked_for(config):
    in_english = kozel("export", "--csv", config=config)
    config.write_text(f'language = "ru"\n{CONFIG}')
    (trace := config.with_name("match.trace")).write_text(kozel("export", "--trace", config=config))
    heading, *rows = kozel("export", "--csv", config=config).splitlines()

    assert "Anna и Vera 2:0 Boris и Gleb  (не окончена)" in kozel("export", "--list", config=config)
    assert (heading[1:17], rows) == ('"имя","напарник"', in_english.splitlines()[1:])
    assert kozel("export", "--csv", "--lang", "en", config=config) == in_english
    assert "Кон 1" in kozel("replay", trace, config=config.with_name("far away.toml"))
    assert "Deal 1" in kozel("replay", trace, "--lang", "en", config=config)
    with pytest.raises(BadInput, match="zzz: партии с таким id нет"):
        kozel("export", "zzz", config=config)


def test_a_replay_speaks_the_language_of_the_config_and_is_not_stopped_by_a_bad_one(config):
    (trace := config.with_name("match.trace")).write_text(kozel("export", "--trace", config=config))

    config.write_text(f'language = "ru"\n{CONFIG}')
    assert "Кон 1" in kozel("replay", trace, config=config)
    config.write_text("language = = ")
    assert "Deal 1" in kozel("replay", trace, config=config)


def test_every_unknown_match_is_named(config):
    with pytest.raises(BadInput) as refusal:
        kozel("export", "zzz", "last", "", config=config)

    assert [problem.split(" matches")[0] for problem in refusal.value.problems] == ["zzz: no", ": 2"]


def test_a_backup_holds_no_readings_and_no_checkpoint(backup, tmp_path):
    with closing(sqlite3.connect(zipfile.ZipFile(backup).extract("history.db", tmp_path))) as db:
        secrets = db.execute("SELECT n FROM inputs UNION SELECT key FROM meta UNION SELECT head FROM journals")
        assert secrets.fetchall() == [("match_id",)]
        assert db.execute("PRAGMA freelist_count").fetchone() == (0,)
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_does_not_overwrite_a_file_unasked(backup, config):
    with pytest.raises(BadInput, match="--force"):
        kozel("backup", backup, config=config)


@in_virtual_time
async def test_a_new_sd_card_goes_on_from_the_backup(backup, config, tmp_path):
    new_config = tmp_path / "new/table.toml"

    kozel("restore", backup, config=new_config)

    assert kozel("export", config=new_config) == kozel("export", config=config)
    for name in ("table.toml", "deck.csv"):
        assert (new_config.parent / name).read_bytes() == (config.parent / name).read_bytes()
    async with virtual_table(new_config.parent) as table:
        assert (table.state["pairs"], table.state["players"], table.faults) == ({"A": 2, "B": 0}, list(NAMES), {})


def test_restoring_keeps_what_it_replaces_and_this_machines_config(backup, config):
    config.write_text(CONFIG + "# mine\n")
    (config.parent / "deck.csv").write_text("uid,card\n")

    said = kozel("restore", backup, config=config)

    assert config.read_text().endswith("# mine\n")
    assert (config.parent / "deck.csv.replaced-1").read_text() == "uid,card\n"
    assert (config.parent / "data/replaced-1/table.db").exists()
    assert "replaced-1" in said


def said_by_backup(target, config):
    return CliRunner().invoke(group, ["backup", str(target), "--config", str(config)], catch_exceptions=False).stderr


def spoil_a_match(config):
    with closing(sqlite3.connect(config.parent / "data/table.db")) as db, db:
        db.execute("UPDATE matches SET judged = substr(judged, 1, 99) WHERE n = 1")


def lose_the_deck(config):
    for path in config.parent.glob("deck.csv*"):
        path.unlink()


@pytest.mark.parametrize(
    ("mishap", "lacking"),
    [
        (lambda config: shutil.rmtree(config.parent / "data"), "2 matches"),
        (spoil_a_match, "1 match "),
        (lose_the_deck, "a deck"),
    ],
)
def test_force_never_replaces_a_backup_with_one_that_holds_less(backup, config, mishap, lacking):
    before = backup.read_bytes()
    mishap(config)

    with pytest.raises(Failure, match=f"holds {lacking}.*kozel restore"):
        kozel("backup", backup, "--force", config=config)

    assert backup.read_bytes() == before


@in_virtual_time
async def test_force_replaces_a_backup_whose_match_was_undone_or_that_is_damaged(tmp_path):
    config, backup = tmp_path / "table.toml", tmp_path / "backup.zip"
    config.write_text(CONFIG)
    async with virtual_table(tmp_path) as table:
        await submit(table.daemon, "result", {"pairs": {"A": 2, "B": 0}})
        assert "Saved 1 match " in kozel("backup", backup, config=config)
        await submit(table.daemon, "undo", {})

        assert "Saved 0 matches" in kozel("backup", backup, "--force", config=config)
        backup.write_bytes(backup.read_bytes().replace(b"SQLite", b"SQLitE"))
        assert "Saved 0 matches" in kozel("backup", backup, "--force", config=config)


def test_force_spares_a_zip_file_that_is_no_backup(config, tmp_path):
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("dacha.jpg", "")

    with pytest.raises(BadInput, match="not a backup"):
        kozel("backup", tmp_path / "photos.zip", "--force", config=config)


@pytest.mark.parametrize("spoilt", [b"uid,card\n04A1B2C3D4E580,11H\n", bytes(600), b""])
def test_a_backup_holds_the_last_good_deck_for_a_spoilt_one_and_says_so(config, tmp_path, spoilt):
    deck = config.parent / "deck.csv"
    good = deck.read_bytes()
    deck.write_bytes(spoilt)

    assert "last good copy" in said_by_backup(tmp_path / "one.zip", config)
    assert zipfile.ZipFile(tmp_path / "one.zip").read("deck.csv") == good

    lose_the_deck(config)
    deck.write_bytes(spoilt)
    assert "the backup is without it" in said_by_backup(tmp_path / "two.zip", config)
    assert "deck.csv" not in zipfile.ZipFile(tmp_path / "two.zip").namelist()


def test_a_backup_names_a_damaged_match_and_a_sound_one_warns_of_nothing(config, tmp_path):
    first_id = kozel("export", "--list", config=config).split()[0]
    assert said_by_backup(tmp_path / "sound.zip", config) == ""
    spoil_a_match(config)

    assert first_id in said_by_backup(tmp_path / "damaged.zip", config)


def test_a_spoilt_deck_in_an_old_backup_is_not_put_over_the_working_one(backup, config, tmp_path):
    deck, spoilt = config.parent / "deck.csv", b"uid,card\n04A1B2C3D4E580,11H\n"
    good = deck.read_bytes()
    with zipfile.ZipFile(backup) as new, zipfile.ZipFile(tmp_path / "old.zip", "w") as old:
        for name in new.namelist():
            old.writestr(name, spoilt if name == "deck.csv" else new.read(name))

    said = kozel("restore", tmp_path / "old.zip", config=config)

    assert "Restored 2 matches" in said and "deck cannot be used" in said
    assert [deck.with_suffix(end).read_bytes() for end in (".csv", ".csv.good")] == [good, good]
    assert deck.with_suffix(".csv.unreadable-1").read_bytes() == spoilt


def test_restoring_under_a_running_table_is_refused(backup, config):
    with closing(FolderLock(config.parent / "data")), pytest.raises(Failure, match="Stop it first"):
        kozel("restore", backup, config=config)


def test_a_backup_from_a_newer_version_is_refused(config, tmp_path):
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("backup.json", '{"kozel_backup": 2}')

    with pytest.raises(BadInput, match="Upgrade"):
        kozel("restore", tmp_path / "newer.zip", config=config)


def test_a_spoilt_backup_is_refused_and_changes_nothing(backup, config):
    whole, chance, before = backup.read_bytes(), random.Random(0), kozel("export", config=config)
    places = [chance.randrange(len(whole)) for _ in range(10)] + list(range(len(whole) - 250, len(whole), 5))
    refused = 0
    for spoilt in [b"", whole[:-9], *(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in places)]:
        backup.write_bytes(spoilt)
        try:
            kozel("restore", backup, config=config)
        except BadInput:
            refused += 1
        assert kozel("export", config=config) == before

    assert refused >= 12
