// Reads a match object, and puts it into words. The rules themselves are the table's business.

import { SUITS, rankOf, suitOf } from "./cards.js";
import { h } from "./dom.js";
import { lang, t } from "./i18n.js";

export const SEATS = [1, 2, 3, 4];
export const TEAMS = ["A", "B"];

export const teamOf = (seat) => (seat % 2 ? "A" : "B");
export const rivals = (team) => (team === "A" ? "B" : "A");
export const seatAfter = (seat, steps) => ((seat - 1 + steps) % 4) + 1;
export const seatLabel = (seat) => t(`Seat ${seat}`, `Место ${seat}`);
const BOT_NAMES = new Map([
  ["Bot", t("Bot", "Бот")],
  ["Bot 2", t("Bot 2", "Бот 2")],
]);
/** The bot is stored under the same names in every language. */
export const shownName = (name) => BOT_NAMES.get(name) ?? name;
/** For a row of the standings that has the bot in it. */
export const botMark = ({ names }) => (names.length > 1 ? t("with the bot", "с ботом") : t("not a person", "не человек"));
export const nameOf = (match, seat) => shownName(match.players?.[seat - 1]) || seatLabel(seat);
export const dealLabel = (n) => t(`Deal ${n}`, `Кон ${n}`);
export const trickLabel = (n) => t(`Trick ${n}`, `Взятка ${n}`);

export const teamLetter = (team) => t(team, { A: "А", B: "Б" }[team]);
export const badge = (team) => h("span", { class: `badge team-${team}` }, teamLetter(team));

export function teamName(match, team) {
  const seats = SEATS.filter((seat) => teamOf(seat) === team);
  const unnamed = seats.every((seat) => !match.players?.[seat - 1]);
  const both = seats.map((seat) => (unnamed ? seat : nameOf(match, seat))).join(t(" & ", " и "));
  return unnamed ? t(`Seats ${both}`, `Места ${both}`) : both;
}

export const handSize = (rules) => (rules.pack ?? 32) / 4;

/** The ranks in play, in the order of a plain suit, with the queen and the jack after the king. */
export function ranksOf(rules) {
  const low = rankOf(rules.shamok);
  const inPlay = ["A", "10", "K", "Q", "J", low, "9", "8", low === "7" ? "6" : "7"].slice(0, handSize(rules));
  return ["A", "10", "K", "Q", "J", "9", "8", "7", "6"].filter((rank) => inPlay.includes(rank));
}

export const packOf = (rules) => SUITS.flatMap((suit) => ranksOf(rules).map((rank) => rank + suit));

export const openDeal = (match) => match.deals.find((deal) => deal.end === "open") ?? null;

export const finishedDeals = (match) => match.deals.filter((deal) => deal.end !== "open");

/** Whether a deal has been led to, while the table still keeps its first cards to itself. */
export const isOpening = (state) => Boolean(state.opening);

export const countsAgainst = (rules) => rules.board === "losers";

/** The number that a team's sixes show for these pairs. */
export const shownPairs = (rules, pairs, team) => pairs[countsAgainst(rules) ? rivals(team) : team];

/** A seat's cards in a trick: none if it has not played yet. */
export const playOf = (trick, seat) => trick?.plays[(seat - trick.leader + 4) % 4] ?? [];

/** Those that count, and that no doubt about the readings hangs over. */
export const standingOffences = (deal) =>
  deal?.offences.filter((offence) => !offence.waived && offence.sure !== false) ?? [];

export const cardsPlayed = (deal) => deal?.tricks.flatMap((trick) => trick.plays.flat()).filter(Boolean) ?? [];

/** In the order that players hold them: the permanent trumps, then suit by suit. */
export function sorted(cards, rules) {
  const place = (code) => {
    if (!code) return 999;
    if (code === rules.shamok) return -1;
    const [rank, suit] = [rankOf(code), SUITS.indexOf(suitOf(code))];
    const court = "QJ".indexOf(rank);
    return court >= 0
      ? court * 4 + suit
      : 10 + [0, 2, 1, 3][suit] * 10 + ["A", "10", "K", "9", "8", "7", "6"].indexOf(rank);
  };
  return [...cards].sort((a, b) => place(a) - place(b));
}

/** The table could not follow it. It stands on the sheet as a misdeal would, until somebody gives its result. */
export const isUnreadable = (deal) => deal.end === "misdeal" && deal.sure === false && !deal.tricks.length;

/** What is worth saying about a deal besides its points and pairs. */
export function remarks(match, deal) {
  const isAsked = match.questions?.some((each) => each.match === match.id && match.deals[each.deal - 1] === deal);
  const offenders = [...new Set(standingOffences(deal).map(({ seat }) => nameOf(match, seat)))].join(", ");
  return [
    deal.end === "open" && t("in play", "идёт игра"),
    deal.end === "misdeal" && (isUnreadable(deal) ? t("not read", "не прочитан") : t("misdeal", "пересдача")),
    deal.end === "claim" && t("claimed, partly checked", "«остальные мои», проверен не весь"),
    deal.end === "settled" && t("thrown in: the rest could not matter", "карты сброшены: исход уже решён"),
    deal.end === "thrown-in" && t("thrown in early", "карты сброшены до конца кона"),
    deal.end === "typed" && t("typed in", "введён вручную"),
    deal.catch && deal.catch_sure !== false && t("queen caught", "поймали даму"),
    !deal.catch && deal.end !== "open" && deal.points?.A === 60 && deal.points.B === 60 && t("eggs", "яйца"),
    offenders && t(`offence by ${offenders}`, `нарушение: ${offenders}`),
    isAsked && t("unsure", "под вопросом"),
  ].filter(Boolean);
}

export function dateText(iso) {
  const date = new Date(iso ?? NaN);
  if (Number.isNaN(date.getTime())) return t("Date unknown", "Дата неизвестна");
  return date.toLocaleString(t("en-GB", lang), { dateStyle: "medium", timeStyle: "short" });
}
