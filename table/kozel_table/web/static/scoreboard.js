// Both teams' sixes, with their names and banks.

import { h, paint } from "./dom.js";
import { wholeName } from "./fit.js";
import { t } from "./i18n.js";
import {
  SEATS,
  TEAMS,
  badge,
  countsAgainst,
  isOpening,
  nameOf,
  remarks,
  shownPairs,
  teamName,
  teamOf,
} from "./match.js";
import { bankText, hasPoints, scoreText } from "./outcome.js";
import { sixes } from "./sixes.js";

/** A line breaks between the two names, never inside one. */
function teamLines(match, team) {
  const [one, other] = SEATS.filter((seat) => teamOf(seat) === team);
  if (!match.players?.[one - 1] && !match.players?.[other - 1]) return teamName(match, team);
  return [wholeName(`${nameOf(match, one)} ${t("&", "и")}`), " ", wholeName(nameOf(match, other))];
}

function teamBoard(team) {
  const cards = sixes(team);
  const names = h("h2");
  const numbers = h("div", { class: "numbers" });
  const node = h("section", { class: `board felt team-${team}` }, names, cards.node, numbers);

  function show(match, withBank) {
    const against = countsAgainst(match.rules);
    const pairs = shownPairs(match.rules, match.pairs, team);
    const target = match.rules.target_pairs;
    const deal = withBank && !isOpening(match) && match.deals[match.deals.length - 1];
    const bank = deal ? (deal.points?.[team] ?? "?") : 0;
    cards.show(pairs);
    paint(names, match.players, () => [badge(team), h("span", null, teamLines(match, team))]);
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

/** One row for each deal of a match. `label(n)` makes the first cell. */
export function dealsTable(match, label) {
  const gain = (deal, team) => shownPairs(match.rules, deal.pairs, team);
  const cell = (deal, team) =>
    h(
      "td",
      null,
      gain(deal, team) > 0 && h("b", { class: `gain team-${team}` }, `+${gain(deal, team)}`),
      " ",
      hasPoints(deal) ? bankText(deal, team) : "–",
    );
  const row = (deal, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label(index + 1), " ", h("small", null, remarks(match, deal).join(", "))),
      TEAMS.map((team) => cell(deal, team)),
    );
  const title = countsAgainst(match.rules)
    ? t("Pairs against, and points", "Пары против и очки")
    : t("Pairs and points", "Пары и очки");
  const head = [title, ...TEAMS.map(badge)].map((text) => h("th", { scope: "col" }, text));
  return h("table", { class: "deals" }, h("thead", null, h("tr", null, head)), h("tbody", null, match.deals.map(row)));
}

/** The deals that were played after a win which a correction has brought forward. `fate` says what becomes of them. */
export function laterDeals(match, fate) {
  const deals = match.later_deals ?? [];
  return (
    deals.length > 0 &&
    h(
      "section",
      { class: "panel stack later" },
      h("p", null, h("b", null, t("Deals played after the win. ", "Коны, сыгранные после победы. ")), fate),
      deals.map((deal) => h("p", null, scoreText(match, deal))),
    )
  );
}
