"""What people have arranged on a phone, stored apart from the checkpoint so that it outlives the loss of that."""

from collections.abc import Iterator

from kozel_engine import Rules
from kozel_table.base.jsondata import Json, to_json
from kozel_table.game.memory import Memory
from kozel_table.messages.commands import ChangeSettings, Command, SeatBot, SetPlayers, SetRules
from kozel_table.messages.parser import parse_command
from kozel_table.messages.state import Settings


def dump(memory: Memory) -> Json:
    sheet = memory.sheet
    return {
        "settings": to_json(memory.settings),
        "names": to_json(sheet.next_players or (sheet.players if sheet.confirmed else None)),
        "rules": (sheet.next_rules or sheet.rules).to_json(),
        "configured_rules": memory.configured_rules.to_json(),
        **({"bots": {str(seat): bot.level for seat, bot in memory.bots.items()}} if memory.bots else {}),
    }


def commands(stored: Json, configured: Rules | None = None) -> Iterator[Command]:
    """Those that arrange a new game in the same way. Rules chosen on a phone win until the `configured` ones change."""
    if stored["settings"] != to_json(Settings()):
        yield parse_command(ChangeSettings.verb, stored["settings"]).command
    if stored["names"]:
        yield SetPlayers(names=tuple(stored["names"]))
    for seat, level in stored.get("bots", {}).items():
        yield SeatBot(seat=int(seat), level=level)
    if configured and stored["rules"] != stored["configured_rules"] == configured.to_json():
        yield SetRules(switches=stored["rules"])
