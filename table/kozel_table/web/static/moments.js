// A catch and the end of a match take over the screen for a few seconds, and leave by themselves.

import { botSpeech } from "./bot.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { pairsText, t } from "./i18n.js";
import { TEAMS, countsAgainst, rivals, shownPairs, teamName } from "./match.js";
import { goatsText } from "./outcome.js";
import { aside } from "./sheet.js";
import { play, speak } from "./sound.js";

const CATCH_MS = 5000;
const MATCH_MS = 10_000;

export const goat = () => h("img", { class: "goat", src: "/static/goat.svg", alt: t("A goat", "Козёл") });

const dismiss = () => document.querySelector(".moment")?.remove();

function moment(kind, lengthMs, picture, title, text) {
  dismiss();
  const node = h(
    "div",
    { class: `moment covers ${kind}`, role: "alert", onclick: dismiss },
    h("div", { class: "picture" }, picture),
    h("h2", null, title),
    h("p", null, text),
  );
  document.body.append(node);
  setTimeout(() => node.remove(), lengthMs);
}

addEventListener("keydown", (event) => event.key === "Escape" && dismiss());

/** Shows, sounds and speaks one of the table's events. */
export function announce(event, state) {
  if (event.type === "match" && state.winner_sure === false) return;
  play(event.type);
  if (event.type === "catch") {
    const title = t("The queen is caught!", "Дама поймана!");
    const catchers = teamName(state, event.team);
    const picture = [card("QC"), goat(), card(state.rules.shamok)];
    moment("catch", CATCH_MS, picture, title, t(`${catchers} caught her`, `Её поймали ${catchers}`));
    speak(title);
  } else if (event.type === "match") {
    const winners = teamName(state, event.winner);
    const score = [event.winner, rivals(event.winner)].map((team) => event.pairs[team]).join("\u00A0:\u00A0");
    moment(
      "match",
      MATCH_MS,
      goat(),
      goatsText(state, event.winner),
      t(`${winners} win ${score}`, `${winners} побеждают ${score}`),
    );
    speak(goatsText(state, event.winner));
  } else if (event.type === "deal") {
    const against = countsAgainst(state.rules) ? t(" against", " против") : "";
    const total = (team) => pairsText(shownPairs(state.rules, event.total, team)) + against;
    speak(TEAMS.map((team) => `${teamName(state, team)}: ${total(team)}.`).join(" "));
  } else if (event.type === "bot") {
    const words = botSpeech(event, state);
    if (words) speak(words);
  } else if (event.type === "corrected") {
    dismiss();
    // The table changes its own mind often where cards go unread, and that is no news.
    if (event.why !== "reading") aside(t("The record was corrected", "Запись исправлена"));
  }
}
