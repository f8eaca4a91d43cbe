// What a correction is aimed at: one deal of one match, as the person saw it when they began.
// The table refuses a command with these `args` if that deal has ended or changed since.

import { command, get } from "./api.js";
import { t } from "./i18n.js";
import { dealLabel, finishedDeals } from "./match.js";

/** `deal` is null for one that has no public card yet. */
export const aimAt = (match, number) => ({
  match,
  number,
  deal: match.deals[number - 1] ?? null,
  args: { match: match.id, deal: number, revision: match.revision },
});

/** The deal under way, or else the one to come. After a win it belongs to the next match, which may have no id yet. */
export function aimAtPresent(state) {
  if (!state.winner) return aimAt(state, finishedDeals(state).length + 1);
  return { ...aimAt(nextMatch(state), state.later_deals.length + 1), args: { revision: state.revision } };
}

/** The match that follows a won one. It begins with any deals that were played after the win. */
export const nextMatch = (state) => ({
  ...state,
  id: state.next_match,
  isNext: true,
  players: state.next_players ?? state.players,
  rules: (!state.later_deals.length && state.next_rules) || state.rules,
  deals: state.later_deals,
  winner: null,
});

/** Any match as it is now, with a revision that is no newer than it. Null, after saying why, if it cannot be had. */
export async function fetchMatch(id) {
  const state = await get("/api/state");
  if (!state || state.id === id) return state;
  if (state.next_match === id) return nextMatch(state);
  const match = await get(`/api/matches/${encodeURIComponent(id)}`);
  return match && { ...match, revision: state.revision, isEarlier: true };
}

export function aimLabel({ match, number }) {
  if (match.isNext) return t(`Deal ${number} of the next match`, `Кон ${number} следующей партии`);
  return match.isEarlier ? t(`Deal ${number} of an earlier match`, `Кон ${number} прошлой партии`) : dealLabel(number);
}

/** A dialog's title, which always names its deal. */
export const titled = (aim, title) => `${aimLabel(aim)}: ${title}`;

/** Sends a correction of that deal. One that changes a score already written is confirmed first. */
export function correct(aim, verb, args) {
  const written = aim.match.isEarlier || (aim.deal && aim.deal.end !== "open");
  const question = written ? { title: aimLabel(aim), label: t("Correct it", "Исправить") } : null;
  return command(verb, { ...aim.args, ...args }, question);
}
