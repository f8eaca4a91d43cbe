// Draws a guided job. The table decides each step; this shows it and sends the answers back.

import { post, tell } from "./api.js";
import { card } from "./cards.js";
import { button, h, put } from "./dom.js";
import { say, t } from "./i18n.js";
import { sheet } from "./sheet.js";

const RETRY_MS = 1000;
const MARKS = {
  ok: ["✓", t("Fine", "В порядке")],
  warn: ["!", t("Warning", "Внимание")],
  fail: ["✕", t("Fault", "Неисправность")],
};

/** What stands between backticks is a command to type. */
const worded = (text) => say(text).split("`").map((part, at) => (at % 2 ? h("code", null, part) : part));

function finding({ level, subject, text, fix }) {
  const [mark, label] = MARKS[level];
  return h(
    "li",
    { class: level },
    h("span", { class: "mark", role: "img", "aria-label": label }, mark),
    h("div", null, h("b", null, say(subject)), h("p", null, worded(text)), say(fix) && h("p", { class: "fix" }, worded(fix))),
  );
}

export const findingList = (findings) => findings.length > 0 && h("ul", { class: "findings" }, findings.map(finding));

function progress([done, total]) {
  const words = t(`${done + 1} of ${total}`, `${done + 1} из ${total}`);
  return h("label", { class: "steps" }, h("progress", { max: total, value: done }), words);
}

function step(view) {
  const answer = (choice) => post("/api/service/answer", { id: view.id, step: view.step, choice });
  return [
    view.progress && progress(view.progress),
    view.card && h("div", { class: "felt asked" }, card(view.card)),
    h("p", { class: "prompt" }, say(view.prompt)),
    view.note && h("p", { class: "panel warn", role: "alert" }, say(view.note)),
    h("div", { class: "row fill" }, view.choices.map(({ id, text }) => button(say(text), () => answer(id)))),
  ];
}

/** Resolves when the job is over and its dialog is closed. Closing it early stops the job. */
export async function runJob(title, request) {
  let view = await post("/api/service/start", request);
  if (!view) return;
  let open = true;
  const stop = { id: view.id };
  const leave = () => navigator.sendBeacon("/api/service/stop", JSON.stringify(stop));
  const body = h("div", { class: "stack job", "aria-live": "polite" });
  const offline = h("p", { class: "problem", role: "status" });

  async function follow(close) {
    const finished = (content) => put(body, content, button(t("Done", "Готово"), () => close(), "primary"));
    for (let drawn; open && !view.done; ) {
      if (drawn !== view.revision) put(body, step(view));
      drawn = view.revision;
      const response = await tell("/api/service/view", { id: view.id, revision: view.revision });
      const reply = await response?.json().catch(() => null);
      offline.textContent = reply ? "" : t("No answer from the table. Trying again…", "Стол не отвечает. Пробуем снова…");
      if (reply?.ok === false) return finished(h("p", null, t(reply.error, reply.error_ru)));
      if (reply) view = reply;
      else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    return view.findings.length ? finished(findingList(view.findings)) : close();
  }

  addEventListener("pagehide", leave);
  await sheet(title, (close) => {
    queueMicrotask(() => follow(close));
    return [body, offline];
  });
  open = false;
  removeEventListener("pagehide", leave);
  if (!view.done) await tell("/api/service/stop", stop);
}
