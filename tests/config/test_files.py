import errno
import os
import random
import re

import pytest

from kozel_table.base.errors import BadInput
from kozel_table.base.files import MAX_BYTES, good_copy, load_file, replace_file, save_file
from kozel_table.base.text import decode_text
from kozel_table.config import load_config

GOOD = b"first = 1\nsecond = 22\nthird = 333\n"


def parse(data):
    if not data or not all(re.fullmatch(rb"\w+ = \d+", line) for line in data.splitlines()):
        raise BadInput("a typing error")
    return data


@pytest.fixture
def path(tmp_path):
    save_file(tmp_path / "file", GOOD)
    return tmp_path / "file"


@pytest.mark.parametrize(
    "ruin",
    [b"", b"\0" * len(GOOD), GOOD[:15], GOOD[:10] + b"\0" * 24, b"new text" + b"\0" * 40],
    ids=["empty", "all NULs", "cut short", "NULs at the end", "half of a newer file"],
)
def test_after_a_power_cut_a_file_is_empty_cut_short_or_full_of_nuls(path, ruin):
    path.write_bytes(ruin)

    loaded = load_file(path, parse)

    assert loaded.value == GOOD
    assert "power cut" in loaded.notice["en"]
    assert path.with_name("file.damaged").read_bytes() == ruin
    assert load_file(path, parse).notice is None, "the file is mended"


def test_a_valid_file_that_may_have_been_cut_is_used_and_its_longer_copy_is_kept(path):
    lines = b"fifteen = 12345\n" * 64
    save_file(path, lines)
    path.write_bytes(lines[:512])

    assert (load_file(path, parse).value, good_copy(path).read_bytes()) == (lines[:512], lines)


def test_a_target_shortened_on_the_last_line_of_a_config_stays(tmp_path):
    path, text = tmp_path / "table.toml", '[readers]\nports = ["a", "b", "c", "d"]\n[rules]\ntarget_pairs = 1'
    save_file(path, text + "2\n")
    path.write_text(text)

    assert (load_config(path).rules.target_pairs, path.read_text()) == (1, text)


def test_a_typing_error_is_shown_and_the_file_is_left_alone(path):
    path.write_bytes(GOOD + b"typo")

    with pytest.raises(BadInput, match="a typing error"):
        load_file(path, parse)
    assert (path.read_bytes(), good_copy(path).read_bytes()) == (GOOD + b"typo", GOOD)


@pytest.mark.parametrize(
    "edited", [b"first = 1\n", b"first = 1", GOOD[:-2], GOOD.rstrip(), GOOD.replace(b"333", b"33")]
)
def test_deleting_the_end_of_a_file_is_an_edit(path, edited):
    path.write_bytes(edited)

    assert (load_file(path, parse).value, load_file(path, parse).notice) == (edited, None)


def test_an_edit_that_reads_well_becomes_the_good_copy(path):
    path.write_bytes(b"edited = 1\n")
    load_file(path, parse)
    path.write_bytes(b"")

    assert load_file(path, parse).value == b"edited = 1\n"


def test_reading_an_unchanged_file_writes_nothing(path, mocker):
    replaced = mocker.spy(os, "replace")
    load_file(path, parse)

    assert replaced.call_count == 0


def test_a_file_that_was_deleted_stays_deleted(path):
    path.unlink()

    with pytest.raises(FileNotFoundError):
        load_file(path, parse)


def test_damage_to_both_copies_is_named(path):
    for ruined in (path, good_copy(path)):
        ruined.write_bytes(b"\0" * 30)

    with pytest.raises(BadInput, match="damaged, probably by a power cut, and has no good copy"):
        load_file(path, parse)


def test_a_read_only_disk_still_gives_the_good_copy(path, mocker):
    path.write_bytes(b"")
    mocker.patch("tempfile.mkstemp", side_effect=OSError(errno.EROFS, "Read-only file system"))

    assert load_file(path, parse).value == GOOD


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(path, mocker):
    mocker.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))

    with pytest.raises(OSError, match="No space"):
        save_file(path, "new")
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == {"file": GOOD, "file.good": GOOD}


def test_new_files_are_private_and_old_ones_keep_their_mode_and_their_links(path):
    assert path.stat().st_mode & 0o777 == good_copy(path).stat().st_mode & 0o777 == 0o600
    path.chmod(0o640)
    link = path.with_name("link")
    link.symlink_to(path)

    replace_file(link, "new")

    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_huge_file_is_refused(path):
    path.write_bytes(b"x" * (MAX_BYTES + 1))

    with pytest.raises(BadInput, match="limit of 1 MB"):
        load_file(path, parse)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"])
def test_a_few_russian_letters_in_a_short_file_are_read_rightly(encoding):
    rng, words = random.Random(1), ("Дт", "Тч", "10б", "Вп", "QC", "Я", "Ёж", "Анна", "ИЯ", "Boris")
    for _ in range(60):
        start = rng.choice(("uid,card\n04A1B2C3D4E580,", "players ", "deal\r\n1: ", "# "))
        text = start + " ".join(rng.sample(words, rng.randint(1, 4))) + rng.choice(("", "\n"))
        assert decode_text(text.encode(encoding), "a file") == text
