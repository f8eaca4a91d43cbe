// Steps through a finished deal, showing what each player still held, and what the coach makes of it.

import { card } from "./cards.js";
import { optionsOf } from "./coach-options.js";
import { askCoach, coachSays } from "./coach.js";
import { button, h, put } from "./dom.js";
import { felt } from "./felt.js";
import { t } from "./i18n.js";
import {
  SEATS,
  TEAMS,
  badge,
  dealLabel,
  handSize,
  nameOf,
  playOf,
  remarks,
  seatAfter,
  sorted,
  teamLetter,
  teamOf,
  trickLabel,
} from "./match.js";
import { outcome } from "./outcome.js";
import { proof } from "./proof.js";

const COACH_KEY = t(
  "Under each card: the pairs that its team wins or loses, if all then play their best with open cards. Tap one to see how.",
  "Под картой — сколько пар выиграет или проиграет её команда при лучшей игре с открытыми картами. Коснитесь, чтобы увидеть как.",
);

// Where the reader was, since a match still being played is drawn again after each deal.
let bookmark = { deal: "", step: 0 };

/** A seat's cards, each with the trick it went to. Cards that nobody saw are null. */
function handOf(match, deal, seat, analysis = []) {
  const plays = deal.tricks.flatMap((trick, index) => playOf(trick, seat).map((code) => ({ code, trick: index + 1 })));
  // The coach can tell a fourth hand from the other three.
  const options = analysis.filter((play) => play.seat === seat).flatMap((play) => play.options);
  const held = [...(deal.hands?.[seat] ?? []), ...(deal.shown?.[seat] ?? []), ...options.flatMap(({ cards }) => cards)];
  const known = new Set([...plays.map((play) => play.code), ...held].filter(Boolean));
  const open = sorted(known, match.rules).map((code) => ({
    code,
    trick: plays.find((play) => play.code === code)?.trick,
  }));
  const size = handSize(match.rules);
  const unseen = plays.filter((play) => !play.code);
  return [...open, ...unseen, ...Array(size).fill({ code: null })].slice(0, size);
}

function handRow(match, deal, seat, step, analysis) {
  const judged = analysis?.find((play) => play.trick === step && play.seat === seat);
  const options = judged && optionsOf(match, deal, judged);
  const cards = handOf(match, deal, seat, analysis).map(({ code, trick }) => {
    const face = card(code, trick < step && "gone", trick === step && "now");
    return options?.around(code, face) ?? face;
  });
  return h(
    "div",
    { class: "open-hand", "data-seat": seat },
    h("p", null, badge(teamOf(seat)), " ", nameOf(match, seat)),
    h("div", { class: "held-cards" }, cards),
    options?.below,
  );
}

function banksText(deal, step) {
  const taken = deal.tricks.slice(0, step).filter((trick) => trick.winner);
  const bank = (team) =>
    taken.reduce((sum, trick) => sum + (teamOf(trick.winner) === team ? (trick.points ?? 0) : 0), 0);
  return TEAMS.map((team) => `${teamLetter(team)} ${bank(team)}`).join(" : ");
}

export function replay(match, number) {
  const deal = match.deals[number - 1];
  const title = [
    h("h2", null, dealLabel(number)),
    h("p", { class: "muted" }, [outcome(match, deal), ...remarks(match, deal)].join(" · ")),
  ];
  if (!deal.tricks.length)
    return [h("div", null, title), h("p", { class: "panel" }, t("No cards were recorded.", "Карты не записаны."))];

  const table = felt();
  const hands = h("section", { class: "felt open-hands", "aria-label": t("The hands", "Руки") });
  const banks = h("b", { role: "status" });
  const back = button("‹", () => show(bookmark.step - 1), "", {
    "aria-label": t("Previous trick", "Предыдущая взятка"),
  });
  const forth = button("›", () => show(bookmark.step + 1), "primary", {
    "aria-label": t("Next trick", "Следующая взятка"),
  });
  const coach = h("div", { class: "stack" });
  const coachKey = h("p", { class: "muted coach-key", hidden: true }, COACH_KEY);
  const key = `${match.id}/${number}`;
  let analysis;

  function onCoach(answer) {
    const turningPoint = answer.status === "done" && answer.coach.turning_point;
    const goThere = () => {
      show(turningPoint.trick);
      hands.querySelector(`[data-seat="${turningPoint.seat}"]`).scrollIntoView({ block: "center" });
    };
    const label = turningPoint && t(`Show trick ${turningPoint.trick}`, `Показать взятку ${turningPoint.trick}`);
    put(coach, coachSays(answer, turningPoint && button(label, goThere)));
    analysis = answer.analysis;
    coachKey.hidden = !analysis;
    hands.classList.toggle("coached", Boolean(analysis));
    if (analysis) show(bookmark.step);
  }

  function show(step) {
    bookmark = { deal: key, step };
    table.show({
      match,
      trick: deal.tricks[step - 1],
      viewer: 1,
      dealer: seatAfter(deal.leader, 3),
      boaster: deal.boaster,
      trump: deal.trump,
      place: [dealLabel(number), trickLabel(step)],
    });
    put(
      hands,
      SEATS.map((seat) => handRow(match, deal, seat, step, analysis)),
    );
    put(banks, `${trickLabel(step)} / ${deal.tricks.length}`, h("small", { class: "muted" }, banksText(deal, step)));
    back.disabled = step === 1;
    forth.disabled = step === deal.tricks.length;
  }

  show(bookmark.deal === key ? Math.min(bookmark.step, deal.tricks.length) : 1);
  const steps = h("div", { class: "steps" }, back, banks, forth);
  askCoach(match.id, number, onCoach, () => hands.isConnected);
  const proofs = deal.offences.map((offence) => proof(match, deal, offence));
  return [h("div", null, title), coach, table.node, steps, hands, coachKey, proofs];
}
