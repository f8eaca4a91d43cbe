// The service page: the table's health, its cards, and tests by hand.

import { download, post, unlock } from "./api.js";
import { barItem, topBar } from "./bar.js";
import { button, h, put } from "./dom.js";
import { lang, t } from "./i18n.js";
import { cardsPanel } from "./service-cards.js";
import { findingList, runJob } from "./service-job.js";

const TESTS = {
  pads: t("Pads", "Считыватели"),
  lights: t("Lights", "Огни"),
  buttons: t("Buttons", "Кнопки"),
};

const main = document.querySelector("main");
const panel = (title, ...content) => h("section", { class: "panel stack" }, h("h2", null, title), content);

async function start(title, request) {
  await runJob(title, request);
  await draw();
}

function health(report) {
  const again = button(t("Check again", "Проверить снова"), draw);
  if (!report) return [h("h2", null, t("No report", "Нет отчёта")), again];
  const troubles = report.findings.filter(({ level }) => level !== "ok");
  troubles.sort((a, b) => (b.level === "fail") - (a.level === "fail"));
  const well = report.findings.filter(({ level }) => level === "ok");
  return [
    h("h2", null, troubles.length ? t("Needs attention", "Требует внимания") : t("All is well", "Всё в порядке")),
    findingList(troubles),
    h("details", null, h("summary", null, t("What works", "Что работает"), ` (${well.length})`), findingList(well)),
    again,
  ];
}

function testsPanel(tests) {
  const note = t(
    "The game pauses while pads or buttons are tried.",
    "Пока проверяют считыватели или кнопки, игра стоит на паузе.",
  );
  const buttons = tests.map((kind) => button(TESTS[kind], () => start(TESTS[kind], { kind })));
  return panel(t("Try by hand", "Проверить вручную"), h("p", { class: "muted" }, note), h("div", { class: "row fill" }, buttons));
}

const printPanel = () =>
  panel(
    t("The card to print", "Памятка"),
    h("p", { class: "muted" }, t("The address, the PIN, the lights, and how to boast.", "Адрес, PIN, что значат огни и как хвалиться.")),
    button(t("Download", "Скачать"), () => download(`/api/service/card?language=${lang}`)),
  );

async function draw() {
  const deck = (await unlock()) && (await post("/api/service/deck"));
  if (!deck) {
    const why = t("This page needs the PIN and the table's Wi-Fi.", "Для этой страницы нужны PIN и связь со столом.");
    return put(main, panel(t("Locked", "Закрыто"), h("p", null, why), button(t("Open", "Открыть"), draw, "primary")));
  }
  const report = h("section", { class: "panel stack", id: "health", "aria-live": "polite" }, h("h2", null, t("Checking…", "Проверяем…")));
  put(main, report, panel(t("Cards", "Карты"), cardsPanel(deck, start)), testsPanel(deck.tests), printPanel());
  put(report, health(await post("/api/service/report", {}, { timeoutMs: 30_000 })));
}

main.classList.add("stack", "service");
topBar(t("Service", "Обслуживание"), [barItem("table", t("Table", "Стол"), "/")]);
draw();
