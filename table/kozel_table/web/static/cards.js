// Playing cards with an index that reads at arm's length. Suits are drawn: phones turn the characters into emoji.

import { h, svg } from "./dom.js";
import { t } from "./i18n.js";

// Each fills a box of 100 by 100.
const PIPS = {
  C: "M50 2a23 23 0 0 0-19 36A23 23 0 1 0 46 70c0 14-5 22-14 28h36c-9-6-14-14-14-28a23 23 0 1 0 15-32A23 23 0 0 0 50 2z",
  S: "M50 1C38 22 6 38 6 61c0 22 28 28 40 10 0 13-5 21-13 27h34c-8-6-13-14-13-27 12 18 40 12 40-10C94 38 62 22 50 1z",
  H: "M50 97C38 74 3 56 3 30 3 2 42-3 50 25 58-3 97 2 97 30c0 26-35 44-47 67z",
  D: "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0z",
};

const SHOULDERS = "M2 76c0-16 12-20 28-22 16 2 28 6 28 22z";
const FACE = ["skin", "M18 26h24v14c0 9-6 15-12 15s-12-6-12-15z"];
const EYES = ["ink", "M23 35h4v3h-4zM33 35h4v3h-4z"];
// Each fills a box of 60 by 76: [class, path], back to front.
const COURTS = {
  K: [
    ["robe", SHOULDERS],
    ["silver", "M17 25c-6 9-7 18-3 25h32c4-7 3-16-3-25z"],
    FACE,
    ["silver", "M17 40c5 5 9 1 13 2 4-1 8 3 13-2 1 14-5 24-13 29-8-5-14-15-13-29z"],
    ["lips", "M26 47h8l-4 3z"],
    ["gold", "M15 29 10 6l11 10 9-15 9 15L50 6l-5 23z"],
    EYES,
  ],
  Q: [
    ["gold", "M30 0C42 8 55 16 55 30c0 6-4 10-10 12H15C9 40 5 36 5 30 5 16 18 8 30 0z"],
    ["robe", "M30 9c9 6 18 11 18 21 0 3-2 6-5 7H17c-3-1-5-4-5-7 0-10 9-15 18-21z"],
    ["hair", "M30 20c-16 0-16 18-18 40h36c-2-22-2-40-18-40z"],
    ["robe", SHOULDERS],
    ["skin", "M26 50h8l6 7-10 10-10-10z"],
    FACE,
    ["hair", "M17 35c0-16 26-16 26 0-6-1-11-4-13-8-2 4-7 7-13 8z"],
    ["lips", "M26 46h8l-4 4z"],
    EYES,
  ],
  J: [
    ["robe", SHOULDERS],
    ["hair", "M17 24c-5 8-6 17-4 25h34c2-8 1-17-4-25z"],
    ["silver", "M17 55l13-3 13 3-5 9-8-6-8 6z"],
    FACE,
    ["gold", "M33 18C36 7 46 1 57 2c-2 10-9 17-20 20z"],
    ["robe", "M14 30C4 24 12 13 29 13s24 9 16 15z"],
    ["lips", "M26 46h8l-4 3z"],
    EYES,
  ],
};

const INDEX = { x: 7, y: 45 };
// In any font, both digits of a ten lie in the strip that the next card of a play leaves bare.
const NARROW_INDEX = { x: 2, y: 45, textLength: 41, lengthAdjust: "spacingAndGlyphs" };

const RANKS_RU = { J: "В", Q: "Д", K: "К", A: "Т" };
const RANK_NAMES = t(
  { J: "jack", Q: "queen", K: "king", A: "ace" },
  {
    6: "шестёрка",
    7: "семёрка",
    8: "восьмёрка",
    9: "девятка",
    10: "десятка",
    J: "валет",
    Q: "дама",
    K: "король",
    A: "туз",
  },
);
const OF_SUIT = t(
  { C: "of clubs", S: "of spades", H: "of hearts", D: "of diamonds" },
  { C: "треф", S: "пик", H: "червей", D: "бубен" },
);

export const SUITS = ["C", "S", "H", "D"];
export const SUIT_NAMES = t(
  { C: "Clubs", S: "Spades", H: "Hearts", D: "Diamonds" },
  { C: "Трефы", S: "Пики", H: "Червы", D: "Бубны" },
);

export const rankLabel = (rank) => t(rank, RANKS_RU[rank] ?? rank);
export const rankOf = (code) => code.slice(0, -1);
export const suitOf = (code) => code.slice(-1);
const colour = (suit) => (suit === "H" || suit === "D" ? "red" : "black");

export const cardName = (code) =>
  code
    ? `${RANK_NAMES[rankOf(code)] ?? rankOf(code)} ${OF_SUIT[suitOf(code)]}`
    : t("a card face down", "закрытая карта");

export const pip = (suit, x, y, size) =>
  svg("path", { class: colour(suit), d: PIPS[suit], transform: `translate(${x} ${y}) scale(${size / 100})` });

export const suitIcon = (suit) =>
  svg("svg", { class: "suit", viewBox: "0 0 100 100", "aria-hidden": true }, pip(suit, 0, 0, 100));

function face(code) {
  const [rank, suit] = [rankOf(code), suitOf(code)];
  const court = COURTS[rank]?.map(([part, d]) => svg("path", { class: part, d }));
  return svg(
    "svg",
    { class: colour(suit), viewBox: "0 0 100 140", "aria-hidden": true },
    svg("text", rank === "10" ? NARROW_INDEX : INDEX, rankLabel(rank)),
    pip(suit, 7, 55, 28),
    court ? [pip(suit, 59, 9, 35), svg("g", { transform: "translate(35 58)" }, court)] : pip(suit, 36, 75, 57),
  );
}

/** card("10H"), or card(null) for one that is unseen or withheld. Its width is the CSS variable --card. */
export const card = (code, ...classes) =>
  h(
    "span",
    { class: ["card", !code && "back", ...classes], role: "img", "aria-label": cardName(code), "data-card": code },
    code ? face(code) : null,
  );
