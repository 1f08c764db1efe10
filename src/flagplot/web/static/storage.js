/** Small values kept in the browser, apart for each seat. Storage may be off or full, and the page works without it. */

/** @param {string} name */
const keyOf = (name) => `${document.querySelector("main")?.dataset.home} ${name}`;

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null removes it
 */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Nothing to be done.
  }
}
