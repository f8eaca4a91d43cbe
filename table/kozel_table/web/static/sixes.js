// A team's score as it is kept at a real table, with two sixes. Up to three pairs, the upper card lies
// face down and slides off the lower one row by row. Then it is turned over, and slides again.

import { pip } from "./cards.js";
import { h, svg } from "./dom.js";
import { pairsText } from "./i18n.js";

const SUITS = { A: ["H", "D"], B: ["S", "C"] };
const ROW_X = [13, 56, 99];
// How far the upper card has slid, in hundredths of its length, to bare 0 to 3 rows.
const SLID = [0, 35, 66, 100];

function six(suit) {
  const pips = ROW_X.flatMap((x) => [pip(suit, x, 14, 28), pip(suit, x, 58, 28)]);
  return svg("svg", { viewBox: "0 0 140 100", "aria-hidden": true }, pips);
}

/** Returns the element and `show(pairs)`. Keep it between updates, so that the card slides. */
export function sixes(team, pairs = 0) {
  const [lower, upper] = SUITS[team];
  const cover = h("span", { class: "six upper" }, six(upper));
  const node = h("span", { class: "sixes", role: "img" }, h("span", { class: "six" }, six(lower)), cover);

  function show(n) {
    const shown = Math.max(0, Math.min(n, 6));
    node.setAttribute("aria-label", pairsText(n));
    node.dataset.pairs = n;
    cover.classList.toggle("back", shown <= 3);
    node.style.setProperty("--slid", SLID[shown > 3 ? shown - 3 : shown]);
  }

  show(pairs);
  return { node, show };
}
