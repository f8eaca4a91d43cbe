// Requests to the server. The PIN is asked for when first needed, and kept on this phone.

import { button, h } from "./dom.js";
import { say, t } from "./i18n.js";
import { closeSheets, field, form, sheet, submit, toast } from "./sheet.js";
import { recall, remember } from "./store.js";

const TIMEOUT_MS = 8000;

let pinHint = t("It is on the printed card.", "Он есть на памятке.");

/** For a page whose PIN is found somewhere else. */
export function setPinHint(text) {
  pinHint = text;
}

/** Resolves to the response, or to null if the server is out of reach. */
async function send(url, { body, pin, timeoutMs = TIMEOUT_MS } = {}) {
  const headers = {
    ...(pin && { Authorization: `Bearer ${pin}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  const method = body ? "POST" : "GET";
  const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: abort.signal }).catch(
    () => null,
  );
  clearTimeout(timer);
  return response;
}

const NO_ANSWER = t("No answer. Check the Wi-Fi and try again.", "Нет ответа. Проверьте Wi-Fi и повторите.");

/** Why a response is not a good one, as {code, text}. */
async function reason(response) {
  if (!response) return { code: "no-answer", text: NO_ANSWER };
  const { code, error, error_ru } = await response.json().catch(() => ({}));
  return { code, text: t(error, error_ru ?? error) ?? t("Something went wrong.", "Что-то пошло не так.") };
}

function askPin() {
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", {
    name: "pin",
    class: "pin",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    autofocus: true,
  });
  return sheet(t("Enter the PIN", "Введите PIN"), (close) =>
    form(
      async () => {
        const pin = input.value.trim();
        // A header cannot carry other characters, and no PIN has them.
        const response = await send("/api/pin", { body: {}, pin: pin.replace(/[^ -~]/g, "?") });
        if (response?.ok) {
          remember("pin", pin);
          return close(pin);
        }
        problem.textContent = (await reason(response)).text;
        input.select();
      },
      h("p", null, pinHint, " ", t("This phone will remember it.", "Телефон его запомнит.")),
      field("PIN", input),
      problem,
      submit(t("Unlock", "Открыть")),
    ),
  );
}

/** Resolves to the PIN, or to undefined if the person gave up. */
export const unlock = async () => recall("pin") ?? (await askPin());

/** Resolves to a good response, or to null after showing why not. */
async function request(url, options, needsPin) {
  const pin = needsPin ? await unlock() : recall("pin");
  if (needsPin && !pin) return null;
  const response = await send(url, { ...options, pin });
  if (response?.status === 401) {
    remember("pin", null);
    return request(url, options, true);
  }
  if (response?.ok) return response;
  const { code, text } = await reason(response);
  // Whatever is open was drawn for a game that has moved on.
  if (code === "stale") closeSheets();
  toast(text, true);
  return null;
}

/** Each resolves to the answer's JSON, or to null after showing the reason. */
export const get = async (url) => (await request(url, {}, false))?.json() ?? null;
export const post = async (url, body = {}, options = {}) =>
  (await request(url, { body, ...options }, false))?.json() ?? null;

/** For what the page does unasked: it asks for no PIN and shows no message. */
export const tell = (url, body, options) => send(url, { body, ...options });

// The newest command that the table is not known to have taken. Sent again, it keeps its id, and so counts once.
let unconfirmed = null;

function intention(verb, args) {
  const words = JSON.stringify([verb, args]);
  // crypto.randomUUID needs HTTPS, which a table does not have.
  if (unconfirmed?.words !== words) unconfirmed = { words, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  return { ...args, verb, id: unconfirmed.id };
}

const ask = async (body) => (await request("/api/command", { body }, true))?.json().catch(() => null) ?? null;

function taken({ id, text }) {
  if (unconfirmed?.id === id) unconfirmed = null;
  toast(say(text) || t("Done", "Готово"));
  return true;
}

/**
 * The one way to send a command. The table first says what it would do. The person is shown that and asked, if
 * the table has a warning or the caller gives `question`: {title, label, note}. Afterwards they are told what was done.
 * Resolves to whether it was.
 */
export async function command(verb, args = {}, question = null) {
  const body = intention(verb, args);
  const foreseen = await ask({ ...body, preview: true });
  if (!foreseen) return false;
  if (foreseen.repeated) return taken(foreseen);
  const warned = foreseen.warnings?.length > 0;

  async function deliver() {
    const reply = await ask(body);
    return Boolean(reply) && taken(reply);
  }

  if (!warned && !question) return deliver();
  return sheet(question?.title ?? t("Before you go on", "Проверьте"), (close) => [
    h("p", { class: ["panel effect", warned && "warn"] }, say(foreseen.text) || question?.note),
    foreseen.text && question?.note && h("p", { class: "muted" }, question.note),
    button(question?.label ?? t("Yes, do it", "Да, так и сделать"), async () => (await deliver()) && close(true), "primary"),
  ]);
}

/** A download behind the PIN, which a plain link could not send. */
export async function download(url) {
  const response = await request(url, { timeoutMs: 120_000 }, true);
  if (!response) return;
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
