"""The façade: the deal under way, or the wait for one, in the engine's values and with none of the search's."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace

from kozel_engine import DealFacts, referee
from kozel_table.messages.commands import EnterPlay
from kozel_table.messages.inputs import SEATS, Input, ReaderOut, Reading, Request
from kozel_table.messages.state import Offences
from kozel_table.reading import backlog, certainty, prompting, publishing
from kozel_table.reading.closing import Closer
from kozel_table.reading.habits import Habits
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT, cards_in, mask_of
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story
from kozel_table.reading.values import NO_BOAST, Draft, Interruption, Noticed, OffendingCard, Outcome, Prompts, Setting

_INSTANT_S = 1e-7


class DealReader:
    def __init__(
        self, setting: Setting, draft: Draft, inputs: Iterable[Input], now_t: float, hurried: bool = False
    ) -> None:
        """`hurried`: all but the last inputs get a narrow search, since the loop is waiting."""
        self.setting, self.draft = setting, draft
        self.inputs: list[Input] = []
        self._follow(Search(setting, draft))
        self._public: tuple[object, DealFacts | None] = (None, None)
        self._catch_up(backlog.for_restart([each for each in inputs if each.t > draft.start.t]), now_t, hurried)

    def _catch_up(self, given: Sequence[Input], now_t: float, hurried: bool) -> None:
        for number, each in enumerate(given):
            self._search.narrow = hurried and number < len(given) - backlog.UNHURRIED_INPUTS
            self._take(each)
        self._search.advance(now_t)
        self.look()

    def _follow(self, search: Search) -> None:
        self._search, self._closer = search, Closer(search)

    def copy(self) -> "DealReader":
        """To try a command on."""
        other = copy(self)
        other.inputs = list(self.inputs)
        other._follow(self._search.copy())
        return other

    def carried_on(self, setting: Setting, draft: Draft, inputs: list[Input]) -> "DealReader | None":
        """The reader of the next deal, if that may have begun. Read again in a hurry, its first cards could be lost."""
        if setting.first_deal or replace(self.setting, habits=setting.habits) != setting:
            return None
        if not (search := self._search.carried_on(setting, draft)):
            return None
        other = copy(self)
        other.setting, other.draft, other.inputs = setting, draft, inputs
        other._follow(search)
        other.look()
        return other

    def keep_in_mind(self, last: "DealReader") -> None:
        """The deals that the last reader saw go round after its own."""
        self._closer.watch.take_over(last._closer.watch)

    def resume(self, draft: Draft, inputs: list[Input], now_t: float) -> None:
        """Goes on with a deal that it has had scored. The draft holds that as facts, which only a restart will need."""
        self.draft, self._search.people.waived = draft, draft.waived
        self._catch_up([each for each in inputs if each.t >= self._search.t], now_t, hurried=True)
        self.inputs = inputs

    def read(self, reading: Reading) -> Noticed:
        """Takes a reading, and looks."""
        started = self._take(reading)
        self.look()
        may_be_a_play = any(certainty.may_be_a_play(self._search, seen) for seen in started)
        return Noticed(may_be_a_play, new_card=may_be_a_play or not all(seen.flickers() for seen in started))

    def take(self, given: ReaderOut | Request) -> None:
        """Call `look` afterwards."""
        self._take(given)

    def advance(self, t: float) -> None:
        """Call `look` afterwards."""
        self._search.advance(t)

    def deadline(self) -> float | None:
        """When `advance` next has something to do."""
        return self._search.deadline(self.draft.public if self._is_plain else ())

    def waive(self, offences: Offences) -> None:
        self.draft = replace(self.draft, waived=self.draft.waived | offences)
        self._search.people.waived = self.draft.waived

    def _take(self, given: Input) -> list[Appearance]:
        """Returns the appearances that the input starts."""
        if isinstance(given, Reading):
            self.inputs.append(given)
            cards = (self.setting.deck.get(tag, "") for tag in given.tags if not self.setting.score_only)
            heeded = self._search.opening.spares if given.seat in self.setting.muted else BIT
            started = self._search.read(given.t, given.seat, [card for card in dict.fromkeys(cards) if card in heeded])
            if started:
                self._closer.watch.look(started)
            return started
        if isinstance(given, ReaderOut):
            self.inputs.append(given)
            self._search.lose_reader(given.t, given.seat)
        elif isinstance(given, Request) and isinstance(given.command, EnterPlay):
            self.inputs.append(given)
            for card in given.command.cards:
                self._search.enter(given.t, given.command.seat, card)
        return []

    def look(self) -> None:
        """Weighs the accounts anew, and makes public what now may be."""
        draft, search, known = self.draft, self._search, mask_of(self.draft.public)
        self._account = certainty.favoured(search, known)
        self._story = story = self._account.first_deal()
        public = certainty.public_cards(search, self._account, known)
        proven = certainty.proven(search, self._account.first_part(), draft.proven) if public else frozenset()
        boast = certainty.boast(search, story if public else None, draft.boast)
        self._is_plain = story is not None and certainty.is_plain(self._account, story, public)
        if (public, proven, boast) != (known, draft.proven, draft.boast):
            opened_t = (draft.opened_t or search.t) if public else None
            self.draft = replace(
                draft, public=frozenset(cards_in(public)), proven=proven, boast=boast, opened_t=opened_t
            )

    # What everybody may know.

    def public_facts(self) -> DealFacts | None:
        """The deal as far as it is public, with None for a card that others have played past unseen."""
        if self._story is None or not self.draft.public:
            return None
        if (made_from := (self.draft, self._story.key)) != self._public[0]:
            self._public = made_from, publishing.so_far(self._story, self.draft)
        return self._public[1]

    def prompts(self) -> Prompts:
        return prompting.prompts(self._search, self.under_way())

    def foresee(self, seat: int, card: str) -> Prompts | None:
        """The prompts after this card, if it is the one that is due. It changes nothing and takes microseconds."""
        turn = None if self.setting.score_only else prompting.turn_after(self._search, seat, card)
        return Prompts(turn=turn) if turn else None

    def spare_card_seat(self) -> int | None:
        """Where the spare card lies that stands as the boast for the deal to come."""
        spare = certainty.spare_card(self._search)
        return spare.seat if spare else None

    def offending_card(self) -> OffendingCard | None:
        card = certainty.offending_card(self._search)
        return OffendingCard(card.seat, card.start_t) if card else None

    def off_pad(self) -> tuple[int, ...]:
        """The seats whose cards mostly never reach their pads."""
        return prompting.off_pad(self._search)

    def scanned_counts(self) -> tuple[int, ...]:
        """How many cards of each seat's hand are known."""
        search, story, given = self._search, self._story_under_way(), self.draft.start.deal
        if not self.setting.scanned:
            return (0,) * len(SEATS)
        if story and (self.draft.public or story.premise.hands):
            hands = dict(story.premise.hands)
        else:
            tapped = search.opening.scanned_cards(search.start.t, search.t)
            hands = dict(given.hands if given else ()) | {seat: cards for seat, cards in tapped if cards}
        return tuple(min(search.rules.hand_size, len(hands.get(seat, ()))) for seat in SEATS)

    def likely_facts(self) -> DealFacts | None:
        """The deal that the lights follow. Its cards may be secret."""
        story = prompting.playing(prompting.lit(self._search))
        return story.facts() if story else None

    # How deals end.

    def outcome(self) -> Outcome | None:
        """The oldest deal, once the readings show it to be over and waiting would teach no more."""
        if self.setting.score_only or not (outcome := self._closer.outcome()):
            return None
        facts = replace(outcome.facts, waived=outcome.facts.waived | self.draft.waived)
        if outcome.provisional and facts.ending:
            # It may only be a break.
            facts = publishing.face_down(self.setting.rules, facts, self.draft.public)
        elif not (facts.sure or referee(self.setting.rules, facts).catch):
            # Some of its plays may be glimpses of the next hands. A catch could not be confirmed without its cards.
            shown = self.draft.public | facts.inferred | certainty.likely_plays(self._search, outcome.t)
            facts = publishing.face_down(self.setting.rules, facts, shown)
        return replace(outcome, facts=facts)

    def thrown_in(self, now_t: float) -> Outcome | None:
        """The deal under way, if something else shows that it is over. None if there is too little of it to score."""
        return self._closer.thrown_in(now_t)

    def recounted(self) -> Outcome | None:
        """The last deal, once its won tricks have been counted over a pad and that settles it."""
        return None if self.draft.public else self._closer.recounted()

    def goes_on(self, since_t: float) -> DealFacts | None:
        """The last deal, which the table had taken to be over, as far as it stands if people have since played on."""
        return self._closer.goes_on(since_t)

    def habits(self) -> Habits:
        """With what has been learnt since the start."""
        return self._search.habits

    def interruption(self, now_t: float) -> Interruption:
        account, draft = self._account, self.draft
        story = account.first_part().as_read() if self.under_way() else None
        leader = story.premise.leader if story else draft.start.leader or 1
        boast = story.premise.boast if story and draft.public else draft.boast
        facts = replace(self.public_facts() or DealFacts(leader), boaster=leader if boast else None, trump=boast)
        t = account.endings[0].t if account.endings and account.story and not account.playing_on else now_t
        certain = certainty.proven_if_ended(self._search, story, mask_of(draft.public)) if story else frozenset()
        return Interruption(facts, story.offences if story else frozenset(), draft.proven | certain, t)

    # For corrections.

    def _story_under_way(self) -> Story | None:
        """The story that a correction applies to. It need not be public yet."""
        story = self._story
        if story is None or not story.played:
            return None
        return story if self.draft.public or certainty.is_under_way(self._search) else None

    def under_way(self) -> bool:
        return self._story_under_way() is not None

    def played(self) -> frozenset[str]:
        """The cards of the deal that a correction applies to; none if there is no such deal. They may be secret."""
        story = self._story_under_way()
        return frozenset(cards_in(story.played if story else 0))

    def room_for_play(self, seat: int) -> int:
        """How many cards may be entered for this seat. 0 if its play to a trick that is not over is public."""
        most = 1 if self.setting.rules.lead == "single" else 3
        if not (self._story and self.draft.public and (facts := self.firm_facts())):
            return most
        story = Story.of(self._story.premise, facts)
        if not story.missing or (story.reach == 4 and seat not in story.short()):
            return most
        return most - story.width if story.reach == 1 and seat == story.leader else story.short().count(seat)

    def firm_facts(self) -> DealFacts | None:
        """As much of the story as may be taken for given, and so be published without another look."""
        if self._story is None or not self.draft.public:
            return self.draft.start.deal
        return publishing.only(self._story.facts(), self.draft.public)

    def firm_draft(self) -> Draft:
        return self.frozen(self.firm_facts()) if self.draft.public else self.draft

    def firm_until(self, now_t: float) -> float:
        """Readings after this time say something that `firm_facts` leaves out."""
        if not self.draft.public:
            return self.draft.start.t
        deal = self._account.first_part()
        loose = (seen.start_t - _INSTANT_S for seen in deal.on_table if seen.card not in self.draft.public)
        return max(self.draft.start.t, min([now_t, deal.t, *loose]))

    def frozen(self, facts: DealFacts | None) -> Draft:
        """A draft that takes these facts as given, in place of the readings that told them."""
        draft, begun = self.draft, facts is not None and bool(facts.tricks)
        shown = self._search.pads.since(draft.start.t, self._search.opening.spares)
        said = draft.start.boast if not begun or draft.boast == _suit(draft.start.boast) else None
        boast = said or (draft.boast if not begun or any(seen.card[-1] == draft.boast for seen in shown) else None)
        deal = replace(facts, waived=draft.waived) if facts and (begun or facts.hands) else None
        return replace(draft, start=replace(draft.start, deal=deal, boast=boast))

    def without_last_play(self) -> Draft | None:
        """None if nothing has been played, not even a doubtful first lead."""
        story = self._story or prompting.lit(self._search).first_deal()
        if story is None or not story.played:
            return None
        facts = story.facts()
        return self.frozen(publishing.only(facts, self.draft.public.difference(facts.tricks[-1].plays[-1])))

    def shorten(self, now_t: float) -> list[Input]:
        """Once they are many, lets the public cards stand in for the inputs. Returns those that it forgets.

        This only keeps a restart quick. The search has weighed them all, and goes on as it was.
        """
        if len(before := self.inputs) <= backlog.MOST_INPUTS:
            return []
        self.draft, self.inputs = self.taken_up(self.firm_draft(), self.firm_until(now_t))
        kept = set(map(id, self.inputs))
        return [each for each in before if each.t > self.draft.start.t and id(each) not in kept]

    def taken_up(self, draft: Draft, t: float, next_deal: Collection[str] = ()) -> tuple[Draft, list[Input]]:
        """For a reader that goes on from this draft and from what lay on the pads at that time.

        `next_deal`: the cards that have been played since in another deal.
        """
        start, pads = self.draft.start, self._search.pads
        words = {each.seat: each for each in self.inputs if isinstance(each, Reading | ReaderOut) and each.t <= t}
        lying = {(seat, card) for seat, card in start.lying if seat not in words}
        for seat, pad in pads.latest.items():
            lying |= {(seat, card) for card, seen in pad.items() if seen.start_t <= t and seen.may_go_on(t)}
        out = dict(each for each in start.out if each[0] not in words)
        out |= {seat: pads.out_since_t.get(seat, t) for seat, each in words.items() if isinstance(each, ReaderOut)}
        # A card in a dropout is taken to be lying, so the new reader is told again what each pad last showed.
        again = [replace(each, t=t + _INSTANT_S) for each in words.values() if isinstance(each, Reading)]
        lying |= {
            (each.seat, self.setting.deck[tag])
            for each in again
            for tag in each.tags
            if self.setting.deck.get(tag) in BIT
        }
        start = replace(draft.start, t=t, lying=tuple(sorted(lying)), out=tuple(sorted(out.items())))
        tricks = start.deal.tricks[:-1] if start.deal else ()
        gathered = publishing.cards_of(tricks).difference(next_deal)
        stale = {tag for tag, card in self.setting.deck.items() if card in gathered}
        kept = backlog.to_read_again([each for each in self.inputs if each.t > t], stale, bool(self.setting.scanned))
        return replace(draft, start=start), [*again, *kept]


def _suit(said: str | None) -> str | None:
    return None if said == NO_BOAST else said
