"""The one table of signals, highest priority first. The manual and the printed card are made from it.

A seat has three rhythms. Steady: play. Slow: look at your pad. Fast: a rule is broken. The board says the rest.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kozel_drivers.panel import BOARD_LAMPS, Colour, Picture, Rhythm
from kozel_table.lights.scene import (
    PAIR_LAMPS,
    ROW,
    ROWS,
    SUIT_COLOURS,
    SUIT_LAMPS,
    TEAM_COLOURS,
    TEAM_SEATS,
    Canvas,
    TimedGlance,
)

OFFENCE_S = 10
CATCH_S = 4
CHEER_S = 15
OUT_OF_TURN_S = 3


@dataclass(frozen=True, slots=True)
class Signal:
    """Texts are under "en" and "ru". An empty one means that the signal leaves those lamps alone."""

    key: str
    paint: Callable[[TimedGlance, Canvas], None]
    meaning: Mapping[str, str]
    seat: Mapping[str, str]
    board: Mapping[str, str]


def _offence(scene: TimedGlance, canvas: Canvas) -> None:
    if sign := scene.offence:
        canvas.seats([sign.seat], Rhythm.FAST, Colour.RED)
        canvas.board(PAIR_LAMPS[: sign.trick], Rhythm.STEADY, Colour.RED)
        suits = SUIT_LAMPS.values() if sign.suit == "trumps" else [SUIT_LAMPS[sign.suit]]
        canvas.board(suits, Rhythm.FAST, Colour.RED)
        canvas.board(range(BOARD_LAMPS), Rhythm.OFF)


def _alert(scene: TimedGlance, canvas: Canvas) -> None:
    canvas.seats([scene.glance.alert], Rhythm.FAST, Colour.AMBER)


def _seen(scene: TimedGlance, canvas: Canvas) -> None:
    for seat, lit in scene.answers.items():
        canvas.seats([seat], Rhythm.STEADY if lit else Rhythm.OFF)


def _catch(scene: TimedGlance, canvas: Canvas) -> None:
    if team := scene.catch:
        canvas.board([*ROWS[team], SUIT_LAMPS["C"]], Rhythm.FAST, TEAM_COLOURS[team])


def _bot_place(scene: TimedGlance, canvas: Canvas) -> None:
    """While another signal has the board, its seat stays dark, or that would be read as a place."""
    for bot in scene.glance.bots:
        if bot.status == "wrong":
            canvas.seats([bot.seat], Rhythm.FAST, Colour.AMBER)
        if bot.place and bot.status != "tap" and not (scene.offence or scene.catch):
            canvas.seats([] if bot.seat in scene.glance.readers_out else [bot.seat], Rhythm.STEADY, Colour.GREEN)
            canvas.board(PAIR_LAMPS[: bot.place], Rhythm.STEADY, Colour.GREEN)
            canvas.board(PAIR_LAMPS, Rhythm.OFF)


def _bot_row(scene: TimedGlance, canvas: Canvas) -> None:
    untapped = [bot for bot in scene.glance.bots if bot.status == "tap"]
    canvas.seats([bot.seat for bot in untapped if bot.tapped or not scene.cheered], Rhythm.SLOW, Colour.BLUE)
    for bot in sorted(untapped, key=lambda bot: -bot.tapped):
        if bot.tapped or bot.due:
            canvas.board([place - 1 for place in bot.places[: bot.tapped]], Rhythm.STEADY)
            canvas.board([bot.place - 1] if bot.place else [], Rhythm.SLOW)
            canvas.board(PAIR_LAMPS, Rhythm.OFF)


def _reader_out(scene: TimedGlance, canvas: Canvas) -> None:
    if seats := scene.glance.readers_out:
        canvas.seats(seats, Rhythm.SLOW, Colour.VIOLET)
        others = [lamp for suit, lamp in SUIT_LAMPS.items() if suit != scene.glance.trump]
        canvas.board(others, Rhythm.SLOW, Colour.VIOLET)


def _show_again(scene: TimedGlance, canvas: Canvas) -> None:
    canvas.seats(scene.glance.show_again, Rhythm.SLOW, Colour.BLUE)


def _turn(scene: TimedGlance, canvas: Canvas) -> None:
    canvas.seats([scene.glance.turn], Rhythm.STEADY, Colour.GREEN)


def _out_of_turn(scene: TimedGlance, canvas: Canvas) -> None:
    canvas.seats(scene.out_of_turn, Rhythm.SLOW, Colour.AMBER)


def _unsure(scene: TimedGlance, canvas: Canvas) -> None:
    if scene.glance.unsure:
        for team in ROWS:
            canvas.board(scene.lit_pairs(team), Rhythm.DIP, TEAM_COLOURS[team])
        eggs = _egg_lamps(scene)
        canvas.board([lamp for lamp in PAIR_LAMPS if lamp not in eggs], Rhythm.FLASH, Colour.VIOLET)


def _won(scene: TimedGlance, canvas: Canvas) -> None:
    if team := scene.cheered:
        canvas.seats(TEAM_SEATS[team], Rhythm.SLOW, TEAM_COLOURS[team])
        canvas.seats(range(1, 5), Rhythm.OFF)
    if scene.glance.winner and scene.pairs == scene.glance.pairs:
        # Where the board counts against a team, the row that ended the match is the losers'.
        row = "A" if scene.pairs[0] > scene.pairs[1] else "B"
        canvas.board(scene.lit_pairs(row), Rhythm.SLOW, TEAM_COLOURS[row])


def _next_leader(scene: TimedGlance, canvas: Canvas) -> None:
    if not scene.glance.show_again:
        canvas.seats([scene.glance.next_leader], Rhythm.SLOW, Colour.GREEN)


def _egg_lamps(scene: TimedGlance) -> list[int]:
    return [row[len(scene.lit_pairs(team)) % ROW] for team, row in ROWS.items()] if scene.glance.eggs else []


def _eggs(scene: TimedGlance, canvas: Canvas) -> None:
    canvas.board(_egg_lamps(scene), Rhythm.SLOW)


def _score(scene: TimedGlance, canvas: Canvas) -> None:
    for team in ROWS:
        canvas.board(scene.lit_pairs(team), Rhythm.STEADY, TEAM_COLOURS[team])
    if (suit := scene.glance.trump) in SUIT_LAMPS:
        canvas.board([SUIT_LAMPS[suit]], Rhythm.STEADY, SUIT_COLOURS[suit])


def _text(en: str = "", ru: str = "") -> dict[str, str]:
    return {"en": en, "ru": ru}


SIGNALS = (
    Signal(
        "offence",
        _offence,
        _text("An offence is proven", "Нарушение доказано"),
        _text(f"Blinks fast for {OFFENCE_S} s", f"Часто мигает {OFFENCE_S} с"),
        _text(
            "The lit lamps count the trick's number, and the suit blinks fast (all four for trumps)",
            "Горит столько огней, какой была взятка по счёту; масть часто мигает (все четыре — козыри)",
        ),
    ),
    Signal(
        "alert",
        _alert,
        _text("Take that card back (scanned hands)", "Заберите карту назад (если руки известны столу)"),
        _text("Blinks fast", "Часто мигает"),
        _text(),
    ),
    Signal(
        "seen",
        _seen,
        _text("Your card was read", "Карта прочитана"),
        _text("Goes out, or winks once", "Гаснет или мигает один раз"),
        _text(),
    ),
    Signal(
        "catch",
        _catch,
        _text("The queen is caught", "Дама поймана"),
        _text(),
        _text(f"The catchers' row and ♣ blink fast for {CATCH_S} s", f"Ряд поймавших и ♣ часто мигают {CATCH_S} с"),
    ),
    Signal(
        "bot-place",
        _bot_place,
        _text("Turn the bot's card", "Откройте карту бота"),
        _text("Steady; fast if that was the wrong card", "Горит ровно; часто мигает, если карта не та"),
        _text("The lit lamps count its place in the row", "Горит столько огней, какая она по счёту в ряду"),
    ),
    Signal(
        "bot-row",
        _bot_row,
        _text("Tap the bot's cards", "Приложите карты бота"),
        _text("Blinks slowly", "Медленно мигает"),
        _text("A lamp for each card tapped; the next place blinks", "По огню на карту; следующее место мигает"),
    ),
    Signal(
        "reader-out",
        _reader_out,
        _text("This seat's reader is out", "Считыватель этого места не работает"),
        _text("Blinks slowly", "Медленно мигает"),
        _text("Every suit but the trump blinks with it", "С ним мигают все масти, кроме козырной"),
    ),
    Signal(
        "show-again",
        _show_again,
        _text("Show that card again", "Покажите карту ещё раз"),
        _text("Blinks slowly until you do", "Медленно мигает, пока не покажете"),
        _text(),
    ),
    Signal("turn", _turn, _text("Your turn", "Ваш ход"), _text("Steady", "Горит ровно"), _text()),
    Signal(
        "out-of-turn",
        _out_of_turn,
        _text("It was not your turn", "Ход был не ваш"),
        _text(f"Blinks slowly for {OUT_OF_TURN_S} s", f"Медленно мигает {OUT_OF_TURN_S} с"),
        _text(),
    ),
    Signal(
        "unsure",
        _unsure,
        _text("The table is unsure of a result", "Стол не уверен в результате"),
        _text(),
        _text("Both rows flicker once every 2 s", "Оба ряда вздрагивают раз в 2 с"),
    ),
    Signal(
        "won",
        _won,
        _text("The match is won", "Партия выиграна"),
        _text(f"Both winners blink slowly for {CHEER_S} s", f"Оба победителя медленно мигают {CHEER_S} с"),
        _text("The longer row blinks slowly until the next match", "Длинный ряд медленно мигает до новой партии"),
    ),
    Signal(
        "next-leader",
        _next_leader,
        _text("You lead the next deal", "Ваш заход в следующем кону"),
        _text("Blinks slowly, between deals", "Медленно мигает между конами"),
        _text(),
    ),
    Signal(
        "eggs",
        _eggs,
        _text("Eggs: the next result counts double", "Яйца: следующий результат удваивается"),
        _text(),
        _text("The next lamp of each row blinks slowly", "В каждом ряду медленно мигает следующий огонь"),
    ),
    Signal(
        "score",
        _score,
        _text("The score and the trump suit", "Счёт и козырь"),
        _text(),
        _text(
            "A steady lamp for each pair, and one for the suit; new pairs count up one by one",
            "По огню на каждую пару и один на масть; новые пары загораются по одной",
        ),
    ),
)


def paint(scene: TimedGlance) -> Picture:
    canvas = Canvas()
    for signal in SIGNALS:
        signal.paint(scene, canvas)
    return canvas.picture()
