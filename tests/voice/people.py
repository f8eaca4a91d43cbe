"""People at a table that speaks, with control cards and no phone."""

import asyncio
import contextlib

from kozel_table.config import VoiceConfig
from kozel_table.deck import Deck
from kozel_table.messages.port import submit
from tests.support.table import DECK, REVOKED, TAGS
from tests.support.virtual.table import virtual_table

NAMES = {"en": ["Anna", "Boris", "Vera", "Gleb"], "ru": ["Анна", "Борис", "Вера", "Глеб"]}
UNSEEN_PROOF = ("1: AH 10H 7H 8S", "1: AS 10S 7S _", *REVOKED[2:])
"""No reader sees the card that would prove seat 4's revoke."""


@contextlib.asynccontextmanager
async def speaking(folder, language="en", names=None, **config):
    async with virtual_table(folder, voice=VoiceConfig(), language=language, mqtt=None, **config) as table:
        await table.daemon.replace_deck(Deck(DECK))
        await tell(table, "players", names=names or NAMES[language])
        await asyncio.sleep(30)  # Just after a start, the table allows for tricks that it has missed.
        yield table


async def tell(table, verb, **args):
    reply = await submit(table.daemon, verb, args)
    assert reply.ok, reply.error
    await asyncio.sleep(2)


async def deal(table, lines):
    await table.play(*lines)
    await table.gather()
    await asyncio.sleep(40)


def lately(table):
    said, table.speaker.said = table.speaker.said, []
    return " ".join(said)


async def reply(table, word, then_s=6):
    """By control card. Returns what the table says to it."""
    lately(table)
    await table.lay(1, TAGS[f"answer-{word}"], 2.5)
    table.show(1, [])
    await asyncio.sleep(then_s)
    return lately(table)
