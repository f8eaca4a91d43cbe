// The bar at the top of every page, and this phone's own preferences.

import { h, svg } from "./dom.js";
import { lang, t } from "./i18n.js";
import { choice, sheet } from "./sheet.js";
import { applyTheme, recall, remember } from "./store.js";

const ICONS = {
  table:
    "M9 3h10a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM8 6 3 7.5 6.5 21l7-2M14 8l2 3-2 3-2-3z",
  history: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  manage: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  menu: "M4 6h16M4 12h16M4 18h16",
};

/** A link if `target` is an address, else a button. */
export function barItem(icon, label, target) {
  const content = [svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[icon] })), label];
  return typeof target === "string"
    ? h("a", { class: "bar-item", href: target }, content)
    : h("button", { class: "bar-item", type: "button", onclick: target }, content);
}

function preferences() {
  const languages = [
    ["ru", "Русский"],
    ["en", "English"],
  ];
  const themes = [
    ["auto", t("Auto", "Авто")],
    ["light", t("Light", "Светлая")],
    ["dark", t("Dark", "Тёмная")],
  ];
  return [
    choice(t("Language", "Язык"), "lang", languages, lang, (code) => {
      remember("lang", code);
      location.reload();
    }),
    choice(t("Theme", "Тема"), "theme", themes, recall("theme") ?? "auto", (theme) => {
      remember("theme", theme === "auto" ? null : theme);
      applyTheme();
    }),
  ];
}

/** Puts the bar on the page. `menu()` gives what the menu holds besides the language and the theme. */
export function topBar(title, items = [], menu = () => []) {
  const brand = t("Kozel", "Козёл");
  document.title = title ? `${title} · ${brand}` : brand;
  const label = t("Menu", "Меню");
  const openMenu = () => sheet(label, () => [preferences(), menu()]);
  const bar = h(
    "header",
    { class: "bar" },
    h(
      "a",
      { class: "brand", href: "/" },
      h("img", { src: "/static/goat.svg", alt: "" }),
      h("h1", null, title || brand),
    ),
    h("nav", null, items, barItem("menu", label, openMenu)),
  );
  document.querySelector("main").before(bar);
}
