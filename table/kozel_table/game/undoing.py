"""What an undo takes back, and how a redo brings it again. The `Scorer` holds the snapshots."""

from dataclasses import replace

from kozel_table.game.memory import Snapshot
from kozel_table.game.scorer import Scorer
from kozel_table.reading import Start

_MOST_UNDOS = 8


def snapshot(scorer: Scorer, what: str, with_deal: bool) -> Snapshot:
    draft = scorer.deal.frozen(scorer.deal.firm_facts()) if with_deal else None
    return Snapshot(scorer.sheet, draft, scorer.cards_played(), what)


def remember(scorer: Scorer, before: Snapshot, redos: tuple[Snapshot, ...] = ()) -> None:
    """Notes a correction that has just been made, so that it can be undone."""
    done = replace(before, cards_after=scorer.cards_played())
    scorer.keep_snapshots((*scorer.undos, done)[-_MOST_UNDOS:], redos)


def undo(scorer: Scorer) -> str | None:
    """Takes back the newest correction, card or result, and says which. None if there is none."""
    undos, redos, entries = scorer.undos, scorer.redos, scorer.sheet.entries
    if undos and scorer.cards_played() <= undos[-1].cards_after:
        undos, before = undos[:-1], _go_back(scorer, undos[-1])
    elif shorter := scorer.deal.without_last_play():
        # However doubtful a first lead is, the lights have answered it, so it goes before any result does.
        before = snapshot(scorer, "card", with_deal=True)
        scorer.take_up(shorter, scorer.t)
    elif entries:
        before = snapshot(scorer, "deal", with_deal=True)
        scorer.strike_last()
        scorer.await_deal(Start(scorer.t, entries[-1].facts.leader))
    else:
        return None
    scorer.keep_snapshots(undos, (*redos, replace(before, cards_after=scorer.cards_played())))
    return before.what


def redo(scorer: Scorer) -> str | None:
    """Takes back an undo, and says what that had taken. None if there is none."""
    if not (redos := scorer.redos):
        return None
    remember(scorer, _go_back(scorer, redos[-1]), redos[:-1])
    return redos[-1].what


def earlier_match_of_last(scorer: Scorer, *, undone: bool) -> str | None:
    """The id of the earlier match that the newest correction, or the newest undo, was about."""
    steps = scorer.redos if undone else scorer.undos
    return steps[-1].sheet.id if steps and steps[-1].earlier else None


def _go_back(scorer: Scorer, to: Snapshot) -> Snapshot:
    """Returns the way forward again."""
    if to.earlier:
        sheet = scorer.earlier.get(to.sheet.id, to.sheet)
        scorer.hold(sheet.with_entries(to.sheet.entries))
        return replace(to, sheet=sheet)
    before = snapshot(scorer, to.what, with_deal=to.draft is not None)
    scorer.restore(to)
    return before
