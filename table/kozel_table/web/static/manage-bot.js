// Giving a seat to the bot, and taking it back.

import { botAt } from "./bot.js";
import { button, h, put } from "./dom.js";
import { t } from "./i18n.js";
import { sends } from "./manage-deal.js";
import { SEATS, isOpening, nameOf, openDeal } from "./match.js";
import { choice, sheet } from "./sheet.js";

const LEVELS = [
  ["strong", t("Strong bot", "Сильный бот")],
  ["gentle", t("Gentle bot", "Бот попроще")],
];

function actions(state, seat, close) {
  const bot = botAt(state, seat);
  const ask = (args) => sends(close, "bot", { seat, ...args });
  const mayLead = bot && !openDeal(state) && !isOpening(state) && state.next_leader !== seat;
  return [
    LEVELS.map(([level, label]) => button(label, ask({ level }), "", { disabled: bot?.level === level })),
    mayLead && button(t("The bot leads", "Заходит бот"), ask({ lead: true })),
    bot && button(t("A person plays here", "Здесь играет человек"), ask({ level: "off" })),
  ];
}

export function seatBot(current) {
  const state = current();
  const seated = { players: state.next_players ?? state.players };
  const first = state.bots[0]?.seat ?? SEATS.filter((seat) => !seated.players[seat - 1]).pop() ?? SEATS.length;
  const how = t(
    "Deal to it as usual. A neighbour taps its cards on its pad, one by one and face down, and lays them in a row. " +
      "On its turn the table names a place, and somebody turns that card onto its pad. Never close up the row.",
    "Сдавайте ему как обычно. Сосед прикладывает его карты к его месту по одной, рубашкой вверх, и кладёт в ряд. " +
      "В его ход стол называет, какую по счёту карту открыть и положить на его место. Ряд не сдвигайте.",
  );
  return sheet(t("The bot", "Бот"), (close) => {
    const buttons = h("div", { class: "buttons" });
    const show = (seat) => put(buttons, actions(state, seat, close));
    const seats = SEATS.map((seat) => [seat, nameOf(seated, seat)]);
    show(first);
    return [choice(t("In which seat?", "На каком месте?"), "seat", seats, first, show), buttons, h("p", { class: "muted" }, how)];
  });
}
