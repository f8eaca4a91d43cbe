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

const emptyView = (text) =>
  h("div", { class: "empty" }, h("img", { src: "/static/goat.svg", alt: "" }), h("p", null, text));

function matchRow(match) {
  const side = (team) =>
    h(
      "span",
      { class: ["result", match.winner === team && "won"] },
      badge(team),
      h("span", null, teamName(match, team)),
      match.winner === rivals(team) && h("img", { src: "/static/goat.svg", alt: t("the goats", "козлы") }),
      h("b", null, match.pairs[team]),
    );
  const notes = [
    dateText(match.started),
    count(match.deals, ["deal", "deals"], ["кон", "кона", "конов"]),
    !match.winner && t("unfinished", "не доиграна"),
    !match.sure && t("unsure", "под вопросом"),
    !match.players_confirmed && t("names not confirmed", "имена не подтверждены"),
  ];
  return h(
    "a",
    { class: "panel past", href: `#${match.id}` },
    TEAMS.map(side),
    h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
  );
}

function listView(page) {
  if (!page.total) return emptyView(t("No deal has been played yet.", "Ещё не сыграно ни одного кона."));
  const list = h("div", { class: "past-matches" }, page.matches.map(matchRow));
  let { next } = page;
  const more = button(
    t("Earlier matches", "Партии пораньше"),
    async () => {
      more.disabled = true;
      const older = await get(`/api/matches?before=${next}`);
      more.disabled = false;
      if (!older) return;
      list.append(...older.matches.map(matchRow));
      next = older.next;
      more.hidden = next == null;
    },
    "",
    { hidden: next == null },
  );
  return [list, more];
}

function route() {
  const [place, deal] = location.hash.slice(1).split("/");
  if (!place) return ["/api/matches", listView];
  if (place === "ledger") return ["/api/ledger", ledgerView];
  return [`/api/matches/${encodeURIComponent(place)}`, (match) => matchView(match, Number(deal))];
}

/** Leaves the page alone if nothing in it has changed, so that a game in progress does not disturb a reader. */
async function load() {
  const [url, view] = route();
  const mine = ++loads;
  const data = await get(url);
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
