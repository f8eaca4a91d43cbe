// Asks the coach about a finished deal, and puts its verdict into words.

import { h } from "./dom.js";
import { sentence, t } from "./i18n.js";

const RETRY_MS = 1500;
// A phone's Wi-Fi comes and goes.
const MOST_MISSES = 5;

const EXCUSES = {
  thinking: t("Thinking it over…", "Разбираю кон…"),
  unseen: t(
    "Not every card of this deal was seen, so it cannot be judged.",
    "В этом кону были видны не все карты, и разобрать его нельзя.",
  ),
  unsure: t(
    "The table is not sure of this deal's cards, so it judges nobody.",
    "Стол не уверен в картах этого кона и никого не судит.",
  ),
  failed: t("The coach could not finish. Open the deal again.", "Разбор не удался. Откройте кон ещё раз."),
};

/** Gives `onAnswer` each answer until the last, or until `wanted()` is false. It never shows an error of its own. */
export async function askCoach(matchId, number, onAnswer, wanted) {
  const url = `/api/matches/${encodeURIComponent(matchId)}/deals/${number}/analysis`;
  for (let misses = 0; misses < MOST_MISSES; ) {
    const answer = await fetch(url)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!wanted()) return;
    if (answer) onAnswer(answer);
    else misses++;
    if (answer && answer.status !== "thinking") return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (wanted()) onAnswer({ status: "failed" });
}

/** The deal in one sentence, or why there is none. Null where the coach must keep silent. */
export function coachSays(answer, ...more) {
  const text = answer.status === "done" ? sentence(answer.coach.text) : EXCUSES[answer.status];
  if (!text) return null;
  return h(
    "section",
    { class: "panel coach", "data-status": answer.status },
    h("p", null, h("b", null, t("Coach", "Тренер")), " ", text),
    more,
  );
}
