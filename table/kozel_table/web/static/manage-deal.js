// Dialogs about a whole deal: the boast, a claim, a waiver, a shown hand and a misdeal. Each takes an aim.

import { correct, titled } from "./aim.js";
import { command } from "./api.js";
import { SUITS, SUIT_NAMES, suitIcon } from "./cards.js";
import { button, h } from "./dom.js";
import { t } from "./i18n.js";
import { SEATS, badge, nameOf, teamOf } from "./match.js";
import { proof } from "./proof.js";
import { sheet } from "./sheet.js";

/** A tap that sends a command, and closes the dialog if the table took it. */
export const sends = (close, verb, args) => async () => (await command(verb, args)) && close(true);

/** The same for a correction of one deal. */
export const corrects = (close, aim, verb, args) => async () => (await correct(aim, verb, args)) && close(true);

function pickSeat(aim, title, text, onSeat) {
  const seatButton = (close, seat) => button([badge(teamOf(seat)), nameOf(aim.match, seat)], onSeat(close, seat));
  return sheet(titled(aim, title), (close) => [
    h("p", null, text),
    h(
      "div",
      { class: "buttons" },
      SEATS.map((seat) => seatButton(close, seat)),
    ),
  ]);
}

export const boast = (aim) =>
  sheet(titled(aim, t("the boast", "козырь")), (close) => {
    const says = (suit) => corrects(close, aim, "boast", { suit });
    return [
      h("p", null, t("Which suit did the first leader name?", "Какую масть назвал тот, чей первый заход?")),
      h(
        "div",
        { class: "buttons suits" },
        SUITS.map((suit) => button([h("span", { class: "chip-suit" }, suitIcon(suit)), SUIT_NAMES[suit]], says(suit))),
      ),
      button(t("Nobody boasted", "Никто не хвалился"), says(null)),
    ];
  });

export const claim = (aim) =>
  pickSeat(
    aim,
    t("the rest are mine", "остальные мои"),
    t("Who takes all the remaining tricks?", "Кто забирает остальные взятки?"),
    (close, seat) => corrects(close, aim, "claim", { seat }),
  );

export const showHand = (aim) =>
  pickSeat(
    aim,
    t("show a hand", "показать руку"),
    t(
      "Who shows the remaining cards, one at a time on their pad?",
      "Кто покажет оставшиеся карты, по одной на своём месте?",
    ),
    (close, seat) => sends(close, "show-hand", { seat }),
  );

export function waive(aim) {
  const { match, deal } = aim;
  return sheet(titled(aim, t("waive an offence", "простить нарушение")), (close) =>
    deal.offences
      .filter((offence) => !offence.waived)
      .map((each) => proof(match, deal, each, corrects(close, aim, "waive", { seat: each.seat, trick: each.trick }))),
  );
}

export const misdeal = (aim) =>
  command("misdeal", aim.args, {
    title: titled(aim, t("a misdeal", "пересдача")),
    note: t("Undo brings the deal back.", "Это можно отменить."),
    label: t("Call a misdeal", "Объявить пересдачу"),
  });

export const remove = (aim) =>
  command("remove-deal", aim.args, {
    title: titled(aim, t("remove it", "удалить")),
    note: t("For a deal that was never played. Undo brings it back.", "Если такого кона не было. Это можно отменить."),
    label: t("Remove it", "Удалить"),
  });
