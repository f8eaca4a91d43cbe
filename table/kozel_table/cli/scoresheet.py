"""A match as plain text that a player can read: the tricks, the proofs and the sixes."""

from collections.abc import Iterator
from dataclasses import dataclass

from kozel_engine import SWITCHES, Claim, Deal, Match, Offence, Rules, Text, Trick, card_label, seat_after, team_of
from kozel_table.base.text import printable
from kozel_table.messages.inputs import SEATS

_MOST_PAIRS_DRAWN = 12
_NAME_COLUMN_CHARS = 14

_WORDS = {
    "match": Text("Match {number}", "Партия {number}"),
    "seat": Text("Seat {seat}", "Игрок {seat}"),
    "team": Text("Team {team}: {first} and {second}", "Команда {team}: {first} и {second}"),
    "classic": Text("Rules: classic", "Правила: классические"),
    "changed": Text("Rules: classic, except for these", "Правила: классические, кроме этих"),
    "key": Text("> led   * took the trick   ! offence", "> заход   * взятка   ! нарушение"),
    "deal": Text("Deal {number}", "Кон {number}"),
    "boast": Text("{who} boasts {suit}", "{who} хвалится: {suit}"),
    "trump": Text("{suit} are trumps", "козырь {suit}"),
    "wrong_lead": Text("led out of turn", "заход вне очереди"),
    "inferred": Text("Cards in brackets were worked out, not read.", "Карты в скобках не прочитаны, а вычислены."),
    "shown": Text("{who} showed {cards}.", "{who} показывает {cards}."),
    "revoke": Text("Revoke", "Ход не в масть"),
    "trump-lead": Text("Trump lead", "Заход с козыря"),
    "waived": Text("Waived.", "Прощено."),
    "later": Text("Only the first offence counts.", "Считается только первое нарушение."),
    "warning": Text("A warning only.", "Только предупреждение."),
    "board": Text("Penalty in pairs: {pairs}.", "Штраф в парах: {pairs}."),
    "bank": Text("Penalty in points: {points}.", "Штраф в очках: {points}."),
    "caught": Text("Team {team} caught Q♣.", "Команда {team} поймала даму."),
    "open": Text("The deal is not finished.", "Кон не доигран."),
    "offence": Text("The offence ended the deal.", "Нарушение закончило кон."),
    "misdeal": Text("Misdeal: it does not count.", "Пересдача: кон не считается."),
    "unreadable": Text("The table could not follow this deal.", "Стол не разобрал этот кон."),
    "claim": Text("Team {team} claimed the rest.", "Команда {team} забрала остальные взятки."),
    "settled": Text("Thrown in: no card could change the pairs.", "Карты бросили: пары уже не могли измениться."),
    "thrown-in": Text("Thrown in early: the banks count as they stood.", "Карты бросили: счёт по взятым очкам."),
    "typed": Text("The result was typed in.", "Результат введён вручную."),
    "partly": Text("Only partly checked.", "Проверен не полностью."),
    "unsure": Text("The result is not certain.", "Результат под вопросом."),
    "banks": Text("Banks: A {A}, B {B}.", "Банк: A {A}, B {B}."),
    "pairs": Text("Pairs: A +{A}, B +{B}.", "Пары: A +{A}, B +{B}."),
    "total": Text("Score: {A}–{B}.", "Счёт: {A}:{B}."),
    "winners": Text("The sixes: pairs won", "Шестёрки: выигранные пары"),
    "losers": Text("The sixes: pairs against each team", "Шестёрки: проигранные пары"),
    "eggs": Text("Eggs are pending: the next result is doubled.", "Яйца: следующий результат удваивается."),
    "won": Text(
        "Team {team} wins. {first} and {second} are the goats.", "Победила команда {team}. {first} и {second} — козлы."
    ),
    "unfinished": Text("The match is not finished.", "Партия не окончена."),
}  # fmt: skip


def score_sheet(match: Match, number: int = 1, language: str = "en") -> str:
    return "\n".join(line.rstrip() for line in _Sheet(match, language).lines(number))


@dataclass(frozen=True)
class _Sheet:
    match: Match
    language: str

    def lines(self, number: int) -> Iterator[str]:
        yield from self._heading(number)
        total, target = dict.fromkeys("AB", 0), self.match.rules.target_pairs
        for deal_number, deal in enumerate(self.match.deals, 1):
            total = {team: min(pairs + deal.pairs.of(team), target) for team, pairs in total.items()}
            yield ""
            yield self._deal_heading(deal_number, deal)
            yield from (
                f"  {line}" for line in (*self._tricks(deal), *self._remarks(deal), self._score(deal, total)) if line
            )
        yield ""
        yield from self._sixes()

    def _pick(self, text: Text) -> str:
        return text.ru if self.language == "ru" else text.en

    def _say(self, key: str, **values: object) -> str:
        return self._pick(_WORDS[key]).format(**values)

    def _name(self, seat: int) -> str:
        return printable(self.match.players[seat - 1] or self._say("seat", seat=seat))

    def _partners(self, team: str) -> dict[str, str]:
        first, second = (self._name(seat) for seat in SEATS if team_of(seat) == team)
        return {"first": first, "second": second}

    def _heading(self, number: int) -> Iterator[str]:
        yield self._say("match", number=number) + (f", {printable(self.match.started)}" if self.match.started else "")
        yield from (self._say("team", team=team, **self._partners(team)) for team in "AB")
        changed = list(self._changed_rules(self.match.rules))
        yield self._say("changed" if changed else "classic")
        yield from changed
        yield self._say("key")

    def _changed_rules(self, rules: Rules) -> Iterator[str]:
        for key, value in rules.to_json().items():
            switch = SWITCHES[key]
            if value != switch.default:
                yield f"  {self._pick(switch.text)}: {self._pick(switch.choices[value]) if switch.choices else value}"

    def _deal_heading(self, number: int, deal: Deal) -> str:
        heading = self._say("deal", number=number)
        if deal.trump is None:
            return heading
        suit = self._pick(SWITCHES["trump"].choices[deal.trump])
        who = self._name(deal.boaster or deal.leader)
        return f"{heading}: {self._say('boast' if deal.boaster else 'trump', who=who, suit=suit)}"

    def _tricks(self, deal: Deal) -> Iterator[str]:
        """A column for each seat, so that a revoke and its proof stand one above the other."""
        if not deal.tricks:
            return
        names = [f" {self._name(seat)[:_NAME_COLUMN_CHARS]}" for seat in SEATS]
        rows = [[self._cell(deal, number, seat) for seat in SEATS] for number in range(1, len(deal.tricks) + 1)]
        width = max(len(cell) for row in (names, *rows) for cell in row) + 2
        yield "   " + "".join(name.ljust(width) for name in names)
        for number, (trick, row) in enumerate(zip(deal.tricks, rows, strict=True), 1):
            yield f"{number}  " + "".join(cell.ljust(width) for cell in row) + self._taken(trick)

    def _cell(self, deal: Deal, number: int, seat: int) -> str:
        trick = deal.tricks[number - 1]
        play = next((play for at, play in enumerate(trick.plays) if seat_after(trick.leader, at) == seat), ())
        labels = ((card_label(card, self.language), card in deal.inferred) for card in play)
        cards = "+".join(f"({label})" if inferred else label for label, inferred in labels)
        offends = any((offence.seat, offence.trick) == (seat, number) for offence in deal.offences)
        return (">" if seat == trick.leader else " ") + cards + "*" * (seat == trick.winner) + "!" * offends

    def _taken(self, trick: Trick) -> str:
        points = f"{team_of(trick.winner)} {trick.points:>2}" if trick.winner else ""
        return f"{points}  {self._say('wrong_lead')}" if trick.wrong_lead else points

    def _remarks(self, deal: Deal) -> Iterator[str]:
        if deal.inferred:
            yield self._say("inferred")
        for seat, cards in deal.shown:
            yield self._say("shown", who=self._name(seat), cards=" ".join(card_label(c, self.language) for c in cards))
        for offence in deal.offences:
            proof = self._pick(offence.explain(self._name(offence.seat)))
            yield f"{self._say(offence.kind)}: {proof}. {self._cost(deal, offence)}"
        if deal.facts.unreadable:
            yield self._say("unreadable")
            return
        ending = deal.facts.ending
        notes = [
            deal.catch and self._say("caught", team=deal.catch),
            deal.end not in ("played", "catch") and self._say(deal.end, team=isinstance(ending, Claim) and ending.team),
            deal.partly_checked and self._say("partly"),
            not deal.sure and self._say("unsure"),
        ]
        yield " ".join(note for note in notes if note)

    def _cost(self, deal: Deal, offence: Offence) -> str:
        if offence != deal.penalised:
            return self._say("waived" if offence.waived else "later")
        return self._say(deal.rules.penalty, points=deal.rules.penalty_points, pairs=deal.rules.penalty_points // 2)

    def _score(self, deal: Deal, total: dict[str, int]) -> str:
        if deal.end == "misdeal":
            return ""
        banks = [self._say("banks", **deal.points.to_json())] if any(deal.points) else []
        pairs = [] if deal.end == "open" else [self._say("pairs", **deal.pairs.to_json()), self._say("total", **total)]
        return "  ".join([*banks, *pairs])

    def _sixes(self) -> Iterator[str]:
        match, target = self.match, self.match.rules.target_pairs
        yield self._say(match.rules.board)
        shown = match.pairs if match.rules.board == "winners" else match.pairs[::-1]
        for team, pip, pairs in zip("AB", "♠♥", shown, strict=True):
            # A pair is a row of two pips on a six.
            pips = " ".join([pip * 2] * pairs + ["··"] * (target - pairs)) + "  " if target <= _MOST_PAIRS_DRAWN else ""
            yield f"  {team}  {pips}{pairs}/{target}"
        if match.winner:
            yield self._say("won", team=match.winner, **self._partners("B" if match.winner == "A" else "A"))
        else:
            yield self._say("eggs" if match.eggs else "unfinished")
