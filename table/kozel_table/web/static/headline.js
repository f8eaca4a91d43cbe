// The two lines above the felt: what is wanted of whom, and why.

import { botAt, botHeadline } from "./bot.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { SEATS, dealLabel, handSize, isOpening, nameOf, openDeal, standingOffences } from "./match.js";
import { GUESSED_WIN, goatsText, outcome } from "./outcome.js";

const link = (href, text) => h("a", { href }, text);

export const toScan = (state, seat) =>
  state.hands === "scanned" && !botAt(state, seat) && !openDeal(state) && !isOpening(state) && state.scanned[seat - 1] < handSize(state.rules);

function interruption(state) {
  const name = nameOf(state, state.alert ?? state.showing);
  if (state.alert) {
    return [t(`${name}: take that card back`, `${name}: заберите карту`), t("It would be an offence", "Так ходить нельзя")];
  }
  if (state.showing) {
    return [
      t(`${name}: show your cards`, `${name}: покажите карты`),
      t("One at a time, on your pad", "По одной, на своём месте"),
    ];
  }
  if (state.readers.every((reader) => reader !== "ok") && !state.settings.score_only) {
    return [t("The pads are not reading", "Считыватели молчат"), link("#faults", t("See why", "Узнать причину"))];
  }
  return null;
}

function turnText(state, mySeat) {
  if (state.turn === mySeat) return t("Your turn", "Ваш ход");
  const name = nameOf(state, state.turn);
  return t(`${name} to play`, `Ходит ${name}`);
}

function inDeal(state, mySeat) {
  const [offence] = standingOffences(openDeal(state));
  const name = offence && nameOf(state, offence.seat);
  return [
    state.turn ? turnText(state, mySeat) : dealLabel(state.deals.length),
    offence && link("#proof", t(`Offence: ${name}. See the proof`, `Нарушение: ${name}. Показать`)),
  ];
}

function inOpening(state, mySeat) {
  const leader = nameOf(state, state.opening.leader);
  return [
    state.turn ? turnText(state, mySeat) : t("The deal has begun", "Кон начался"),
    t(`${leader} led`, `Первый заход: ${leader}`),
  ];
}

function leadText(state, mySeat) {
  if (!state.next_leader) return t("Deal the cards", "Сдавайте карты");
  if (state.next_leader === mySeat) return t("You lead", "Ваш заход");
  const name = nameOf(state, state.next_leader);
  return t(`${name} leads`, `Заходит ${name}`);
}

function beforeDeal(state) {
  const last = state.deals[state.deals.length - 1];
  if (SEATS.some((seat) => toScan(state, seat))) return t("Tap all your cards first", "Сначала приложите все свои карты");
  if (last) {
    const proofs = standingOffences(last).length > 0 && [" · ", link("#proof", t("proof", "показать"))];
    return h("span", null, outcome(state, last), proofs);
  }
  if (state.faults.length > 0) return link("#faults", t("Something needs attention", "Что-то требует внимания"));
  if (state.settings.score_only) return null;
  return t("Lay a card on your pad to begin", "Чтобы пойти, положите карту на своё место");
}

const afterWin = (state) => [
  goatsText(state, state.winner),
  state.winner_sure === false ? link("#faults", GUESSED_WIN) : t("Lead a card to start the next match", "Первый заход начнёт новую партию"),
];

/** [title, detail]. The detail is text, an element or nothing. */
export function headline(state, mySeat) {
  const urgent = interruption(state) ?? botHeadline(state, !state.boast && state.deals.length > 0 && beforeDeal(state));
  if (urgent) return urgent;
  if (openDeal(state)) return inDeal(state, mySeat);
  if (isOpening(state)) return inOpening(state, mySeat);
  return state.winner ? afterWin(state) : [leadText(state, mySeat), beforeDeal(state)];
}
