"""What a report of play calls for. It goes by the latest play, so a part that was mended is soon let off."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from kozel_engine import CARDS, Text
from kozel_table.maintenance.report import CountedDeal, PlayedCard, Report
from kozel_table.maintenance.words import Finding, Level, name_of, seat_name
from kozel_table.messages.inputs import SEATS

LATEST_DEALS = 10
FEWEST_CASES = 3
"""Fewer may be chance."""
POOR_SHARE, BAD_SHARE, NEARLY_ALL = 0.1, 0.25, 0.9
LATEST_PLAYS_OF_A_CARD, UNREAD_FOR_A_BAD_CARD = 8, 4
HELPED_SHARE = 0.2

_PLAY = Text("Play", "Игра")
_AT_ONE_SEAT = Text(
    "Try the pads by hand. If this one passes, cards are landing beside it: mark it more plainly. If not, move the"
    " reader nearer the top and away from metal.",
    "Проверьте считыватели вручную. Если этот исправен, карты ложатся мимо него: обозначьте место заметнее. Если нет,"
    " поднимите плату ближе к поверхности и уберите металл.",
)
_PAD_NOT_USED = Text(
    "Ask the player to lay each card on the pad. If that is being done, try the pads by hand.",
    "Попросите игрока класть каждую карту на своё место. Если он так и делает, проверьте считыватели вручную.",
)
_EVERYWHERE = Finding(
    "warn",
    Text("All pads", "Все места"),
    Text(
        "Cards go unread all round the table, so the cause is probably a common one.",
        "Карты не читаются почти везде, так что причина, скорее всего, общая.",
    ),
    Text(
        "Look at the thickness of the top and the cloth, the readers' supply, and the size of the stickers.",
        "Проверьте толщину столешницы и скатерти, питание считывателей и размер меток.",
    ),
)


def advice(report: Report) -> list[Finding]:
    if not report.deals:
        return []
    latest = Report(report.matches, report.deals[-LATEST_DEALS:])
    poor = {seat: finding for seat in SEATS if (finding := _seat(seat, latest.at_seat(seat)))}
    findings = [*poor.values(), *[_EVERYWHERE] * (len(poor) >= len(SEATS) - 1)]
    findings += _cards(report.deals, poor)
    findings += _help(latest.deals, unread_cards=bool(findings))
    return findings or [_all_is_well(latest)]


def _seat(seat: int, played: Sequence[PlayedCard]) -> Finding | None:
    unread = sum(not each.read for each in played)
    if unread < FEWEST_CASES or (share := unread / len(played)) < POOR_SHARE:
        return None
    text = Text(
        f"Its pad did not read {unread} of the last {len(played)} cards played there.",
        f"Из последних сыгранных здесь карт не прочитано {unread} из {len(played)}.",
    )
    level: Level = "fail" if share >= BAD_SHARE else "warn"
    return Finding(level, seat_name(seat), text, _PAD_NOT_USED if share >= NEARLY_ALL else _AT_ONE_SEAT)


def _cards(deals: Sequence[CountedDeal], poor_seats: Collection[int]) -> list[Finding]:
    """A card is not to blame for a pad that misses others too."""
    reads = defaultdict(list)
    for deal in deals:
        for card, read, seats in deal.cards():
            if seats.isdisjoint(poor_seats):
                reads[card].append(read)
    latest = {card: reads[card][-LATEST_PLAYS_OF_A_CARD:] for card in CARDS}
    return [_card(card, read) for card, read in latest.items() if read.count(False) >= UNREAD_FOR_A_BAD_CARD]


def _card(card: str, read: list[bool]) -> Finding:
    text = Text(
        f"It went unread in {read.count(False)} of its last {len(read)} plays. Its sticker is probably creased.",
        f"В последних конах не прочитана в {read.count(False)} случаях из {len(read)}. Похоже, метка замялась.",
    )
    fix = Text(
        "Give it a new one with “Replace a card”. This line goes a few deals later.",
        "Дайте ей новую метку: «Заменить карту». Через несколько конов эта строка исчезнет.",
    )
    return Finding("warn", name_of(card), text, fix)


def _help(deals: Sequence[CountedDeal], *, unread_cards: bool) -> list[Finding]:
    helped = sum(deal.asked or deal.corrected for deal in deals)
    if helped < FEWEST_CASES or helped <= HELPED_SHARE * len(deals):
        return []
    text = Text(
        f"{helped} of the last {len(deals)} deals needed a question or a correction.",
        f"Вопрос или исправление понадобились в {helped} из {len(deals)} последних конов.",
    )
    habits = Text(
        "Lay the six for a boast, keep hands and won tricks off the pads, and check the house rules. If it goes on,"
        " send a bug report.",
        "Хвалясь, кладите шестёрку; не держите над считывателями руку и взятки; проверьте правила в настройках."
        " Если не поможет, сообщите об ошибке.",
    )
    first = Text("Mend the unread cards first.", "Сначала разберитесь с непрочитанными картами.")
    return [Finding("warn", _PLAY, text, first if unread_cards else habits)]


def _all_is_well(latest: Report) -> Finding:
    played = [each for deal in latest.deals for each in deal.played]
    read = sum(each.read for each in played)
    text = Text(
        f"The pads read {read} of the last {len(played)} cards played.",
        f"Из последних сыгранных карт прочитано {read} из {len(played)}.",
    )
    return Finding("ok", _PLAY, text)
