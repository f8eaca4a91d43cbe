// Asks who sits where, for the match under way or for one in the history.

import { get } from "./api.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { SEATS, badge, seatLabel, teamOf } from "./match.js";
import { field, form, sheet, submit } from "./sheet.js";

export const nameInput = (name, value, props) =>
  h("input", {
    name,
    value,
    maxlength: 40,
    list: "known-names",
    autocomplete: "off",
    autocapitalize: "words",
    ...props,
  });

export function knownNames() {
  const list = h("datalist", { id: "known-names" });
  get("/api/names").then((known) =>
    list.append(...(known?.names ?? []).slice(0, 100).map((value) => h("option", { value }))),
  );
  return list;
}

/** `save(names)` resolves to whether it worked. */
export const askNames = (names, save) =>
  sheet(t("Who sits where", "Кто где сидит"), (close) =>
    form(
      async (data) => (await save(data.getAll("name").map((name) => name.trim() || null))) && close(true),
      h(
        "p",
        { class: "muted" },
        t("Clockwise. Partners sit opposite.", "По часовой стрелке. Напарники сидят напротив."),
      ),
      SEATS.map((seat) => field([badge(teamOf(seat)), " ", seatLabel(seat)], nameInput("name", names?.[seat - 1]))),
      knownNames(),
      submit(t("Confirm the names", "Подтвердить имена")),
    ),
  );
