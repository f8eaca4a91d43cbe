// What the table has to tell or ask: questions, offences, faults, and things that wait for a person.

import { command } from "./api.js";
import { card } from "./cards.js";
import { button, h, paint } from "./dom.js";
import { say, sentence, t } from "./i18n.js";
import { SEATS, dealLabel, nameOf, standingOffences } from "./match.js";
import { proof } from "./proof.js";

/** The dialogs are fetched when first used, so that a phone that only looks never loads them. */
export const dialog = async (name, ...args) => (await import("./manage.js")).dialogs[name](...args);

const isOfReader = (fault, seat) => fault.key === `reader-${seat}`;

/** The table's texts mark commands with backticks. */
const faultText = (fault) =>
  say(fault.text)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", null, part) : part));

const notice = (kind, text, ...actions) =>
  h(
    "section",
    { class: `panel stack ${kind}` },
    h("p", null, text),
    actions.length > 0 && h("div", { class: "answers" }, actions),
  );

function question(state, { id, deal, seat, text, choices }, onLater) {
  // The table asks about seats by number, and people know each other by name.
  const named = (seat ? [seat] : SEATS).filter((each) => state.players[each - 1]);
  const who = named.map((each) => `${t(`seat ${each} is`, `игрок ${each} —`)} ${nameOf(state, each)}`).join(", ");
  const answer = (choice) =>
    button(choice.card ? [card(choice.card), h("span", { class: "unseen" }, say(choice.text))] : say(choice.text), () =>
      command("answer", { question: id, choice: choice.id }),
    );
  return h(
    "section",
    { class: "panel stack warn question covers" },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", null, sentence(text)),
      onLater && button("×", onLater, "cross", { "aria-label": t("Later", "Потом") }),
    ),
    h("p", { class: "muted" }, dealLabel(deal), who && ` · ${who}`),
    h("div", { class: "answers" }, choices.map(answer)),
  );
}

function offences(state) {
  const number = state.deals.length;
  const deal = state.deals[number - 1];
  const waive = ({ seat, trick }) => command("waive", { deal: number, seat, trick });
  return standingOffences(deal).map((offence) => proof(state, deal, offence, () => waive(offence)));
}

function deadReader(state, seat, current) {
  const [name, neighbour] = [nameOf(state, seat), state.settings.stand_in[seat]];
  const text = neighbour
    ? t(
        `${name} shows cards on the pad of ${nameOf(state, neighbour)}.`,
        `${name} показывает карты на месте соседа: ${nameOf(state, neighbour)}.`,
      )
    : t(`${name}: the pad is not reading. Play on.`, `${name}: считыватель молчит. Играйте дальше.`);
  return notice(
    "warn",
    [
      h("b", null, text),
      state.faults.filter((fault) => isOfReader(fault, seat)).map((fault) => h("small", null, faultText(fault))),
    ],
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
    t(
      "The same players as last time? The ledger counts this match once you say so.",
      "Играют те же? Партия попадёт в зачёт, когда вы подтвердите имена.",
    ),
    button(t("Yes, the same", "Да, те же"), () => command("players", { names: state.players }), "primary"),
    button(t("Change", "Изменить"), () => dialog("players", current)),
  );

/** Three elements: what to answer, what to look at, and what can wait. `current()` gives the newest state. */
export function notices(current) {
  const [asked, proofs, others] = ["asked", "proofs", "others"].map((name) => h("div", { class: `stack ${name}` }));
  // A question that was put off stops covering the table, and waits below it.
  const putOff = new Set();

  function later(id) {
    putOff.add(id);
    show(current());
  }

  function show(state) {
    const fresh = state.questions.filter(({ id }) => !putOff.has(id)).slice(0, 1);
    const waiting = state.questions.filter((each) => each !== fresh[0]);
    const { players, settings, faults, saved, showing } = state;
    const next = [
      state.next_players?.filter(Boolean).join(", "),
      state.next_rules && t("new rules", "новые правила"),
    ].filter(Boolean);
    const deal = state.deals[state.deals.length - 1];
    const out = SEATS.filter((seat) => state.readers[seat - 1] !== "ok");
    // With all four out there is no neighbour to turn to, and the faults say what to do.
    const dead = settings.score_only || out.length === 4 ? [] : out;
    const otherFaults = faults.filter((fault) => !dead.some((seat) => isOfReader(fault, seat)));
    const unconfirmed = !state.players_confirmed && players.some(Boolean);
    const cited = deal?.offences.map((offence) => [
      offence,
      deal.tricks[offence.trick - 1],
      deal.tricks[offence.proof?.trick - 1],
    ]);
    paint(asked, [fresh, players], () => fresh.map((each) => question(state, each, () => later(each.id))));
    paint(proofs, [state.deals.length, players, cited], () => offences(state));
    paint(others, [players, settings, faults, saved, dead, unconfirmed, waiting, showing, next], () => [
      waiting.map((each) => question(state, each)),
      showing && button(t("Stop showing the hand", "Не показывать руку"), () => command("show-hand")),
      settings.score_only && typeResult(current),
      dead.map((seat) => deadReader(state, seat, current)),
      !saved &&
        notice(
          "warn",
          t(
            "The latest plays are not saved yet. Keep the table switched on.",
            "Последние ходы ещё не сохранены. Не выключайте стол.",
          ),
        ),
      otherFaults.length > 0 &&
        h(
          "section",
          { class: "panel stack warn faults" },
          otherFaults.map((fault) => h("p", null, faultText(fault))),
        ),
      unconfirmed && confirmNames(state, current),
      next.length > 0 && notice("", `${t("From the next match", "Со следующей партии")}: ${next.join("; ")}.`),
    ]);
  }

  return { asked, proofs, others, show };
}
