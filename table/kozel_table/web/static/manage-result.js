// The dialog in which a deal's result is typed: as points, as a catch or as pairs.

import { correct, titled } from "./aim.js";
import { h, put } from "./dom.js";
import { t } from "./i18n.js";
import { TEAMS, countsAgainst, shownPairs, teamName } from "./match.js";
import { scoreText } from "./outcome.js";
import { choice, field, form, sheet, submit, toggle } from "./sheet.js";

const numberInput = (name, max, props) =>
  h("input", { name, type: "number", inputmode: "numeric", min: 0, max, required: true, ...props });

const teamFields = (match, inputs) =>
  h(
    "div",
    { class: "buttons" },
    TEAMS.map((team, index) => field(teamName(match, team), inputs[index])),
  );

function pointsFields(match) {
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
  return [teamFields(match, inputs), whitewash];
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
    fields: (match) =>
      choice(
        t("Caught by", "Кто поймал"),
        "team",
        TEAMS.map((team) => [team, teamName(match, team)]),
        "A",
      ),
    read: (data) => ({ catch: data.get("team") }),
  },
  pairs: {
    label: t("Pairs", "Пары"),
    fields: (match) => [
      h(
        "p",
        { class: "muted" },
        countsAgainst(match.rules)
          ? t("The pairs that this deal puts against each team.", "Сколько пар этот кон записывает против каждой команды.")
          : t("The pairs that each team won in this deal.", "Сколько пар выиграла каждая команда в этом коне."),
      ),
      teamFields(
        match,
        TEAMS.map((team) => numberInput(team, 99, { value: 0 })),
      ),
    ],
    // Swapping the teams is its own inverse.
    read: (data, { rules }) => ({ pairs: { A: shownPairs(rules, both(data), "A"), B: shownPairs(rules, both(data), "B") } }),
  },
};

export function result(aim) {
  const { match, deal } = aim;
  const fields = h("div", { class: "stack" }, pointsFields(match));
  const kinds = Object.entries(RESULTS).map(([kind, { label }]) => [kind, label]);
  const args = (data) => RESULTS[data.get("kind")].read(data, match);
  return sheet(titled(aim, t("the result", "итог")), (close) =>
    form(
      async (data) => (await correct(aim, "result", args(data))) && close(true),
      deal && deal.end !== "open" && h("p", { class: "muted" }, t("It stands at: ", "Записано: "), scoreText(match, deal)),
      choice(t("Give it as", "Что ввести"), "kind", kinds, "points", (kind) => put(fields, RESULTS[kind].fields(match))),
      fields,
      submit(t("Score it", "Записать")),
    ),
  );
}
