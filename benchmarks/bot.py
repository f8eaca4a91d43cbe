"""The bot against the manual's greedy example, and the time that it and the coach take.

Each deal is played twice, with the teams changing places, so that the luck of the cards cancels out.
Times are CPU time.
"""

import argparse
import doctest
import re
import resource
import statistics
import time
from pathlib import Path
from random import Random

import kozel_engine
from kozel_engine import PRESETS, DealFacts, Match, Rules, analyse, choose_play, legal_plays, play, referee, team_of

SEATS = (1, 2, 3, 4)
LONGEST_ANALYSIS_S = 90
"""As long as a table gives it."""


def the_manuals_greedy():
    manual = (Path(__file__).parents[1] / "docs" / "library.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_examples("\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)))
    names = dict(vars(kozel_engine))
    exec(next(each.source for each in examples if each.source.startswith("def greedy")), names)
    return names["greedy"]


def dealt(rules, seed):
    """Where the rules allow it, a third of the deals have a boast."""
    dice = Random(seed)
    pack = dice.sample(rules.pack, len(rules.pack))
    leader = dice.choice(SEATS)
    boast = (leader, dice.choice("CSHD")) if rules.boasting and dice.random() < 1 / 3 else ()
    return DealFacts(leader, *boast, hands=tuple((seat, tuple(pack[seat - 1 :: 4])) for seat in SEATS))


def played(rules, facts, bots_team, level, rival, seed, seconds):
    deal, hands = referee(rules, facts), dict(facts.hands)
    while seat := deal.turn:
        if team_of(seat) == bots_team:
            has_choice, began = len(legal_plays(deal, hands[seat])) > 1, time.process_time()
            cards = choose_play(deal, hands[seat], seed, level=level)
            seconds += [time.process_time() - began] * has_choice
        else:
            cards = rival(deal, hands[seat])
        deal = play(deal, cards)
    assert not deal.offences
    return Match(rules).add(deal)


def timed_analysis(match):
    began = time.process_time()
    analysis = analyse(match, 1, stop=lambda: time.process_time() > began + LONGEST_ANALYSIS_S)
    return time.process_time() - began, analysis


def spread(seconds):
    ordered = sorted(seconds)
    median, p99 = statistics.median(ordered), ordered[int(0.99 * len(ordered))]
    return f"median {median:.3f} s, p99 {p99:.3f} s, worst {ordered[-1]:.3f} s, of {len(ordered):,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--analysed", type=int, default=100, help="how many of the deals the coach analyses")
    parser.add_argument("--seed", type=int, default=700_000, help="of the first deal")
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    parser.add_argument("--answer", choices=["follow", "free"], default="follow")
    parser.add_argument("--level", choices=["strong", "gentle"], default="strong")
    options = parser.parse_args()
    rules, greedy = Rules.from_preset(options.rules, answer=options.answer), the_manuals_greedy()

    margins, seconds, matches = [], [], []
    for seed in range(options.seed, options.seed + options.deals):
        a, b = (played(rules, dealt(rules, seed), team, options.level, greedy, seed, seconds) for team in "AB")
        (as_a,), (as_b,) = a.deals, b.deals
        margins.append((as_a.pairs.A - as_a.pairs.B + as_b.pairs.B - as_b.pairs.A) / 2)
        matches.append(a)
    error = 1.96 * statistics.stdev(margins) / len(margins) ** 0.5
    print(f"{options.level} less greedy: {statistics.mean(margins):+.2f} ± {error:.2f} pairs a deal (95%)")
    print(f"A play with a choice: {spread(seconds)}", flush=True)

    if options.analysed:
        seconds, analyses = zip(*map(timed_analysis, matches[: options.analysed]), strict=True)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"A deal analysed: {spread(seconds)}; at most {megabytes:.0f} MB")
        print(f"Stopped after {LONGEST_ANALYSIS_S} s: {sum(not analysis.complete for analysis in analyses)}")
        for team, name in zip("AB", (options.level, "greedy"), strict=True):
            plays = [each for analysis in analyses for each in analysis.plays if team_of(each.seat) == team]
            costly, mistakes = sum(bool(each.better) for each in plays), sum(each.mistake for each in plays)
            print(f"Of {name}'s {len(plays):,} plays, {costly} gave something away, and {mistakes} were mistakes")


if __name__ == "__main__":
    main()
