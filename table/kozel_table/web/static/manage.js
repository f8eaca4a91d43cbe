// Running the evening: the menu behind the PIN.

import { aimAt, aimAtPresent, nextMatch, titled } from "./aim.js";
import { command, unlock } from "./api.js";
import { h, paint } from "./dom.js";
import { t } from "./i18n.js";
import { seatBot } from "./manage-bot.js";
import * as cards from "./manage-cards.js";
import * as deal from "./manage-deal.js";
import { byNumber, finishedItems, hasCards, hasOffence, itemButtons, pickDeal, putRight } from "./manage-past.js";
import { result } from "./manage-result.js";
import { rules } from "./manage-rules.js";
import { finishedDeals, isOpening, openDeal } from "./match.js";
import { askNames } from "./names.js";
import { sheet, toggle } from "./sheet.js";

// Each dialog resolves to true if it changed something. It takes either an aim (see aim.js),
// or `current`, a function that gives the newest state.

const players = (current) =>
  askNames(current().next_players ?? current().players, (names) => command("players", { names }));

// Alone, the Russian word reads as "Cancel", and would be pressed to close the dialog.
const UNDO = t("Undo", "Отменить последнее");
const REDO = t("Redo", "Вернуть отменённое");

const undo = (current) =>
  command("undo", { revision: current().revision }, { title: UNDO, label: t("Take it back", "Да, отменить это") });

const redo = (current) =>
  command("redo", { revision: current().revision }, { title: REDO, label: t("Put it back", "Да, вернуть") });

const newMatch = (current) =>
  command(
    "new-match",
    { revision: current().revision },
    {
      title: t("New match", "Новая партия"),
      note: t(
        "The score returns to 0 : 0. Finished deals stay in the history.",
        "Счёт станет 0 : 0. Сыгранные коны останутся в истории.",
      ),
      label: t("Start a new match", "Начать новую партию"),
    },
  );

const setting = (state, key, label, hint) =>
  toggle([label, h("small", null, hint)], state.settings[key], async (on, input) => {
    if (!(await command("settings", { [key]: on }))) input.checked = !on;
  });

function presentItems(state) {
  const { match, deal: open } = aimAtPresent(state);
  const begun = Boolean(open) || isOpening(state);
  return [
    match.rules.boasting && [t("Boast", "Хвалиться"), deal.boast],
    begun && [t("The rest are mine", "Остальные мои"), deal.claim],
    hasCards(open) && [t("Change a card", "Заменить карту"), cards.changeCard],
    [t("Enter a card", "Ввести карту"), cards.enterCard],
    hasOffence(open) && [t("Waive an offence", "Простить"), deal.waive],
    [t("Type a result", "Ввести итог"), result],
    (begun || state.boast || state.scanned.some(Boolean)) && [t("Misdeal", "Пересдача"), deal.misdeal],
  ];
}

/** The deal on the table and, until the next begins, the one just played: people may mean either. */
function dealSections(current) {
  const state = current();
  const present = () => aimAtPresent(current());
  const lastMatch = () => (current().later_deals.length > 0 ? nextMatch(current()) : current());
  const last = () => aimAt(lastMatch(), finishedDeals(lastMatch()).length);
  const begun = Boolean(openDeal(state)) || isOpening(state);
  const section = (aim, stage, items) => ({ aim, title: titled(aim(), stage), items });
  const coming = section(present, begun ? t("under way", "идёт") : t("not begun", "ещё не начат"), presentItems(state));
  if (begun || !last().deal) return [coming];
  const endedEarly = ["catch", "offence", "claim", "settled", "thrown-in"].includes(last().deal.end);
  const items = [...finishedItems(last()), endedEarly && [t("Show a hand", "Показать руку"), deal.showHand]];
  return [section(last, t("just played", "только что сыгран"), items), coming];
}

/** Follows the game for as long as it is on the page, so that it never offers a deal that has ended. */
function dealsMenu(current, close) {
  const node = h("div", { class: "stack" });
  const draw = ({ aim, title, items }) =>
    h("section", { class: "stack", "aria-label": title }, h("h3", null, title), itemButtons(close, aim, items));

  function follow() {
    const sections = dealSections(current);
    paint(node, [current().id, sections], () => sections.map(draw));
    document.addEventListener("table-state", () => node.isConnected && follow(), { once: true });
  }

  follow();
  return node;
}

function manage(current) {
  const state = current();
  return sheet(t("Run the evening", "Управление игрой"), (close) => [
    itemButtons(close, () => current, [
      [UNDO, undo, "primary"],
      [REDO, redo],
    ]),
    dealsMenu(current, close),
    h("h3", null, t("The match", "Партия")),
    itemButtons(close, () => current, [
      [t("Correct an earlier deal", "Исправить прежний кон"), pickDeal],
      [t("Who sits where", "Кто где сидит"), players],
      [t("The bot", "Бот"), seatBot],
      [t("House rules", "Правила"), rules],
      [t("Stand-in pad", "Через соседа"), cards.standIn],
      [t("New match", "Новая партия"), newMatch, "danger"],
    ]),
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
    setting(state, "coach", t("Coach", "Тренер"), t("Judges the plays after each deal", "Разбирает ходы после кона")),
  ]);
}

const behindPin =
  (open) =>
  async (...args) =>
    (await unlock()) && open(...args);

export const dialogs = {
  manage: behindPin(manage),
  players: behindPin(players),
  putRight: behindPin(byNumber(putRight)),
  resultOf: behindPin(byNumber(result)),
  result: behindPin(result),
  enterCard: behindPin(cards.enterCard),
  standIn: behindPin(cards.standIn),
};
