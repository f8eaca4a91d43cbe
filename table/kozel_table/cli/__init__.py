"""The `kozel` command. Each subcommand is imported only when it is run: a Pi imports slowly."""

import difflib
import importlib
import io
import os
import sys

import click

from kozel_table.base.errors import BadInput, Failure

# Each is the module of that name in this package, holding a click command called `command`.
_SUBCOMMANDS = (
    "demo", "run", "check", "analyse", "replay", "export", "setup", "enrol", "doctor", "report", "flash", "backup",
    "restore", "pin", "hall",
)  # fmt: skip


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Click's own suggestion knows only the commands that are loaded.
        if args[0] not in _SUBCOMMANDS and (near := difflib.get_close_matches(args[0].lower(), _SUBCOMMANDS, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {near[0]}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kozel-table")
def kozel() -> None:
    """A smart card table for Kozel. Try `kozel demo` first."""


def main() -> None:
    # Suit symbols and Russian letters must not end a command in a terminal whose encoding lacks them.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        kozel(prog_name="kozel")
    except Failure as failure:
        click.echo(str(failure), err=True)
        sys.exit(2 if isinstance(failure, BadInput) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        click.echo(f"{place}{error.strerror or error}. Check the path, its permissions and the free space.", err=True)
        sys.exit(1)
    except Exception as error:
        if os.environ.get("KOZEL_DEBUG"):
            raise
        click.echo(f"kozel failed: {error!r}. This is a bug; run it again with KOZEL_DEBUG=1 for details.", err=True)
        sys.exit(1)
