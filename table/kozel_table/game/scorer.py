"""The one owner of the game's state: the score sheet, the deal under way, and what can be undone."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from heapq import merge
from operator import attrgetter
from typing import Any

from kozel_engine import DealFacts, Rules, ThrownIn, referee
from kozel_table.base.names import Names
from kozel_table.game import editing
from kozel_table.game.bot.values import Bot
from kozel_table.game.memory import Memory, Snapshot
from kozel_table.game.questions import entry_for, missed_deal, put_in_doubt
from kozel_table.game.sheet import Sheet, leader_after
from kozel_table.messages.commands import EnterPlay
from kozel_table.messages.inputs import SEATS, Input, Request
from kozel_table.messages.state import Entry, Offences, Settings
from kozel_table.reading import DealReader, Draft, Outcome, Setting, Start, cards_of

ANOTHER_EVENING_S = 6 * 3600
REQUESTS_KEPT = 2000
_RECENT_MATCHES = 3
_MATCHES_HELD = 12
_LITTLE_TO_READ_S = 4.0
_time = attrgetter("t")


def _iso(unix_s: float) -> str:
    return datetime.fromtimestamp(max(0.0, unix_s), UTC).isoformat(timespec="seconds")


def _entered(seat: int, card: str, t: float) -> Request:
    return Request(t, EnterPlay(seat=seat, cards=(card,)))


class Scorer:
    """Everything else reads its state, and changes it only by these methods."""

    def __init__(self, memory: Memory, scanned: bool, seed: str, inputs: Iterable[Input] = ()) -> None:
        self._memory, self._scanned, self._seed, self._t = memory, scanned, seed, memory.t
        self.unix_offset_s: float | None = None
        self._dated: str | None = None
        """The match whose date came from that offset."""
        self._names_known_t: float | None = None
        """When the same people were last known to be at the table; None after a restart."""
        self._scored_t = memory.t
        """Only a card after this, or after a restart, takes the last deal up again, lest it go round for ever."""
        self._scored: DealReader | None = None
        """The last deal's reader, while play may go on. It knows which cards were in doubt, as the sheet does not."""
        self._judged: tuple[Draft, Outcome] | None = None
        self._next: tuple[Sheet, bool, Sheet] | None = None
        self._earlier: dict[str, Sheet] = {}
        turned = [_entered(seat, card, t) for seat, bot in memory.bots.items() for t, card in bot.turned]
        self._restart_deal(memory.draft, merge(sorted(turned, key=_time), inputs, key=_time))

    @property
    def sheet(self) -> Sheet:
        return self._memory.sheet

    @property
    def deal(self) -> DealReader:
        return self._deal

    @property
    def t(self) -> float:
        return self._t

    @property
    def deck(self) -> Mapping[str, str]:
        return self._memory.deck

    @property
    def settings(self) -> Settings:
        return self._memory.settings

    @property
    def bots(self) -> Mapping[int, Bot]:
        return self._memory.bots

    @property
    def since_t(self) -> float:
        """When the wait for the deal under way began."""
        return self._memory.since_t

    @property
    def revision(self) -> int:
        return self._memory.revision

    @property
    def earlier(self) -> Mapping[str, Sheet]:
        """The earlier matches that were last played or corrected. The history has the rest."""
        return self._earlier

    @property
    def recent(self) -> list[Sheet]:
        return [self._earlier[match_id] for match_id in self._memory.recent if match_id in self._earlier]

    @property
    def undos(self) -> tuple[Snapshot, ...]:
        return self._memory.undos

    @property
    def redos(self) -> tuple[Snapshot, ...]:
        """The undos that can be taken back: all of them, until another card is played."""
        redos = self._memory.redos
        return redos if redos and self.cards_played() <= redos[-1].cards_after else ()

    def wanted_matches(self) -> list[str]:
        memory = self._memory
        undoable = (each.sheet.id for each in (*memory.undos, *memory.redos) if each.earlier)
        return [match_id for match_id in dict.fromkeys([*memory.recent, *undoable]) if match_id not in self._earlier]

    def sheets(self) -> dict[str, Sheet]:
        """Every match that it holds: the present one, the next if it has deals already, and earlier ones."""
        present = (self.sheet, self.successor()) if self.sheet.later else (self.sheet,)
        return {sheet.id: sheet for sheet in present} | self._earlier

    def copy(self) -> "Scorer":
        """To try a command on."""
        other = copy(self)
        other._deal = self.deal.copy()
        return other

    def memory(self) -> Memory:
        return replace(self._memory, draft=self.deal.draft, t=self.t, redos=self.redos)

    def _change(self, **changes: Any) -> None:
        self._memory = replace(self._memory, **changes)

    def move_to(self, t: float) -> None:
        self._t = max(t, self._t)

    def count_revision(self) -> None:
        self._change(revision=self.revision + 1)

    def verb_of_request(self, request_id: str) -> str | None:
        """None for a new id, and "" where an older version kept the id alone."""
        return dict(self._memory.requests).get(request_id)

    def note_request(self, request_id: str, verb: str) -> None:
        self._change(requests=(*self._memory.requests, (request_id, verb))[-REQUESTS_KEPT:])

    def hold(self, sheet: Sheet) -> None:
        """Keeps an earlier match at hand."""
        others = [each for each in self._earlier.values() if each.id != sheet.id]
        spare = [each.id for each in others if each.id not in self._memory.recent][:-_MATCHES_HELD]
        self._earlier = {each.id: each for each in (*others, sheet) if each.id not in spare}

    def _turn_to(self, sheet: Sheet) -> None:
        """Makes it the present match's sheet. A match that has given way to it becomes an earlier one."""
        old, recent = self.sheet, self._memory.recent
        if sheet.id == old.next_id and old.entries:
            self.hold(old.with_entries(old.counted) if old.later else old)
            recent = (old.id, *recent)[:_RECENT_MATCHES]
        self._earlier = {key: each for key, each in self._earlier.items() if key != sheet.id}
        self._change(sheet=sheet, recent=tuple(each for each in recent if each != sheet.id))

    def _same_evening(self) -> bool:
        return self._names_known_t is not None and self.t - self._names_known_t < ANOTHER_EVENING_S

    def successor(self) -> Sheet:
        same_evening = self._same_evening()
        if self._next is None or self._next[0] is not self.sheet or self._next[1] != same_evening:
            self._next = (self.sheet, same_evening, self.sheet.successor(self._seed, same_evening))
        return self._next[2]

    def sheet_in_play(self) -> Sheet:
        """The match that the next finished deal belongs to."""
        return self.successor() if self.sheet.match.winner else self.sheet

    def sheet_on_show(self) -> Sheet:
        """People see a won match for as long as no card of the next is public."""
        return self.sheet_in_play() if self.deal.draft.public else self.sheet

    def date(self) -> str | None:
        """When the deal under way began, or failing that the present."""
        if self.unix_offset_s is None:
            return None
        return _iso(self.unix_offset_s + (self.deal.draft.opened_t or self.t))

    def set_clock(self, unix_s: float) -> None:
        """A date that an earlier, wrong clock gave to the match moves with it."""
        sheet, old_s, self.unix_offset_s = self.sheet, self.unix_offset_s, unix_s - self.t
        if sheet.started and old_s is not None and sheet.id == self._dated:
            started_s = datetime.fromisoformat(sheet.started).timestamp() + round(self.unix_offset_s - old_s)
            self._change(sheet=replace(sheet, started=_iso(started_s)))
        elif sheet.entries and not sheet.started and not sheet.match.winner:
            self._change(sheet=replace(sheet, started=self.date()))
            self._dated = sheet.id

    def _setting(self) -> Setting:
        memory, rules, settings, muted = self._memory, self.sheet_in_play().rules, self.settings, frozenset(self.bots)
        scanned = frozenset(SEATS if self._scanned else ()) - muted
        first_deal = self.sheet_in_play().match.first_deal and rules.first_deal_trump_lead == "nobody"
        return Setting(
            memory.deck, rules, memory.habits, scanned, settings.stand_in, settings.score_only, first_deal, muted
        )

    def _restart_deal(self, draft: Draft, inputs: Iterable[Input], hurried: bool = False) -> None:
        setting, start = self._setting(), draft.start
        if not all(cards_of(each.tricks) <= {*setting.rules.pack} for each in (start.deal, start.last_deal) if each):
            draft = replace(draft, start=replace(start, deal=None, last_deal=None))
        self._deal, self._scored = DealReader(setting, draft, inputs, self.t, hurried), None

    def amend_start(self, **changes: Any) -> None:
        """Goes on from the public cards, with a start that differs in these fields."""
        draft = self.deal.firm_draft()
        self.take_up(replace(draft, start=replace(draft.start, **changes)), self.deal.firm_until(self.t))

    def shorten(self) -> list[Input]:
        """Keeps the work of a restart bounded, however long a deal lasts. Returns the inputs that it forgets."""
        return self.deal.shorten(self.t)

    def change_deck(self, deck: Mapping[str, str]) -> None:
        if deck != self.deck:
            self._change(deck=deck)
            self.amend_start()

    def take_up(self, draft: Draft, t: float) -> None:
        """Goes on from a draft and from what lay on the pads at that time, whatever was read before."""
        self._change(habits=self.deal.habits())
        self._restart_deal(*self.deal.taken_up(draft, t), hurried=True)

    def await_deal(self, start: Start) -> None:
        self._change(since_t=start.t, habits=self.deal.habits())
        last = self.deal
        draft, inputs = last.taken_up(Draft(start), start.t)
        if begun := last.carried_on(self._setting(), draft, inputs):
            self._deal, self._scored = begun, None
        else:
            self._restart_deal(draft, inputs, hurried=True)
            self._scored = last if start.provisional else None
        self.deal.keep_in_mind(last)

    def score(self, entry: Entry) -> None:
        sheet = self.sheet_in_play()
        self._dated = self._dated if sheet.started else sheet.id
        self._turn_to(replace(sheet, entries=(*sheet.entries, entry), started=sheet.started or self.date()))
        if self._same_evening():
            self._names_known_t = self.t

    def settle(self) -> bool:
        """Scores the oldest deal if the readings show it to be over, and returns whether they do.

        If there is much to read again, it is only judged now, and scored at the next call.
        """
        judged, self._judged = self._judged, None
        is_judged = judged is not None and judged[0] == self.deal.draft
        outcome = judged[1] if judged and is_judged else self.deal.outcome()
        if outcome and not is_judged and self.t - outcome.t > _LITTLE_TO_READ_S:
            self._judged = (self.deal.draft, outcome)
        elif outcome:
            self.close(outcome)
        return outcome is not None

    def close(self, outcome: Outcome) -> None:
        entry, played = entry_for(self.deal.setting.rules, outcome), self.cards_played()
        start, last = self.deal.draft.start, self._last_as_read()
        if outcome.doubts_the_last and last and not last.question:
            self.rewrite(len(self.sheet.entries), put_in_doubt(last, start.ended_t or start.t))
        if outcome.missed_t and last and not self.sheet.match.winner:
            self.score(missed_deal(outcome.missed_t))
        self.score(entry)
        self._scored_t = self.t
        # A correction with no card after it may be what ended the deal, so it stays the next thing to undo.
        cause = [each for each in self._memory.undos[-1:] if each.draft and played <= each.cards_after]
        self._change(undos=tuple(replace(each, cards_after=0) for each in cause), redos=())
        leader = leader_after(entry.facts)
        self.await_deal(Start(outcome.t, leader, outcome.t, last_deal=entry.facts, provisional=outcome.provisional))

    def abandon_deal(self, t: float) -> None:
        """The cards have been dealt again since this time. A deal that had hardly begun is forgotten."""
        facts = self.deal.public_facts()
        if outcome := self.deal.thrown_in(t):
            self.close(outcome)
        elif facts and len(facts.tricks) > 2:
            self.close(Outcome(replace(facts, ending=ThrownIn(), sure=False), t, pairs_in_doubt=True))
        else:
            self.await_deal(Start(t, self.deal.draft.start.leader))

    def revise(self) -> bool:
        """Changes what the table made of the last deal, if play goes on in it or a count settles it."""
        deal, start = self.deal, self.deal.draft.start
        if not self._last_as_read():
            return False
        if facts := deal.goes_on(self._scored_t):
            self._go_on(editing.as_read(facts), start.t)
            return True
        if outcome := deal.recounted():
            self.rewrite(len(self.sheet.entries), entry_for(self.sheet.rules, outcome))
        return outcome is not None

    def _last_as_read(self) -> Entry | None:
        """The last finished deal, unless people have changed it since."""
        entries = self.sheet.entries
        return entries[-1] if entries and entries[-1].facts == self.deal.draft.start.last_deal else None

    def cards_played(self) -> int:
        return len(self.deal.played())

    def keep_snapshots(self, undos: tuple[Snapshot, ...], redos: tuple[Snapshot, ...]) -> None:
        self._change(undos=undos, redos=redos)

    def restore(self, snapshot: Snapshot) -> None:
        """One of the present match."""
        sheet = self.sheet
        self._turn_to(sheet.gone_back_to(snapshot.sheet))
        if snapshot.draft:
            self.take_up(snapshot.draft, self.t)
        else:
            self._follow_sheet(sheet)

    def strike_last(self) -> None:
        self._change(sheet=self.sheet.with_entry(len(self.sheet.entries), None))

    def _follow_sheet(self, before: Sheet) -> None:
        """The deal to come takes its rules and its leader from the sheet."""
        if self.deal.setting.rules != self.sheet_in_play().rules:
            self.amend_start(last_deal=None)
        leader = self.sheet.next_leader() or self.deal.draft.start.leader
        if leader != before.next_leader() == self.deal.draft.start.leader and not self.deal.draft.public:
            self.amend_start(leader=leader)

    def choose_rules(self, rules: Rules) -> None:
        """At once if the match has no finished deal, else from the next match."""
        sheet = self.sheet
        waits = bool(sheet.entries) and rules != sheet.rules
        self._change(sheet=replace(sheet, rules=sheet.rules if waits else rules, next_rules=rules if waits else None))
        self._follow_sheet(sheet)

    def follow_config(self, rules: Rules) -> None:
        """Rules chosen on a phone win until the config's change."""
        if rules != self._memory.configured_rules:
            self._change(configured_rules=rules)
            self.choose_rules(rules)

    def name_players(self, names: Names, *, from_next_match: bool) -> None:
        sheet = self.sheet
        named = replace(sheet, next_players=names) if from_next_match else replace(sheet, players=names, confirmed=True)
        self._change(sheet=named)
        self._names_known_t = self.t

    def rename(self, old: str, new: str) -> None:
        """Also where an undo would bring the old name back."""
        undos, redos = (
            tuple(replace(each, sheet=each.sheet.renamed(old, new)) for each in steps)
            for steps in (self._memory.undos, self._memory.redos)
        )
        self._change(sheet=self.sheet.renamed(old, new), undos=undos, redos=redos)

    def relabel(self, names: Names) -> None:
        """Changes the names of the match in play, without confirming them."""
        sheet = self.sheet
        self._change(sheet=replace(sheet, next_players=names) if sheet.match.winner else replace(sheet, players=names))

    def seat_bots(self, bots: Mapping[int, Bot]) -> None:
        """A pad that is given back has seen the bot's hand, so what it read until now must not be read again."""
        old = self.bots
        self._change(bots=bots)
        if old.keys() - bots.keys():
            self.take_up(self.deal.frozen(self.deal.firm_facts()), self.t)
        elif old.keys() != bots.keys():
            self.amend_start()

    def keep_bot(self, seat: int, bot: Bot) -> None:
        self._change(bots={**self.bots, seat: bot})

    def change_settings(self, new: Settings) -> None:
        old = self.settings
        self._change(settings=new)
        if new.score_only != old.score_only:
            self.take_up(self.deal.frozen(self.deal.public_facts()), self.t)
        elif new.stand_in != old.stand_in:
            self.amend_start()

    def start_next_match(self) -> None:
        self._turn_to(self.successor())
        self.await_deal(Start(self.t))

    def waive(self, offences: Offences) -> None:
        """In the deal under way."""
        self.deal.waive(offences)

    def enter_play(self, play: EnterPlay) -> None:
        self.deal.take(Request(self.t, play))

    def enter_card(self, seat: int, card: str, t: float) -> None:
        """One that was played earlier takes its place among the readings, which are then weighed again."""
        if t < self.t:
            self._restart_deal(self.deal.draft, merge([_entered(seat, card, t)], self.deal.inputs, key=_time))
        else:
            self.deal.take(_entered(seat, card, t))
            self.deal.look()

    def rewrite(self, number: int, entry: Entry | None) -> None:
        """Changes a finished deal, or strikes it out."""
        sheet = self.sheet
        self._change(sheet=sheet.with_entry(number, entry))
        self._follow_sheet(sheet)

    def rewrite_earlier(self, match_id: str, number: int, entry: Entry | None) -> Sheet:
        """Returns it as it was. The match under way goes on, even if the one before turns out not to be won."""
        if match_id == self.sheet.id:
            self._turn_to(self.successor())
        sheet = self._earlier[match_id]
        self.hold(sheet.with_entry(number, entry))
        return sheet

    def reopen(self, facts: DealFacts) -> None:
        """Puts the last finished deal back on the table, as people have corrected it."""
        self.take_up(self._off_the_sheet(facts), self.t)

    def _go_on(self, facts: DealFacts, t: float) -> None:
        """With the last finished deal, and what was read after that time."""
        self._change(habits=self.deal.habits())
        draft, inputs = self.deal.taken_up(self._off_the_sheet(facts), t, next_deal=self.deal.played())
        if self._scored:
            self._deal, self._scored = self._scored, None
            self.deal.resume(draft, inputs, self.t)
        else:
            self._restart_deal(draft, inputs, hurried=True)

    def _off_the_sheet(self, facts: DealFacts) -> Draft:
        sheet = self.sheet
        self.strike_last()
        offences = frozenset((each.seat, each.trick) for each in referee(sheet.rules, facts).offences)
        proven = offences - sheet.entries[-1].doubted_offences
        waived = facts.waived - sheet.entries[-1].doubted_offences
        start = Start(leader=facts.leader, deal=facts)
        return Draft(start, cards_of(facts.tricks), facts.trump, proven, waived)
