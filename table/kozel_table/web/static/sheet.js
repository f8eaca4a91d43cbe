// Dialogs that rise from the foot of the screen, and brief messages.

import { button, h, put } from "./dom.js";
import { t } from "./i18n.js";

/** Opens a dialog. `build(close)` gives its content. Resolves to what `close` was given, or undefined. */
export function sheet(title, build) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { class: "sheet", "aria-label": title });
    const close = (value) => {
      resolve(value);
      dialog.close();
      dialog.remove();
    };
    const cross = button("×", () => close(), "cross", { "aria-label": t("Close", "Закрыть") });
    put(
      dialog,
      h("div", { class: "sheet-body" }, h("div", { class: "sheet-head" }, h("h2", null, title), cross), build(close)),
    );
    dialog.addEventListener("close", () => close());
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const confirmed = (title, text, label) =>
  sheet(title, (close) => [h("p", null, text), button(label, () => close(true), "primary")]);

export function toast(text, bad = false) {
  document.querySelector(".toast")?.remove();
  const node = h("div", { class: ["toast", bad && "bad"], role: bad ? "alert" : "status" }, text);
  // All that is outside an open dialog lies beneath it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(node);
  setTimeout(() => node.remove(), bad ? 7000 : 2500);
}

export const field = (label, input) => h("label", { class: "field" }, h("span", null, label), input);

export const form = (onsubmit, ...children) =>
  h(
    "form",
    {
      class: "stack",
      onsubmit(event) {
        event.preventDefault();
        onsubmit(new FormData(event.target));
      },
    },
    children,
  );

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
