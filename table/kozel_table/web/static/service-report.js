// How the table has been reading, from the evenings really played.

import { cardName, card } from "./cards.js";
import { h } from "./dom.js";
import { count, t } from "./i18n.js";

const WORST_CARDS = 8;

const outOf = (part, whole) => t(`${part} of ${whole}`, `${part} из ${whole}`);
const row = (label, ...cells) => h("tr", null, h("th", { scope: "row" }, label), cells.map((cell) => h("td", null, cell)));

function seatRow({ seat, played, unread }) {
  const share = played ? `${Math.round((100 * unread) / played)}%` : "";
  return row(`${t("Seat", "Место")} ${seat}`, outOf(unread, played), share);
}

const cardItem = ({ card: code, played, unread }) =>
  h("li", { "aria-label": `${cardName(code)}: ${outOf(unread, played)}` }, card(code), outOf(unread, played));

function unreadCards(cards) {
  const missed = cards.filter(({ unread }) => unread);
  const list = (some) => h("ul", { class: "unread-cards" }, some.map(cardItem));
  const rest = missed.slice(WORST_CARDS);
  return (
    missed.length > 0 && [
      h("h3", null, t("By card", "По картам")),
      list(missed.slice(0, WORST_CARDS)),
      rest.length > 0 && h("details", null, h("summary", null, t("The others", "Остальные"), ` (${rest.length})`), list(rest)),
    ]
  );
}

export function playReport(play) {
  if (!play) return h("p", { class: "muted" }, t("The history cannot be read.", "История не читается."));
  if (!play.deals) return h("p", { class: "muted" }, t("No deal has been finished yet.", "Сыгранных конов пока нет."));
  const deals = count(play.deals, ["deal", "deals"], ["кон", "кона", "конов"]);
  const matches = count(play.matches, ["match", "matches"], ["партия", "партии", "партий"]);
  return [
    h("p", { class: "muted" }, `${matches}, ${deals}.`),
    h(
      "table",
      { class: "counts" },
      row(t("Deals with a question", "Конов с вопросом"), outOf(play.asked, play.deals)),
      row(t("Deals corrected", "Конов с исправлением"), outOf(play.corrected, play.deals)),
    ),
    h("h3", null, t("Cards that went unread", "Непрочитанные карты")),
    h("table", { class: "counts" }, play.seats.map(seatRow)),
    unreadCards(play.cards),
  ];
}
