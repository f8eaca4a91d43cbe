"""What the buzzer plays. Pitches are near 2 kHz, where a small piezo is loud and old ears still hear."""

from kozel_drivers.panel import Note, Tune
from kozel_table.messages import events

_REST = Note(0, 60)

CLICK: Tune = (Note(2093, 30),)
CHECK: Tune = (Note(1568, 150), Note(2093, 150), Note(2637, 250))

TUNES: dict[type[events.Event], Tune] = {
    events.OffenceProven: (Note(1047, 250), _REST, Note(784, 450)),
    events.Alerted: (Note(1047, 80), _REST, Note(1047, 80)),
    events.QueenCaught: (Note(2093, 90), Note(2637, 90), Note(2093, 90), Note(2637, 90), Note(3136, 300)),
    events.QuestionAsked: (Note(1568, 90), _REST, Note(1976, 140)),
    events.Boasted: (Note(1568, 80), Note(2093, 120)),
    events.DealScored: (Note(2093, 120), Note(1568, 180)),
    events.MatchWon: (
        Note(1568, 150),
        Note(2093, 150),
        Note(2637, 150),
        Note(3136, 300),
        Note(2637, 150),
        Note(3136, 500),
    ),
}


def length_s(tune: Tune) -> float:
    return sum(note.ms for note in tune) / 1000
