// Dialogs that rise from the foot of the screen, and brief messages.

import { button, h, put } from "./dom.js";
import { t } from "./i18n.js";
import { isSettled } from "./steady.js";

const TOAST_MS = 2500;
const MS_PER_LETTER = 45;

// All that is outside an open dialog lies beneath it.
const topLayer = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

/** Opens a dialog. `build(close)` gives its content. Resolves to what `close` was given, or undefined. */
export function sheet(title, build) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { class: "sheet", "aria-label": title });
    const close = (value) => {
      resolve(value);
      dialog.close();
      topLayer().append(...dialog.querySelectorAll(".toast"));
      dialog.remove();
    };
    const cross = button("×", () => close(), "cross", { "aria-label": t("Close", "Закрыть") });
    put(
      dialog,
      h("div", { class: "sheet-body" }, h("div", { class: "sheet-head" }, h("h2", null, title), cross), build(close)),
    );
    dialog.addEventListener("close", () => close());
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && isSettled(dialog) && close());
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const closeSheets = () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());

export const confirmed = (title, text, label) =>
  sheet(title, (close) => [h("p", null, text), button(label, () => close(true), "primary")]);

export function toast(text, bad = false) {
  document.querySelector(".toast")?.remove();
  const node = h("div", { class: ["toast", bad && "bad"], role: bad ? "alert" : "status" }, text);
  topLayer().append(node);
  setTimeout(() => node.remove(), TOAST_MS * (bad ? 2 : 1) + node.textContent.length * MS_PER_LETTER);
}

/** News that must not replace what this phone has just been told. */
export const aside = (text) => document.querySelector(".toast") ?? toast(text);

export const field = (label, input) => h("label", { class: "field" }, h("span", null, label), input);

export const form = (onsubmit, ...children) =>
  h("form", { class: "stack", onsubmit: (event) => onsubmit(new FormData(event.target)) }, children);

export const submit = (label) => h("button", { class: "button primary" }, label);

export const toggle = (label, checked, onchange, name) =>
  h(
    "label",
    { class: "toggle" },
    h("span", null, label),
    h("input", {
      type: "checkbox",
      role: "switch",
      name,
      checked,
      onchange: (e) => onchange?.(e.target.checked, e.target),
    }),
  );

/** One of a few: `options` are [value, label]. */
export const choice = (legend, name, options, chosen, onchange) =>
  h(
    "fieldset",
    { class: "choice", name },
    h("legend", null, legend),
    options.map(([value, label]) =>
      h(
        "label",
        null,
        h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onchange?.(value) }),
        h("span", null, label),
      ),
    ),
  );
