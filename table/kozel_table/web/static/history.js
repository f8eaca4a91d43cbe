// The history page. The address says what is shown: nothing for the list, #ledger, or #<match id>/<deal>.

import { get } from "./api.js";
import { barItem, topBar } from "./bar.js";
import { button, h, put } from "./dom.js";
import { matchView } from "./history-match.js";
import { count, t } from "./i18n.js";
import { ledgerView } from "./ledger.js";
import { TEAMS, badge, dateText, rivals, teamName } from "./match.js";
import { connect } from "./stream.js";

const main = document.querySelector("main");
const tabs = h("nav", { class: "tabs", "aria-label": t("History", "История") });
const content = h("div", { class: "stack" });
let shown = null;
let loads = 0;
let oldestWanted = Infinity;

const emptyView = (text) =>
  h("div", { class: "empty" }, h("img", { src: "/static/goat.svg", alt: "" }), h("p", null, text));

function matchRow(match) {
  const side = (team) =>
    h(
      "span",
      { class: ["result", match.winner === team && "won"] },
      badge(team),
      h("span", null, teamName(match, team)),
      match.winner === rivals(team) &&
        match.winner_sure !== false &&
        h("img", { src: "/static/goat.svg", alt: t("the goats", "козлы") }),
      h("b", null, match.pairs[team]),
    );
  const notes = [
    dateText(match.started),
    count(match.deals, ["deal", "deals"], ["кон", "кона", "конов"]),
    !match.winner && t("unfinished", "не доиграна"),
    match.winner_sure === false && t("the win rests on a guess", "победа под вопросом"),
    !match.players_confirmed && t("names not confirmed", "имена не подтверждены"),
  ];
  return h(
    "a",
    { class: "panel past", href: `#${match.id}` },
    TEAMS.map(side),
    h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
  );
}

/** The newest matches, down to the oldest that the reader has asked for. */
async function fetchList() {
  let page = await get("/api/matches");
  while (page?.next != null && page.next > oldestWanted) {
    const older = await get(`/api/matches?before=${page.next}`);
    page = older && { ...older, matches: [...page.matches, ...older.matches] };
  }
  return page;
}

async function showEarlier(before) {
  const older = await get(`/api/matches?before=${before}`);
  oldestWanted = Math.min(oldestWanted, ...(older?.matches ?? []).map(({ n }) => n));
  await load();
}

function listView({ total, matches, next }) {
  if (!total) return emptyView(t("No deal has been played yet.", "Ещё не сыграно ни одного кона."));
  return [
    h("div", { class: "past-matches" }, matches.map(matchRow)),
    next != null && button(t("Earlier matches", "Партии пораньше"), () => showEarlier(next)),
  ];
}

/** How to fetch what the address names, and how to draw it. */
function route() {
  const [place] = location.hash.slice(1).split("/");
  if (!place) return [fetchList, listView];
  if (place === "ledger") return [() => get("/api/ledger"), ledgerView];
  const wantedDeal = () => Number(location.hash.split("/")[1]);
  return [() => get(`/api/matches/${encodeURIComponent(place)}`), (match) => matchView(match, wantedDeal())];
}

/** Leaves the page alone if nothing in it has changed, so that a game in progress does not disturb a reader. */
async function load() {
  const [fetchData, view] = route();
  const mine = ++loads;
  const data = await fetchData();
  const key = JSON.stringify([location.hash.split("/")[0], data]);
  if (mine !== loads || key === shown || (!data && shown)) return;
  shown = key;
  const tab = (href, label, here) => h("a", { href, "aria-current": here ? "page" : null }, label);
  const isLedger = location.hash === "#ledger";
  put(tabs, tab("#", t("Matches", "Партии"), !isLedger), tab("#ledger", t("Ledger", "Зачёт"), isLedger));
  put(content, data ? view(data) : emptyView(t("Nothing to show here.", "Здесь ничего нет.")));
}

main.classList.add("stack");
put(main, tabs, content);
topBar(t("History", "История"), [barItem("table", t("Table", "Стол"), "/")]);
addEventListener("hashchange", () => {
  shown = null;
  scrollTo(0, 0);
  load();
});
connect("/api/events", { open: load, history: load });
