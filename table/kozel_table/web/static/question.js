// One of the table's questions, with the trick or the score that it is about.

import { command } from "./api.js";
import { card } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { say, sentence, t } from "./i18n.js";
import { dealLabel, teamName, teamOf } from "./match.js";
import { scoreText } from "./outcome.js";
import { trickView } from "./proof.js";
import { sheet } from "./sheet.js";

const SEAT_WORDS = /(?:seat|игрок)(?:s|и)? ([1-4])(?: (?:and|и) ([1-4]))?/gi;

/** The table asks about seats by number, and people know each other by name. */
function withNames(match, text) {
  const named = (words, seat, partner) => (partner ? teamName(match, teamOf(seat)) : match.players[seat - 1] || words);
  return { en: say(text).replace(SEAT_WORDS, named) };
}

const tricksView = (match, deal, numbers) =>
  h(
    "div",
    { class: "evidence felt in-rows" },
    numbers.map((number) => trickView(match, deal, number)),
  );

function showDeal(match, number) {
  const deal = match.deals[number - 1];
  const numbers = deal.tricks.map((_, index) => index + 1);
  return sheet(dealLabel(number), () => [h("p", null, scoreText(match, deal)), tricksView(match, deal, numbers)]);
}

/** `aim()` gives the deal that is asked about. With `onLater`, the question can be put off. */
export function question({ id, trick, text, choices }, aim, onLater) {
  const { match, number, deal } = aim();
  const answer = (choice) => {
    const words = withNames(match, choice.text).en;
    const label = choice.card ? [card(choice.card), h("span", { class: "unseen" }, words)] : words;
    return button(label, () => command("answer", { question: id, choice: choice.id, match: match.id }));
  };
  const allTricks = button(t("See its tricks", "Показать взятки"), () => showDeal(match, number), "link");
  return h(
    "section",
    { class: "panel stack warn question covers" },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", null, sentence(withNames(match, text))),
      onLater && button("×", onLater, "cross", { "aria-label": t("Later", "Потом") }),
    ),
    h(
      "p",
      null,
      h("b", null, dealLabel(number), t(" stands at: ", ", записано: ")),
      scoreText(match, deal),
      " ",
      deal.tricks.length > 0 && allTricks,
    ),
    deal.tricks[trick - 1] && tricksView(match, deal, [trick]),
    h(
      "div",
      { class: "answers" },
      choices.map(answer),
      button(t("Type the result", "Ввести итог"), () => dialog("result", aim())),
    ),
  );
}
