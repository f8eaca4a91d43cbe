// Dialogs about single cards: changing one, entering one, and lending a pad to a seat whose reader is dead.

import { titled } from "./aim.js";
import { card } from "./cards.js";
import { button, h, put } from "./dom.js";
import { wholeName } from "./fit.js";
import { t } from "./i18n.js";
import { corrects, sends } from "./manage-deal.js";
import { SEATS, cardsPlayed, handSize, nameOf, openDeal, packOf, playOf, seatAfter, trickLabel } from "./match.js";
import { choice, sheet } from "./sheet.js";

const cardButton = (code, onclick, props) =>
  h("button", { type: "button", class: "card-button", onclick, ...props }, card(code));

function pack(rules, onTap, gone = []) {
  return h(
    "div",
    { class: "pack felt", vars: { ranks: handSize(rules) } },
    packOf(rules).map((code) =>
      cardButton(code, (event) => onTap(code, event.currentTarget), { disabled: gone.includes(code) }),
    ),
  );
}

const seatOptions = (state) => SEATS.map((seat) => [seat, nameOf(state, seat)]);

export function enterCard(aim, deadSeat) {
  const state = aim.match;
  const dead = SEATS.find((each) => state.readers[each - 1] !== "ok");
  let seat = deadSeat ?? dead ?? state.turn ?? state.next_leader ?? 1;
  const several = state.rules.lead !== "single";
  const chosen = new Set();
  return sheet(titled(aim, t("enter a card", "ввести карту")), (close) => {
    const send = (cards) => sends(close, "play", { revision: aim.args.revision, seat, cards })();
    function tap(code, node) {
      if (!several) return send([code]);
      if (!chosen.delete(code)) chosen.add(code);
      node.setAttribute("aria-pressed", chosen.has(code));
    }
    return [
      choice(t("Played by", "Кто ходит"), "seat", seatOptions(state), seat, (picked) => (seat = picked)),
      pack(state.rules, tap, cardsPlayed(openDeal(state))),
      several && button(t("Play these", "Сыграть"), () => send([...chosen]), "primary"),
    ];
  });
}

function playedCards(match, deal, onTap) {
  const cell = (trick, at, seat) =>
    h(
      "td",
      null,
      playOf(trick, seat).map((code, index) => cardButton(code, () => onTap({ trick: at, seat, index }))),
    );
  const row = (trick, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, index + 1),
      SEATS.map((seat) => cell(trick, index + 1, seat)),
    );
  const head = ["№", ...SEATS.map((seat) => wholeName(nameOf(match, seat)))].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h(
    "table",
    { class: "played" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, deal.tricks.map(row).reverse()),
  );
}

export function changeCard(aim) {
  const { match, deal } = aim;
  const replace = (place) =>
    sheet(`${trickLabel(place.trick)}: ${nameOf(match, place.seat)}`, (close) => [
      h("p", null, t("Which card was it really?", "Какая карта была на самом деле?")),
      pack(match.rules, (code) => corrects(close, aim, "change-card", { ...place, card: code })()),
    ]);
  return sheet(titled(aim, t("change a card", "заменить карту")), (close) => [
    h("p", null, t("Tap the wrong card.", "Нажмите на неверную карту.")),
    playedCards(match, deal, async (place) => (await replace(place)) && close(true)),
  ]);
}

export function standIn(current, deadSeat) {
  const state = current();
  const lent = state.settings.stand_in;
  const first = deadSeat ?? SEATS.find((seat) => state.readers[seat - 1] !== "ok" || lent[seat]) ?? 1;
  return sheet(t("Stand-in pad", "Через соседа"), (close) => {
    const pads = h("div", { class: "stack" });
    function show(seat) {
      const { [seat]: _, ...others } = lent;
      const lend = (neighbour) => sends(close, "settings", { stand_in: { ...others, [seat]: neighbour } });
      put(
        pads,
        h("p", null, t("On whose pad will the cards be shown?", "На чьём месте показывать карты?")),
        h(
          "div",
          { class: "buttons" },
          [1, 3]
            .map((steps) => seatAfter(seat, steps))
            .map((n) => button(nameOf(state, n), lend(n), lent[seat] === n && "primary")),
        ),
        lent[seat] && button(t("On their own again", "Снова на своём"), sends(close, "settings", { stand_in: others })),
      );
    }
    show(first);
    return [
      choice(t("Whose cards?", "Чьи карты?"), "seat", seatOptions(state), first, show),
      pads,
    ];
  });
}
