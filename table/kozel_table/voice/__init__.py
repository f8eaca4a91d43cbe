"""The table's voice: it says the score, offences and faults, and asks its questions so that yes or no answers them."""

from kozel_table.voice.running import Voice
from kozel_table.voice.speaker import Program, Speaker, SpeechFailed

__all__ = ["Program", "Speaker", "SpeechFailed", "Voice"]
