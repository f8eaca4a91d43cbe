// Scores in words, told the way the board counts: the pairs that a team has won, or those against it.

import { h } from "./dom.js";
import { pairsText, pointsText, t } from "./i18n.js";
import { TEAMS, badge, countsAgainst, isUnreadable, nameOf, rivals, shownPairs, teamName, teamOf } from "./match.js";

const PACK_POINTS = 120;

export const GUESSED_WIN = t(
  "The win rests on a guess until the question is answered.",
  "Победа под вопросом, пока столу не ответят.",
);

export function goatsText(match, winner) {
  const losers = teamName(match, rivals(winner));
  if (match.winner_sure === false) return t(`Are ${losers} the goats?`, `${losers} — козлы?`);
  return t(`${losers} are the goats!`, `${losers} — козлы!`);
}

/** Of a deal's offences, only the earliest that is not waived is paid for. */
const firstUnwaived = (deal) => deal.offences.find((offence) => !offence.waived);

/** The pairs that a deal's offence costs. A misdeal costs none, and typed pairs stand as they were typed. */
function penaltyPairs({ rules }, deal) {
  const offence = firstUnwaived(deal);
  if (!offence || rules.penalty !== "board") return 0;
  const [offenders, pairs] = [teamOf(offence.seat), rules.penalty_points / 2];
  return deal.end === "open" || (!deal.pairs[offenders] && deal.pairs[rivals(offenders)] >= pairs) ? pairs : 0;
}

function penaltyShare(match, deal) {
  const pairs = penaltyPairs(match, deal);
  if (!pairs) return "";
  const { seat, sure } = firstUnwaived(deal);
  const name = nameOf(match, seat);
  // Nobody is named on a doubt.
  const cause =
    sure === false
      ? t("for an offence that is not proven", "— штраф за недоказанное нарушение")
      : t(`for ${name}'s offence`, `— штраф (нарушитель: ${name})`);
  if (pairs === deal.pairs[rivals(teamOf(seat))]) return ` ${cause}`;
  return t(`, ${pairs} of them ${cause}`, `, из них ${pairs} ${cause}`);
}

/** What a finished deal did to the board. It names the team whose number rose. */
export function outcome(match, deal) {
  if (isUnreadable(deal)) return t("No result yet", "Результата пока нет");
  const gains = TEAMS.filter((team) => shownPairs(match.rules, deal.pairs, team) > 0).map((team) => {
    const pairs = pairsText(shownPairs(match.rules, deal.pairs, team));
    return `${teamName(match, team)}: +${pairs}${countsAgainst(match.rules) ? t(" against", " против") : ""}`;
  });
  return gains.length ? gains.join(", ") + penaltyShare(match, deal) : t("No pairs this deal", "Кон без пар");
}

/** What an offence that has not been waived costs, and whom. */
export function penaltyText(match, deal, offence) {
  const { rules } = match;
  const paid = firstUnwaived(deal);
  const [offenders, wronged] = [teamOf(offence.seat), rivals(teamOf(offence.seat))].map((team) => teamName(match, team));
  if (rules.penalty === "warning") return t("No penalty: these rules only warn.", "Без штрафа: по этим правилам только замечание.");
  if (deal.end === "misdeal") return t("No penalty: it was a misdeal.", "Без штрафа: была пересдача.");
  if (offence !== paid) {
    const name = nameOf(match, paid.seat);
    return t(
      `No further penalty: only a deal's first offence is paid for (${name}, trick ${paid.trick}).`,
      `Без второго штрафа: платят только за первое нарушение в коне (${name}, взятка ${paid.trick}).`,
    );
  }
  if (rules.penalty === "bank") {
    const points = pointsText(rules.penalty_points);
    return t(
      `Penalty: ${offenders} give ${points} from their bank to ${wronged}.`,
      `Штраф ${points}: ${offenders} отдают их соперникам из своего банка.`,
    );
  }
  const pairs = penaltyPairs(match, deal);
  if (!pairs) return t("No penalty: the typed pairs stand.", "Без штрафа: пары введены вручную.");
  return countsAgainst(rules)
    ? t(
        `Penalty: ${pairsText(pairs)} against ${offenders}, who cannot win this deal.`,
        `Штраф ${pairsText(pairs)}: ${offenders} записывают их себе и не могут выиграть этот кон.`,
      )
    : t(
        `Penalty: ${pairsText(pairs)} to ${wronged}. ${offenders} win nothing in this deal.`,
        `Штраф ${pairsText(pairs)}: их получают ${wronged}. ${offenders} в этом коне не получают ничего.`,
      );
}

/** A misdeal counts no points, and neither does a result typed in as pairs. */
export function hasPoints({ end, points }) {
  const counted = points?.A + points?.B;
  return end === "typed" ? counted === PACK_POINTS : end === "open" || (end !== "misdeal" && counted > 0);
}

/** A team's points in a deal. A finished one with cards that nobody saw has only the table's estimate. */
export function bankText(deal, team) {
  const unseen = deal.tricks.some((trick) => trick.plays.flat().includes(null));
  const estimated = unseen && deal.end !== "open" && deal.end !== "typed";
  return `${estimated ? "≈" : ""}${deal.points?.[team] ?? "?"}`;
}

/** A finished deal's banks and pairs, in one line. */
export const scoreText = (match, deal) => [
  hasPoints(deal) && [
    h("span", { class: "banks" }, badge("A"), ` ${bankText(deal, "A")} : ${bankText(deal, "B")} `, badge("B")),
    "\u00A0·",
  ],
  ` ${deal.end === "misdeal" && !isUnreadable(deal) ? t("A misdeal", "Пересдача") : outcome(match, deal)}.`,
];
