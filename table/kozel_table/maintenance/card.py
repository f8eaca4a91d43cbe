"""The card to print and keep by the table: one page of HTML that needs nothing else."""

import socket
from html import escape
from pathlib import Path
from string import Template

import segno
from segno.helpers import make_wifi

from kozel_engine import CARDS, Rules, Text
from kozel_table.base.address import join_url
from kozel_table.config import Config
from kozel_table.lights.signals import SIGNALS
from kozel_table.maintenance.installed import HOTSPOT_ADDRESS, Installed, read_installed

_PAGE = Path(__file__).with_name("card.html")
_WORDS = {
    "title": Text("Kozel", "Козёл"),
    "lead": Text(
        "Play as you always do, and lay each card on your own pad. There is nothing to press.",
        "Играйте как обычно, только кладите карту на своё место. Нажимать ничего не нужно.",
    ),
    "pin_use": Text("Needed only to change something.", "Нужен, только чтобы что-то исправить."),
    "boast_title": Text("To boast", "Как хвалиться"),
    "mend_title": Text("If the table is wrong", "Если стол ошибся"),
    "mend": Text(
        "Play on: it often puts itself right. If not, use Undo or Misdeal: on a phone, by a button, or by a control"
        " card laid alone on a pad for two seconds.",
        "Играйте дальше: часто он поправится сам. Если нет — «Отменить» или «Пересдача»: с телефона, кнопкой или"
        " картой-командой, положенной на место на две секунды.",
    ),
    "lights_title": Text("What the lights mean", "Что значат огни"),
    "seat": Text("The seat's light", "Огонь места"),
    "board": Text("The scoreboard", "Табло"),
}
_PASSWORD = Text("password", "пароль")
# The table of signals runs from the most urgent. A newcomer wants the commonest first.
_FIRST = ("turn", "seen", "next-leader", "score", "show-again")


def phone_address(config: Config, port: int | None = None) -> str:
    return join_url(config.web.host, port or config.web.port)


def card_html(config: Config, pin: str, language: str, rules: Rules | None = None, port: int | None = None) -> str:
    """`port` is the one that the table listens on, if it is running."""

    def say(text: Text) -> str:
        return escape(text.to_json()[language])

    installed = read_installed(config.path.parent) if config.path else Installed()
    codes = (f"<figure>{_svg(code)}<figcaption><b>{say(title)}</b>{_lines(lines)}</figcaption></figure>"
             for code, title, lines in _codes(config, port or config.web.port, installed, language))  # fmt: skip
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(
        {key: say(text) for key, text in _WORDS.items()},
        language=language,
        name=escape(config.name),
        pin=escape(pin),
        codes="".join(codes),
        boast=say(_boast(rules or config.rules)),
        signals=_signals(config, language),
        lights_hidden="hidden" if config.lights.driver == "none" else "",
    )


def _codes(
    config: Config, port: int, installed: Installed, language: str
) -> list[tuple[segno.QRCode, Text, list[str]]]:
    """A code holds the IP address, because an older Android cannot find a .local name."""
    address = phone_address(config, port)
    by_name = join_url(f"{socket.gethostname().partition('.')[0]}.local", port)
    at_home = (segno.make_qr(address), Text("The score on a phone", "Счёт на телефоне"), [address, by_name])
    name, password = installed.hotspot_name, installed.hotspot_password
    if not name or not password:
        return [at_home]
    away = join_url(HOTSPOT_ADDRESS, port)
    codes = [
        (
            make_wifi(name, password, "WPA"),
            Text("No Wi-Fi? Join the table's", "Нет Wi-Fi? Войдите в сеть стола"),
            [name, f"{_PASSWORD.to_json()[language]} {password}"],
        ),
        (segno.make_qr(away), Text("…then open the score", "…и откройте счёт"), [away]),
    ]
    return codes if address == away else [at_home, *codes]


def _svg(code: segno.QRCode) -> str:
    return code.svg_inline(omitsize=True)


def _lines(lines: list[str]) -> str:
    return "".join(f"<br>{escape(line)}" for line in lines)


def _boast(rules: Rules) -> Text:
    if not rules.boasting:
        return Text("Nobody boasts under your house rules.", "По вашим правилам не хвалятся.")
    if len(rules.pack) == len(CARDS):
        return Text(
            "Say your suit aloud, and lead. The table works it out from the play, or you can enter it on a phone.",
            "Назовите масть вслух и ходите. Стол поймёт её по ходу игры; можно и указать её с телефона.",
        )
    spare = Text("six", "шестёрку") if rules.shamok == "7C" else Text("seven", "семёрку")
    return Text(
        f"Before your first lead, lay the {spare.en} of your suit on your pad, then take it off and lead."
        " If you only say the suit, the table works it out from the play.",
        f"Перед первым заходом положите на своё место {spare.ru} выбранной масти, уберите её и ходите."
        " Если масть только назвать, стол поймёт её по ходу игры.",
    )


def _signals(config: Config, language: str) -> str:
    shown = [signal for signal in SIGNALS if signal.key != "alert" or config.hands == "scanned"]
    shown.sort(key=lambda signal: _FIRST.index(signal.key) if signal.key in _FIRST else len(_FIRST))
    rows = ((escape(words[language]) for words in (signal.meaning, signal.seat, signal.board)) for signal in shown)
    return "\n".join("<tr><th>{}</th><td>{}</td><td>{}</td></tr>".format(*row) for row in rows)
