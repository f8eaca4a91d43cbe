// Keeps a page in touch with its server. A stream can look open and be dead, as after a phone's sleep,
// so only the server's heartbeat counts as proof of life.

import { h } from "./dom.js";
import { t } from "./i18n.js";

const STALE_MS = 3600;
const RETRY_MS = 1000;

/**
 * `handlers` maps an event's name to a function of its JSON; "message" takes the unnamed ones.
 * "open" is called on each connection. While out of touch, the page has a banner and the class "stale",
 * unless this is a second, `silent` stream.
 */
export function connect(url, handlers, { silent = false } = {}) {
  const banner = h("div", { class: "offline", role: "alert" });
  if (!silent) document.body.prepend(banner);
  const { open: onOpen, ...named } = handlers;
  let source = null;
  let heardAt = Date.now();
  let triedAt = 0;

  function open() {
    source?.close();
    triedAt = Date.now();
    source = new EventSource(url);
    source.onopen = () => onOpen?.();
    source.onerror = close;
    for (const [name, handle] of Object.entries({ ping: null, ...named })) {
      source.addEventListener(name, (event) => {
        heardAt = Date.now();
        setStale(false);
        handle?.(JSON.parse(event.data));
      });
    }
  }

  function close() {
    source?.close();
    source = null;
  }

  function setStale(stale) {
    if (silent || stale === document.body.classList.contains("stale")) return;
    document.body.classList.toggle("stale", stale);
    banner.textContent = stale ? t("No connection. Trying again…", "Нет связи. Пробуем снова…") : "";
  }

  function watch() {
    // A browser has only six connections for each host, and forgotten tabs must not hold them.
    if (document.hidden) return close();
    const since = (then) => Math.abs(Date.now() - then);
    const stale = since(heardAt) > STALE_MS;
    setStale(stale);
    if (source ? stale && since(triedAt) > STALE_MS : since(triedAt) > RETRY_MS) open();
  }

  open();
  setInterval(watch, 250);
  document.addEventListener("visibilitychange", watch);
}
