"""Draws the counts of a report of play in a terminal."""

from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.maintenance.words import name_of, seat_name
from kozel_table.setup.terminal import Terminal


def show_report(terminal: Terminal, report: Json) -> None:
    matches, deals, asked, corrected = (report[key] for key in ("matches", "deals", "asked", "corrected"))
    if not deals:
        terminal.say(Text("No deal has been finished, so there is no play to judge by.", "Сыгранных конов пока нет."))
        return
    terminal.say(Text(
        f"Matches: {matches}. Deals: {deals}, with a question: {asked}, corrected: {corrected}.",
        f"Партий: {matches}. Конов: {deals}, из них с вопросом: {asked}, с исправлением: {corrected}.",
    ))  # fmt: skip
    terminal.heading(Text("Cards that went unread", "Непрочитанные карты"))
    of = terminal.words(Text("of", "из"))
    for seat in report["seats"]:
        share = f"{seat['unread'] / seat['played']:>6.0%}" if seat["played"] else ""
        terminal.say(f"  {terminal.words(seat_name(seat['seat']))} {seat['unread']:>4} {of} {seat['played']}{share}")
    missed = [card for card in report["cards"] if card["unread"]]
    cells = [f"{terminal.words(name_of(each['card'])):>3} {each['unread']} {of} {each['played']}" for each in missed]
    for start in range(0, len(cells), 4):
        terminal.say("  " + "".join(cell.ljust(16) for cell in cells[start : start + 4]).rstrip())
    terminal.say()
