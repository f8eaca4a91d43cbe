// Running the evening: the menu behind the PIN.

import { aimAt, aimAtPresent, aimLabel, titled } from "./aim.js";
import { command, unlock } from "./api.js";
import { button, h, paint } from "./dom.js";
import { t } from "./i18n.js";
import * as cards from "./manage-cards.js";
import * as deal from "./manage-deal.js";
import { result } from "./manage-result.js";
import { rules } from "./manage-rules.js";
import { dealLabel, finishedDeals, isOpening, openDeal } from "./match.js";
import { askNames } from "./names.js";
import { scoreText } from "./outcome.js";
import { sheet, toggle } from "./sheet.js";

// Each dialog resolves to true if it changed something. It takes either an aim (see aim.js),
// or `current`, a function that gives the newest state.

const players = (current) =>
  askNames(current().next_players ?? current().players, (names) => command("players", { names }));

const undo = (current) => command("undo", { revision: current().revision });
const redo = (current) => command("redo", { revision: current().revision });

const newMatch = (current) =>
  command(
    "new-match",
    { revision: current().revision },
    {
      title: t("New match", "Новая партия"),
      text: t(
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

/** Buttons for those of `items`, each [label, dialog, kind], that are not false. A change closes the menu too. */
const itemButtons = (close, subject, items) =>
  h(
    "div",
    { class: "buttons" },
    items.filter(Boolean).map(([label, open, kind]) => button(label, async () => (await open(subject())) && close(true), kind)),
  );

const hasCards = (each) => each?.tricks.length > 0;
const hasOffence = (each) => Boolean(each?.offences.some((offence) => !offence.waived));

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

const finishedItems = ({ match, deal: played }) => [
  [t("Correct the result", "Исправить итог"), result],
  match.rules.boasting && [t("Correct the boast", "Исправить козырь"), deal.boast],
  hasCards(played) && [t("Change a card", "Заменить карту"), cards.changeCard],
  hasOffence(played) && [t("Waive an offence", "Простить"), deal.waive],
  played.end !== "misdeal" && [t("It was a misdeal", "Была пересдача"), deal.misdeal],
];

/** All that can be done to a finished deal of any match. */
const putRight = (aim) =>
  sheet(aimLabel(aim), (close) => [
    h("p", null, scoreText(aim.match, aim.deal)),
    itemButtons(close, () => aim, finishedItems(aim)),
  ]);

function pickDeal(current) {
  const match = current();
  const row = (close, played, number) =>
    button(
      [h("b", null, dealLabel(number)), h("small", null, scoreText(match, played))],
      async () => (await putRight(aimAt(match, number))) && close(true),
      "two-lines",
    );
  return sheet(t("Which deal?", "Какой кон?"), (close) =>
    finishedDeals(match)
      .map((played, index) => row(close, played, index + 1))
      .reverse(),
  );
}

/** The deal on the table and, until the next begins, the one just played: people may mean either. */
function dealSections(current) {
  const state = current();
  const present = () => aimAtPresent(current());
  const last = () => aimAt(current(), finishedDeals(current()).length);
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
      // Alone, the Russian word reads as "Cancel", and would be pressed to close the dialog.
      [t("Undo", "Отменить последнее"), undo, "primary"],
      [t("Redo", "Вернуть отменённое"), redo],
    ]),
    dealsMenu(current, close),
    h("h3", null, t("The match", "Партия")),
    itemButtons(close, () => current, [
      [t("Correct an earlier deal", "Исправить прежний кон"), pickDeal],
      [t("Who sits where", "Кто где сидит"), players],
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
  putRight: behindPin(putRight),
  result: behindPin(result),
  enterCard: behindPin(cards.enterCard),
  standIn: behindPin(cards.standIn),
};
