"""A second referee, for the tests. It shares no code with the engine and works the other way round.

The engine infers offences from what was played. This one deals real hands, sees them all, and so simply knows
which plays were illegal. It takes the rules as a plain dict.
"""

from dataclasses import dataclass, field
from itertools import combinations, permutations

VALUES = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}
PLAIN = ["A", "10", "K", "9", "8", "7", "6"]
FOES = {"A": "B", "B": "A"}


def side(seat):
    return "A" if seat in (1, 3) else "B"


def random_switches(rng):
    penalty = rng.choice(["board", "board", "bank", "warning"])
    return {
        "shamok": rng.choice(["7C", "6C"]),
        "boasting": rng.random() < 0.7,
        "trump": rng.choice(["none", "none", *"CSHD"]),
        "trump_lead": rng.choice(["boaster", "boaster-team", "leader-team", "anyone"]),
        "lead": rng.choice(["single", "suit", "suit-or-rank"]),
        "catch": rng.choice(["ends-deal", "play-on", "off"]),
        "catch_pairs": rng.randint(1, 4),
        "first_deal_catch_wins": rng.random() < 0.3,
        "penalty": penalty,
        "penalty_points": 2 * rng.randint(1, 3) if penalty == "board" else rng.choice([1, 4, 15, 70]),
        "offence_ends_deal": rng.random() < 0.3,
        "two_pairs_from": rng.choice([90, 91]),
        "whitewash": rng.choice(["tricks", "points"]),
        "eggs": rng.choice(["double", "nothing"]),
        "failed_boast_pairs": rng.randint(0, 2),
        "target_pairs": rng.randint(1, 12),
        "board": rng.choice(["winners", "losers"]),
        "pack": rng.choice([24, 28, 32, 32, 36]),
        "answer": rng.choice(["follow", "free"]),
        "first_deal_trump_lead": rng.choice(["as-usual", "nobody"]),
    }


@dataclass
class Slip:
    kind: str
    seat: int
    trick: int
    kept: list
    """The cards held back, any of which would give it away."""
    proof: object = None


@dataclass
class Table:
    """One deal, played at random. `slip_rate` is how often a seat plays without regard to the rules."""

    rules: dict
    rng: object
    slip_rate: float = 0.0
    known: tuple = ()
    is_first: bool = True
    tricks: list = field(default_factory=list)
    slips: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    """For each play: the hand, its legal plays and the play made."""
    catch: object = None

    def __post_init__(self):
        rng, rules = self.rng, self.rules
        size = rules["pack"] // 4
        ranks = ["A", "10", "K", "Q", "J", rules["shamok"][0], "9", "8", "6" if rules["shamok"] == "7C" else "7"]
        pack = [rank + suit for suit in "CSHD" for rank in ranks[:size]]
        rng.shuffle(pack)
        self.dealt = {seat: pack[size * (seat - 1) : size * seat] for seat in (1, 2, 3, 4)}
        self.hands = {seat: list(cards) for seat, cards in self.dealt.items()}
        self.leader = rng.randint(1, 4)
        self.boast = rng.choice("CSHD") if rules["boasting"] and rng.random() < 0.4 else None
        self.trump = self.boast or {"none": None}.get(rules["trump"], rules["trump"])
        self.trumps = [rules["shamok"], "QC", "QS", "QH", "QD", "JC", "JS", "JH", "JD"]
        self.trumps += [rank + self.trump for rank in PLAIN] if self.trump else []
        self.play_out()

    def suit(self, card):
        return "*" if card in self.trumps else card[-1]

    def beats(self, card, other):
        if card in self.trumps:
            return other not in self.trumps or self.trumps.index(card) < self.trumps.index(other)
        return self.suit(card) == self.suit(other) and PLAIN.index(card[:-1]) < PLAIN.index(other[:-1])

    def may_open_trumps(self, seat):
        if self.is_first and self.rules["first_deal_trump_lead"] == "nobody":
            return False
        friend_of_leader = side(seat) == side(self.leader)
        return {
            "anyone": True,
            "leader-team": friend_of_leader,
            "boaster-team": bool(self.boast) and friend_of_leader,
            "boaster": bool(self.boast) and seat == self.leader,
        }[self.rules["trump_lead"]]

    def possible(self, hand, lead):
        if lead:
            return list(combinations(hand, len(lead)))
        shapes = [(card,) for card in hand]
        for cards in [*combinations(hand, 2), *combinations(hand, 3)] if self.rules["lead"] != "single" else []:
            one_suit, one_rank = len({*map(self.suit, cards)}) == 1, len({card[:-1] for card in cards}) == 1
            shapes += [cards] if one_suit or (one_rank and self.rules["lead"] == "suit-or-rank") else []
        return shapes

    def wrongly_kept(self, seat, cards, lead):
        rest = [card for card in self.hands[seat] if card not in cards]
        if lead and len(lead) > 1 and self.rules["answer"] == "free":
            return []
        if lead:
            led, given = [*map(self.suit, lead)], [*map(self.suit, cards)]
            return [card for card in rest if given.count(self.suit(card)) < led.count(self.suit(card))]
        if any(card in self.trumps for card in cards) and not self.may_open_trumps(seat):
            return [card for card in rest if card not in self.trumps]
        return []

    def play_out(self):
        leader = self.leader
        while self.hands[leader]:
            trick = {"leader": leader, "plays": [], "winner": None, "points": 0}
            self.tricks.append(trick)
            seats = [(leader + step - 1) % 4 + 1 for step in range(4)]
            for seat in seats:
                self.put_down(seat, trick)
                self.look_for_catch(dict(zip(seats, trick["plays"], strict=False)))
                if len(trick["plays"]) == 4:
                    leader = trick["winner"] = seats[self.strongest(trick["plays"])]
                if self.catch and self.rules["catch"] == "ends-deal":
                    return
                if self.proven and self.rules["offence_ends_deal"]:
                    return

    def put_down(self, seat, trick):
        hand, lead, number = self.hands[seat], (trick["plays"] or [None])[0], len(self.tricks)
        possible = self.possible(hand, lead)
        legal = [cards for cards in possible if not self.wrongly_kept(seat, cards, lead)]
        cards = list(self.rng.choice(possible if self.rng.random() < self.slip_rate else legal))
        self.rng.shuffle(cards)
        self.choices.append((list(hand), legal, cards))
        for card in cards:
            for slip in self.slips:
                if slip.proof is None and card in slip.kept:
                    slip.proof = {"trick": number, "card": card}
        if kept := self.wrongly_kept(seat, cards, lead):
            proof = "hand" if seat in self.known else None
            self.slips.append(Slip("revoke" if lead else "trump-lead", seat, number, kept, proof))
        self.hands[seat] = [card for card in hand if card not in cards]
        trick["plays"].append(cards)
        trick["points"] += sum(VALUES.get(card[:-1], 0) for card in cards)

    def look_for_catch(self, plays):
        holder = {card: side(seat) for seat, cards in plays.items() for card in cards}
        shamok, queen = holder.get(self.rules["shamok"]), holder.get("QC")
        if self.rules["catch"] != "off" and shamok and queen and shamok != queen:
            self.catch = shamok

    def strongest(self, plays):
        top = 0
        for place, cards in enumerate(plays):
            if any(all(map(self.beats, cards, partners)) for partners in permutations(plays[top])):
                top = place
        return top

    @property
    def proven(self):
        return [slip for slip in self.slips if slip.proof]

    @property
    def end(self):
        return "played" if not any(self.hands.values()) else "catch" if self.catch else "offence"

    @property
    def banks(self):
        banks = {"A": 0, "B": 0}
        for trick in self.tricks:
            if trick["winner"]:
                banks[side(trick["winner"])] += trick["points"]
        if self.proven and self.rules["penalty"] == "bank":
            guilty = side(self.proven[0].seat)
            fine = min(banks[guilty], self.rules["penalty_points"])
            banks[guilty] -= fine
            banks[FOES[guilty]] += fine
        return banks

    def pairs(self, is_first, eggs_pending):
        rules, banks, pairs = self.rules, self.banks, {"A": 0, "B": 0}
        for team in "AB":
            if self.catch == team:
                pairs[team] = rules["target_pairs" if is_first and rules["first_deal_catch_wins"] else "catch_pairs"]
            elif not self.catch and self.end == "played" and banks[team] > 60:
                swept = all(side(trick["winner"]) == team for trick in self.tricks)
                whitewash = swept if rules["whitewash"] == "tricks" else banks[team] == 120
                pairs[team] = 3 if whitewash else 2 if banks[team] >= rules["two_pairs_from"] else 1
            if pairs[team] and self.boast and team != side(self.leader):
                pairs[team] += rules["failed_boast_pairs"]
            pairs[team] *= 2 if eggs_pending else 1
        if self.proven and rules["penalty"] == "board":
            guilty = side(self.proven[0].seat)
            pairs[guilty] = 0
            pairs[FOES[guilty]] += rules["penalty_points"] // 2
        return pairs

    def record(self):
        lines = ["deal", *([f"boast {self.leader} {self.boast}"] if self.boast else [])]
        lines += [f"hand {seat} {' '.join(self.dealt[seat])}" for seat in self.known]
        lines += [f"{trick['leader']}: {' '.join(map('+'.join, trick['plays']))}" for trick in self.tricks]
        return "\n".join(lines) + "\n"


def header(rules):
    return "match\n" + "".join(f"set {key} {value}\n" for key, value in rules.items())


def random_match(rng, slip_rate, **fixed):
    """A whole match: its record, and what its match object must hold."""
    rules = random_switches(rng) | fixed
    text, total, eggs, deals = header(rules), {"A": 0, "B": 0}, False, []
    while max(total.values()) < rules["target_pairs"] and len(deals) < 30:
        known = tuple(seat for seat in (1, 2, 3, 4) if rng.random() < 0.2)
        table = Table(rules, rng, slip_rate, known, is_first=not deals)
        pairs = table.pairs(not deals, eggs)
        drawn = table.end == "played" and not table.catch and table.banks["A"] == 60
        eggs = not any(pairs.values()) and (eggs or (drawn and rules["eggs"] == "double"))
        total = {team: min(total[team] + pairs[team], rules["target_pairs"]) for team in total}
        text += table.record()
        deals.append({
            "leader": table.leader, "boaster": table.leader if table.boast else None, "trump": table.trump,
            "tricks": table.tricks, "catch": table.catch, "end": table.end, "sure": True,
            "offences": [{"kind": s.kind, "seat": s.seat, "trick": s.trick, "proof": s.proof} for s in table.proven],
            "points": table.banks, "pairs": pairs,
        })  # fmt: skip
    winner = next((team for team in total if total[team] == rules["target_pairs"]), None)
    return text, {"pairs": total, "eggs": eggs, "winner": winner, "deals": deals}
