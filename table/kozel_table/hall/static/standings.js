// An evening's standings by player and by partnership, and the matches behind them.

import { get, post } from "/static/api.js";
import { button, byId, h, paint, put } from "/static/dom.js";
import { count, lang, t } from "/static/i18n.js";
import { badge, botMark, shownName } from "/static/match.js";
import { choice } from "/static/sheet.js";

import { teamNames } from "./tile.js";

const PAUSE_MS = 1000;
// Laying out hundreds of rows after each result would hold up the live boards.
const FIRST_ROWS = 50;
const VIEWS = [
  ["people", t("Players", "Игроки")],
  ["partnerships", t("Partners", "Напарники")],
  ["matches", t("Matches", "Партии")],
];

let view = "people";
// Empty for tonight, whichever evening that comes to be.
let evening = "";
let everyRow = false;
let report = null;
let fetching = false;
let outdated = false;

const title = t("Standings", "Итоги");
const picker = h("select", { "aria-label": t("Evening", "Вечер"), onchange: pickEvening });
const body = h("div", { class: "panel stack", tabindex: 0, role: "group", "aria-label": title });
const download = h("a", { class: "button", href: "/standings.csv" }, t("Download CSV", "Скачать CSV"));
const views = choice(t("Show", "Показать"), "view", VIEWS, view, (chosen) => {
  view = chosen;
  everyRow = false;
  draw();
});
put(
  byId("standings"),
  h("div", { class: "row spread" }, h("h2", { id: "standings-title" }, title), h("div", { class: "field" }, picker)),
  views,
  body,
  download,
);

function pickEvening() {
  evening = picker.value;
  download.search = `?evening=${evening}&lang=${lang}`;
  refreshStandings();
}

/** However often it is called, it asks once a second at most, and always once after the last call. */
export async function refreshStandings() {
  outdated = true;
  if (fetching) return;
  fetching = true;
  while (outdated) {
    outdated = false;
    report = (await get(`/api/standings?evening=${evening}`).catch(() => null)) ?? report;
    draw();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  fetching = false;
}

const dateText = (day) => new Date(`${day}T12:00`).toLocaleDateString(lang, { dateStyle: "medium" });

function draw() {
  if (!report) return;
  const earlier = report.evenings.filter((day) => day !== report.tonight);
  paint(picker, earlier, () => [
    h("option", { value: "" }, t("Tonight", "Сегодня")),
    earlier.map((day) => h("option", { value: day, selected: day === evening }, dateText(day))),
  ]);
  const waiting = waitingTexts(report.matches.filter((match) => !match.struck));
  const total = report[view].length;
  const rows = everyRow ? report[view] : report[view].slice(0, FIRST_ROWS);
  paint(body, [view, rows, total, waiting], () => [
    rows.length === 0 && h("p", { class: "muted" }, t("No results yet.", "Итогов пока нет.")),
    rows.length > 0 && (view === "matches" ? h("ol", { class: "results" }, rows.map(result)) : ranking(rows)),
    rows.length < total && button(t(`Show all ${total}`, `Показать все: ${total}`), showEveryRow),
    waiting.map((text) => h("p", { class: "muted" }, text)),
  ]);
}

function showEveryRow() {
  everyRow = true;
  draw();
}

// Why a match is not counted yet: the test, the note on the match, and the line under the standings.
const HELD_BACK = [
  [
    (match) => !match.confirmed,
    () => t("names not confirmed", "имена не подтверждены"),
    t("Not counted until the names are confirmed at the table", "Не в счёт, пока на столе не подтвердят имена"),
  ],
  [
    (match) => !match.winner_sure,
    () => t("the win rests on a guess", "победа под вопросом"),
    t("Not counted until the table's question is answered", "Не в счёт, пока не ответят на вопрос стола"),
  ],
  [
    (match) => match.seated_twice,
    (match) => t(`${match.seated_twice} has two seats`, `${match.seated_twice} сразу на двух местах`),
    t(
      "Not counted while one person has two seats (separate the names under Roster, or correct them at the table)",
      "Не в счёт, пока один человек сидит на двух местах (разделите имена в «Именах игроков» или исправьте на столе)",
    ),
  ],
];

const waitingTexts = (matches) =>
  HELD_BACK.flatMap(([holds, , text]) => {
    const n = matches.filter(holds).length;
    return n ? [`${text}: ${count(n, ["match", "matches"], ["партия", "партии", "партий"])}.`] : [];
  });

function ranking(rows) {
  const headings = [t("Name", "Имя"), t("Won", "Побед"), t("Goat", "Козёл"), t("Pairs", "Пары")];
  const line = (row) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "who" },
          h("span", { class: ["place", row.place <= 3 && row.wins > 0 && `place-${row.place}`] }, String(row.place)),
          h("span", null, row.names.map((name) => h("span", null, shownName(name))), row.bot && h("small", { class: "muted" }, botMark(row))),
        ),
      ),
      h("td", { class: "wins" }, String(row.wins)),
      h("td", null, String(row.goats)),
      h("td", null, `${row.pairs_for}:${row.pairs_against}`),
    );
  const head = h("tr", null, headings.map((text) => h("th", { scope: "col" }, text)));
  return h("table", null, h("thead", null, head), h("tbody", null, rows.map(line)));
}

function result(match) {
  const side = (team) =>
    h(
      "p",
      { class: ["result-side", match.winner === team && "won"] },
      badge(team),
      h("span", null, teamNames(match.players, team).join(", ")),
      h("span", null, String(match.pairs[team])),
    );
  const notes = [
    // By the hall's clock, as the evenings are, whatever the phone's time zone.
    match.finished?.slice(11, 16),
    match.table,
    match.struck && t("struck out", "вычеркнута"),
    ...HELD_BACK.map(([holds, note]) => holds(match) && note(match)),
    !match.sure && match.winner_sure && t("the table is unsure", "стол не уверен"),
  ];
  const label = match.struck ? t("Count it", "Вернуть") : t("Strike out", "Вычеркнуть");
  return h(
    "li",
    { class: match.struck && "struck" },
    side("A"),
    side("B"),
    h(
      "div",
      { class: "row spread" },
      h("span", { class: "muted" }, notes.filter(Boolean).join(" · ")),
      button(label, () => post("/api/strike", { id: match.id, struck: !match.struck })),
    ),
  );
}
