"""`kozel report`: how well the table has been reading."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kozel_engine import Text
from kozel_table.base.errors import BadInput
from kozel_table.cli.options import config_option, language_option, table_language

if TYPE_CHECKING:
    from kozel_table.config import Config


@click.command()
@click.argument("trace_file", metavar="[TRACE]", required=False)
@click.option("--deck", "deck_file", metavar="FILE", help="The deck, for a trace that does not hold its own.")
@click.option("--json", "as_json", is_flag=True, help="Print the counts and the advice as one JSON object.")
@language_option
@click.option(
    "--bug-report",
    "bug_file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a ZIP file to attach to a bug report instead. It holds no names.",
)
@config_option
def command(
    trace_file: str | None,
    deck_file: str | None,
    as_json: bool,
    lang: str | None,
    bug_file: Path | None,
    config_path: Path,
) -> None:
    """Say how well the table has been reading. Safe during play.

    It counts the finished deals of the last 20 matches, or those of one TRACE.
    """
    from kozel_table.cli.replay import replayed_matches
    from kozel_table.config import load_config
    from kozel_table.maintenance.advice import advice
    from kozel_table.maintenance.report import report_of, stored_report
    from kozel_table.setup.report import show_report
    from kozel_table.setup.terminal import Terminal

    if bug_file and (trace_file or as_json):
        raise click.UsageError("--bug-report is made from the table's history. Give it no TRACE and no --json.")
    if deck_file and not trace_file:
        raise click.UsageError("--deck goes with a TRACE.")
    config = None if trace_file else load_config(config_path)
    terminal = Terminal(lang or table_language(config_path) or "en")
    if config and bug_file:
        _write_bug_report(config, bug_file)
        terminal.say(Text("Attach this file. It holds no names:", "Приложите этот файл. Имён в нём нет:"))
        terminal.verbatim(terminal.words(str(bug_file)))
        return
    if config:
        report = stored_report(config.data)
    else:
        report = report_of(replayed_matches(trace_file or "-", deck_file, terminal.language))
    findings = [finding.to_json() for finding in advice(report)]
    if as_json:
        click.echo(json.dumps(report.to_json() | {"findings": findings}))
    else:
        show_report(terminal, report.to_json())
        terminal.show_findings(findings)


def _write_bug_report(config: "Config", file: Path) -> None:
    from kozel_table.maintenance.bug_report import bug_report

    if file.exists():
        raise BadInput(f"{file} exists, and is never replaced. Give another name.")
    file.write_bytes(bug_report(config))
