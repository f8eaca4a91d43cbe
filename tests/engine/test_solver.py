"""The solver against plain minimax, under random switches. For a longer run, set KOZEL_ENDINGS."""

import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from kozel_engine import DealFacts, Match, Rules, TypedResult, legal_plays, play, referee, team_of
from kozel_engine._thinking import bits
from kozel_engine._thinking.position import Position, Terms
from kozel_engine._thinking.search import Effort
from kozel_engine._thinking.solver import Solver
from tests.engine.oracle import random_switches

SEATS = (1, 2, 3, 4)
ENDINGS = int(os.environ.get("KOZEL_ENDINGS", "40"))


def random_ending(seed, cards_left, with_long_leads):
    """A deal with all hands known, played at random until at most so many cards are left.

    Often the players hold back Q♣ and the shamok, or one team has the best cards, so that endings with a
    catch or a whitewash at stake are common.
    """
    dice = Random(seed)
    rules = Rules.from_json(random_switches(dice) | {"offence_ends_deal": False})
    most = (cards_left if rules.lead == "single" else with_long_leads) + 1 - seed % 4
    while True:
        leader, pack = dice.choice(SEATS), dice.sample(rules.pack, len(rules.pack))
        boast = (leader, dice.choice("CSHD")) if rules.boasting and dice.random() < 0.5 else ()
        facts = DealFacts(leader, *boast, first_deal=seed % 2 == 0)
        if seed % 5 == 0:
            strength = referee(rules, facts).ranking.strength
            pack.sort(key=lambda card: strength[card] + dice.random() * 8)
        size = rules.hand_size
        order = dice.choice([(1, 3, 2, 4), (2, 4, 1, 3)])
        hands = {seat: tuple(pack[at * size : (at + 1) * size]) for at, seat in enumerate(order)}
        deal, left = referee(rules, replace(facts, hands=tuple(hands.items()))), len(pack)
        held_back = {"QC", rules.shamok} if seed % 3 else set()
        while deal.turn and left > most:
            plays = legal_plays(deal, hands[deal.turn])
            cards = dice.choice([each for each in plays if held_back.isdisjoint(each)] or plays)
            deal, left = play(deal, cards), left - len(cards)
        if deal.turn:
            return deal, hands


def in_a_match(deal):
    match = Match(deal.rules)
    if not deal.facts.first_deal:
        match = match.add(referee(deal.rules, DealFacts(1, ending=TypedResult(pairs=(0, 0)))))
    return match.add(deal)


def final_margin(deal):
    pairs = in_a_match(deal).deals[-1].pairs
    return pairs.A - pairs.B


def minimax(deal, hands):
    if not deal.turn:
        return final_margin(deal)
    margins = [minimax(play(deal, cards), hands) for cards in legal_plays(deal, hands[deal.turn])]
    return max(margins) if team_of(deal.turn) == "A" else min(margins)


def solver_at(deal, hands):
    terms = Terms.of(deal, deal.facts.first_deal)
    held = [terms.bits.of(hands[seat]) for seat in SEATS]
    position = Position(sum(held), deal.leader - 1)
    for trick in deal.tricks:
        for cards in trick.plays:
            position = position.after(terms.bits.of(cards), terms)
    return terms, Solver(terms, held, Effort()), position


@pytest.mark.parametrize("seed", range(ENDINGS))
def test_every_play_is_worth_what_the_referee_and_minimax_say_and_its_line_gets_there(seed):
    deal, hands = random_ending(seed, cards_left=11, with_long_leads=9)
    terms, solver, position = solver_at(deal, hands)

    for cards in legal_plays(deal, hands[deal.turn]):
        later, after = play(deal, cards), position.after(terms.bits.of(cards), terms)
        margin = solver.margin(after)
        assert margin == minimax(later, hands)
        for seat, best in solver.line(after, margin):
            assert seat + 1 == later.turn
            later = play(later, terms.bits.names(best))
        while later.turn:
            assert later.catch
            later = play(later, legal_plays(later, hands[later.turn])[0])
        assert not later.offences
        assert final_margin(later) == margin


@pytest.mark.parametrize("seed", range(ENDINGS))
def test_the_solver_tries_just_the_legal_plays(seed):
    deal, hands = random_ending(seed, cards_left=36, with_long_leads=36)
    dice = Random(seed)
    while deal.turn:
        terms, solver, position = solver_at(deal, hands)
        legal = legal_plays(deal, hands[deal.turn])
        assert sorted(solver.plays(position)) == sorted(map(terms.bits.of, legal))
        deal = play(deal, dice.choice(legal))


@pytest.mark.parametrize("seed", range(ENDINGS))
def test_its_short_cuts_change_nothing_in_longer_endings(seed):
    """This minimax is too deep for the referee. It merges no cards, keeps no bounds and cuts nothing off."""
    deal, hands = random_ending(seed, cards_left=16, with_long_leads=12)
    terms, solver, start = solver_at(deal, hands)
    every_card = terms.bits.of(deal.rules.pack)

    @cache
    def scored(points, whitewash, catchers):
        result = TypedResult(points, catch=None if catchers is None else "AB"[catchers], whitewash=whitewash)
        return final_margin(referee(deal.rules, replace(deal.facts, tricks=(), ending=result)))

    @cache
    def plain(position):
        if position.catchers is not None or not position.live:
            whitewash = position.taken in (0, every_card)
            return scored(terms.bits.points[position.taken], whitewash, position.catchers)
        margins = [plain(position.after(each, terms)) for each in solver.plays(position)]
        return min(margins) if position.seat & 1 else max(margins)

    for each in solver.plays(start):
        assert solver.margin(start.after(each, terms)) == plain(start.after(each, terms))


def test_memos_share_one_limit_however_many_there_are(monkeypatch):
    monkeypatch.setattr(bits, "_MOST_REMEMBERED", 50)
    memos = [bits.Memo(str) for _ in range(10)]

    for key in range(40):
        assert [memo[key] for memo in memos] == [str(key)] * 10
        assert 0 < sum(map(len, memos)) <= 50
