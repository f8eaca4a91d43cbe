"""The commands that arrange an evening: names, rules, settings and the date. `undo` leaves them alone."""

from kozel_engine import Rules, RulesError, Text
from kozel_table.base.names import Names, is_bot, seated_twice
from kozel_table.game.scorer import Scorer
from kozel_table.messages.arguments import bad_rules
from kozel_table.messages.commands import ChangeSettings, Rename, SetClock, SetPlayers, SetRules
from kozel_table.messages.replies import Refusal, bad_argument
from kozel_table.messages.state import Settings


def players(scorer: Scorer, command: SetPlayers) -> None:
    """Once a match has been won under confirmed names, new ones are for the next, unless `match` names it."""
    sheet = scorer.sheet
    if command.match not in (None, sheet.id, sheet.next_id):
        raise bad_argument("match", "the id of the match on the table", "id текущей партии")
    _check_apart(command.names)
    over = sheet.match.winner and (sheet.confirmed or scorer.deal.draft.public)
    scorer.name_players(command.names, from_next_match=bool(over) and command.match != sheet.id)


def rename(scorer: Scorer, command: Rename) -> None:
    if is_bot(command.old) or is_bot(command.new):
        en = "That name marks the bot's matches, so it cannot be changed or given. Correct one match's names instead."
        raise Refusal(
            "bot-name", en, "Этим именем отмечены партии бота: его нельзя сменить или дать. Исправьте партию."
        )
    sheet = scorer.sheet.renamed(command.old, command.new)
    for before, after in ((scorer.sheet.players, sheet.players), (scorer.sheet.next_players, sheet.next_players)):
        if after and after != before:
            _check_apart(after)
    scorer.rename(command.old, command.new)


def _check_apart(names: Names) -> None:
    if name := seated_twice(names):
        en = f"Two seats would have the same name, {name}. Tell them apart, with an initial for example."
        raise Refusal("same-name", en, f"У двух игроков одно имя: {name}. Добавьте, например, первую букву фамилии.")


def rules(scorer: Scorer, command: SetRules) -> Text:
    """Switches without a preset change the rules that stand."""
    standing = scorer.sheet.next_rules or scorer.sheet.rules
    base = standing.to_json() if command.preset is None else {"preset": command.preset}
    try:
        chosen = Rules.from_json({**base, **(command.switches or {})})
    except RulesError as error:
        raise bad_rules(error) from None
    old = scorer.deal.setting.rules
    was_under_way = scorer.deal.under_way()
    scorer.choose_rules(chosen)
    if was_under_way and scorer.deal.setting.rules != old:
        return Text(
            "These rules hold at once, so the cards already played in this deal are judged again by them.",
            "Эти правила действуют сразу, и уже сыгранные карты этого кона судятся по ним заново.",
        )
    if scorer.sheet.next_rules:
        return Text("These rules hold from the next match.", "Эти правила действуют со следующей партии.")
    return Text("These rules hold from now on.", "Эти правила действуют сразу.")


def settings(scorer: Scorer, command: ChangeSettings) -> None:
    old = scorer.settings
    scorer.change_settings(
        Settings(
            fair_view=old.fair_view if command.fair_view is None else command.fair_view,
            score_only=old.score_only if command.score_only is None else command.score_only,
            stand_in=old.stand_in if command.stand_in is None else command.stand_in,
            coach=old.coach if command.coach is None else command.coach,
        )
    )


def clock(scorer: Scorer, command: SetClock) -> None:
    scorer.set_clock(command.unix_s)
