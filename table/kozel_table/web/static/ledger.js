// Who has won, and who has been the goat, by person and by partnership.

import { post } from "./api.js";
import { button, h } from "./dom.js";
import { count, lang, t, wordFor } from "./i18n.js";
import { botMark, shownName } from "./match.js";
import { knownNames, nameInput } from "./names.js";
import { confirmed, field, form, sheet, submit } from "./sheet.js";

const COLUMNS = {
  matches: (n) => wordFor(n, ["match", "matches"], ["партия", "партии", "партий"]),
  wins: (n) => wordFor(n, ["win", "wins"], ["победа", "победы", "побед"]),
  goats: (n) => wordFor(n, ["time the goat", "times the goat"], ["раз в козлах", "раза в козлах", "раз в козлах"]),
  catches: (n) => wordFor(n, ["catch", "catches"], ["дама поймана", "дамы пойманы", "дам поймано"]),
  boasts: (n) => wordFor(n, ["boast", "boasts"], ["раз хвалились", "раза хвалились", "раз хвалились"]),
  failed_boasts: () => t("of them failed", "из них зря"),
  revokes: (n) => wordFor(n, ["revoke", "revokes"], ["ход не в масть", "хода не в масть", "ходов не в масть"]),
};

function rename(old, people) {
  const mayMerge = (name) =>
    confirmed(
      t("Merge two names", "Объединить имена"),
      t(
        `All matches of “${old}” will go to “${name}”. They cannot be parted again in one step.`,
        `Все партии «${old}» перейдут к «${name}». Разделить их можно будет только по одной.`,
      ),
      t("Merge", "Объединить"),
    );
  return sheet(old, (close) =>
    form(
      async (data) => {
        const name = data.get("name").trim();
        const merges = name !== old && people.some((person) => person.names[0] === name);
        if ((!merges || (await mayMerge(name))) && (await post("/api/names/rename", { old, new: name }))) close();
      },
      field(t("New name", "Новое имя"), nameInput("name", old, { required: true })),
      knownNames(),
      h(
        "p",
        { class: "muted" },
        t(
          "Give a name that is already in the ledger to merge the two.",
          "Укажите имя, которое уже есть в зачёте, чтобы объединить их.",
        ),
      ),
      submit(t("Rename in every match", "Переименовать везде")),
    ),
  );
}

function standings(title, rows, action) {
  const mostGoats = Math.max(1, ...rows.map((row) => row.goats));
  const figure = (row, key) =>
    h("div", { class: key }, h("dt", null, COLUMNS[key](row[key])), h("dd", null, row[key]));
  const standing = (row) =>
    h(
      "section",
      { class: "panel standing" },
      h(
        "div",
        { class: "who" },
        row.goats === mostGoats &&
          h("img", { src: "/static/goat.svg", alt: t("most often the goat", "чаще всех в козлах") }),
        h("h3", null, row.names.map(shownName).join(t(" & ", " и "))),
        row.bot ? h("small", { class: "muted" }, botMark(row)) : action?.(row.names[0]),
      ),
      h(
        "dl",
        null,
        Object.keys(COLUMNS).map((key) => figure(row, key)),
      ),
    );
  return rows.length > 0 && [h("h2", null, title), h("div", { class: "past-matches" }, rows.map(standing))];
}

export function ledgerView({ people, partnerships, unconfirmed, guessed }) {
  const waiting = count(unconfirmed, ["match", "matches"], ["партия", "партии", "партий"]);
  const renameButton = (name) =>
    button(t("Rename", "Изменить"), () => rename(name, people), "small", {
      "aria-label": t(`Rename ${name}`, `Изменить имя: ${name}`),
    });
  return [
    unconfirmed > 0 &&
      h(
        "p",
        { class: "panel warn" },
        t(
          `Not counted until the names are confirmed: ${waiting}.`,
          `Не в зачёте, пока имена не подтверждены: ${waiting}.`,
        ),
      ),
    guessed > 0 &&
      h(
        "p",
        { class: "panel warn" },
        t(
          `Wins that rest on a guess: ${guessed}. Each counts once the question on its match's page is answered.`,
          `Побед под вопросом: ${guessed}. Они пойдут в зачёт, когда ответят на вопрос на странице партии.`,
        ),
      ),
    !people.length &&
      h(
        "p",
        { class: "panel" },
        t("Name the players, and their results will gather here.", "Назовите игроков, и здесь появятся их результаты."),
      ),
    standings(t("Players", "Игроки"), people, renameButton),
    standings(t("Partnerships", "Команды"), partnerships),
    h("a", { class: "button", href: `/api/ledger.csv?lang=${lang}`, download: true }, t("Download as CSV", "Скачать в CSV")),
  ];
}
