"""Findings about one seat's reader."""

from kozel_drivers.reader import ReaderStats
from kozel_engine import Text
from kozel_table.maintenance.words import Finding, seat_name

GOOD_RATE = 0.85
POOR_RATE = 0.5
_MOST_ERRORS_A_SCAN = 0.01
_MOST_OUTAGES = 2
_SLOWEST_TRY_S = 0.02

MOVE_NEARER = Text(
    "Centre the reader under the pad's mark, nearer the top and away from screws.",
    "Поставьте считыватель точно под отметкой, ближе к поверхности и дальше от шурупов.",
)


def reader(seat: int, stats: ReaderStats | None, fault: Text | None) -> list[Finding]:
    subject = seat_name(seat)
    if stats is None or not stats.ok:
        return [_out(seat, fault)]
    chip, rate = stats.chip or "?", f"{stats.scans_per_s:.0f}"
    try_ms = f"{stats.try_s * 1000:.1f}" if stats.try_s else ""
    pace = Text(f", {try_ms} ms a try", f", {try_ms.replace('.', ',')} мс на попытку") if try_ms else Text("", "")
    text = Text(f"{chip}, {rate} scans a second{pace.en}.", f"{chip}, {rate} опросов/с{pace.ru}.")
    findings = [Finding("ok", subject, text)]
    if stats.try_s and stats.try_s > _SLOWEST_TRY_S:
        text = Text("This chip is slow, and will miss quick taps.", "Чип медленный и будет пропускать быстрые касания.")
        fix = Text(
            "Leave each card lying on the pad, or change the board.", "Оставляйте карту лежать или замените плату."
        )
        findings.append(Finding("warn", subject, text, fix))
    if stats.antenna_ok is False:
        text = Text("The chip's own antenna test failed.", "Чип не прошёл собственную проверку антенны.")
        fix = Text(
            "If cards read well, ignore this. If not, move metal away or change the board.",
            "Если карты читаются хорошо, ничего не делайте. Иначе уберите металл или замените плату.",
        )
        findings.append(Finding("warn", subject, text, fix))
    if stats.outages > _MOST_OUTAGES or stats.errors > max(10, stats.scans * _MOST_ERRORS_A_SCAN):
        text = Text(
            f"The link is shaky: {stats.errors} errors and {stats.outages} outages since the start."
            " That is usually a loose wire or a weak supply.",
            f"Связь неустойчива. С запуска ошибок: {stats.errors}, обрывов: {stats.outages}."
            " Обычно это плохой контакт или слабое питание.",
        )
        fix = Text(
            "Press the wires home, ground above all, and feed the reader from 5 V or a powered hub.",
            "Проверьте провода, особенно землю, и питайте считыватель от 5 В или от хаба с блоком питания.",
        )
        findings.append(Finding("warn", subject, text, fix))
    return findings


def _out(seat: int, fault: Text | None) -> Finding:
    if fault:
        return Finding("fail", seat_name(seat), fault)
    text = Text("The reader has not answered yet.", "Считыватель ещё не ответил.")
    return Finding("fail", seat_name(seat), text, Text("Check its cable, and try again.", "Проверьте его кабель."))


def deaf(seat: int) -> Finding:
    text = Text(
        "The chip answers, but reads no card. Likely causes: metal near the antenna, a table top that is too thick,"
        " a weak supply, a broken antenna, or tags of a kind that it cannot read (ISO 15693).",
        "Чип отвечает, но карт не читает. Вероятные причины: металл рядом с антенной, толстая столешница,"
        " слабое питание, неисправная антенна или метки не того типа (ISO 15693).",
    )
    fix = Text(
        "Hold a card against the reader itself. If it reads there, move the reader nearer the top and away from"
        " metal. If not, feed it from 5 V or change it. If no seat reads, use NTAG213 or NTAG215 stickers.",
        "Приложите карту прямо к плате. Если читается, поднимите плату ближе к поверхности и уберите металл."
        " Если нет, подайте 5 В или замените её. Если не читает ни одно место, нужны метки NTAG213 или NTAG215.",
    )
    return Finding("fail", seat_name(seat), text, fix)


def read_rate(seat: int, rate: float, *, cross_talk: bool) -> Finding:
    text = Text(f"A lying card is read {rate:.0%} of the time.", f"Лежащая карта читается {rate:.0%} времени.")
    if rate >= GOOD_RATE:
        quiet = Text("", "") if cross_talk else Text(" No cross-talk.", " Соседи её не видят.")
        return Finding("ok", seat_name(seat), Text(text.en + quiet.en, text.ru + quiet.ru))
    cause = Text(
        f"{text.en} The antenna is probably too far from the card, or near metal.",
        f"{text.ru} Похоже, антенна далеко от карты или рядом металл.",
    )
    return Finding("warn" if rate >= POOR_RATE else "fail", seat_name(seat), cause, MOVE_NEARER)


def cross_talk(seat: int, other: int) -> Finding:
    text = Text(
        f"Cross-talk: seat {other}'s reader sees this seat's cards too. They are too close.",
        f"Помеха: карты этого места видит и считыватель места {other}. Они стоят слишком близко.",
    )
    fix = Text(
        "Keep three antenna widths between the two, and their wires apart.",
        "Разнесите их на три ширины антенны и разведите провода.",
    )
    return Finding("warn", seat_name(seat), text, fix)
