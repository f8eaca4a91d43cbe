// The house rules: a few plain questions, with the presets and every switch behind them. The table words them all.

import { command, get } from "./api.js";
import { h, paint, put } from "./dom.js";
import { say, t } from "./i18n.js";
import { choice, field, form, sheet, submit } from "./sheet.js";

const holds = (condition, values) => Object.entries(condition).every(([key, allowed]) => allowed.includes(values[key]));
const isSet = (switches, values) => Object.entries(switches).every(([key, value]) => values[key] === value);

/** One of a few, where each option sets some switches. `show(values)` marks the one that they amount to, if any. */
function picker(legend, name, options, change, isAsked = () => true) {
  const node = h("div");
  function show(values) {
    const offered = options.flatMap((option, index) => (holds(option.when ?? {}, values) ? [index] : []));
    const labels = offered.map((index) => [index, say(options[index].text)]);
    node.hidden = !isAsked(values);
    paint(node, offered, () => choice(legend, name, labels, null, (index) => change(options[index].switches)));
    node.querySelectorAll("input").forEach((input) => (input.checked = isSet(options[input.value].switches, values)));
  }
  return { node, show };
}

function switchPicker({ key, text, choices, min, max }, change) {
  if (choices) {
    const options = choices.map((each) => ({ text: each.text, switches: { [key]: each.value } }));
    return picker(say(text), key, options, change);
  }
  const oninput = (event) => change({ [key]: event.target.valueAsNumber });
  // A browser cannot point at a wrong field that is folded away.
  const oninvalid = (event) => (event.target.closest("details").open = true);
  const input = h("input", { type: "number", inputmode: "numeric", min, max, required: true, oninput, oninvalid });
  const show = (values) => Object.is(input.valueAsNumber, values[key]) || (input.value = values[key]);
  return { node: field(say(text), input), show };
}

const nodes = (pickers) => pickers.map((each) => each.node);
const folded = (title, pickers) =>
  put(h("details", { class: "folded" }), h("summary", null, title), h("div", { class: "stack" }, nodes(pickers)));

export async function rules(current) {
  const book = await get("/api/rules");
  if (!book) return false;
  const state = current();
  const standing = state.next_rules ?? state.rules;
  const values = Object.fromEntries(book.switches.map(({ key }) => [key, standing[key]]));
  const defaults = Object.fromEntries(book.switches.map((each) => [each.key, each.default]));

  const games = book.presets.map((each) => ({ text: each.text, switches: { ...defaults, ...each.switches } }));
  const presets = picker(t("Start from", "За основу"), "preset", games, usePreset);
  const questions = book.questions.map(({ id, text, answers, when }) =>
    picker(say(text), `question-${id}`, answers, change, (now) => holds(when, now)),
  );
  const switches = book.switches.map((each) => switchPicker(each, change));

  function change(changed) {
    Object.assign(values, changed);
    [presets, ...questions, ...switches].forEach((each) => each.show(values));
  }

  /** A preset can raise a question, such as how a lead of several cards is answered. */
  function usePreset(changed) {
    const unasked = questions.filter((each) => each.node.hidden);
    change(changed);
    unasked.find((each) => !each.node.hidden)?.node.scrollIntoView({ block: "center" });
  }

  change({});
  const later = state.deals.some((deal) => deal.end !== "open");
  return sheet(t("House rules", "Правила"), (close) =>
    form(
      async () => (await command("rules", { switches: { ...values } })) && close(true),
      folded(t("Pick a ready-made game", "Выбрать готовые правила"), [presets]),
      nodes(questions),
      folded(t("Every switch", "Все настройки"), switches),
      h(
        "div",
        { class: "stack foot" },
        submit(
          later
            ? t("Use from the next match", "Играть так со следующей партии")
            : t("Play by these rules", "Играть по этим правилам"),
        ),
      ),
    ),
  );
}
