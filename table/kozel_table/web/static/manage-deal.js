// Dialogs about a whole deal: the boast, a claim, a waiver, a shown hand and a typed result.

import { command } from "./api.js";
import { SUITS, SUIT_NAMES, suitIcon } from "./cards.js";
import { button, h, put } from "./dom.js";
import { t } from "./i18n.js";
import { SEATS, TEAMS, badge, dealLabel, nameOf, openDeal, teamName, teamOf } from "./match.js";
import { proof } from "./proof.js";
import { choice, field, form, sheet, submit, toggle } from "./sheet.js";

/** A tap that sends a command, and closes the dialog if the table took it. */
export const sends = (close, verb, args) => async () => (await command(verb, args)) && close(true);

function pickSeat(current, title, text, verb) {
  const seatButton = (close, seat) =>
    button([badge(teamOf(seat)), nameOf(current(), seat)], sends(close, verb, { seat }));
  return sheet(title, (close) => [
    h("p", null, text),
    h(
      "div",
      { class: "buttons" },
      SEATS.map((seat) => seatButton(close, seat)),
    ),
  ]);
}

export const boast = () =>
  sheet(t("Boast", "Хвалиться"), (close) => [
    h("p", null, t("Which suit did the first leader name?", "Какую масть назвал тот, чей первый заход?")),
    h(
      "div",
      { class: "buttons suits" },
      SUITS.map((suit) =>
        button([h("span", { class: "chip-suit" }, suitIcon(suit)), SUIT_NAMES[suit]], sends(close, "boast", { suit })),
      ),
    ),
    button(t("Nobody boasted", "Никто не хвалился"), sends(close, "boast", { suit: null })),
  ]);

export const claim = (current) =>
  pickSeat(
    current,
    t("The rest are mine", "Остальные мои"),
    t("Who takes all the remaining tricks?", "Кто забирает остальные взятки?"),
    "claim",
  );

export const showHand = (current) =>
  pickSeat(
    current,
    t("Show a hand", "Показать руку"),
    t(
      "Who shows the remaining cards, one at a time on their pad?",
      "Кто покажет оставшиеся карты, по одной на своём месте?",
    ),
    "show-hand",
  );

export function waive(current) {
  const state = current();
  const ofDeal = (close, deal, number) =>
    deal.offences
      .filter((offence) => !offence.waived)
      .map((offence) => [
        h("h3", null, dealLabel(number)),
        proof(state, deal, offence, sends(close, "waive", { deal: number, seat: offence.seat, trick: offence.trick })),
      ]);
  return sheet(t("Waive an offence", "Простить нарушение"), (close) =>
    state.deals.map((deal, index) => ofDeal(close, deal, index + 1)).reverse(),
  );
}

const numberInput = (name, max, props) =>
  h("input", { name, type: "number", inputmode: "numeric", min: 0, max, required: true, ...props });

const teamFields = (state, inputs) =>
  h(
    "div",
    { class: "buttons" },
    TEAMS.map((team, index) => field(teamName(state, team), inputs[index])),
  );

function pointsFields(state) {
  const whitewash = toggle(t("They took every trick", "Взяли все взятки"), true, null, "whitewash");
  const inputs = TEAMS.map((team, index) =>
    numberInput(team, 120, {
      oninput({ target }) {
        inputs[1 - index].value = target.validity.valid ? 120 - target.valueAsNumber : "";
        whitewash.hidden = !inputs.some((input) => input.value === "120");
      },
    }),
  );
  whitewash.hidden = true;
  return [teamFields(state, inputs), whitewash];
}

const both = (data) => ({ A: Number(data.get("A")), B: Number(data.get("B")) });

const RESULTS = {
  points: {
    label: t("Points", "Очки"),
    fields: pointsFields,
    read: (data) => ({ points: both(data), whitewash: data.has("whitewash") && both(data).A % 120 === 0 }),
  },
  catch: {
    label: t("A catch", "Дама"),
    fields: (state) =>
      choice(
        t("Caught by", "Кто поймал"),
        "team",
        TEAMS.map((team) => [team, teamName(state, team)]),
        "A",
      ),
    read: (data) => ({ catch: data.get("team") }),
  },
  pairs: {
    label: t("Pairs", "Пары"),
    fields: (state) =>
      teamFields(
        state,
        TEAMS.map((team) => numberInput(team, 99, { value: 0 })),
      ),
    read: (data) => ({ pairs: both(data) }),
  },
};

export function result(current) {
  const state = current();
  const finished = state.deals.length - (openDeal(state) ? 1 : 0);
  const earlier = Array.from({ length: finished }, (_, index) => finished - index);
  const deals = h(
    "select",
    { name: "deal" },
    h("option", { value: "" }, dealLabel(state.winner ? 1 : finished + 1)),
    earlier.map((n) => h("option", { value: n }, `${dealLabel(n)}: ${t("correct it", "исправить")}`)),
  );
  const fields = h("div", { class: "stack" }, pointsFields(state));
  const kinds = Object.entries(RESULTS).map(([kind, { label }]) => [kind, label]);
  const args = (data) => ({ ...RESULTS[data.get("kind")].read(data), deal: Number(data.get("deal")) || undefined });
  return sheet(t("Type a result", "Итог кона"), (close) =>
    form(
      (data) => sends(close, "result", args(data))(),
      field(t("For", "Какой кон"), deals),
      choice(t("Give it as", "Что ввести"), "kind", kinds, "points", (kind) =>
        put(fields, RESULTS[kind].fields(state)),
      ),
      fields,
      submit(t("Score it", "Записать")),
    ),
  );
}
