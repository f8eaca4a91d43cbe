// The demo's virtual table: take a seat, put cards on your pad, and watch the emulated lights.

import { post, setPinHint } from "/static/api.js";
import { SUITS, card, suitIcon } from "/static/cards.js";
import { button, h, paint, put } from "/static/dom.js";
import { t } from "/static/i18n.js";
import { SEATS, TEAMS, badge, cardsPlayed, nameOf, openDeal, teamOf } from "/static/match.js";
import { connect } from "/static/stream.js";

const TAP_PX = 8;

const act = (action) => post("/demo/act", action);
const padOf = (seat) => document.querySelector(`.seat[data-seat="${seat}"]`);

function isOver(node, { clientX: x, clientY: y }) {
  const box = node.getBoundingClientRect();
  return x > box.left - 30 && x < box.right + 30 && y > box.top - 30 && y < box.bottom + 10;
}

/** A card that is laid by dragging it onto the seat's pad, or by a tap or a key. */
function heldCard(code, seat, classes) {
  let from = null;
  let dragged = false;
  const lay = () => act({ do: "lay", card: code });

  function move(event) {
    if (!from) return;
    const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY];
    dragged ||= Math.hypot(dx, dy) > TAP_PX;
    node.style.translate = `${dx}px ${dy}px`;
    node.classList.toggle("dragged", dragged);
    padOf(seat).classList.toggle("target", isOver(padOf(seat), event));
  }

  function drop(event) {
    if (from && dragged && event.type === "pointerup" && isOver(padOf(seat), event)) lay();
    from = null;
    node.style.translate = "";
    node.classList.remove("dragged");
    padOf(seat).classList.remove("target");
  }

  const node = h(
    "button",
    {
      type: "button",
      class: ["card-button held", classes],
      onpointerdown(event) {
        [from, dragged] = [event, false];
        node.setPointerCapture(event.pointerId);
      },
      onpointermove: move,
      onpointerup: drop,
      onpointercancel: drop,
      onclick: (event) => (!dragged || event.detail === 0) && lay(),
    },
    card(code),
  );
  return node;
}

const playView = (cards) =>
  h(
    "div",
    { class: "play" },
    cards.map((code) => card(code)),
  );

const invitation = (state) => [
  h("h2", null, t("Take a seat", "Сядьте за стол")),
  h(
    "p",
    { class: "muted" },
    t(
      "Play against the simulated players, by the rules or not.",
      "Сыграйте с виртуальными игроками: по правилам или нет.",
    ),
  ),
  h(
    "div",
    { class: "buttons" },
    SEATS.map((seat) => button([badge(teamOf(seat)), nameOf(state, seat)], () => act({ do: "sit", seat }))),
  ),
];

const otherMoves = ({ seat, spare, pad }) => [
  spare.length > 0 && [t("Boast:", "Хвалиться:"), spare.map((code) => heldCard(code, seat))],
  pad.map((code) => button([t("Take back", "Забрать"), card(code)], () => act({ do: "take", card: code }), "take")),
];

function lights({ seats, board }) {
  const led = (lit, label) => h("span", { class: ["led", lit && "lit"], "data-lit": String(lit) }, label);
  const group = (...children) => h("div", null, children);
  return [
    group(
      t("Seats", "Места"),
      seats.map((lit, index) => led(lit, index + 1)),
    ),
    group(SUITS.map((suit, index) => led(board[12 + index], suitIcon(suit)))),
    TEAMS.map((team, index) =>
      group(
        badge(team),
        board.slice(index * 6, index * 6 + 6).map((lit) => led(lit)),
      ),
    ),
  ];
}

export function virtualTable(node, current, sitAt) {
  const hand = h("div", { class: "hand" });
  const lying = h("div", { class: "row lying" });
  const hint = h("p", { class: "muted hint" });
  const moves = h("div", { class: "row moves" });
  const seating = h("div", { class: "stack" });
  const panel = h("div", {
    class: "lights",
    role: "img",
    "aria-label": t("The emulated lights", "Эмулированные огни"),
  });
  let seat = null;
  let view = null;

  function show() {
    const state = current();
    if (!state || !view) return;
    if (view.seat && view.seat !== seat) sitAt(view.seat);
    ({ seat } = view);
    paint(hand, [seat, view.hand], () => view.hand.map((code) => heldCard(code, seat)));
    for (const held of hand.children)
      held.classList.toggle("legal", view.due > 0 && view.legal.includes(held.firstChild.dataset.card));
    // A deal's first trick looks like dealing, so the table may hold it back while the visitor must answer it.
    const published = cardsPlayed(openDeal(state));
    const unpublished = view.trick.flat().some((code) => !published.includes(code)) ? view.trick : [];
    paint(
      lying,
      unpublished,
      () => unpublished.length > 0 && [t("On the table:", "На столе:"), unpublished.map(playView)],
    );
    hint.hidden = !seat;
    hint.textContent = view.due
      ? t(
          "Drag a card onto your pad. The raised ones are legal.",
          "Перетащите карту на своё место. Приподнятые — по правилам.",
        )
      : t("The others are playing…", "Играют остальные…");
    moves.hidden = !seat;
    paint(moves, [seat, view.spare, view.pad], () => otherMoves(view));
    paint(seating, [seat, state.players], () =>
      seat ? button(t("Leave the seat", "Встать из-за стола"), () => act({ do: "leave" })) : invitation(state),
    );
    paint(panel, view.lights, () => lights(view.lights));
  }

  document.head.append(h("link", { rel: "stylesheet", href: "/demo/virtual.css" }));
  setPinHint(t("The demo printed it in the terminal.", "Он напечатан в терминале."));
  put(node, lying, hand, moves, panel, h("section", { class: "panel stack virtual" }, hint, seating));
  document.addEventListener("table-state", show);
  const onView = (next) => {
    view = next;
    show();
  };
  connect("/demo/events", { view: onView }, { silent: true });
}
