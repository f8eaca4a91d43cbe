// The pairs of both teams after each deal. Team A's line is solid with circles, team B's dashed with squares.

import { svg } from "./dom.js";
import { t } from "./i18n.js";
import { TEAMS, shownPairs, teamLetter, teamName } from "./match.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [320, 150, 22, 26, 12, 22];

/** Round numbers from 0 to `top`, few enough to read. */
function ticks(top, most) {
  const step = Math.ceil(top / most);
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, n) => n * step);
}

export function chart(match) {
  const target = match.rules.target_pairs;
  const gains = (team) => match.deals.map((deal) => shownPairs(match.rules, deal.pairs, team));
  const totals = (team) =>
    gains(team).reduce((sums, gain) => [...sums, Math.min(target, sums[sums.length - 1] + gain)], [0]);
  const x = (deal) => LEFT + (deal * (WIDTH - LEFT - RIGHT)) / match.deals.length;
  const y = (pairs) => HEIGHT - FOOT - (pairs * (HEIGHT - TOP - FOOT)) / target;

  function line(team) {
    const points = totals(team).map((pairs, deal) => [x(deal), y(pairs)]);
    const [endX, endY] = points[points.length - 1];
    const level = match.pairs.A === match.pairs.B ? (team === "A" ? -7 : 7) : 0;
    const mark = ([cx, cy]) => svg("rect", { x: cx - 4, y: cy - 4, width: 8, height: 8, rx: team === "A" ? 4 : 0 });
    return svg(
      "g",
      { class: `team-${team}` },
      svg("polyline", { points: points.join(" ") }),
      points.slice(1).map(mark),
      svg("text", { x: endX + 16, y: endY + 4 + level }, teamLetter(team)),
    );
  }

  const told = TEAMS.map((team) => `${teamName(match, team)}: ${totals(team).join(", ")}`).join("; ");
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${t("Pairs after each deal", "Пары после каждого кона")}. ${told}`,
    },
    ticks(target, 6).map((n) => [
      svg("path", { d: `M${LEFT} ${y(n)}H${WIDTH - RIGHT}` }),
      svg("text", { x: 8, y: y(n) + 4 }, n),
    ]),
    ticks(match.deals.length, 12)
      .slice(1)
      .map((n) => svg("text", { x: x(n), y: HEIGHT - 4 }, n)),
    TEAMS.map(line),
  );
}
