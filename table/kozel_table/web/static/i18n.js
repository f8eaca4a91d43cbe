// Each text is written where it is used, in both languages, so that neither can be missing.

import { recall } from "./store.js";

const wanted = [recall("lang") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);

export const lang = wanted.find((code) => code === "ru" || code === "en") ?? "en";
document.documentElement.lang = lang;

export const t = (en, ru) => (lang === "ru" ? ru : en);

/** A text from the table: {en, ru}. */
export const say = (text) => text?.[lang] ?? text?.en ?? "";

/** The same, with no number or dash left to begin a line. */
export const sentence = (text) => say(text).replace(/ (?=[\d—])/g, "\u00A0");

const plurals = new Intl.PluralRules(lang);

/** wordFor(2, ["pair", "pairs"], ["пара", "пары", "пар"]) */
export function wordFor(n, en, ru) {
  const form = plurals.select(n);
  return t(en[form === "one" ? 0 : 1], ru[{ one: 0, few: 1 }[form] ?? 2]);
}

export const count = (n, en, ru) => `${n} ${wordFor(n, en, ru)}`;

export const pairsText = (n) => count(n, ["pair", "pairs"], ["пара", "пары", "пар"]);
export const pointsText = (n) => count(n, ["point", "points"], ["очко", "очка", "очков"]);
