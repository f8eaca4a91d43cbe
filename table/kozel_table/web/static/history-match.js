// One past match: its score, a chart, and its deals to replay.

import { post } from "./api.js";
import { chart } from "./chart.js";
import { dialog } from "./dialog.js";
import { button, h, put } from "./dom.js";
import { rulesInForce } from "./help.js";
import { t } from "./i18n.js";
import { dateText, dealLabel, teamName } from "./match.js";
import { askNames } from "./names.js";
import { GUESSED_WIN, goatsText } from "./outcome.js";
import { newestFirst, questionList } from "./question.js";
import { replay } from "./replay.js";
import { dealsTable, laterDeals, scoreboard } from "./scoreboard.js";

// A match still being played is drawn again after each deal.
let rulesOpen = false;

function verdict(match) {
  if (!match.winner) return t("This match is not finished.", "Партия не доиграна.");
  if (match.winner_sure === false) return h("span", null, h("b", null, goatsText(match, match.winner)), " ", GUESSED_WIN);
  const winners = teamName(match, match.winner);
  return [h("img", { src: "/static/goat.svg", alt: "" }), h("span", null, h("b", null, t(`${winners} won. `, `Победили ${winners}. `)), goatsText(match, match.winner))];
}

export function matchView(match, wantedDeal) {
  const address = `/api/matches/${encodeURIComponent(match.id)}`;
  const boards = scoreboard();
  const stage = h("div", { class: "stack replay" });
  const editNames = () => askNames(match.players, (names) => post(`${address}/players`, { names }));

  const putRight = (label, number) => button(label, () => dialog("putRight", match.id, number));

  function show(number) {
    const [title, ...rest] = replay(match, number);
    put(stage, h("div", { class: "deal-head" }, title, putRight(t("Correct this deal", "Исправить кон"), number)), rest);
  }

  function open(number) {
    history.replaceState(null, "", `#${match.id}/${number}`);
    show(number);
    stage.scrollIntoView({ behavior: "smooth" });
  }

  const dealButton = (number) =>
    h("button", { type: "button", class: "link", onclick: () => open(number) }, dealLabel(number));
  const asked = Boolean(match.deals[wantedDeal - 1]);
  boards.show(match, false);
  show(asked ? wantedDeal : 1);
  if (asked && !document.querySelector(".replay")) requestAnimationFrame(() => stage.scrollIntoView());
  const summary = h(
    "div",
    { class: "stack" },
    h("h2", null, dateText(match.started)),
    h("p", { class: "verdict" }, verdict(match)),
    boards.node,
    questionList(newestFirst(match.questions ?? []), match, 1),
    !match.players_confirmed &&
      h(
        "p",
        { class: "panel warn" },
        t(
          "The ledger leaves this match out until its names are confirmed.",
          "Партия не идёт в зачёт, пока имена не подтверждены.",
        ),
      ),
    h("section", { class: "panel" }, chart(match), dealsTable(match, dealButton)),
    laterDeals(match, t("They do not count in this match.", "В этой партии они не считаются.")),
    h(
      "details",
      { class: "panel", open: rulesOpen, ontoggle: (event) => (rulesOpen = event.target.open) },
      h("summary", null, t("The rules of this match", "Правила этой партии")),
      rulesInForce(match.rules),
    ),
    h(
      "div",
      { class: "buttons" },
      button(
        match.players_confirmed
          ? t("Correct the names", "Исправить имена")
          : t("Confirm the names", "Подтвердить имена"),
        editNames,
      ),
      h(
        "a",
        { class: "button", href: `${address}/record`, download: true },
        t("Download the record", "Скачать запись"),
      ),
      !match.winner && putRight(t("Add a deal", "Добавить кон"), match.deals.length + 1),
    ),
  );
  return h("div", { class: "past-match" }, summary, stage);
}
