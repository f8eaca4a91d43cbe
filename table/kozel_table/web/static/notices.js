// What the table has to tell or ask: questions, offences, faults, and things that wait for a person.

import { aimAt, aimAtPresent } from "./aim.js";
import { command } from "./api.js";
import { dialog } from "./dialog.js";
import { button, h, paint } from "./dom.js";
import { say, t } from "./i18n.js";
import { SEATS, nameOf, standingOffences } from "./match.js";
import { proof } from "./proof.js";
import { newestFirst, pressingQuestions, question, questionList } from "./question.js";
import { laterDeals } from "./scoreboard.js";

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

function offences(current) {
  const state = current();
  const deal = state.deals[state.deals.length - 1];
  const waive = ({ seat, trick }) => command("waive", { ...aimAt(current(), state.deals.length).args, seat, trick });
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
    button(t("Enter a card", "Ввести карту"), () => dialog("enterCard", aimAtPresent(current()), seat)),
    standInButton(current, seat),
  );
}

const standInButton = (current, seat) =>
  button(t("Use a neighbour's pad", "Через соседа"), () => dialog("standIn", current, seat));

function offPadNote(state, seat, current) {
  const name = nameOf(state, seat);
  return notice(
    "off-pad",
    t(
      `${name}'s cards are not reaching the pad. A touch on it with each card helps the table keep the score. Play on.`,
      `${name}: карты не попадают на считыватель. Если касаться его каждой картой, стол считает точнее. Играйте дальше.`,
    ),
    standInButton(current, seat),
  );
}

const typeResult = (current) =>
  notice(
    "",
    t("Score only: the cards are not read.", "Только счёт: карты не читаются."),
    button(t("Type the deal's result", "Ввести итог кона"), () => dialog("result", aimAtPresent(current())), "primary"),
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
  const pressing = pressingQuestions();

  function later() {
    pressing.putOff();
    show(current());
  }

  function show(state) {
    const fresh = pressing.pick(state);
    const waiting = newestFirst(state.questions).filter((each) => each !== fresh[0]);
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
    const isSeenTo = (seat) => settings.score_only || out.includes(seat) || settings.stand_in[seat];
    const offPad = (state.off_pad ?? []).filter((seat) => !isSeenTo(seat));
    const extra = [state.later_deals, offPad, fresh.length];
    const cited = deal?.offences.map((offence) => [
      offence,
      deal.tricks[offence.trick - 1],
      deal.tricks[offence.proof?.trick - 1],
    ]);
    paint(asked, [fresh, state.id], () => fresh.map((each) => question(each, state, later)));
    paint(proofs, [state.id, state.deals.length, deal?.end, deal?.pairs, state.rules, players, cited], () =>
      offences(current),
    );
    paint(others, [players, settings, faults, saved, dead, unconfirmed, waiting, showing, next, state.id, extra], () => [
      questionList(waiting, state, fresh.length ? 0 : 1),
      laterDeals(state, t("They begin the next match.", "С них начинается следующая партия.")),
      offPad.map((seat) => offPadNote(state, seat, current)),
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
