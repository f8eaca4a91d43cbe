"""The manual's links lead somewhere, and it tells of just the commands and flags that exist."""

import re

import click
import pytest

from kozel_table.cli import kozel
from tests.support.outside import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS_PAGE = ROOT / "docs/commands.md"
# People's scripts rely on these. Add to them, and never take one away.
PROMISED = {
    "demo": "--host --mqtt-port --port --seed --speed --table --tables",
    "run": "--config",
    "check": "--json --lang",
    "analyse": "--json --lang --seconds",
    "replay": "--config --deck --events --json --lang --rules --scanned",
    "export": "--config --csv --lang --list --trace",
    "setup": "--config --driver --port",
    "enrol": "--config",
    "doctor": "--config --hands-on --no-hands-on",
    "report": "--bug-report --config --deck --json --lang",
    "flash": "--port",
    "backup": "--config --force",
    "restore": "--config",
    "pin": "--config",
    "hall": "--broker --ca-file --data --host --mqtt-port --port --tls --user",
}


def text_of(page):
    return page.read_text("utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link for link in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)) if "://" not in link]


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.is_file() and (not anchor or anchor in anchors(target))


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def flags_of(name):
    command = kozel.get_command(click.Context(kozel), name)
    return {flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_leads_to_every_page():
    assert {ROOT / link.partition("#")[0] for link in links(PAGES[0])} >= set(PAGES[1:])


def test_the_commands_and_their_flags_are_a_promise():
    found = {name: flags_of(name) for name in kozel.list_commands(click.Context(kozel))}

    assert found == {name: set(flags.split()) for name, flags in PROMISED.items()}


def test_each_command_is_listed_with_a_page_that_tells_all_its_flags():
    listed = dict(re.findall(r"\[`kozel (\w+)`\]\(([\w.]+)", text_of(COMMANDS_PAGE)))

    assert listed.keys() == PROMISED.keys()
    for name, page in listed.items():
        told = flags_in(text_of(ROOT / "docs" / page) + text_of(COMMANDS_PAGE))
        assert flags_of(name) - told == set(), f"{page} leaves out flags of kozel {name}"


def test_every_command_line_in_the_manual_exists():
    lines = [line for page in PAGES for line in re.findall(r"(?m)(?:^|`|bin/)kozel ([a-z]+)([^`#|\n]*)", text_of(page))]

    assert len(lines) > len(PROMISED)
    for name, rest in lines:
        assert name in PROMISED
        assert flags_in(rest) <= flags_of(name) | {"--help"}, f"kozel {name}{rest}"


def test_the_list_of_commands_cuts_no_summary_short():
    listing = kozel.get_help(click.Context(kozel, terminal_width=78)).partition("Commands:")[2]

    assert len(listing.strip().splitlines()) == len(PROMISED)
    assert "..." not in listing


def test_the_files_and_functions_in_the_guide_to_the_code_exist():
    guide = text_of(ROOT / "docs/development.md")
    homes = (ROOT / "table/kozel_table", ROOT / "drivers/kozel_drivers", ROOT)
    files = {
        name: next((home / name for home in homes if (home / name).is_file()), None)
        for name in re.findall(r"`([\w/]+\.(?:py|js))`", guide)
    }
    steps = re.findall(r"^\| `([\w/]+\.(?:py|js))` \| (.*?) \|", guide, re.MULTILINE)

    assert [name for name, path in files.items() if path is None] == []
    assert steps
    for name, functions in steps:
        defined = set(re.findall(r"(?:class|def|function) (\w+)", text_of(files[name])))
        assert set(re.findall(r"\w+", functions)) <= defined, name
