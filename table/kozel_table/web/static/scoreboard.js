// Both teams' sixes, with their names and banks.

import { h, paint } from "./dom.js";
import { t } from "./i18n.js";
import { TEAMS, badge, openDeal, remarks, rivals, teamName } from "./match.js";
import { sixes } from "./sixes.js";

function teamBoard(team) {
  const cards = sixes(team);
  const names = h("h2");
  const numbers = h("div", { class: "numbers" });
  const node = h("section", { class: `board felt team-${team}` }, names, cards.node, numbers);

  function show(match, withBank) {
    const against = match.rules.board === "losers";
    const pairs = match.pairs[against ? rivals(team) : team];
    const target = match.rules.target_pairs;
    const deal = withBank ? (openDeal(match) ?? match.deals[match.deals.length - 1]) : null;
    const bank = deal ? (deal.points?.[team] ?? "?") : 0;
    const name = teamName(match, team);
    cards.show(pairs);
    paint(names, name, () => [badge(team), h("span", null, name)]);
    paint(numbers, [pairs, target, against, bank, withBank], () => [
      h(
        "p",
        { class: "pairs" },
        h("b", null, pairs),
        h("small", null, t(`of ${target}`, `из ${target}`), against && h("span", null, t(" against", " против"))),
      ),
      withBank && h("p", { class: "bank" }, h("small", null, t("bank", "банк")), h("b", null, bank)),
    ]);
  }

  return { node, show };
}

export function scoreboard() {
  const boards = TEAMS.map(teamBoard);
  return {
    node: h(
      "div",
      { class: "boards" },
      boards.map((board) => board.node),
    ),
    show: (match, withBank = true) => boards.forEach((board) => board.show(match, withBank)),
  };
}

/** A result typed in as pairs, or a misdeal before any trick, counted none. */
const hasPoints = (deal) => deal.end === "open" || deal.points?.A + deal.points?.B > 0;

/** One row for each deal of a match. `label(n)` makes the first cell. */
export function dealsTable(match, label) {
  const cell = (deal, team) =>
    h(
      "td",
      null,
      deal.pairs[team] > 0 && h("b", { class: `gain team-${team}` }, `+${deal.pairs[team]}`),
      " ",
      hasPoints(deal) ? (deal.points?.[team] ?? "?") : "–",
    );
  const row = (deal, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label(index + 1), " ", h("small", null, remarks(deal).join(", "))),
      TEAMS.map((team) => cell(deal, team)),
    );
  const head = [t("Pairs and points", "Пары и очки"), ...TEAMS.map(badge)].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h("table", { class: "deals" }, h("thead", null, h("tr", null, head)), h("tbody", null, match.deals.map(row)));
}
