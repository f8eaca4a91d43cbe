// One of the table's questions, with the trick or the score that it is about.

import { aimLabel } from "./aim.js";
import { command } from "./api.js";
import { card } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { say, sentence, t } from "./i18n.js";
import { TEAMS, shownPairs, teamLetter } from "./match.js";
import { scoreText } from "./outcome.js";
import { trickView } from "./proof.js";
import { sheet } from "./sheet.js";

const tricksView = (match, deal, numbers) =>
  h(
    "div",
    { class: "evidence felt in-rows" },
    numbers.map((number) => trickView(match, deal, number)),
  );

function showDeal(match, deal, title) {
  const numbers = deal.tricks.map((_, index) => index + 1);
  return sheet(title, () => [h("p", null, scoreText(match, deal)), tricksView(match, deal, numbers)]);
}

/** The pairs that an answer would put on the board. */
function gains(rules, pairs) {
  const gain = (team) => pairs && shownPairs(rules, pairs, team);
  return TEAMS.filter(gain).map((team) => h("span", { class: `gain team-${team}` }, `${teamLetter(team)} +${gain(team)}`));
}

/** `onShow` is the match on the page, which need not be the question's. With `onLater`, it can be put off. */
export function question(asked, onShow, onLater) {
  const { id, deal: number, shown: deal, trick, text, choices } = asked;
  const match = { rules: onShow.rules, players: asked.players, isEarlier: asked.match !== onShow.id };
  const title = aimLabel({ match, number });
  const answer = (choice) => {
    const words = choice.card ? [card(choice.card), h("span", { class: "unseen" }, say(choice.text))] : say(choice.text);
    const send = () => command("answer", { question: id, choice: choice.id, match: asked.match });
    return button([words, h("span", { "aria-hidden": true }, gains(match.rules, choice.pairs))], send);
  };
  const allTricks = button(t("See its tricks", "Показать взятки"), () => showDeal(match, deal, title), "link");
  return h(
    "section",
    { class: "panel stack warn question covers" },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", null, sentence(text)),
      onLater && button("×", onLater, "cross", { "aria-label": t("Later", "Потом") }),
    ),
    h(
      "p",
      null,
      h("b", null, title, t(" stands at: ", ", записано: ")),
      scoreText(match, deal),
      " ",
      deal.tricks.length > 0 && allTricks,
    ),
    deal.tricks[trick - 1] && tricksView(match, deal, [trick]),
    h(
      "div",
      { class: "answers" },
      choices.map(answer),
      button(t("Type the result", "Ввести итог"), () => dialog("resultOf", asked.match, number)),
    ),
  );
}
