// Putting a finished deal right, in this match or in any other.

import { aimAt, aimLabel, fetchMatch, nextMatch } from "./aim.js";
import { get } from "./api.js";
import { button, h } from "./dom.js";
import { t } from "./i18n.js";
import { changeCard } from "./manage-cards.js";
import { boast, misdeal, remove, waive } from "./manage-deal.js";
import { result } from "./manage-result.js";
import { TEAMS, dateText, finishedDeals, teamName } from "./match.js";
import { scoreText } from "./outcome.js";
import { sheet } from "./sheet.js";

/** A button for each [label, dialog, kind] that is not false. The dialog gets `subject()`; a change closes the menu. */
export const itemButtons = (close, subject, items) =>
  h(
    "div",
    { class: "buttons" },
    items.filter(Boolean).map(([label, open, kind]) => button(label, async () => (await open(subject())) && close(true), kind)),
  );

export const hasCards = (each) => each?.tricks.length > 0;
export const hasOffence = (each) => Boolean(each?.offences.some((offence) => !offence.waived));

export const finishedItems = ({ match, deal }) => [
  [t("Correct the result", "Исправить итог"), result],
  match.rules.boasting && [t("Correct the boast", "Исправить козырь"), boast],
  hasCards(deal) && [t("Change a card", "Заменить карту"), changeCard],
  hasOffence(deal) && [t("Waive an offence", "Простить"), waive],
  deal.end !== "misdeal" && [t("It was a misdeal", "Была пересдача"), misdeal],
  [t("Remove the deal", "Удалить кон"), remove, "danger"],
];

/** All that can be done to a finished deal. One that is missing can only be typed in. */
export function putRight(aim) {
  if (!aim.deal || aim.deal.end === "open") return result(aim);
  return sheet(aimLabel(aim), (close) => [
    h("p", null, scoreText(aim.match, aim.deal)),
    itemButtons(close, () => aim, finishedItems(aim)),
  ]);
}

/** Makes a dialog that takes an aim into one that takes a match's id and a deal's number. */
export const byNumber = (open) => async (id, number) => {
  const match = await fetchMatch(id);
  return match && open(aimAt(match, number));
};

const row = (close, title, detail, open) =>
  button([h("b", null, title), h("small", null, detail)], async () => (await open()) && close(true), "two-lines");

function dealRows(close, match) {
  const dealRow = (aim) => row(close, aimLabel(aim), scoreText(match, aim.deal), () => putRight(aim));
  return finishedDeals(match)
    .map((_, index) => dealRow(aimAt(match, index + 1)))
    .reverse();
}

async function pickEarlierDeal(id) {
  const match = await fetchMatch(id);
  return match && sheet(dateText(match.started), (close) => dealRows(close, match));
}

export async function pickDeal(current) {
  const state = current();
  const listed = (await get("/api/matches?limit=6"))?.matches ?? [];
  const earlier = listed.filter(({ id }) => id !== state.id);
  const score = (match) => TEAMS.map((team) => `${teamName(match, team)} ${match.pairs[team]}`).join(", ");
  return sheet(t("Which deal?", "Какой кон?"), (close) => [
    state.winner && dealRows(close, nextMatch(state)),
    dealRows(close, state),
    earlier.length > 0 && h("h3", null, t("Earlier matches", "Прошлые партии")),
    earlier.map((match) => row(close, dateText(match.started), score(match), () => pickEarlierDeal(match.id))),
    h("a", { class: "button", href: "/history" }, t("Every match is in History", "Все партии — в истории")),
  ]);
}
