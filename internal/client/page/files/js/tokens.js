// Keeps the token that brings a player back to their hero: one copy for this tab,
// and one for the next tab to be opened.

const key = `catacomb token ${new URL(".", location.href).pathname}`;

let own = read("sessionStorage");

/** The first frame of a connection. A token that may be another tab's must not take its hero away. */
export function hello() {
  return own ? { token: own, gently: false } : { token: read("localStorage"), gently: true };
}

/** This tab's, which is renewed for as long as it is connected. */
export function ownToken() {
  return own;
}

export function hasToken() {
  return own !== "";
}

/** @param {string} token empty to forget this tab's hero */
export function keepToken(token) {
  if (token || read("localStorage") === own) write("localStorage", token);
  write("sessionStorage", token);
  own = token;
}

/** @typedef {"sessionStorage" | "localStorage"} Store */

/** @param {Store} store */
function read(store) {
  try {
    return window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Store} store
 * @param {string} token
 */
function write(store, token) {
  try {
    if (token) window[store].setItem(key, token);
    else window[store].removeItem(key);
  } catch {
    // With storage blocked, the token lasts as long as the page.
  }
}
