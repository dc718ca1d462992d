// A browser may refuse storage, and every page still works.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/**
 * @param {string} key
 * @param {Place} place
 * @returns {any} null where nothing can be read
 */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget it
 * @param {Place} place
 * @returns {boolean} whether it was kept. If not, it lasts as long as the page
 */
export function keep(key, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
