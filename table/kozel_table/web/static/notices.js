// What the table has to tell or ask: questions, offences, faults, and things that wait for a person.

import { command } from "./api.js";
import { card } from "./cards.js";
import { button, h, paint } from "./dom.js";
import { say, t } from "./i18n.js";
import { SEATS, nameOf } from "./match.js";
import { proof } from "./proof.js";

/** The dialogs are fetched when first used, so that a phone that only looks never loads them. */
export const dialog = async (name, ...args) => (await import("./manage.js")).dialogs[name](...args);

const notice = (kind, text, ...actions) =>
  h("section", { class: `panel stack ${kind}` }, h("p", null, text), actions.length > 0 && h("div", { class: "answers" }, actions));

function question({ id, text, choices }) {
  const answer = (choice) =>
    button(
      choice.card ? [card(choice.card), h("span", { class: "unseen" }, say(choice.text))] : say(choice.text),
      () => command("answer", { question: id, choice: choice.id }),
    );
  return h(
    "section",
    { class: "panel stack warn question" },
    h("h2", null, say(text)),
    h("div", { class: "answers" }, choices.map(answer)),
  );
}

function offences(state) {
  const number = state.deals.length;
  const deal = state.deals[number - 1];
  return (deal?.offences ?? [])
    .filter((offence) => !offence.waived)
    .map((offence) => proof(state, deal, offence, () => command("waive", { deal: number, seat: offence.seat, trick: offence.trick })));
}

function deadReader(state, seat, current) {
  const [name, neighbour] = [nameOf(state, seat), state.settings.stand_in[seat]];
  const text = neighbour
    ? t(`${name} shows cards on the pad of ${nameOf(state, neighbour)}.`, `${name} показывает карты на месте соседа: ${nameOf(state, neighbour)}.`)
    : t(`${name}: the pad is not reading. Play on.`, `${name}: считыватель молчит. Играйте дальше.`);
  return notice(
    "warn",
    text,
    button(t("Enter a card", "Ввести карту"), () => dialog("enterCard", current, seat)),
    button(t("Use a neighbour's pad", "Через соседа"), () => dialog("standIn", current, seat)),
  );
}

const typeResult = (current) =>
  notice(
    "",
    t("Score only: the cards are not read.", "Только счёт: карты не читаются."),
    button(t("Type the deal's result", "Ввести итог кона"), () => dialog("result", current), "primary"),
  );

const confirmNames = (state, current) =>
  notice(
    "names",
    t("The same players as last time? The ledger counts this match once you say so.", "Играют те же? Партия попадёт в зачёт, когда вы подтвердите имена."),
    button(t("Yes, the same", "Да, те же"), () => command("players", { names: state.players }), "primary"),
    button(t("Change", "Изменить"), () => dialog("players", current)),
  );

/** Three elements: what to answer, what to look at, and what can wait. `current()` gives the newest state. */
export function notices(current) {
  const [asked, proofs, others] = ["asked", "proofs", "others"].map((name) => h("div", { class: `stack ${name}` }));

  function show(state) {
    const { players, settings, faults, saved } = state;
    const deal = state.deals[state.deals.length - 1];
    const dead = settings.score_only ? [] : SEATS.filter((seat) => state.readers[seat - 1] !== "ok");
    const unconfirmed = !state.players_confirmed && players.some(Boolean);
    const cited = deal?.offences.map((offence) => [offence, deal.tricks[offence.trick - 1], deal.tricks[offence.proof?.trick - 1]]);
    paint(asked, state.questions[0], () => state.questions.slice(0, 1).map(question));
    paint(proofs, [state.deals.length, players, cited], () => offences(state));
    paint(others, [players, settings, faults, saved, dead, unconfirmed], () => [
      settings.score_only && typeResult(current),
      dead.length < 4 && dead.map((seat) => deadReader(state, seat, current)),
      !saved && notice("warn", t("The latest plays are not saved yet. Keep the table switched on.", "Последние ходы ещё не сохранены. Не выключайте стол.")),
      faults.length > 0 && h("section", { class: "panel stack warn faults" }, faults.map((fault) => h("p", null, `⚠\uFE0E ${say(fault.text)}`))),
      unconfirmed && confirmNames(state, current),
    ]);
  }

  return { asked, proofs, others, show };
}
