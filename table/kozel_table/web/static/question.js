// The table's questions, each with the trick or the score that it is about.

import { aimLabel } from "./aim.js";
import { command } from "./api.js";
import { card } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { say, sentence, t } from "./i18n.js";
import { TEAMS, openDeal, shownPairs, teamLetter } from "./match.js";
import { scoreText } from "./outcome.js";
import { evidence, trickView } from "./proof.js";
import { sheet } from "./sheet.js";

const COVERS_TRICKS = 2;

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
  const { id, deal: number, shown: deal, trick, seat, text, choices } = asked;
  const match = { rules: asked.rules, players: asked.players, isEarlier: asked.match !== onShow.id };
  const title = aimLabel({ match, number });
  const answer = (choice) => {
    const words = choice.card ? [card(choice.card), h("span", { class: "unseen" }, say(choice.text))] : say(choice.text);
    const send = () => command("answer", { question: id, choice: choice.id, match: asked.match });
    return button([words, h("span", { "aria-hidden": true }, gains(match.rules, choice.pairs))], send);
  };
  const offence = deal.offences.find((each) => each.trick === trick && each.seat === seat);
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
    offence ? evidence(match, deal, offence) : deal.tricks[trick - 1] && tricksView(match, deal, [trick]),
    h(
      "div",
      { class: "answers" },
      choices.map(answer),
      button(t("Type the result", "Ввести итог"), () => dialog("resultOf", asked.match, number)),
    ),
  );
}

/** The newest first: people still remember that deal. */
export function newestFirst(questions) {
  const matches = questions.map((asked) => asked.match);
  return [...questions].sort((a, b) => matches.indexOf(a.match) - matches.indexOf(b.match) || b.deal - a.deal);
}

/** Keeps track of which questions may still cover the table. People who answer none must get their table back. */
export function pressingQuestions() {
  const coversUntil = new Map();
  let [tricksSeen, lastTrick] = [0, null];

  /** The one to show over the table, as a list of one or none. */
  function pick(state) {
    const open = openDeal(state);
    const trick = open && [state.id, state.deals.length, open.tricks.length].join();
    if (trick && trick !== lastTrick) [tricksSeen, lastTrick] = [tricksSeen + 1, trick];
    for (const { id } of state.questions) if (!coversUntil.has(id)) coversUntil.set(id, tricksSeen + COVERS_TRICKS);
    return newestFirst(state.questions)
      .filter(({ id }) => tricksSeen < coversUntil.get(id))
      .slice(0, 1);
  }

  return { pick, putOff: () => coversUntil.forEach((_, id) => coversUntil.set(id, 0)) };
}

let unfolded = false;

/** Questions that nobody answers pile up, so all but the first `inFull` are folded away. */
export function questionList(questions, onShow, inFull) {
  const views = questions.map((asked) => question(asked, onShow));
  const folded = views.splice(inFull);
  const ontoggle = (event) => (unfolded = event.target.open);
  return [
    views,
    folded.length > 0 &&
      h(
        "details",
        { class: "folded", open: unfolded, ontoggle },
        h("summary", null, t(`More questions: ${folded.length}`, `Ещё вопросов: ${folded.length}`)),
        h("div", { class: "stack" }, folded),
      ),
  ];
}
