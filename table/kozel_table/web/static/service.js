// The service page: the table's health, its cards, and tests by hand.

import { download, post, tell, unlock } from "./api.js";
import { barItem, topBar } from "./bar.js";
import { button, h, paint, put } from "./dom.js";
import { lang, t } from "./i18n.js";
import { cardsPanel } from "./service-cards.js";
import { findingList, runJob } from "./service-job.js";
import { playReport } from "./service-report.js";
import { recall } from "./store.js";

const REFRESH_MS = 10_000;
const REPORT_MS = 30_000;
const TESTS = {
  pads: t("Pads", "Считыватели"),
  lights: t("Lights", "Огни"),
  buttons: t("Buttons", "Кнопки"),
};

const main = document.querySelector("main");
const panel = (title, ...content) => h("section", { class: "panel stack" }, h("h2", null, title), content);

const checking = () => h("h2", null, t("Checking…", "Проверяем…"));
const troubles = h("div", { class: "stack", "aria-live": "polite" }, checking());
const [worksTitle, works, play] = [h("summary"), h("div"), h("div", { class: "stack", id: "play" })];
const health = h(
  "section",
  { class: "panel stack", id: "health" },
  troubles,
  h("details", { hidden: true }, worksTitle, works),
  button(t("Check again", "Проверить снова"), refresh),
);

async function start(title, request) {
  await runJob(title, request);
  // What was found before the job must not stand for what is so after it.
  paint(troubles, null, checking);
  await draw();
}

function verdict(findings) {
  if (!findings) {
    const why = t("Check its power and the Wi-Fi. This page keeps trying.", "Проверьте питание и Wi-Fi. Страница повторит запрос сама.");
    return [h("h2", null, t("The table does not answer", "Стол не отвечает")), h("p", null, why)];
  }
  const found = findings.filter(({ level }) => level !== "ok");
  found.sort((a, b) => (b.level === "fail") - (a.level === "fail"));
  return [
    h("h2", null, found.length ? t("Needs attention", "Требует внимания") : t("All is well", "Всё в порядке")),
    findingList(found),
  ];
}

/** Only what has changed is drawn again, so an opened list stays open and a screen reader stays quiet. */
function showReport(report) {
  const well = report?.findings.filter(({ level }) => level === "ok") ?? [];
  paint(troubles, { troubles: report?.findings.filter(({ level }) => level !== "ok") }, () => verdict(report?.findings));
  paint(works, well, () => findingList(well));
  worksTitle.textContent = `${t("What works", "Что работает")} (${well.length})`;
  worksTitle.parentElement.hidden = !report;
  if (report) paint(play, { play: report.play }, () => playReport(report.play));
}

let timer;
let lastAsked = 0;

async function refresh() {
  clearTimeout(timer);
  const pin = recall("pin");
  if (!pin || document.hidden) return;
  const asked = ++lastAsked;
  const response = await tell("/api/service/report", {}, { pin, timeoutMs: REPORT_MS });
  const report = response?.ok ? await response.json().catch(() => null) : null;
  if (asked !== lastAsked) return;
  // Trying a PIN that has been changed again and again would lock this phone out.
  if (response?.status === 401) return draw();
  showReport(report);
  timer = setTimeout(refresh, REFRESH_MS);
}

function testsPanel(tests) {
  const note = t(
    "The game pauses while pads or buttons are tried.",
    "Пока проверяют считыватели или кнопки, игра стоит на паузе.",
  );
  const buttons = tests.map((kind) => button(TESTS[kind], () => start(TESTS[kind], { kind })));
  return panel(t("Try by hand", "Проверить вручную"), h("p", { class: "muted" }, note), h("div", { class: "row fill" }, buttons));
}

const savePanel = (title, note, label, url) =>
  panel(title, h("p", { class: "muted" }, note), button(label, () => download(url)));

const filePanels = () => [
  savePanel(
    t("The card to print", "Памятка"),
    t("The address, the PIN, the lights, and how to boast.", "Адрес, PIN, что значат огни и как хвалиться."),
    t("Download the card", "Скачать памятку"),
    `/api/service/card?language=${lang}`,
  ),
  savePanel(
    t("Backup", "Резервная копия"),
    t("The history, the deck and the config. It holds passwords: keep it private.", "История, колода и настройки. В ней есть пароли: никому её не показывайте."),
    t("Take a backup", "Сделать копию"),
    "/api/backup",
  ),
  savePanel(
    t("Did the table misread?", "Стол ошибся?"),
    t("A file to attach to a bug report: the readings of the last finished deals, and no names.", "Файл для сообщения об ошибке: показания считывателей за последние сыгранные коны, без имён."),
    t("Download a bug report", "Скачать файл для разработчиков"),
    "/api/service/bug-report",
  ),
];

async function draw() {
  const deck = (await unlock()) && (await post("/api/service/deck"));
  if (!deck) {
    const why = t("This page needs the PIN and the table's Wi-Fi.", "Для этой страницы нужны PIN и связь со столом.");
    return put(main, panel(t("Locked", "Закрыто"), h("p", null, why), button(t("Open", "Открыть"), draw, "primary")));
  }
  put(
    main,
    health,
    panel(t("Cards", "Карты"), cardsPanel(deck, start)),
    testsPanel(deck.tests),
    panel(t("How it has been reading", "Как стол читал карты"), play),
    filePanels(),
  );
  refresh();
}

document.addEventListener("visibilitychange", refresh);
main.classList.add("stack", "service");
topBar(t("Service", "Обслуживание"), [barItem("table", t("Table", "Стол"), "/")]);
draw();
