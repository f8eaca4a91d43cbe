// The house rules in plain words. The switches, the presets and their wording come from the engine.

import { command, get } from "./api.js";
import { h, put } from "./dom.js";
import { say, t } from "./i18n.js";
import { choice, field, form, sheet, submit } from "./sheet.js";

function switchField({ key, text, choices, min, max }, values, onChange) {
  if (choices) {
    const options = choices.map((each) => [each.value, say(each.text)]);
    return choice(say(text), key, options, values[key], (value) => onChange(key, value));
  }
  const oninput = (event) => onChange(key, event.target.valueAsNumber);
  return field(
    say(text),
    h("input", { type: "number", inputmode: "numeric", min, max, required: true, value: values[key], oninput }),
  );
}

export async function rules(current) {
  const book = await get("/api/rules");
  if (!book) return false;
  const state = current();
  const defaults = Object.fromEntries(book.switches.map((each) => [each.key, each.default]));
  const valuesOf = (preset) => ({ ...defaults, ...preset.switches });
  let values = { ...(state.next_rules ?? state.rules) };

  const presets = h("div", { class: "stack" });
  const switches = h("div", { class: "stack" });

  function showPresets() {
    const same = book.presets.find((preset) => book.switches.every(({ key }) => valuesOf(preset)[key] === values[key]));
    const options = book.presets.map((preset) => [preset.name, say(preset.text)]);
    if (!presets.hasChildNodes())
      put(presets, choice(t("Start from", "За основу"), "preset", options, null, usePreset));
    presets.querySelectorAll("input").forEach((input) => (input.checked = input.value === same?.name));
  }

  function showSwitches() {
    put(
      switches,
      book.switches.map((each) => switchField(each, values, useSwitch)),
    );
  }

  function usePreset(name) {
    values = valuesOf(book.presets.find((preset) => preset.name === name));
    showSwitches();
  }

  function useSwitch(key, value) {
    values[key] = value;
    showPresets();
  }

  showPresets();
  showSwitches();
  const later = state.deals.some((deal) => deal.end !== "open");
  const only = () => Object.fromEntries(book.switches.map(({ key }) => [key, values[key]]));
  return sheet(t("House rules", "Правила"), (close) =>
    form(
      async () => (await command("rules", { switches: only() })) && close(true),
      presets,
      h("h3", null, t("In detail", "Подробно")),
      switches,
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
