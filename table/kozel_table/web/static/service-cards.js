// Packs, one card's replacement, and control cards.

import { SUITS, card, cardName } from "./cards.js";
import { button, h } from "./dom.js";
import { t } from "./i18n.js";
import { choice, sheet } from "./sheet.js";

const RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const CONTROLS = {
  undo: t("Undo", "Отменить"),
  misdeal: t("Misdeal", "Пересдача"),
  waive: t("Waive", "Простить"),
  "new-match": t("New match", "Новая партия"),
  "answer-yes": t("Yes", "Да"),
  "answer-no": t("No", "Нет"),
  bot: t("Bot", "Бот"),
};

const packName = (name) => `${t("Pack", "Колода")} ${name}`;
const line = (title, note, ...buttons) =>
  h("div", { class: "line" }, h("p", null, h("b", null, title), h("small", { class: "muted" }, note)), buttons);
const remove = (title, onclick) =>
  button("×", onclick, "cross danger", { "aria-label": `${t("Remove", "Удалить")}: ${title}` });

function packLine({ name, missing, missing_spare: noSpare }, wanted, start) {
  const enrolled = wanted.length - missing.length - noSpare.length;
  const [title, size] = [packName(name), missing.length ? wanted.length : enrolled];
  const label = missing.length ? t("Go on", "Продолжить") : t("Check", "Проверить");
  return line(
    title,
    t(`${enrolled} of ${size}`, `${enrolled} из ${size}`),
    button(label, () => start(title, { kind: "enrol", pack: name }), missing.length ? "primary" : ""),
    remove(title, () => start(title, { kind: "remove", pack: name })),
  );
}

async function replaceCard(packs, start) {
  const title = t("Replace a card", "Заменить карту");
  let pack = packs[0].name;
  const options = packs.map(({ name }) => [name, packName(name)]);
  const pick = (code, close) => h("button", { type: "button", "aria-label": cardName(code), onclick: () => close(code) }, card(code));
  const chosen = await sheet(title, (close) => [
    packs.length > 1 && choice(t("From", "Откуда"), "pack", options, pack, (name) => (pack = name)),
    h("p", null, t("Which one is lost or worn?", "Какая потерялась или истёрлась?")),
    h("div", { class: "whole-pack" }, RANKS.map((rank) => SUITS.map((suit) => pick(rank + suit, close)))),
  ]);
  if (chosen) start(title, { kind: "replace", pack, card: chosen });
}

async function controlCards(controls, start) {
  const title = t("Control cards", "Карты-команды");
  const how = t(
    "Any spare tag can stand for a button. Lay it alone on a pad for two seconds.",
    "Любая лишняя метка заменит кнопку: положите её одну на место на две секунды.",
  );
  const request = await sheet(title, (close) => [
    h("p", null, how),
    Object.entries(CONTROLS).map(([verb, name]) => {
      const has = controls.includes(verb);
      const label = has ? t("Change", "Сменить") : t("Make", "Сделать");
      return line(
        name,
        has ? t("has a tag", "метка есть") : t("no tag", "метки нет"),
        button(label, () => close({ kind: "control", verb }), "", { "aria-label": `${label}: ${name}` }),
        has && remove(name, () => close({ kind: "remove", verb })),
      );
    }),
  ]);
  if (request) start(title, request);
}

export function cardsPanel({ packs, wanted, controls, next_pack: next }, start) {
  const enrol = () => start(packName(next), { kind: "enrol", pack: next });
  const unused = RANKS.filter((rank) => !wanted.includes(`${rank}C`)).join(", ");
  const order = t(
    `Sort the pack first: clubs, spades, hearts, diamonds, each from the six to the ace${unused && `, without ${unused}`}.`,
    `Сначала разложите колоду: трефы, пики, червы, бубны, каждая масть от шестёрки до туза${unused && `, без ${unused}`}.`,
  );
  if (!packs.length) return [h("p", null, order), button(t("Enrol the pack", "Записать колоду"), enrol, "primary")];
  return [
    packs.map((pack) => packLine(pack, wanted, start)),
    h(
      "div",
      { class: "row fill" },
      button(t("Replace a card", "Заменить карту"), () => replaceCard(packs, start)),
      button(t("Add a pack", "Добавить колоду"), enrol),
      button(t("Control cards", "Карты-команды"), () => controlCards(controls, start)),
    ),
  ];
}
