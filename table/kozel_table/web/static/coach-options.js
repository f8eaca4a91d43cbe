// What each play open to a seat would have been worth, and the best line after it.

import { card, cardName } from "./cards.js";
import { h } from "./dom.js";
import { pairsText, sentence, t } from "./i18n.js";
import { SEATS, badge, nameOf, seatAfter, teamName, teamOf, trickLabel } from "./match.js";
import { sheet } from "./sheet.js";

const MOST_LONG_PLAYS = 6;

const same = (cards, others) => cards.length === others.length && cards.every((code) => others.includes(code));
const signed = (margin) => (margin > 0 ? `+${margin}` : margin < 0 ? `−${-margin}` : "0");

const playView = (cards, ...classes) =>
  h(
    "span",
    { class: "play" },
    cards.map((code) => card(code, ...classes)),
  );

function resultText(match, seat, margin) {
  if (!margin) return t("With best play from here: eggs.", "При лучшей игре дальше — яйца.");
  const result = `${teamName(match, teamOf(margin > 0 ? seat : seat + 1))} +${pairsText(Math.abs(margin))}`;
  return t(`With best play from here: ${result}.`, `При лучшей игре дальше: ${result}.`);
}

/** A row for each trick from this one on, and a column for each seat. */
function lineTable(match, deal, judged, option) {
  const { leader, plays } = deal.tricks[judged.trick - 1];
  const before = plays
    .slice(0, (judged.seat - leader + 4) % 4)
    .map((cards, place) => ({ seat: seatAfter(leader, place), cards }));
  const all = [...before, { seat: judged.seat, cards: option.cards, mark: "now" }, ...option.line];
  const tricks = all.flatMap((_, index) => (index % 4 ? [] : [all.slice(index, index + 4)]));
  const cell = (trick, seat) => {
    const play = trick.find((each) => each.seat === seat);
    const leads = play === trick[0];
    return h(
      "td",
      { class: [leads && "leads"] },
      leads && h("span", { class: "unseen" }, t("leads", "заход")),
      play && playView(play.cards, play.mark),
    );
  };
  const heading = (seat) => h("th", { scope: "col" }, badge(teamOf(seat)), h("span", null, nameOf(match, seat)));
  const row = (trick, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, judged.trick + index),
      SEATS.map((seat) => cell(trick, seat)),
    );
  return h(
    "table",
    { class: "best-line" },
    h("thead", null, h("tr", null, h("td"), SEATS.map(heading))),
    h("tbody", null, tricks.map(row)),
  );
}

function showLine(match, deal, judged, option) {
  sheet(`${trickLabel(judged.trick)} · ${nameOf(match, judged.seat)}`, () => [
    h("p", null, resultText(match, judged.seat, option.margin)),
    lineTable(match, deal, judged, option),
    h("small", { class: "muted" }, t("▸ marks who leads each trick.", "▸ — чей заход во взятке.")),
  ]);
}

/** The parts of a seat's row in the replay. `judged` is the coach's entry for its play in that trick. */
export function optionsOf(match, deal, judged) {
  const best = Math.max(...judged.options.map((option) => option.margin));
  const choice = (option, face) =>
    h(
      "button",
      {
        type: "button",
        class: "card-button option",
        "aria-label": `${option.cards.map(cardName).join(", ")}: ${signed(option.margin)}`,
        onclick: () => showLine(match, deal, judged, option),
      },
      face,
      h("b", { class: ["worth", option.margin < best && "worse"] }, signed(option.margin)),
    );
  const isPlayed = (option) => same(option.cards, judged.cards);
  const longPlays = judged.options
    .filter((option) => option.cards.length > 1)
    .sort((a, b) => isPlayed(b) - isPlayed(a) || b.margin - a.margin)
    .slice(0, MOST_LONG_PLAYS);

  return {
    /** A card of the hand, with its worth if it could have been played alone. */
    around(code, face) {
      const option = judged.options.find((each) => same(each.cards, [code]));
      return option ? choice(option, face) : face;
    },
    below: [
      longPlays.length > 0 &&
        h(
          "div",
          { class: "long-plays" },
          longPlays.map((option) => choice(option, playView(option.cards, isPlayed(option) && "now"))),
        ),
      judged.text && h("p", { class: ["remark", judged.mistake && "mistake"] }, sentence(judged.text)),
    ],
  };
}
