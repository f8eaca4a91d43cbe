import contextlib
import re

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from kozel_engine import SWITCHES, Rules
from kozel_table.base.errors import BadInput
from kozel_table.config import Config, load_config, parse_config
from kozel_table.config.model import SECTIONS, TOP_KEYS
from kozel_table.config.write import update_config
from tests.support.outside import ROOT

READERS = '[readers]\nports = ["/dev/ttyAMA2", "/dev/ttyAMA3", "/dev/ttyAMA4", "/dev/ttyAMA5"]\n'
MANUAL = (ROOT / "docs/config.md").read_text()
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.toml"


def problems(text):
    with pytest.raises(BadInput) as refusal:
        parse_config(text)
    return list(refusal.value.problems)


def test_only_the_readers_are_required(path):
    path.write_text(READERS)

    config = load_config(path)

    assert (config.name, config.rules, config.mqtt, config.lights.driver) == ("table", Rules(), None, "none")
    assert (config.deck, config.data) == (path.parent / "deck.csv", path.parent / "data")


def test_the_manuals_example_loads_and_the_manual_has_every_key():
    config = parse_config(EXAMPLE)
    keys = [*TOP_KEYS, *(key for section in SECTIONS.values() for key in section.model_fields)]

    assert config.rules == Rules.from_preset("classic", eggs="nothing")
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []
    assert "hunter2" not in repr(config)
    assert "305172" not in repr(config)


@pytest.mark.parametrize("key", SWITCHES)
def test_every_switch_of_the_engine_can_be_set(key):
    switch = SWITCHES[key]
    value = list(switch.choices)[-1] if switch.choices else 8

    assert parse_config(READERS + tomlkit.dumps({"rules": {key: value}})).rules.to_json()[key] == value


def test_paths_start_from_the_file_but_a_connstring_is_no_path():
    text = '[readers]\ndriver = "libnfc"\nports = ["acr122_usb", "pn532_uart:/dev/a", "/dev/b", "./c"]\n'
    config = parse_config(text + '[mqtt]\ntls = true\nca_file = "ca.pem"', "/etc/kozel/table.toml")

    assert config.readers.ports == ("acr122_usb", "pn532_uart:/dev/a", "/dev/b", "/etc/kozel/c")
    assert (str(config.mqtt.ca_file), config.mqtt.port) == ("/etc/kozel/ca.pem", 8883)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved_it_reads_the_same_and_can_be_changed(path, encoding, newline):
    path.write_bytes(f'name = "дача"  # на веранде\n{READERS}'.replace("\n", newline).encode(encoding))

    assert load_config(path).name == "дача"
    assert update_config(path, {"web": {"port": 81}}).name == "дача"
    assert "# на веранде" in path.read_text()


def test_every_problem_is_listed_at_once():
    text = """name = "my dacha"
hands = scanned
[rules]
egs = "nothing"
lead = "suite"
[readers]
ports = ["/dev/ttyUSB0", "/dev/ttyUSB1", "/dev/ttyUSB0", "/dev/ttyUSB3"]
[light]
[lights]
driver = "gpio"
data = 17
latch = 99
[web]
prot = 80
"""
    places = [problem.partition(":")[0] for problem in problems(text)]

    assert sorted(places) == [
        "[light]", "[lights] data", "[lights] latch", "[readers] ports", "[rules] egs", "[rules] lead", "[web] prot",
        "line 2", "name",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[rules]\negs = 1", "[rules] egs: unknown switch. Did you mean eggs?"),
        ('[rules]\npreset = "clasic"', "Did you mean classic?"),
        ('[mqtt]\nusername = "a"', "[mqtt] username: unknown key. Did you mean user?"),
        ("[web]\nzzz = 1", "The choices are host, port, pin."),
        ('[web]\nname = "dacha"', "[web] name: unknown key. Move it to the top of the file"),
        ('[web]\neggs = "nothing"', "Move it under [rules]."),
        ('[lights]\ndriver = "gpoi"', "Did you mean gpio?"),
        ('[web]\nport = "80"', "without quotes"),
        ("[web]\nport = true", "[web] port: true cannot be used"),
        ('[mqtt]\nhost = "broker:1883"', "with no port and no scheme"),
        ('[mqtt]\nhost = "a..b"', "[mqtt] host"),
        ('[mqtt]\npassword = "x"', "[mqtt] user: missing"),
        ('[mqtt]\nca_file = "ca.pem"', "Add `tls = true`"),
        ('[lights]\ndriver = "pico"', "[lights] port: missing"),
        ('[lights]\ndriver = "pico"\nport = "/dev/ttyAMA4"', "the reader of seat 3"),
        ('[lights]\ndriver = "gpio"\n[buttons]\nundo = 27', "seat 2 and the undo button both use pin 27"),
        ('[lights]\ndriver = "gpio"\nbuzzer = 12', "carries a reader's UART"),
        ("[web]\nhost = «x»", "line 4: invalid value. Use straight quotes"),
        ('[web]\nhost = "x', "Close the quotes"),
        ("[web]\nport = 1\nport = 2", "line 5: cannot overwrite a value. It is given twice"),
        ("[web]\nport: 80", "Write key = value"),
        ("[web\nport = 80", "line 3"),
        ("[web]\npin = 012345", 'Put text in "quotes"'),
        ("[lights]\nseats = [1, 2,\n  3 4]\ndata = 5", "line 4: unclosed or mistyped array"),
        ("[[web]]", "web: this is a section"),
    ],
)
def test_one_mistake_is_one_problem_with_its_remedy(text, problem):
    (found,) = problems(READERS + text)

    assert problem in found


@pytest.mark.parametrize(
    "line", ['name = "a/b"', 'name = "#"', 'name = "a\\n"', 'deck = ""', 'notice = "x"', "data = 1"]
)
def test_a_wrong_top_key_is_named(line):
    (found,) = problems(f"{line}\n{READERS}")

    assert found.startswith(f"{line.split()[0]}: ")


def test_two_links_to_one_device_are_one_port(tmp_path):
    (tmp_path / "link").symlink_to("/dev/ttyAMA2")

    assert "seats 1 and 4 both use" in problems(READERS.replace("/dev/ttyAMA5", str(tmp_path / "link")))[0]


def test_errors_hold_no_secret_and_nothing_for_a_terminal_to_obey():
    text = '"\\u001b[2J" = 1\n' + READERS + '[mqtt]\nuser = "a"\npassword = hunter2\n[web]\npin = "hunter2"'

    assert len(found := problems(text)) == 3
    assert not re.search("hunter2|\x1b", "".join(found))


def test_a_missing_file_a_folder_and_an_empty_file_each_say_what_to_do(path):
    for wrong, remedy in ((path, "Run `kozel setup`"), (path.parent, "Check the path")):
        with pytest.raises(BadInput, match=remedy):
            load_config(wrong)
    assert problems("")[0].startswith("[readers] ports: missing.")


def test_a_config_cut_anywhere_inside_a_line_comes_back_whole_and_says_so(path):
    path.write_text(EXAMPLE)
    whole = load_config(path)
    for length in range(0, len(EXAMPLE), 37):
        if length == 0 or "\n" not in EXAMPLE[length - 1 : length + 1]:
            path.write_text(EXAMPLE[:length])
            mended = load_config(path)

            assert "power cut" in mended.notice["en"]
            assert mended.model_copy(update={"notice": None}) == whole


def test_a_change_keeps_the_comments(path):
    path.write_text(f'# Our table\n[rules]\neggs = "nothing"\npreset = "clubs"  # as at home\n{READERS}[mqtt]\n')

    config = update_config(path, {"name": "dacha", "rules": {"preset": "learner"}, "mqtt": None}, replace=("rules",))

    assert (config.name, config.rules, config.mqtt) == ("dacha", Rules.from_preset("learner"), None)
    assert load_config(path) == config
    assert "# Our table" in path.read_text()
    assert 'preset = "learner"  # as at home' in path.read_text()


def test_a_change_to_a_ruined_file_starts_from_its_good_copy(path):
    path.write_text(EXAMPLE)
    load_config(path)
    path.write_text("")

    assert update_config(path, {"name": "new"}).web.pin == "305172"


def test_a_change_that_would_break_the_config_is_not_written(path):
    path.write_text(READERS)

    with pytest.raises(BadInput, match=r"\[web\] pin"):
        update_config(path, {"web": {"pin": "1"}})
    assert path.read_text() == READERS


SCALARS = st.booleans() | st.integers(-5, 70_000) | st.floats() | st.dates() | st.text(max_size=8)
WORDS = st.sampled_from(["gpio", "pico", "libnfc", "/dev/x", "\0", "clubs", ["a", "a", "b", "c"], [1, 1, 2, 3]])
VALUES = st.recursive(SCALARS | WORDS, lambda v: st.lists(v, max_size=4) | st.dictionaries(st.text(), v), max_leaves=5)
PLACES = [
    *((None, key) for key in (*TOP_KEYS, *SECTIONS, "rules")),
    *((name, key) for name, section in SECTIONS.items() for key in section.model_fields),
    *(("rules", key) for key in ("preset", *SWITCHES)),
]


def loads_or_explains(text):
    try:
        assert isinstance(parse_config(text), Config)
    except BadInput as refusal:
        assert refusal.problems
        assert not re.search(r"[\x00-\x1f]", "".join(refusal.problems))


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(PLACES), VALUES), min_size=1, max_size=3))
def test_any_value_under_any_key_loads_or_is_explained(changes):
    values = tomlkit.parse(EXAMPLE).unwrap()
    for (section, key), value in changes:
        with contextlib.suppress(TypeError):
            (values[section] if section else values)[key] = value

    loads_or_explains(tomlkit.dumps(values))


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, len(EXAMPLE)), st.integers(0, 9), st.text("[]{}\"'=,.#\\\n\0 a1я", max_size=4)))
)
def test_any_mangled_text_loads_or_is_explained(edits):
    text = EXAMPLE
    for at, length, insertion in edits:
        text = text[:at] + insertion + text[at + length :]

    loads_or_explains(text)


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "name = " + "9" * 5000, "name = 0x" + "f" * 9000, "x\n" * 5000, "name" + ".a" * 2000 + "=1"],
    ids=["deep list", "long number", "long hex number", "all lines bad", "deep key"],
)
def test_monstrous_text_is_explained(text):
    assert 0 < len(problems(text)) <= 51


def test_gpio_14_is_free_only_where_no_reader_is_on_its_uart():
    button = '[lights]\ndriver = "gpio"\n[buttons]\nundo = 14'

    assert parse_config(READERS + button).buttons.undo == 14
    assert "carries a reader's UART" in problems(READERS.replace("ttyAMA2", "ttyS0") + button)[0]
