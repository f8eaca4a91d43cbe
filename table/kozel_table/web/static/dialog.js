/** Opens one of the dialogs behind the PIN. They are fetched when first used, so a phone that only looks never loads them. */
export const dialog = async (name, ...args) => (await import("./manage.js")).dialogs[name](...args);
