// What this phone remembers. A browser may refuse storage; then it lasts until the page is closed.

const fallback = new Map();

export function recall(key) {
  try {
    return localStorage.getItem(`kozel.${key}`) ?? fallback.get(key) ?? null;
  } catch {
    return fallback.get(key) ?? null;
  }
}

export function remember(key, value) {
  try {
    if (value == null) localStorage.removeItem(`kozel.${key}`);
    else localStorage.setItem(`kozel.${key}`, value);
    fallback.delete(key);
  } catch {
    fallback.set(key, value == null ? null : String(value));
  }
}

const night = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") ?? (night.matches ? "dark" : "light");
}

night.addEventListener?.("change", applyTheme);
applyTheme();
