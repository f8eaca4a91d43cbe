"""The deal under way, or the wait for one: its readings, their decoder, and what has been made public."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from kozel_engine import DealFacts, Rules, TrickFacts
from kozel_table.game import editing
from kozel_table.inputs import Command, Input, ReaderOut, Reading
from kozel_table.reading import certainty, opening
from kozel_table.reading.appearances import Appearance
from kozel_table.reading.decoder import Decoder, margin
from kozel_table.reading.habits import Habits
from kozel_table.reading.hypothesis import Phase
from kozel_table.reading.opening import Start
from kozel_table.reading.story import BIT, Offences, Story, mask_of

_MOST_IDLE_INPUTS = 600
_IDLE_INPUTS_KEPT = 40
_INSTANT_S = 1e-7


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
    score_only: bool


class OpenDeal:
    def __init__(self, setting: Setting, draft: Draft, inputs: Iterable[Input], now_t: float) -> None:
        self.setting, self.draft = setting, draft
        self.inputs: list[Input] = []
        idle_pack = sum(card in BIT for card in setting.deck.values()) >= 2 * len(setting.rules.pack)
        self.decoder = Decoder(setting.rules, draft.start, setting.habits, setting.scanned, setting.stand_in, idle_pack)
        for each in inputs:
            if each.t > draft.start.t:
                self.take(each)
        self.decoder.advance(now_t)
        self.look()

    def take(self, given: Input) -> list[Appearance]:
        """Returns the appearances that the input starts. Call `look` afterwards."""
        if isinstance(given, Reading):
            self.inputs.append(given)
            cards = (self.setting.deck.get(tag, "") for tag in given.tags if not self.setting.score_only)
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
        if not self.setting.rules.boasting or (said and not public):
            return said if said in opening.SUITS and self.setting.rules.boasting else None
        if not public or self.story is None:
            spare = self.spare_card()
            return spare.card[-1] if spare else None
        boast = self.story.premise.boast
        stands = margin(self.ranked, lambda story: story.premise.boast == boast) >= certainty.TO_TAKE_BACK
        return boast if stands or boast in (None, said, self.draft.boast) else self.draft.boast

    def spare_card(self) -> Appearance | None:
        """The spare card that stands as the boast for the deal to come."""
        decoder = self.decoder
        since_t = self.draft.start.t if self.best.story else self.best.last_t
        return opening.shown_boast(decoder.pads.all, decoder.rules.pack, since_t, decoder.t)

    def was_shown(self, boast: str | None) -> bool:
        """Whether people gave this boast by a spare card or a command, so that the table did not have to guess."""
        spares = (seen.card for seen in self.decoder.pads.all if seen.card not in self.setting.rules.pack)
        return bool(self.draft.start.boast) or any(card[-1] == boast for card in spares)

    def public_facts(self) -> DealFacts | None:
        """The deal as far as it is public, with None for a card that others have played past unseen."""
        if self.story is None or not self.draft.public:
            return None
        tricks: list[TrickFacts] = []
        for trick in reversed(self.story.tricks()):
            plays = [tuple(card for card in cards if BIT[card] & self.draft.public) for cards in trick.plays]
            width = len(plays[0]) if not tricks and plays[0] and not any(plays[1:]) else trick.width
            if not tricks and trick.is_last_trick() and any(len(cards) < width for cards in plays):
                plays.pop()  # Else the referee would name the missing card, which may still be in a hand.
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
        if story is None or not story.played:
            return None
        given = self.draft.public or self.draft.start.deal
        return story if given or margin(self.ranked, bool) >= certainty.TO_SHOW else None

    def certain_offences(self) -> Offences:
        """Those that stand if people end the deal now: then there was a deal, and its newest card was played."""
        newest = mask_of(seen.card for seen in self._firm_plays()[-1:])
        likely = (each.first_deal() for cost, each in self.ranked if cost < certainty.TO_ACCUSE)
        rivals = [story for story in likely if story and not newest & ~story.played]
        found = self.story.offences if self.story else ()
        return self.draft.proven.union(each for each in found if all(each in story.offences for story in rivals))

    def _firm_plays(self) -> list[Appearance]:
        """The plays that cannot be flashes from a hand. A first trick waits to be public for other reasons."""
        plays = certainty.first_deal_plays(self.decoder, self.best)
        if self.draft.public:
            return [seen for seen in plays if BIT[seen.card] & self.draft.public]
        return [seen for seen in plays if seen is not plays[-1] or seen.solid(self.decoder.t)]

    def firm_facts(self) -> DealFacts | None:
        """As much of the story as may be taken for given, and so be published without another look."""
        if self.story is None or not (self.under_way() or self.draft.start.deal):
            return None
        loose = {*certainty.first_deal_plays(self.decoder, self.best)}.difference(self._firm_plays())
        return editing.without(self.story.facts(), {seen.card for seen in loose})

    def firm_until(self, now_t: float) -> float:
        """Readings after this time say something that `firm_facts` leaves out."""
        start_t = self.draft.start.t
        firm_t = max((seen.start_t for seen in self._firm_plays()), default=start_t)
        later = [seen.start_t - _INSTANT_S for seen in self.decoder.plays(self.best) if seen.start_t > firm_t]
        return max(start_t, min([now_t, *later, *(ending.t for ending in self.best.endings)]))

    def frozen(self, facts: DealFacts | None) -> Draft:
        """A draft that takes these facts as given, in place of the readings that told them."""
        draft = self.draft
        begun = facts is not None and bool(facts.tricks)
        boast = draft.start.boast or (draft.boast if not begun or self.was_shown(draft.boast) else None)
        deal = replace(facts, waived=draft.waived) if facts and (begun or facts.hands) else None
        return replace(draft, start=replace(draft.start, deal=deal, boast=boast))

    def inputs_after(self, t: float) -> list[Input]:
        """For a decoder that starts at that time. It takes a card in a dropout to be lying, so it is told again."""
        lost = {seen.seat for seen in self.decoder.pads.current() if seen.lost_t is not None and seen.lost_t <= t}
        last = {each.seat: each for each in self.inputs if isinstance(each, Reading | ReaderOut) and each.t <= t}
        again = [replace(each, t=t + _INSTANT_S) for seat, each in last.items() if seat in lost]
        return [*again, *(each for each in self.inputs if each.t > t)]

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
