// Running the evening: the menu behind the PIN.

import { command, unlock } from "./api.js";
import { button, h } from "./dom.js";
import { t } from "./i18n.js";
import * as cards from "./manage-cards.js";
import * as deal from "./manage-deal.js";
import { rules } from "./manage-rules.js";
import { openDeal } from "./match.js";
import { askNames } from "./names.js";
import { confirmed, sheet, toast, toggle } from "./sheet.js";

// Each dialog takes a function that gives the newest state, and resolves to true if it changed something.

const players = (current) =>
  askNames(current().next_players ?? current().players, (names) => command("players", { names }));

// With the revision, two people who press at once undo once.
const undo = (current) => command("undo", { revision: current().revision });

const misdeal = async () =>
  (await confirmed(
    t("Misdeal", "Пересдача"),
    t("This deal will not count. Undo brings it back.", "Этот кон не будет засчитан. Это можно отменить."),
    t("Deal again", "Пересдать"),
  )) && command("misdeal");

const newMatch = async () =>
  (await confirmed(
    t("New match", "Новая партия"),
    t(
      "The score returns to 0 : 0. Finished deals stay in the history.",
      "Счёт станет 0 : 0. Сыгранные коны останутся в истории.",
    ),
    t("Start a new match", "Начать новую партию"),
  )) && command("new-match");

const setting = (state, key, label, hint) =>
  toggle([label, h("small", null, hint)], state.settings[key], async (on, input) => {
    if (!(await command("settings", { [key]: on }))) input.checked = !on;
  });

function manage(current) {
  const state = current();
  const hasOffence = state.deals.some((each) => each.offences.some((offence) => !offence.waived));
  const hasCards = state.deals.some((each) => each.tricks.length > 0);
  const endedEarly =
    state.deals.length > 0 && ["catch", "offence", "claim"].includes(state.deals[state.deals.length - 1].end);
  return sheet(t("Run the evening", "Управление игрой"), (close) => {
    const item = (label, open, possible = true, kind = "") =>
      button(
        label,
        async () => {
          if (!(await open(current))) return;
          close();
          toast(t("Done", "Готово"));
        },
        kind,
        { disabled: !possible },
      );
    return [
      h(
        "div",
        { class: "buttons" },
        // Alone, the Russian word reads as "Cancel", and would be pressed to close the dialog.
        item(t("Undo", "Отменить последнее"), undo, true, "primary"),
        item(t("Redo", "Вернуть отменённое"), () => command("redo")),
      ),
      h("h3", null, t("This deal", "Этот кон")),
      h(
        "div",
        { class: "buttons" },
        item(t("Boast", "Хвалиться"), deal.boast, state.rules.boasting),
        item(t("The rest are mine", "Остальные мои"), deal.claim, Boolean(openDeal(state))),
        item(t("Change a card", "Заменить карту"), cards.changeCard, hasCards),
        item(t("Enter a card", "Ввести карту"), cards.enterCard),
        item(t("Waive an offence", "Простить"), deal.waive, hasOffence),
        item(t("Show a hand", "Показать руку"), deal.showHand, endedEarly),
        item(t("Type a result", "Ввести итог"), deal.result),
        item(t("Misdeal", "Пересдача"), misdeal),
      ),
      h("h3", null, t("The match", "Партия")),
      h(
        "div",
        { class: "buttons" },
        item(t("Who sits where", "Кто где сидит"), players),
        item(t("House rules", "Правила"), rules),
        item(t("Stand-in pad", "Через соседа"), cards.standIn),
        item(t("New match", "Новая партия"), newMatch, true, "danger"),
      ),
      setting(
        state,
        "fair_view",
        t("Fair view", "Без подсказок"),
        t(
          "Only the last trick, and no banks, until the deal ends",
          "До конца кона видна лишь прошлая взятка, банк скрыт",
        ),
      ),
      setting(
        state,
        "score_only",
        t("Score only", "Только счёт"),
        t("Cards are not read; type each deal's result", "Карты не читаются, итог кона вводят вручную"),
      ),
    ];
  });
}

const behindPin =
  (open) =>
  async (...args) =>
    (await unlock()) && open(...args);

export const dialogs = {
  manage: behindPin(manage),
  players: behindPin(players),
  result: behindPin(deal.result),
  enterCard: behindPin(cards.enterCard),
  standIn: behindPin(cards.standIn),
};
