// An offence beside its proof: the two tricks, with the two cards marked.

import { SUIT_NAMES, card, suitIcon } from "./cards.js";
import { button, h } from "./dom.js";
import { wholeName } from "./fit.js";
import { sentence, t } from "./i18n.js";
import { nameOf, seatAfter, trickLabel } from "./match.js";
import { penaltyText } from "./outcome.js";

const TRUMP = t("trump", "козырь");

const witness = (match, seat, faces, accused) =>
  h(
    "div",
    { class: ["witness", accused && "accused"] },
    h("div", { class: "play" }, faces),
    h("small", null, wholeName(nameOf(match, seat))),
  );

function playView(match, seat, cards, marked) {
  const faces = cards.map((code) => card(code, marked.includes(code) && "marked"));
  return witness(match, seat, faces, marked.length > 0);
}

/** A lead of which only the suit may be shown. That is all that the argument needs of it. */
const suitLed = (suit) =>
  h(
    "span",
    { class: "card suit-led", role: "img", "aria-label": `${t("Led", "Заход")}: ${SUIT_NAMES[suit] ?? TRUMP}` },
    h("span", null, t("led", "заход")),
    SUIT_NAMES[suit] ? suitIcon(suit) : h("b", null, TRUMP),
  );

export function takenText(match, { winner, points }) {
  const name = nameOf(match, winner);
  return t(`${name} took ${points ?? "it"}`, `${name} берёт ${points ?? "её"}`);
}

export function trickView(match, deal, number, offender, marked, led) {
  const trick = deal.tricks[number - 1];
  const plays = trick?.plays.map((play, place) => {
    const seat = seatAfter(trick.leader, place);
    if (led && place === 0 && seat !== offender && !play?.some(Boolean)) return witness(match, seat, suitLed(led));
    if (seat !== offender) return playView(match, seat, play ?? [null], []);
    // Under fair view an old trick is face down, but the offence itself names its cards.
    return playView(match, seat, play?.some(Boolean) ? play : marked, marked);
  });
  const caption = [trickLabel(number), !offender && trick.winner && ` · ${takenText(match, trick)}`];
  return h("figure", null, h("figcaption", null, caption), h("div", { class: "witnesses" }, plays));
}

const handView = (match, offence) =>
  h(
    "figure",
    null,
    h("figcaption", null, t("In the hand", "На руке")),
    playView(match, offence.seat, [offence.held ?? null], [offence.held ?? null]),
  );

/** The trick of an offence beside what proves it. */
export const evidence = (match, deal, offence) =>
  h(
    "div",
    { class: "evidence felt" },
    trickView(match, deal, offence.trick, offence.seat, offence.cards ?? [], offence.suit),
    offence.proof?.trick
      ? trickView(match, deal, offence.proof.trick, offence.seat, [offence.proof.card])
      : handView(match, offence),
  );

/** With `onWaive`, an offence that still counts gets the button. */
export function proof(match, deal, offence, onWaive) {
  const title =
    offence.kind === "revoke"
      ? t("Revoke", "Ход не в масть")
      : t("Trump lead without the right", "Заход с козыря без права");
  return h(
    "section",
    { class: ["panel stack proof", !offence.waived && "bad"] },
    h(
      "h2",
      null,
      title,
      offence.waived ? t(": waived", ": прощено") : offence.sure === false && t("? Not proven", "? Не доказано"),
    ),
    h("p", null, sentence(offence.text)),
    !offence.waived && h("p", { class: "penalty" }, penaltyText(match, deal, offence)),
    evidence(match, deal, offence),
    onWaive && !offence.waived && button(t("Waive it", "Простить"), onWaive),
  );
}
