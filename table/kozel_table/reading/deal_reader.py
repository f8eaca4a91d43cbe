"""The façade: the deal under way, or the wait for one, in the engine's values and with none of the decoder's."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from kozel_engine import DealFacts, TrickFacts, seat_after
from kozel_table.messages.commands import EnterPlay
from kozel_table.messages.inputs import SEATS, Input, ReaderOut, Reading, Request
from kozel_table.reading import certainty, opening
from kozel_table.reading.appearances import Appearance
from kozel_table.reading.costs import Label
from kozel_table.reading.decoder import Decoder, margin
from kozel_table.reading.hypothesis import Ending, Phase
from kozel_table.reading.story import BIT, Offences, Story, mask_of
from kozel_table.reading.values import Draft, Interruption, Noticed, OffendingCard, Outcome, Prompts, Setting

_MOST_IDLE_INPUTS = 600
_IDLE_INPUTS_KEPT = 40
_INSTANT_S = 1e-7
_ASK_AFTER_S = 1.5


class DealReader:
    def __init__(self, setting: Setting, draft: Draft, inputs: Iterable[Input], now_t: float) -> None:
        self.setting, self.draft = setting, draft
        self.inputs: list[Input] = []
        idle_pack = sum(card in BIT for card in setting.deck.values()) >= 2 * len(setting.rules.pack)
        self._decoder = Decoder(
            setting.rules, draft.start, setting.habits, setting.scanned, setting.stand_in, idle_pack
        )
        for each in inputs:
            if each.t > draft.start.t:
                self._take(each)
        self._decoder.advance(now_t)
        self.look()

    def read(self, reading: Reading) -> Noticed:
        """Takes a reading, and looks."""
        started = self._take(reading)
        self.look()
        may_be_a_play = any(certainty.may_be_a_play(self._ranked, seen) for seen in started)
        return Noticed(may_be_a_play, new_card=not all(seen.repeat for seen in started))

    def take(self, given: ReaderOut | Request) -> None:
        """Call `look` afterwards."""
        self._take(given)

    def advance(self, t: float) -> None:
        """Call `look` afterwards."""
        self._decoder.advance(t)

    def deadline(self) -> float | None:
        """When `advance` next has something to do."""
        return self._decoder.deadline()

    def waive(self, offences: Offences) -> None:
        self.draft = replace(self.draft, waived=self.draft.waived | offences)

    def _take(self, given: Input) -> list[Appearance]:
        """Returns the appearances that the input starts."""
        if isinstance(given, Reading):
            self.inputs.append(given)
            cards = (self.setting.deck.get(tag, "") for tag in given.tags if not self.setting.score_only)
            return self._decoder.read(given.t, given.seat, [card for card in dict.fromkeys(cards) if card in BIT])
        if isinstance(given, ReaderOut):
            self.inputs.append(given)
            self._decoder.reader_out(given.t, given.seat)
        elif isinstance(given, Request) and isinstance(given.command, EnterPlay):
            self.inputs.append(given)
            for card in given.command.cards:
                self._decoder.enter(given.t, given.command.seat, card)
        return []

    def look(self) -> None:
        """Ranks the hypotheses anew, and makes public what now may be."""
        draft, decoder = self.draft, self._decoder
        self._ranked = decoder.ranked()
        known = mask_of(draft.public)
        self._best = certainty.favoured(self._ranked, known)
        self._story = self._best.first_deal()
        public = certainty.public_cards(decoder, self._ranked, self._best, known)
        proven = certainty.proven_offences(decoder, self._ranked, self._best, draft.proven) if public else frozenset()
        boast = self._boast(public)
        if (public, proven, boast) != (known, draft.proven, draft.boast):
            opened_t = (draft.opened_t or decoder.t) if public else None
            self.draft = replace(draft, public=_cards_in(public), proven=proven, boast=boast, opened_t=opened_t)

    def _boast(self, public: int) -> str | None:
        said = self.draft.start.boast
        if not self.setting.rules.boasting or (said and not public):
            return said if said in opening.SUITS and self.setting.rules.boasting else None
        if not public or self._story is None:
            spare = self._spare_card()
            return spare.card[-1] if spare else None
        boast = self._story.premise.boast
        stands = margin(self._ranked, lambda story: story.premise.boast == boast) >= certainty.TO_TAKE_BACK
        return boast if stands or boast in (None, said, self.draft.boast) else self.draft.boast

    def _spare_card(self) -> Appearance | None:
        """The spare card that stands as the boast for the deal to come."""
        decoder = self._decoder
        since_t = self.draft.start.t if self._best.story else self._best.last_t
        return opening.shown_boast(decoder.pads.all, decoder.rules.pack, since_t, decoder.t)

    def _was_shown(self, boast: str | None) -> bool:
        """Whether people gave this boast by a spare card or a command, so that the table did not have to guess."""
        spares = (seen.card for seen in self._decoder.pads.all if seen.card not in self.setting.rules.pack)
        return bool(self.draft.start.boast) or any(card[-1] == boast for card in spares)

    def public_facts(self) -> DealFacts | None:
        """The deal as far as it is public, with None for a card that others have played past unseen."""
        if self._story is None or not self.draft.public:
            return None
        tricks: list[TrickFacts] = []
        for trick in reversed(self._story.tricks()):
            plays = [tuple(card for card in cards if card in self.draft.public) for cards in trick.plays]
            width = len(plays[0]) if not tricks and plays[0] and not any(plays[1:]) else trick.width
            if not tricks and trick.is_last_trick() and any(len(cards) < width for cards in plays):
                plays.pop()  # Else the referee would name the missing card, which may still be in a hand.
            while not tricks and plays and len(plays[-1]) < width:
                plays.pop()
            if plays:
                tricks.insert(0, TrickFacts(trick.leader, tuple((*p, *[None] * (width - len(p))) for p in plays)))
        if not tricks:
            return None
        premise, boast = self._story.premise, self.draft.boast
        boaster = premise.leader if boast else None
        return DealFacts(premise.leader, boaster, boast, tuple(tricks), premise.hands, waived=self.draft.waived)

    def _story_under_way(self) -> Story | None:
        """The story that a correction applies to. It need not be public yet."""
        story = self._story
        if story is None or not story.played:
            return None
        given = self.draft.public or self.draft.start.deal
        return story if given or margin(self._ranked, bool) >= certainty.TO_SHOW else None

    def _certain_offences(self) -> Offences:
        """Those that stand if people end the deal now: then there was a deal, and its newest card was played."""
        newest = mask_of(seen.card for seen in self._firm_plays()[-1:])
        likely = (each.first_deal() for cost, each in self._ranked if cost < certainty.TO_ACCUSE)
        rivals = [story for story in likely if story and not newest & ~story.played]
        found = self._story.offences if self._story else ()
        return self.draft.proven.union(each for each in found if all(each in story.offences for story in rivals))

    def _firm_plays(self) -> list[Appearance]:
        """The plays that cannot be flashes from a hand. A first trick waits to be public for other reasons."""
        plays = certainty.first_deal_plays(self._decoder, self._best)
        if self.draft.public:
            return [seen for seen in plays if seen.card in self.draft.public]
        return [seen for seen in plays if seen is not plays[-1] or seen.solid(self._decoder.t)]

    def firm_facts(self) -> DealFacts | None:
        """As much of the story as may be taken for given, and so be published without another look."""
        if self._story is None or not (self._story_under_way() or self.draft.start.deal):
            return None
        loose = {*certainty.first_deal_plays(self._decoder, self._best)}.difference(self._firm_plays())
        return _without(self._story.facts(), {seen.card for seen in loose})

    def firm_until(self, now_t: float) -> float:
        """Readings after this time say something that `firm_facts` leaves out."""
        start_t = self.draft.start.t
        firm_t = max((seen.start_t for seen in self._firm_plays()), default=start_t)
        later = [seen.start_t - _INSTANT_S for seen in self._decoder.plays(self._best) if seen.start_t > firm_t]
        return max(start_t, min([now_t, *later, *(ending.t for ending in self._best.endings)]))

    def frozen(self, facts: DealFacts | None) -> Draft:
        """A draft that takes these facts as given, in place of the readings that told them."""
        draft = self.draft
        begun = facts is not None and bool(facts.tricks)
        boast = draft.start.boast or (draft.boast if not begun or self._was_shown(draft.boast) else None)
        deal = replace(facts, waived=draft.waived) if facts and (begun or facts.hands) else None
        return replace(draft, start=replace(draft.start, deal=deal, boast=boast))

    def _inputs_after(self, t: float) -> list[Input]:
        """For a decoder that starts at that time. It takes a card in a dropout to be lying, so it is told again."""
        lost = {seen.seat for seen in self._decoder.pads.current() if seen.lost_t is not None and seen.lost_t <= t}
        last = {each.seat: each for each in self.inputs if isinstance(each, Reading | ReaderOut) and each.t <= t}
        again = [replace(each, t=t + _INSTANT_S) for seat, each in last.items() if seat in lost]
        return [*again, *(each for each in self.inputs if each.t > t)]

    def surplus(self) -> list[Input]:
        """Readings that can be forgotten: those between the last play and the last few, when they are many."""
        if len(self.inputs) < _MOST_IDLE_INPUTS:
            return []
        playing = self._best.phase is Phase.IN_DEAL or self._best.endings
        keep_until_t = (self._best.last_t if playing else self.draft.start.t) + 5.0
        idle = [each for each in self.inputs if each.t > keep_until_t]
        if len(idle) < _MOST_IDLE_INPUTS:
            return []
        # Each seat's last word before the cut says what its pad holds after it.
        last_words = {each.seat: each for each in idle[:-_IDLE_INPUTS_KEPT] if isinstance(each, Reading | ReaderOut)}
        return [each for each in idle[:-_IDLE_INPUTS_KEPT] if each not in last_words.values()]

    def taken_up(self, draft: Draft, t: float) -> tuple[Draft, list[Input]]:
        """For a reader that goes on from this draft and from what lay on the pads at that time."""
        here = self._decoder.situation(t)
        return replace(draft, start=replace(draft.start, t=t, lying=here.lying, out=here.out)), self._inputs_after(t)

    def fingerprint(self) -> object:
        """Cheap, and differs whenever what is public may."""
        return self.draft, self._story.key if self._story and self.draft.public else None

    def played(self) -> frozenset[str]:
        """The cards of the deal that a correction applies to; none if there is no such deal. They may be secret."""
        story = self._story_under_way()
        return _cards_in(story.played) if story else frozenset()

    def under_way(self) -> bool:
        return self._story_under_way() is not None

    def without_last_play(self) -> Draft | None:
        """None if nothing has been played, not even a doubtful first lead."""
        if not self._story or not self._story.played:
            return None
        facts = self._story.facts()
        return self.frozen(_without(self.firm_facts() or facts, _last_play(facts)))

    def room_for_play(self, seat: int) -> int:
        """How many cards may be entered for this seat. 0 if it has played to a trick that is not over."""
        story = self._story_under_way()
        if story and story.turn() != seat and story.position(seat) not in story.short() and story.short():
            return 0
        if story and story.reach() and story.position(seat) in story.short() and story.position(seat):
            return story.width
        return 1 if self.setting.rules.lead == "single" else 3

    def interruption(self, now_t: float) -> Interruption:
        story, best, draft = self._story_under_way(), self._best, self.draft
        leader = story.premise.leader if story else draft.start.leader or 1
        boast = story.premise.boast if story and draft.public else draft.boast
        facts = replace(self.public_facts() or DealFacts(leader), boaster=leader if boast else None, trump=boast)
        t = best.endings[0].t if best.endings and best.phase is Phase.IN_DEAL else now_t
        return Interruption(facts, frozenset(story.offences if story else ()), self._certain_offences(), t)

    def outcome(self, now_t: float) -> Outcome | None:
        """The oldest deal, once the readings show it to be over and waiting would teach no more."""
        verdict = None if self.setting.score_only else certainty.verdict(self._decoder, self._ranked)
        if verdict is None:
            return None
        story, facts = verdict.ending.story, self._facts_of(verdict.ending)
        habits = self.setting.habits.after(
            verdict.plays,
            verdict.glimpses,
            now_t,
            surprise=self.draft.start.leader not in (None, facts.leader),
            boast=bool(facts.trump),
            shown=self._was_shown(facts.trump),
        )
        return Outcome(
            facts,
            verdict.ending.t,
            tuple(map(self._facts_of, verdict.rivals)),
            verdict.doubted,
            verdict.doubted_offences,
            verdict.doubted_stop,
            story.is_regular(),
            story.played.bit_count(),
            story.facts() if story.stop else None,
            habits,
        )

    def _facts_of(self, ending: Ending) -> DealFacts:
        story = ending.story
        facts = story.facts(whole=story.is_last_trick() and not ending.given_up and not story.stop)
        return replace(facts, waived=self.draft.waived, inferred=_cards_in(ending.inferred))

    def prompts(self) -> Prompts:
        best, decoder = self._best, self._decoder
        story = best.story if best.phase is Phase.IN_DEAL else None
        if story is None or self.setting.score_only:
            leader = seat_after(best.endings[-1].story.premise.leader) if best.endings else self.draft.start.leader
            return Prompts(next_leader=leader)
        reach, now_t = story.reach(), decoder.t
        passed = {seat_after(story.leader, position) for position in story.short(4 if best.gathered else reach - 1)}
        passed -= decoder.blind_seats().keys()
        lying = [s for s in decoder.pads.current() if s.solid(now_t) and s.lost_t is None and not s.repeat]
        astray = {s.seat for s in lying if best.labels[s.number] == Label.STRAY and s.card in story.premise.suits}
        if passed and not best.gathered:
            astray.add(seat_after(story.leader, reach - 1))
        if not self.under_way():
            return Prompts(turn=story.turn())
        ask = passed if now_t - best.last_t >= _ASK_AFTER_S - 1e-6 else set()
        return Prompts(turn=story.turn(), show_again=frozenset(ask), out_of_turn=frozenset(astray))

    def foresee(self, seat: int, card: str) -> Prompts | None:
        """The prompts after this card, if it is the one that is due. It changes nothing and takes microseconds."""
        story = self._best.story if self._best.phase is Phase.IN_DEAL else None
        if story is None or story.turn() != seat or self.setting.score_only:
            return None
        if card not in story.premise.suits or BIT[card] & story.played:
            return None
        trick = story if story.short() else story.next_trick(seat)
        return replace(self.prompts(), turn=trick.with_card(seat, card).turn())

    def opening_turn(self) -> int | None:
        """Whose turn it is in a first trick that is not public yet."""
        story = None if self.draft.public else self._story_under_way()
        return story.turn() if story and story.reach() < 4 else None

    def spare_card_seat(self) -> int | None:
        """Where the spare card lies that stands as the boast for the deal to come."""
        spare = self._spare_card()
        return spare.seat if spare else None

    def offending_card(self) -> OffendingCard | None:
        card = certainty.offending_card(self._decoder, self._best)
        return OffendingCard(card.seat, card.start_t) if card else None

    def scanned_counts(self) -> tuple[int, ...]:
        """How many cards of each seat's hand are known."""
        decoder = self._decoder
        if not self.setting.scanned:
            return (0,) * len(SEATS)
        if self._story and self.draft.public:
            hands = dict(self._story.premise.hands)
        else:
            hands = dict(opening.scanned_cards(decoder.pads.all, decoder.rules.pack, self.draft.start.t, decoder.t))
        return tuple(min(8, len(hands.get(seat, ()))) for seat in SEATS)


def _cards_in(mask: int) -> frozenset[str]:
    return frozenset(card for card, bit in BIT.items() if bit & mask)


def _last_play(facts: DealFacts) -> set[str]:
    return {card for card in facts.tricks[-1].plays[-1] if card}


def _without(facts: DealFacts, gone: Collection[str]) -> DealFacts:
    """These cards become unseen, and the deal stops at the last card that is left."""
    tricks: list[TrickFacts] = []
    for trick in reversed(facts.tricks):
        plays = [tuple(None if card in gone else card for card in cards) for cards in trick.plays]
        while not tricks and plays and not any(plays[-1]):
            plays.pop()
        if plays:
            tricks.insert(0, TrickFacts(trick.leader, tuple(plays)))
    return replace(facts, tricks=tuple(tricks))
