"""Finds the speaker by trying each sound card, until a person hears the table."""

import re
from contextlib import suppress
from pathlib import Path

from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.config import VoiceConfig
from kozel_table.setup.terminal import Terminal
from kozel_table.voice import Program, SpeechFailed

SOUND_CARDS = Path("/proc/asound/cards")
_CARD = re.compile(r"^ ?\d+ \[([\w-]+) *\]: .*? - (.*)$", re.MULTILINE)
_SAMPLE = Text("This is your table. The score is two all.", "Говорит ваш стол. Счёт два — два.")


async def set_up_voice(terminal: Terminal, old: VoiceConfig | None) -> Json | None:
    """Returns the config's section, or None for a table with no voice."""
    terminal.heading(Text("Voice", "Голос"))
    question = Text("Shall the table speak? It needs a speaker.", "Включить голос? Для него нужна колонка.")
    if not await terminal.confirm(question, default=old is not None):
        return None
    voice = old or VoiceConfig()
    while not await _is_heard(terminal, voice):
        options: dict[VoiceConfig | str, Text] = {voice: Text("Try again", "Попробовать ещё раз")}
        for device, name in _sound_cards().items() if not voice.command else ():
            options.setdefault(voice.model_copy(update={"device": device}), Text(f"Try {name}", f"Попробовать {name}"))
        options["keep"] = Text("Keep it: the speaker comes later", "Оставить так: колонку подключим позже")
        options["none"] = Text("Do without a voice", "Обойтись без голоса")
        chosen = await terminal.choose(Text("What now?", "Что сделать?"), options, voice)
        if chosen == "none":
            return None
        if isinstance(chosen, str):
            break
        voice = chosen
    return voice.model_dump(mode="json", exclude_unset=True)


async def _is_heard(terminal: Terminal, voice: VoiceConfig) -> bool:
    terminal.say(Text("Listen…", "Слушайте…"))
    try:
        await Program(voice, terminal.language).say(terminal.words(_SAMPLE))
    except SpeechFailed as failure:
        terminal.say(failure.text, "yellow")
        return False
    return await terminal.confirm(Text("Did you hear it?", "Было слышно?"), default=True)


def _sound_cards() -> dict[str, str]:
    """Each card's name by its ALSA device, which holds its id and not its number: those change between starts."""
    with suppress(FileNotFoundError):
        return {f"plughw:CARD={card}": name for card, name in _CARD.findall(SOUND_CARDS.read_text(errors="replace"))}
    return {}
