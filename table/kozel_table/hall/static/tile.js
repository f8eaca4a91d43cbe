// One table in small: both teams' sixes, the trick, and anything amiss.

import { post } from "/static/api.js";
import { SUIT_NAMES, card, suitIcon } from "/static/cards.js";
import { button, h, paint } from "/static/dom.js";
import { t } from "/static/i18n.js";
import { badge, shownName } from "/static/match.js";
import { sixes } from "/static/sixes.js";

const SEATS = { A: [1, 3], B: [2, 4] };
const RIVALS = { A: "B", B: "A" };
// Drawing every card of a large club would swamp a phone. A tile out of sight is still read by screen readers.
const OUT_OF_SIGHT_MS = 20_000;

export const playerName = (players, seat) => shownName(players[seat - 1]) || t(`Seat ${seat}`, `Место ${seat}`);
export const teamNames = (players, team) => SEATS[team].map((seat) => playerName(players, seat));

function newSide(team) {
  const board = sixes(team);
  const names = h("div", { class: "names" });
  const score = h("span", { class: "score", "aria-hidden": true });
  const node = h("div", { class: ["side", `team-${team}`] }, badge(team), names, board.node, score);

  function show({ players, pairs, against, turn, winner }) {
    const shown = pairs[against ? RIVALS[team] : team];
    paint(score, shown, () => {
      board.show(shown);
      return String(shown);
    });
    const playing = !winner && SEATS[team].includes(turn) ? turn : null;
    paint(names, [players, playing], () =>
      SEATS[team].map((seat) =>
        h(
          "span",
          { class: seat === playing && "turn" },
          playerName(players, seat),
          seat === playing && h("span", { class: "unseen" }, t(", to play", ", ходит")),
        ),
      ),
    );
  }

  return { node, show };
}

function trickRow({ trick }) {
  return [0, 1, 2, 3].map((place) => {
    const play = trick?.plays[place];
    if (!play?.length) return h("span", { class: "gap" });
    return h("span", { class: "play" }, play.map((code) => card(code)));
  });
}

function goats({ players, winner }) {
  const names = teamNames(players, RIVALS[winner]).join(t(" and ", " и "));
  return [h("img", { src: "/static/goat.svg", alt: "" }), h("strong", null, t(`The goats: ${names}`, `Козлы: ${names}`))];
}

function status({ online, board }) {
  if (!online) return h("span", { class: "mark bad" }, t("Offline", "Нет связи"));
  if (!board) return null;
  if (board.winner) return t("Match over", "Партия окончена");
  if (!board.deal) return t("Ready", "Ждёт игры");
  const trump =
    board.trump &&
    h("span", { class: "chip-suit", role: "img", "aria-label": SUIT_NAMES[board.trump] }, suitIcon(board.trump));
  return [t(`Deal ${board.deal}`, `Кон ${board.deal}`), trump];
}

/** Each is [text, whether it is a fault]. */
function marks({ garbled, board }) {
  return [
    garbled.length > 0 && [t("Sends unreadable messages", "Шлёт непонятные сообщения"), true],
    ...(board?.readers_out ?? []).map((seat) => [t(`Reader ${seat} is out`, `Считыватель ${seat} молчит`), true]),
    board?.offence && [t("Offence", "Нарушение"), true],
    board?.catch && [t("Queen caught", "Дама поймана")],
    board?.eggs && [t("Eggs", "Яйца")],
    board?.against && [t("Pairs against", "Пары проигранные")],
  ].filter(Boolean);
}

/** Returns the element and `show(tile)`. Its parts are kept, so that the sixes slide. */
export function newTile(name) {
  const state = h("p", { class: "row state" });
  const sides = [newSide("A"), newSide("B")];
  const middle = h("div", { class: "middle" });
  const game = h("div", { class: "game" }, sides.map((side) => side.node), middle);
  const notes = h("p", { class: "row marks" });
  const label = t(`Remove ${name}`, `Убрать ${name}`);
  const remove = button(t("Remove", "Убрать"), () => post("/api/hide", { table: name }), "", { "aria-label": label });
  const head = h("div", { class: "head" }, h("h3", null, name), state);
  const foot = h("div", { class: "foot" }, notes, remove);
  const node = h("article", { class: "tile felt", "data-table": name }, head, game, foot);

  let undrawn = null;
  let inSight = true;
  let timer = null;
  const sight = new IntersectionObserver(
    (changes) => {
      inSight = changes.pop().isIntersecting;
      if (inSight) draw();
    },
    { rootMargin: "300px" },
  );
  sight.observe(node);

  function show(tile) {
    undrawn = tile;
    node.dataset.online = tile.online;
    node.dataset.seq = tile.board?.seq ?? "";
    if (inSight) draw();
    else timer ??= setTimeout(draw, OUT_OF_SIGHT_MS);
  }

  function draw() {
    clearTimeout(timer);
    const tile = undrawn;
    timer = undrawn = null;
    if (!tile) return;
    const { online, board } = tile;
    game.hidden = !board;
    remove.hidden = online;
    paint(state, [online, board?.winner, board?.deal, board?.trump], () => status(tile));
    const noted = marks(tile);
    paint(notes, noted, () => noted.map(([text, bad]) => h("span", { class: ["mark", bad && "bad"] }, text)));
    if (!board) return;
    sides.forEach((side) => side.show(board));
    const content = board.winner ? [board.winner, board.players] : board.trick?.plays;
    paint(middle, content, () => (board.winner ? goats(board) : trickRow(board)));
  }

  return { node, show };
}
