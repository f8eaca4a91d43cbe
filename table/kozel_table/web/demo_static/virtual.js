// The demo's part of the live page: practice against three bots, and the emulated lights.

import { post, setPinHint } from "/static/api.js";
import { SUITS, suitIcon } from "/static/cards.js";
import { button, h, paint, put } from "/static/dom.js";
import { lang, t } from "/static/i18n.js";
import { TEAMS, badge } from "/static/match.js";
import { recall, remember } from "/static/store.js";
import { connect } from "/static/stream.js";
import { handDock } from "./hand.js";

if (!recall("phone")) remember("phone", crypto.getRandomValues(new Uint32Array(2)).join("-"));
const phone = recall("phone");
const act = (action) => post("/demo/act", { ...action, phone });

const sit = (level) => () => act({ do: "sit", seat: 1, level, language: lang });

const invitation = (taken) => [
  h(
    "p",
    null,
    taken
      ? t("A guest is playing. Or take the seat yourself:", "Играет гость. Можно занять его место:")
      : t("Practise against three bots:", "Потренируйтесь с тремя ботами:"),
  ),
  h(
    "div",
    { class: "moves" },
    button(t("Gentle", "Полегче"), sit("gentle"), !taken && "primary"),
    button(t("Strong", "Посильнее"), sit("strong"), !taken && "primary"),
  ),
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
  const hand = handDock(act);
  const dock = h("section", { class: "dock", "aria-label": t("Practice", "Тренировка") });
  const panel = h("div", {
    class: "lights",
    role: "img",
    "aria-label": t("The emulated lights", "Эмулированные огни"),
  });
  let view = null;

  function show() {
    if (!view || !current()) return;
    // Only the phone that took the seat has it. Any other watches, and is not told that it is its turn.
    const seat = view.phone === phone ? view.seat : null;
    if (String(seat ?? "") !== (recall("practice-seat") ?? "")) {
      remember("practice-seat", seat);
      sitAt(seat);
      if (seat) scrollTo(0, 0);
    }
    const { classList } = document.documentElement;
    classList.toggle("practice", Boolean(seat));
    classList.toggle("in-hand", Boolean(seat) && ["dealing", "playing"].includes(view.stage));
    classList.toggle("fresh", Boolean(seat) && (view.stage === "dealing" || current().deals.length === 0));
    paint(dock, seat ? "mine" : Boolean(view.seat), () => (seat ? hand.nodes : invitation(view.seat)));
    if (seat) hand.show(view, current());
    paint(panel, view.lights, () => lights(view.lights));
  }

  const style = h("link", { rel: "stylesheet", href: "/demo/virtual.css" });
  style.addEventListener("load", () => put(node, panel, dock));
  document.head.append(style);
  setPinHint(t("The demo printed it in the terminal.", "Он напечатан в терминале."));
  document.addEventListener("table-state", show);
  const onView = (next) => {
    view = next;
    show();
  };
  connect("/demo/events", { view: onView }, { silent: true });
}
