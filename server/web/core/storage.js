// Preferences and the session. Where storage is forbidden they last as long as the tab.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`morpion.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`morpion.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
