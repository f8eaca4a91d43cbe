"""Giving a seat to the bot and taking it back. The seat bears the bot's name meanwhile, wherever names are kept."""

from dataclasses import replace

from kozel_engine import Text
from kozel_table.base.names import BOT_NAMES, Names, is_bot
from kozel_table.game.bot.values import Bot
from kozel_table.game.scorer import Scorer
from kozel_table.messages.bots import BOT_LEVELS
from kozel_table.messages.commands import SeatBot
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.replies import Refusal


def seat_bot(scorer: Scorer, command: SeatBot) -> Text:
    seat, bots = command.seat, dict(scorer.bots)
    if command.level == "off":
        if old := bots.pop(seat, None):
            names = _names(scorer)
            name = None if old.displaced in names else old.displaced
            scorer.seat_bots(bots)
            scorer.relabel((*names[: seat - 1], name, *names[seat:]))
        return Text(f"Seat {seat} is a person's.", f"На месте {seat} играет человек.")
    if seat not in bots and len(bots) == len(BOT_NAMES):
        en = "The bot has two seats already, and can have no more. Take one back first."
        raise Refusal("too-many-bots", en, "У бота уже два места, больше нельзя. Сначала освободите одно.")
    if command.lead and scorer.deal.under_way():
        en = "The deal has begun, so it is too late for the bot to lead it. Undo the cards played, or play on."
        raise Refusal("deal-begun", en, "Кон уже начат, и бот не может зайти первым. Отмените ходы или играйте дальше.")
    name = _names(scorer)[seat - 1]
    bot = bots.get(seat) or Bot(BOT_LEVELS[0], scorer.t, None if is_bot(name) else name)
    scorer.seat_bots(bots | {seat: replace(bot, level=command.level or bot.level)})
    name_seats(scorer)
    if command.lead:
        scorer.amend_start(leader=seat)
        return Text("The bot leads.", "Заходит бот.")
    return Text(f"The bot has seat {seat}.", f"На месте {seat} играет бот.")


def by_control_card(scorer: Scorer, seat: int) -> SeatBot:
    return SeatBot(seat=seat, level="off" if seat in scorer.bots else None)


def name_seats(scorer: Scorer) -> None:
    """Whatever has been typed or undone, the bot's seats have its names, and no other seat has."""
    names = _names(scorer)
    kept = {names[seat - 1]: seat for seat in scorer.bots if names[seat - 1] in BOT_NAMES}
    free = (name for name in BOT_NAMES if name not in kept)
    wanted = tuple(
        (name if kept.get(name) == seat else next(free)) if seat in scorer.bots else None if is_bot(name) else name
        for seat, name in zip(SEATS, names, strict=True)
    )
    if wanted != names:
        scorer.relabel(wanted)


def _names(scorer: Scorer) -> Names:
    return scorer.sheet_in_play().players
