// The table seen from above: four seats and the trick between them. The live page and the replay both use it.

import { SUIT_NAMES, card, cardName, rankLabel, rankOf, suitIcon, suitOf } from "./cards.js";
import { h, paint } from "./dom.js";
import { wholeName } from "./fit.js";
import { t } from "./i18n.js";
import { SEATS, badge, nameOf, playOf, teamOf } from "./match.js";

const SIDES = ["south", "west", "north", "east"];

function seatView(seat, onTap) {
  const pad = h("div", { class: "pad" });
  const plate = onTap
    ? h("button", {
        type: "button",
        class: "plate",
        title: t("This is my seat", "Это моё место"),
        onclick: () => onTap(seat),
      })
    : h("div", { class: "plate" });
  const tags = h("div", { class: "tags" });
  const node = h("div", { class: "seat", "data-seat": seat }, pad, plate, tags);

  function show({ match, trick, viewer, turn, dealer, boaster, trouble, note }) {
    const cards = playOf(trick, seat);
    const due = turn === seat;
    const notes = [
      trouble?.(seat) && ["bad", trouble(seat)],
      trick?.winner === seat && [
        "gold",
        trick.points == null ? t("takes", "берёт") : `${t("takes", "берёт")} ${trick.points}`,
      ],
      note?.(seat) && ["", note(seat)],
      boaster === seat && ["", t("boasts", "хвалится")],
      dealer === seat && ["", t("dealer", "сдаёт")],
    ].filter(Boolean);
    node.dataset.side = SIDES[(seat - viewer + 4) % 4];
    node.classList.toggle("turn", due);
    node.classList.toggle("taker", trick?.winner === seat);
    const name = nameOf(match, seat);
    plate.classList.toggle("crowded", name.length > 7);
    paint(plate, [name, due], () => [
      due && h("span", { class: "unseen" }, t("To play: ", "Ходит: ")),
      badge(teamOf(seat)),
      h("b", null, wholeName(name)),
    ]);
    paint(tags, notes, () => notes.map(([kind, text]) => h("span", { class: ["tag", kind] }, text)));
    paint(pad, cards.length ? cards : due, () =>
      cards.length
        ? h(
            "div",
            { class: ["play", cards.length > 1 && "several"] },
            cards.map((code) => card(code)),
          )
        : h("span", { class: "slot" }, due && t("turn", "ход")),
    );
  }

  return { node, show };
}

function trumpSign(rules, suit) {
  const shamok = [rankOf(rules.shamok), suitIcon(suitOf(rules.shamok))];
  const label = `${cardName(rules.shamok)}, ${t("queens and jacks", "дамы и валеты")}`;
  const explain = async () => (await import("./help.js")).help(rules, suit);
  return h(
    "button",
    { type: "button", class: "card-button", title: t("Cards and rules", "Карты и правила"), onclick: explain },
    h("small", null, t("Trumps", "Козыри"), h("span", { class: "query", "aria-hidden": true }, "?")),
    h("span", { class: "always", role: "img", "aria-label": label }, shamok, ` ${rankLabel("Q")} ${rankLabel("J")}`),
    suit && h("span", { class: "medal", role: "img", "aria-label": SUIT_NAMES[suit] }, suitIcon(suit)),
  );
}

/** `corners` are further elements to lay on the felt. */
export function felt(onSeatTap, ...corners) {
  const seats = SEATS.map((seat) => seatView(seat, onSeatTap));
  const trump = h("div", { class: "corner trump" });
  const place = h("div", { class: "corner place" });
  const node = h(
    "section",
    { class: "table felt", "aria-label": t("The table", "Стол") },
    trump,
    place,
    seats.map((seat) => seat.node),
    corners,
  );

  function show(view) {
    seats.forEach((seat) => seat.show(view));
    paint(trump, [view.match.rules, view.trump], () => trumpSign(view.match.rules, view.trump));
    paint(place, view.place, () => view.place.map((text) => h("span", null, text)));
  }

  return { node, show };
}
