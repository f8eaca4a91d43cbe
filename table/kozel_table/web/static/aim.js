// What a correction is aimed at: one deal of one match, as the person saw it when they began.
// The table refuses a command with these `args` if that deal has ended or changed since.

import { t } from "./i18n.js";
import { dealLabel, finishedDeals } from "./match.js";

/** `deal` is null for one that has no public card yet. */
export const aimAt = (match, number, revision = match.revision) => ({
  match,
  number,
  deal: match.deals[number - 1] ?? null,
  args: { match: match.id, deal: number, revision },
});

/** The deal under way, or else the one to come. After a win that is the first of a match with no id yet. */
export function aimAtPresent(state) {
  if (!state.winner) return aimAt(state, finishedDeals(state).length + 1);
  const next = { players: state.next_players ?? state.players, rules: state.next_rules ?? state.rules };
  const match = { ...state, ...next, id: null, deals: [], pairs: { A: 0, B: 0 }, winner: null };
  return { match, number: 1, deal: null, args: { revision: state.revision } };
}

export const aimLabel = ({ match, number }) =>
  match.id ? dealLabel(number) : t("Deal 1 of the next match", "Кон 1 следующей партии");

/** A dialog's title, which always names its deal. */
export const titled = (aim, title) => `${aimLabel(aim)}: ${title}`;
