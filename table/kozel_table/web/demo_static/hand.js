// The visitor's hand, with all that he can do. Each card and button keeps its place through a deal.

import { SUITS, SUIT_NAMES, card, suitIcon } from "/static/cards.js";
import { button, h, paint } from "/static/dom.js";
import { t } from "/static/i18n.js";
import { cardsPlayed, openDeal } from "/static/match.js";

const cardsView = (cards) =>
  h(
    "span",
    { class: "play" },
    cards.map((code) => card(code)),
  );

function prompt(view) {
  if (view.stage === "dealing") return t("Dealing…", "Сдаём…");
  if (view.stage === "scoring") return t("Counting…", "Считаем…");
  if (view.stage === "over") return t("The deal is over.", "Кон окончен.");
  if (view.due > 1) return t(`Your turn: tap ${view.due} cards.`, `Ваш ход: нужны ${view.due} карты.`);
  if (view.due) return t("Your turn: tap a card.", "Ваш ход: коснитесь карты.");
  if (view.pad.length) return t("You can still take it back.", "Карту ещё можно забрать.");
  return t("The bots are playing…", "Ходят боты…");
}

export function handDock(act) {
  let view = null;
  const line = h("div", { class: "say", role: "status" });
  const hand = h("div", { class: "hand" });
  const hint = button(t("Hint", "Совет"), () => act({ do: "hint" }));
  const take = button(t("Take back", "Забрать"), () => act({ do: "take", card: view.pad[view.pad.length - 1] }));
  const leave = button(t("Leave", "Выйти"), () => act({ do: "leave" }));
  const next = button(t("Next deal", "Следующий кон"), () => act({ do: "deal" }), "primary");

  // A click, which a browser does not send after a swipe.
  const held = (code) =>
    h(
      "button",
      { type: "button", class: "card-button held", onclick: () => act({ do: "lay", card: code }) },
      card(code),
    );

  const boastButton = (suit) =>
    button(suitIcon(suit), () => act({ do: "boast", suit }), "boast", {
      "aria-label": `${t("Boast", "Хвалиться")}: ${SUIT_NAMES[suit]}`,
      "aria-pressed": String(view.boast === suit),
    });

  function showLine(state) {
    // A deal's first trick looks like dealing, so the table may hold it back while the visitor must answer it.
    const published = cardsPlayed(openDeal(state));
    if (view.trick.flat().some((code) => !published.includes(code)))
      paint(line, view.trick, () => [t("Your turn, after", "Ваш ход после"), view.trick.map(cardsView)]);
    else if (view.may_boast)
      paint(line, ["boast", view.boast], () => [t("Lead, or boast:", "Ходите или хвалитесь:"), SUITS.map(boastButton)]);
    else paint(line, prompt(view), () => prompt(view));
  }

  function show(newest, state) {
    view = newest;
    showLine(state);
    paint(hand, [view.dealt, view.stage === "over"], () => (view.stage === "over" ? next : view.dealt.map(held)));
    view.dealt.forEach((code, index) => {
      const { classList } = hand.children[index];
      classList.toggle("laid", !view.hand.includes(code));
      classList.toggle("legal", view.due > 0 && view.legal.includes(code));
      classList.toggle("advised", view.hint.includes(code));
      hand.children[index].title = view.hint.includes(code) ? t("The hint", "Совет") : "";
    });
    hand.classList.toggle("due", view.due > 0);
    hint.disabled = !view.due;
    take.disabled = !view.pad.length;
  }

  return { nodes: [line, hand, h("div", { class: "moves" }, hint, take, leave)], show };
}
