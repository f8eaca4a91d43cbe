"""The Russian guide names only what exists. Its links and `kozel` commands are checked with the other pages'."""

import re
import subprocess

from kozel_table.config import parse_config
from tests.support.outside import ROOT

GUIDE = (ROOT / "docs/ru.md").read_text("utf-8")
UNITS = {
    "см": "cm", "мм": "mm", "м": "m", "В": "V", "А": "A", "Ом": "Ω", "кОм": "kΩ", "нФ": "nF", "мкФ": "µF", "ГБ": "GB",
    "с": "s", "мс": "ms", "%": "%",
}  # fmt: skip


def read(*patterns):
    return " ".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def test_the_readmes_first_screen_links_to_it():
    assert "(docs/ru.md)" in "".join(read("README.md").splitlines()[:12])


def test_its_configs_load():
    examples = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)

    assert examples
    for example in examples:
        parse_config(f'{example}\n[readers]\nports = ["1", "2", "3", "4"]\n')


def test_its_scripts_and_the_installers_options_exist():
    usage = subprocess.check_output([ROOT / "scripts/install", "--help"], text=True)
    options = set(re.findall(r"--[a-z-]+", " ".join(re.findall(r"\./scripts/install[^`\n]*", GUIDE))))

    assert [name for name in re.findall(r"\./(scripts/\w+)", GUIDE) if not (ROOT / name).is_file()] == []
    assert options and options <= set(re.findall(r"--[a-z-]+", usage))


def test_the_buttons_that_it_names_are_on_the_pages():
    pages = read("table/kozel_table/web/static/*.js")
    # Bold words that begin with a capital and are no sentence.
    names = re.findall(r"\*\*([А-Я][^*.:]*)\*\*", GUIDE)

    assert len(names) > 10
    assert [name for name in names if f'"{name}"' not in pages] == []


def test_every_quantity_in_it_is_the_english_manuals():
    manual = " ".join(read("docs/build.md", "docs/install.md").split())
    quantities = re.findall(rf"(?<![\w,])(\d+(?:,\d+)?) ?({'|'.join(UNITS)})(?!\w)", GUIDE)

    assert len(quantities) > 20
    for number, unit in quantities:
        assert re.search(rf"(?<![\d.]){re.escape(number.replace(',', '.'))} {UNITS[unit]}\b", manual), (number, unit)
