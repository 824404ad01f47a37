// This module keeps the token that brings a player back to their hero. It stores one copy for this tab, and one for the next tab to be
// opened.

const key = `catacomb token ${new URL(".", location.href).pathname}`;

/** The tab's token is also kept in memory, in case storage is blocked. */
const tab = { token: read("sessionStorage") };

/** Returns the first frame of a connection. A token that may be another tab's must not take that tab's hero away. */
export function helloFrame() {
  return tab.token ? { token: tab.token, gently: false } : { token: read("localStorage"), gently: true };
}

/** Returns this tab's token, which the server renews for as long as the tab is connected. */
export function ownToken() {
  return tab.token;
}

export function hasToken() {
  return tab.token !== "";
}

/**
 * Stores a new token. An empty one forgets this tab's hero, but leaves the token that another tab has shared.
 * @param {string} token
 */
export function keepToken(token) {
  if (token || read("localStorage") === tab.token) write("localStorage", token);
  write("sessionStorage", token);
  tab.token = token;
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
