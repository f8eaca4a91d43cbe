// The hall's page: a tile for each table, and the evening's standings beside them.

import { setPinHint } from "/static/api.js";
import { barItem, topBar } from "/static/bar.js";
import { byId, h, paint } from "/static/dom.js";
import { lang, say, t } from "/static/i18n.js";
import { connect } from "/static/stream.js";

import { openRoster } from "./roster.js";
import { refreshStandings } from "./standings.js";
import { newTile } from "./tile.js";

const tiles = new Map();
const unpainted = new Map();
// "table-2" comes before "table-10".
const order = new Intl.Collator(lang, { numeric: true });

function addTile(name) {
  const tile = newTile(name);
  const next = [...byId("tiles").children].find((node) => order.compare(node.dataset.table, name) > 0);
  byId("tiles").insertBefore(tile.node, next ?? null);
  tiles.set(name, tile);
  return tile;
}

function paintTiles() {
  for (const [name, data] of unpainted) {
    if (data.hidden) {
      tiles.get(name)?.node.remove();
      tiles.delete(name);
    } else {
      (tiles.get(name) ?? addTile(name)).show(data);
    }
  }
  unpainted.clear();
  const online = [...tiles.values()].filter((tile) => tile.node.dataset.online === "true").length;
  const summary = tiles.size ? t(`${online} of ${tiles.size} online`, `На связи ${online} из ${tiles.size}`) : "";
  paint(byId("summary"), summary, () => summary);
  byId("no-tables").hidden = tiles.size > 0;
}

setPinHint(t("Ask whoever runs the hall.", "Спросите его у организатора."));
topBar(t("Club hall", "Клуб"), [
  barItem("history", t("Standings", "Итоги"), "#standings"),
  barItem("manage", t("Roster", "Имена"), openRoster),
]);
byId("tables-title").textContent = t("Tables", "Столы");
byId("no-tables").textContent = t(
  "No table has been heard yet. Each appears by itself once it is connected to this hall's broker.",
  "Столов пока нет. Стол появится сам, как только подключится к брокеру этого клуба.",
);

function update(data) {
  if (!unpainted.size) requestAnimationFrame(paintTiles);
  unpainted.set(data.name, data);
}

connect("/api/events", {
  // Each connection brings every tile, and a hall that was restarted may know fewer.
  open: () => tiles.forEach((_, name) => update({ name, hidden: true })),
  tile: update,
  hall({ faults }) {
    paint(byId("faults"), faults, () => faults.map((text) => h("p", { class: "panel bad" }, say(text))));
    refreshStandings();
  },
});
