"""The deal under way, or the wait for one: its readings, their decoder, and what has been made public."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from kozel_engine import DealFacts, Rules, TrickFacts
from kozel_table.inputs import Command, Input, ReaderOut, Reading
from kozel_table.reading import certainty, opening
from kozel_table.reading.appearances import Appearance
from kozel_table.reading.decoder import Decoder
from kozel_table.reading.habits import Habits
from kozel_table.reading.hypothesis import Phase
from kozel_table.reading.opening import Start
from kozel_table.reading.story import BIT, Offences, Story

_MOST_IDLE_INPUTS = 600
_IDLE_INPUTS_KEPT = 40


@dataclass(frozen=True, slots=True)
class Draft:
    """What a deal keeps besides its readings."""

    start: Start = field(default_factory=Start)
    public: int = field(default=0, repr=False)
    """The cards whose faces have been published, as a mask."""
    boast: str | None = None
    """The boast that has been published."""
    proven: Offences = frozenset()
    waived: Offences = frozenset()
    opened_t: float | None = None


@dataclass(frozen=True, slots=True)
class Setting:
    """What readings are decoded by."""

    deck: Mapping[str, str] = field(repr=False)
    rules: Rules
    habits: Habits
    scanned: bool
    stand_in: Mapping[int, int]


class OpenDeal:
    def __init__(self, setting: Setting, draft: Draft, inputs: Iterable[Input], now_t: float) -> None:
        self.setting, self.draft = setting, draft
        self.inputs: list[Input] = []
        self.decoder = Decoder(setting.rules, draft.start, setting.habits, setting.scanned, setting.stand_in)
        for each in inputs:
            if each.t > draft.start.t:
                self.take(each)
        self.decoder.advance(now_t)
        self.look()

    def take(self, given: Input) -> list[Appearance]:
        """Returns the appearances that the input starts. Call `look` afterwards."""
        if isinstance(given, Reading):
            self.inputs.append(given)
            cards = (self.setting.deck.get(tag, "") for tag in given.tags)
            return self.decoder.read(given.t, given.seat, [card for card in dict.fromkeys(cards) if card in BIT])
        if isinstance(given, ReaderOut):
            self.inputs.append(given)
            self.decoder.reader_out(given.t, given.seat)
        elif isinstance(given, Command) and given.verb == "play":
            self.inputs.append(given)
            for card in given.args["cards"]:
                self.decoder.enter(given.t, given.args["seat"], card)
        return []

    def look(self) -> None:
        """Ranks the hypotheses anew, and makes public what now may be."""
        draft, decoder = self.draft, self.decoder
        self.ranked = decoder.ranked()
        self.best = certainty.favoured(self.ranked, draft.public)
        self.story = self.best.first_deal()
        public = certainty.public_cards(decoder, self.ranked, self.best, draft.public)
        proven = certainty.proven_offences(decoder, self.ranked, self.best, draft.proven) if public else frozenset()
        boast = self._boast(public)
        if (public, proven, boast) != (draft.public, draft.proven, draft.boast):
            opened_t = (draft.opened_t or decoder.t) if public else None
            self.draft = replace(draft, public=public, proven=proven, boast=boast, opened_t=opened_t)

    def _boast(self, public: int) -> str | None:
        said = self.draft.start.boast
        if said or not self.setting.rules.boasting:
            return said if said in opening.SUITS else None
        if not public or self.story is None:
            spare = self.spare_card()
            return spare.card[-1] if spare else None
        boast = self.story.premise.boast
        stands = certainty.margin(self.ranked, lambda story: story.premise.boast == boast) >= certainty.TO_TAKE_BACK
        return boast if stands or boast is None or boast == self.draft.boast else self.draft.boast

    def spare_card(self) -> Appearance | None:
        """The spare card that stands as the boast for the deal to come."""
        decoder = self.decoder
        since_t = self.draft.start.t if self.best.story else self.best.last_t
        return opening.shown_boast(decoder.pads.all, decoder.rules.pack, since_t, decoder.t)

    def public_facts(self) -> DealFacts | None:
        """The deal as far as it is public, with None for a card that others have played past unseen."""
        if self.story is None or not self.draft.public:
            return None
        tricks: list[TrickFacts] = []
        for trick in reversed(self.story.tricks()):
            plays = [tuple(card for card in cards if BIT[card] & self.draft.public) for cards in trick.plays]
            width = len(plays[0]) if not tricks and plays[0] and not any(plays[1:]) else trick.width
            while not tricks and plays and len(plays[-1]) < width:
                plays.pop()
            if plays:
                tricks.insert(0, TrickFacts(trick.leader, tuple((*p, *[None] * (width - len(p))) for p in plays)))
        if not tricks:
            return None
        premise, boast = self.story.premise, self.draft.boast
        boaster = premise.leader if boast else None
        return DealFacts(premise.leader, boaster, boast, tuple(tricks), premise.hands, waived=self.draft.waived)

    def under_way(self) -> Story | None:
        """The story that a correction applies to. It need not be public yet."""
        story = self.story
        if story and (self.draft.public or self.draft.start.deal):
            return story
        return story if story and certainty.margin(self.ranked, bool) >= certainty.TO_SHOW else None

    def frozen(self, now_t: float, facts: DealFacts | None = None) -> Draft:
        """A draft that needs none of the readings so far, because it takes their story, or `facts`, as given."""
        story, here = self.under_way(), self.decoder.situation(now_t)
        if facts is None and story:
            facts = story.facts()
        if facts is not None:
            facts = replace(facts, waived=self.draft.waived) if facts.tricks else None
        spare = None if facts else self.draft.boast
        boast = self.draft.start.boast or spare
        start = replace(self.draft.start, t=now_t, lying=here.lying, out=here.out, deal=facts, boast=boast)
        return replace(self.draft, start=start)

    def surplus(self) -> list[Input]:
        """Readings that can be forgotten: those between the last play and the last few, when they are many."""
        if len(self.inputs) < _MOST_IDLE_INPUTS:
            return []
        playing = self.best.phase is Phase.IN_DEAL or self.best.endings
        keep_until_t = (self.best.last_t if playing else self.draft.start.t) + 5.0
        idle = [each for each in self.inputs if each.t > keep_until_t]
        if len(idle) < _MOST_IDLE_INPUTS:
            return []
        # Each seat's last word before the cut says what its pad holds after it.
        last_words = {each.seat: each for each in idle[:-_IDLE_INPUTS_KEPT] if isinstance(each, Reading | ReaderOut)}
        return [each for each in idle[:-_IDLE_INPUTS_KEPT] if each not in last_words.values()]
