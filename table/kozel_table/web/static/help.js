// For a newcomer: the order of the cards, what they are worth, and the rules in force.

import { get } from "./api.js";
import { SUITS, SUIT_NAMES, card, rankOf } from "./cards.js";
import { h, put } from "./dom.js";
import { say, t } from "./i18n.js";
import { ranksOf } from "./match.js";
import { sheet } from "./sheet.js";

const POINTS = { A: 11, 10: 10, K: 4, Q: 3, J: 2 };

let rulebook = null;

function wording({ key, choices }, rules) {
  const chosen = choices?.find((choice) => choice.value === rules[key]);
  return chosen ? say(chosen.text) : String(rules[key]);
}

/** The preset that these rules are, if any, and every switch in the engine's own words. */
export function rulesInForce(rules) {
  const node = h("div", { class: "stack rules-in-force" });

  async function fill() {
    rulebook ??= await get("/api/rules");
    if (!rulebook) return;
    // A match from before a switch existed was played by its default.
    const values = { ...Object.fromEntries(rulebook.switches.map((each) => [each.key, each.default])), ...rules };
    const isPreset = ({ switches }) =>
      rulebook.switches.every((each) => values[each.key] === (switches[each.key] ?? each.default));
    const name = say(rulebook.presets.find(isPreset)?.text) || t("House rules", "Свои правила");
    const entry = (each) => h("div", null, h("dt", null, say(each.text)), h("dd", null, wording(each, values)));
    put(node, h("p", null, h("b", null, name)), h("dl", null, rulebook.switches.map(entry)));
  }

  fill();
  return node;
}

function inOrder(codes) {
  const ranked = (code) => h("li", null, card(code), h("small", null, POINTS[rankOf(code)] ?? 0));
  return h("ol", { class: "felt in-order" }, codes.map(ranked));
}

/** `trump` is the deal's trump suit, or null. */
export function help(rules, trump) {
  const plain = (suit) =>
    ranksOf(rules)
      .filter((rank) => rank !== "Q" && rank !== "J")
      .map((rank) => rank + suit)
      .filter((code) => code !== rules.shamok);
  const always = [rules.shamok, ...["Q", "J"].flatMap((rank) => SUITS.map((suit) => rank + suit))];
  return sheet(t("Cards and rules", "Карты и правила"), () => [
    h(
      "p",
      null,
      t(
        "Follow the suit that was led; if you cannot, play any card. The highest trump takes the trick, or else the highest card of the suit led. More than 60 of the 120 points win the deal.",
        "Ходите в масть, а если её нет — любой картой. Взятку берёт старший козырь, а без козырей — старшая карта в масти захода. Кон выигрывает тот, у кого больше 60 очков из 120.",
      ),
    ),
    h("h3", null, t("Always trumps, highest first", "Всегда козыри, от старшего")),
    inOrder(always),
    h(
      "p",
      { class: "muted" },
      t(
        "Under each card are its points. These nine belong to the trumps, not to their printed suits. The first is the shamok.",
        "Под картой — её очки. Эти девять карт — козыри, а не карты своей масти. Первая из них — шамок.",
      ),
    ),
    trump && [
      h("h3", null, t(`Then, in this deal, ${SUIT_NAMES[trump].toLowerCase()}`, `Дальше в этом коне — ${SUIT_NAMES[trump].toLowerCase()}`)),
      inOrder(plain(trump)),
    ],
    h("h3", null, t("Any other suit, highest first", "Остальные масти, от старшей карты")),
    inOrder(plain(trump === "H" ? "S" : "H")),
    h("h3", null, t("The rules in force", "По каким правилам играем")),
    rulesInForce(rules),
  ]);
}
