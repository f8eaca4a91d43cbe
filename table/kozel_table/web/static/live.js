// The live page, on a phone and on the big screen.

import { download, get, tell } from "./api.js";
import { barItem, topBar } from "./bar.js";
import { card } from "./cards.js";
import { button, h, paint, put } from "./dom.js";
import { felt } from "./felt.js";
import { t } from "./i18n.js";
import { SEATS, dealLabel, nameOf, openDeal, outcome, standingOffences, trickLabel } from "./match.js";
import { announce, goat, goatsText } from "./moments.js";
import { dialog, notices } from "./notices.js";
import { trickView } from "./proof.js";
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
const lastTrick = h("div", { class: "corner last" });
const table = felt(sitAt, eggs, lastTrick);
const told = notices(current);
const sheetOfDeals = h("section", { class: "panel score-sheet" });
const extras = h("div", { class: "stack extras" });

const mySeat = () => SEATS.find((seat) => String(seat) === recall("seat"));

function sitAt(seat) {
  remember("seat", seat);
  if (state) render();
}

const toScan = (seat) => state.hands === "scanned" && !openDeal(state) && state.scanned[seat - 1] < 8;

function headline() {
  const name = (seat) => nameOf(state, seat);
  const deal = state.deals[state.deals.length - 1];
  if (state.alert)
    return [
      t(`${name(state.alert)}: take that card back`, `${name(state.alert)}: заберите карту`),
      t("It would be an offence", "Так ходить нельзя"),
    ];
  if (state.showing)
    return [
      t(`${name(state.showing)}: show your cards`, `${name(state.showing)}: покажите карты`),
      t("One at a time, on your pad", "По одной, на своём месте"),
    ];
  if (state.readers.every((reader) => reader !== "ok") && !state.settings.score_only) {
    return [
      t("The pads are not reading", "Считыватели молчат"),
      h("a", { href: "#faults" }, t("See why", "Узнать причину")),
    ];
  }
  if (state.winner)
    return [
      goatsText(state, state.winner),
      t("Lead a card to start the next match", "Первый заход начнёт новую партию"),
    ];
  const seat = state.turn ?? state.next_leader;
  const mine = seat === mySeat();
  const offence = standingOffences(deal)[0];
  if (deal?.end === "open") {
    const warning =
      offence &&
      h(
        "a",
        { href: "#proof" },
        t(`Offence: ${name(offence.seat)}. See the proof`, `Нарушение: ${name(offence.seat)}. Показать`),
      );
    return [
      !seat
        ? dealLabel(state.deals.length)
        : mine
          ? t("Your turn", "Ваш ход")
          : t(`${name(seat)} to play`, `Ходит ${name(seat)}`),
      warning,
    ];
  }
  const lead = !seat
    ? t("Deal the cards", "Сдавайте карты")
    : mine
      ? t("You lead", "Ваш заход")
      : t(`${name(seat)} leads`, `Заходит ${name(seat)}`);
  if (SEATS.some(toScan)) return [lead, t("Tap your eight cards first", "Сначала приложите свои восемь карт")];
  if (state.faults.length > 0 && !deal)
    return [lead, h("a", { href: "#faults" }, t("Something needs attention", "Что-то требует внимания"))];
  if (state.settings.score_only && !deal) return [lead, null];
  if (!deal) return [lead, t("Lay a card on your pad to begin", "Чтобы пойти, положите карту на своё место")];
  // A penalty can give the pairs to the team with fewer points, which needs explaining.
  const why = offence && [" · ", h("a", { href: "#proof" }, t("offence", "нарушение"))];
  return [lead, h("span", null, outcome(state, deal), why)];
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
  const firstCards = deal.tricks[number - 1].plays.map((play) => card(play[0]));
  return h(
    "button",
    { type: "button", class: "card-button", onclick: enlarge },
    h("small", null, t("Last trick", "Прошлая взятка")),
    h("span", { class: "play" }, firstCards),
  );
}

function showTable() {
  const open = openDeal(state);
  // The deal just ended stays on the felt until the next one has a boast or a card.
  const deal = open ?? (state.boast ? null : state.deals[state.deals.length - 1]);
  const tricks = deal?.tricks ?? [];
  const houseTrump = state.rules.trump === "none" ? null : state.rules.trump;
  table.show({
    match: state,
    trick: tricks[tricks.length - 1],
    viewer: mySeat() ?? 1,
    turn: state.winner ? null : (state.turn ?? state.next_leader),
    dealer: state.winner ? null : state.dealer,
    boaster: open ? open.boaster : state.boast?.seat,
    trump: deal ? deal.trump : (state.boast?.suit ?? houseTrump),
    place: [dealLabel(state.deals.length + (deal ? 0 : 1)), tricks.length > 0 && trickLabel(tricks.length)].filter(
      Boolean,
    ),
    trouble,
    note: (seat) => toScan(seat) && `${state.scanned[seat - 1]} / 8`,
  });
  // A whole trick that still lies on the felt is itself the last.
  const before = open && !tricks[tricks.length - 1]?.winner ? tricks[tricks.length - 2] : null;
  paint(lastTrick, before?.plays, () => before && lastTrickButton(open, tricks.length - 1));
  paint(eggs, [state.eggs, state.winner], () =>
    state.winner
      ? goat()
      : state.eggs && [h("span", { class: "pair-of-eggs" }), h("small", null, t("Eggs ×2", "Яйца ×2"))],
  );
}

function render() {
  boards.show(state);
  showTable();
  const [title, detail] = headline();
  paint(status, [title, detail?.textContent ?? detail], () => [h("b", null, title), h("span", null, detail)]);
  told.show(state);
  const rows = state.deals.map(({ tricks, ...row }) => row);
  const label = (n) =>
    rows[n - 1].end === "open" ? dealLabel(n) : h("a", { href: `/history#${state.id}/${n}` }, dealLabel(n));
  paint(sheetOfDeals, [state.id, rows], () => rows.length > 0 && dealsTable(state, label));
}

function onState(next) {
  const first = !state;
  state = next;
  if (first) {
    const side = h("div", { class: "stack side" }, told.proofs, told.others, sheetOfDeals);
    put(main, boards.node, status, table.node, extras, side, told.asked);
  }
  render();
  document.dispatchEvent(new Event("table-state"));
}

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
