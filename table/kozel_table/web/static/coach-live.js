// The coach on the live page: one sentence between deals, and nothing once the next has begun.

import { askCoach, coachSays } from "./coach.js";
import { h, put } from "./dom.js";
import { t } from "./i18n.js";
import { isOpening } from "./match.js";

export function liveCoach() {
  const node = h("div", { class: "stack coach-place", "aria-live": "polite" });
  let asked = null;

  function show(state) {
    const number = state.deals.length;
    const deal = state.deals[number - 1];
    const due = state.settings.coach && deal && deal.end !== "open" && !isOpening(state) && !state.boast;
    const key = due ? JSON.stringify([state.id, number, deal, state.players]) : null;
    if (key === asked) return;
    asked = key;
    put(node);
    if (!due) return;
    const link = h(
      "a",
      { class: "button", href: `/history#${state.id}/${number}` },
      t("Go through the deal", "Разобрать кон"),
    );
    // The players did not ask, so a deal that cannot be judged is passed over in silence.
    const onAnswer = (answer) => put(node, ["done", "thinking"].includes(answer.status) && coachSays(answer, link));
    askCoach(state.id, number, onAnswer, () => key === asked);
  }

  return { node, show };
}
