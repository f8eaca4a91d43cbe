"""What it says when a lying card leaves its pad: normally, that its trick is complete and has been gathered."""

from collections.abc import Collection, Iterable

from kozel_engine import seat_after
from kozel_table.reading import costs
from kozel_table.reading.appearances import SETTLED_S, TAP_S, Appearance, Pads
from kozel_table.reading.costs import Label
from kozel_table.reading.hypothesis import Hypothesis

_ONE_SWEEP_S = 0.3


def weigh(gone: Appearance, pads: Pads, beam: Iterable[Hypothesis], blind: Collection[int]) -> None:
    """Charges each hypothesis that takes the card for a play, and in which it should not have gone."""
    lost_t = gone.lost_t or 0.0
    length_s = gone.length_s(lost_t)
    lying_on = [s for s in pads.current() if s.lost_t is None and s.number < gone.number and s.seat not in blind]
    swept_along = [
        seen
        for seen in pads.all[max(0, gone.number - 12) : gone.number]
        if seen.lost_t and abs(seen.lost_t - lost_t) < _ONE_SWEEP_S and seen.length_s(lost_t) > TAP_S
    ]
    for hypothesis in beam:
        labels = hypothesis.labels
        story = hypothesis.story or hypothesis.first_deal()
        if story is None or labels[gone.number] != Label.PLAY:
            continue
        trick = story.trick_of(gone.card)
        alone = any(labels[seen.number] == Label.PLAY for seen in lying_on)
        missing = {seat_after(story.leader, position) for position in story.short()}.difference(blind)
        too_soon = bool(missing) and trick == story.number and story is hypothesis.story
        if story.premise.hands and (gone.seat, trick) in story.offences and (alone or too_soon):
            hypothesis.cost += costs.HEEDED_ALERT
        if any(labels[seen.number] == Label.PLAY and story.trick_of(seen.card) != trick for seen in swept_along):
            hypothesis.cost += costs.LIFTED_WITH_ANOTHER_TRICK
        if alone and length_s <= SETTLED_S:
            hypothesis.cost += costs.LIFTED_ALONE
        elif too_soon and not hypothesis.gathered and length_s > 2 * TAP_S:
            hypothesis.gathered = True
            hypothesis.cost += costs.GATHERED_TOO_SOON
