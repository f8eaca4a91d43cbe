// The live page, on a phone and on the big screen.

import { aimAtPresent } from "./aim.js";
import { download, get, tell } from "./api.js";
import { barItem, topBar } from "./bar.js";
import { card } from "./cards.js";
import { liveCoach } from "./coach-live.js";
import { dialog } from "./dialog.js";
import { button, h, paint, put } from "./dom.js";
import { felt } from "./felt.js";
import { fitted, wholeName } from "./fit.js";
import { headline, toScan } from "./headline.js";
import { t } from "./i18n.js";
import { SEATS, dealLabel, handSize, isOpening, nameOf, openDeal, seatAfter, trickLabel } from "./match.js";
import { announce, goat } from "./moments.js";
import { notices } from "./notices.js";
import { takenText, trickView } from "./proof.js";
import { dealsTable, scoreboard } from "./scoreboard.js";
import { choice, sheet } from "./sheet.js";
import { soundToggles } from "./sound.js";
import { recall, remember } from "./store.js";
import { connect } from "./stream.js";

const isBigScreen = document.documentElement.classList.contains("screen");
const main = document.querySelector("main");
let state = null;
const current = () => state;

const boards = scoreboard();
const status = h("p", { class: "status", role: "status" }, t("Looking for the table…", "Ищем стол…"));
const eggs = h("div", { class: "corner eggs" });
const lastTrick = h("div", { class: "last" });
const table = felt(sitAt, eggs, lastTrick);
const told = notices(current);
const coach = liveCoach();
const sheetOfDeals = h("section", { class: "panel score-sheet" });
const extras = h("div", { class: "stack extras" });

const mySeat = () => SEATS.find((seat) => String(seat) === recall("seat"));

function sitAt(seat) {
  remember("seat", seat);
  if (state) render();
}

function trouble(seat) {
  if (state.readers[seat - 1] !== "ok" && !state.settings.score_only) return t("reader out", "не читает");
  return state.alert === seat && t("take it back", "заберите");
}

function lastTrickButton(deal, number) {
  const enlarge = () =>
    sheet(t("Last trick", "Прошлая взятка"), () =>
      h("div", { class: "evidence felt alone" }, trickView(state, deal, number)),
    );
  const trick = deal.tricks[number - 1];
  const firstCards = trick.plays.map((play, place) => card(play[0], seatAfter(trick.leader, place) === trick.winner && "took"));
  return h(
    "button",
    { type: "button", class: "card-button", onclick: enlarge },
    h("span", { class: "play" }, firstCards),
    h(
      "span",
      { class: "words" },
      h("small", null, t("Last trick", "Прошлая взятка")),
      trick.winner && h("b", { class: "taken" }, wholeName(takenText(state, trick))),
    ),
  );
}

/** A first trick whose faces are not public yet: a card face down for each seat that has played. */
const hiddenTrick = ({ leader, cards }) => ({ leader, plays: Array(Math.min(cards, SEATS.length)).fill([null]) });

function showTable() {
  const [open, opening] = [openDeal(state), isOpening(state)];
  // The deal just ended stays on the felt until the next one has a boast or a lead.
  const ended = !open && !opening && !state.boast && state.deals[state.deals.length - 1];
  const tricks = (open || ended)?.tricks ?? [];
  const idle = state.winner && !opening;
  const { number } = aimAtPresent(state);
  table.show({
    match: state,
    trick: opening ? hiddenTrick(state.opening) : tricks[tricks.length - 1],
    viewer: mySeat() ?? 1,
    turn: open || opening ? state.turn : idle ? null : state.next_leader,
    dealer: opening ? seatAfter(state.opening.leader, 3) : idle ? null : state.dealer,
    boaster: open ? open.boaster : state.boast?.seat,
    trump: state.trump,
    place: ended
      ? [dealLabel(state.deals.length), t("is over", "окончен")]
      : [dealLabel(number), ...(open ? [trickLabel(tricks.length)] : [])],
    trouble,
    note: (seat) => toScan(state, seat) && `${state.scanned[seat - 1]} / ${handSize(state.rules)}`,
  });
  const whole = tricks.filter((trick) => trick.plays.length === SEATS.length).length;
  paint(lastTrick, [tricks[whole - 1], state.players], () => whole > 0 && lastTrickButton(open || ended, whole));
  paint(eggs, [state.eggs, state.winner, state.winner_sure], () =>
    state.winner
      ? state.winner_sure && goat()
      : state.eggs && [h("span", { class: "pair-of-eggs" }), h("small", null, t("Eggs ×2", "Яйца ×2"))],
  );
}

function render() {
  boards.show(state);
  showTable();
  const [title, detail] = headline(state, mySeat());
  paint(status, [title, detail?.textContent ?? detail], () => [h("b", null, title), h("span", null, detail)]);
  told.show(state);
  if (!isBigScreen) coach.show(state);
  const rows = state.deals.map((deal) => (deal.end === "open" ? { ...deal, tricks: null } : deal));
  const label = (n) =>
    rows[n - 1].end === "open" ? dealLabel(n) : h("a", { href: `/history#${state.id}/${n}` }, dealLabel(n));
  paint(sheetOfDeals, [state.id, state.players, state.rules, state.questions, rows], () => rows.length > 0 && dealsTable(state, label));
}

function layOut() {
  const side = h("div", { class: "stack side" }, isBigScreen ? told.asked : coach.node, told.proofs, told.others, sheetOfDeals);
  if (isBigScreen) put(main, boards.node, fitted("for-status", status), table.node, extras, fitted("for-side", side));
  else put(main, boards.node, status, table.node, extras, side, told.asked);
}

function onState(next) {
  const first = !state;
  state = next;
  if (first) layOut();
  render();
  document.dispatchEvent(new Event("table-state"));
}

const showHelp = async () => (await import("./help.js")).help(state.rules, state.trump);

const menu = () => [
  state &&
    choice(
      t("My seat", "Моё место"),
      "seat",
      SEATS.map((seat) => [seat, nameOf(state, seat)]),
      mySeat(),
      sitAt,
    ),
  soundToggles(),
  h(
    "div",
    { class: "buttons" },
    h(
      "a",
      { class: "button", href: isBigScreen ? "/" : "/screen" },
      isBigScreen ? t("Phone view", "Вид для телефона") : t("Big screen", "Большой экран"),
    ),
    state && button(t("Cards and rules", "Карты и правила"), showHelp),
    h("a", { class: "button", href: "/service" }, t("Service", "Обслуживание")),
    button(t("Download a backup", "Резервная копия"), () => download("/api/backup")),
  ),
];

const joinCard = (url) =>
  h(
    "section",
    { class: "panel join" },
    h("img", { src: "/page/qr.svg", alt: t("QR code of the table's address", "QR-код с адресом стола") }),
    h(
      "div",
      null,
      h("h2", null, t("Follow on your phone", "Откройте на телефоне")),
      h("p", null, url.replace(/^http:\/\/|\/$/g, "")),
    ),
  );

async function addExtras() {
  const about = await get("/page/about");
  if (!about || extras.hasChildNodes()) return;
  if (isBigScreen) extras.append(joinCard(about.url));
  else if (about.demo) {
    const node = extras.appendChild(h("div", { class: "stack" }));
    (await import("/demo/virtual.js")).virtualTable(node, current, sitAt);
  }
}

main.classList.add("live");
told.proofs.id = "proof";
told.others.id = "faults";
put(main, status);
topBar(
  "",
  [
    barItem("history", t("History", "История"), "/history"),
    barItem("manage", t("Manage", "Управление"), () => state && dialog("manage", current)),
  ],
  menu,
);
connect("/api/events", {
  open() {
    // An offline table has no date of its own, and believes what most phones say.
    tell("/page/clock", { unix_s: Date.now() / 1000 });
    if (!extras.hasChildNodes()) addExtras();
  },
  state: onState,
  message: (event) => state && announce(event, state),
});
