// The club's list of people, in which two names for one person are merged.

import { get, post } from "/static/api.js";
import { button, h, put } from "/static/dom.js";
import { t } from "/static/i18n.js";
import { field, form, sheet, submit, toast } from "/static/sheet.js";

export async function openRoster() {
  const content = h("div", { class: "stack" });

  async function load() {
    const roster = await get("/api/roster");
    if (roster) put(content, roster.people.length ? [mergeForm(roster.people, change), list(roster.people, change)] : nobody());
    return roster;
  }

  async function change(url, body) {
    if ((await post(url, body)) && (await load())) toast(t("Done", "Готово"));
  }

  if (await load()) sheet(t("Roster", "Имена игроков"), () => content);
}

const nobody = () =>
  h("p", { class: "muted" }, t("Names appear here after their first match.", "Имена появятся после первой партии."));

function mergeForm(people, change) {
  const options = () => people.map(({ name }) => h("option", { value: name }, name));
  const into = h("input", { name: "into", list: "roster-names", required: true, maxlength: 60, autocomplete: "off" });
  return form(
    (fields) => change("/api/merge", Object.fromEntries(fields)),
    field(t("This name", "Это имя"), h("select", { name: "name" }, options())),
    field(t("is the same person as", "тот же человек, что и"), into),
    h("datalist", { id: "roster-names" }, options()),
    submit(t("Merge", "Объединить")),
  );
}

function list(people, change) {
  const other = (name) =>
    h(
      "div",
      { class: "row spread" },
      h("span", { class: "muted" }, t(`also ${name}`, `также ${name}`)),
      button(t("Separate", "Отделить"), () => change("/api/split", { name }), "", {
        "aria-label": t(`Separate ${name}`, `Отделить ${name}`),
      }),
    );
  const entry = ({ name, also }) => h("li", null, h("strong", null, name), also.map(other));
  return h("ul", { class: "panel results" }, people.map(entry));
}
