// What the bot in a seat wants of people: its row tapped, or one place in it turned.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { handSize, nameOf } from "./match.js";

export const botAt = (state, seat) => state.bots.find((bot) => bot.seat === seat);

/** The row as it lies. An emptied place stays, so that the numbers never change. */
function row(state, bot) {
  const isTapping = bot.status === "tap";
  const filled = isTapping ? bot.places.slice(0, bot.tapped) : bot.places;
  const words = isTapping
    ? t(`${bot.tapped} of ${bot.places.length} tapped`, `Приложено ${bot.tapped} из ${bot.places.length}`)
    : t(`Cards lie in places ${filled.join(", ")}`, `Карты лежат на местах ${filled.join(", ")}`);
  const place = (_, index) =>
    h("i", {
      class: [filled.includes(index + 1) && "filled", bot.place === index + 1 && "meant"],
      "data-place": index + 1,
      "aria-hidden": true,
    });
  const places = Array.from({ length: handSize(state.rules) }, place);
  return h("span", { class: "bot-row" }, h("span", { class: "unseen" }, words), places);
}

function tapping(state, bot, idleDetail) {
  const name = nameOf(state, bot.seat);
  const title = bot.again
    ? t(`${name}: tap them again`, `${name}: ряд заново`)
    : t(`${name}: tap its cards`, `${name} ждёт карты`);
  const how = t("One by one, face down, left to right", "Приложите по одной, не открывая");
  return [title, bot.tapped > 0 ? row(state, bot) : (!bot.again && idleDetail) || how];
}

function playing(state, bot) {
  const name = nameOf(state, bot.seat);
  if (bot.status === "thinking") return [t(`${name} is thinking…`, `${name} думает…`), row(state, bot)];
  if (bot.status === "play") return [t(`${name}: turn card ${bot.place}`, `${name}: откройте ${bot.place}-ю`), row(state, bot)];
  return [t("Put that card back", "Верните карту"), row(state, bot)];
}

/** The headline's [title, detail], or null. `news` is a detail that stays until the tapping begins. */
export function botHeadline(state, news) {
  const busy = state.bots.find((bot) => ["wrong", "play", "thinking"].includes(bot.status));
  if (busy) return playing(state, busy);
  const untapped = state.bots.filter((bot) => bot.status === "tap");
  const urgent = untapped.find((bot) => bot.tapped > 0) ?? untapped.find((bot) => bot.due);
  if (urgent) return tapping(state, urgent);
  return untapped.length > 0 && !state.winner && !state.turn ? tapping(state, untapped[0], news) : null;
}

/** For a phone that speaks. */
export function botSpeech(event, state) {
  const name = nameOf(state, event.seat);
  if (event.status === "wrong") return t("Put that card back.", "Верните карту в ряд.");
  return event.status === "play" ? t(`${name}: card ${event.place}.`, `${name}: карта номер ${event.place}.`) : null;
}
