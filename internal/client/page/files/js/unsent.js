// This module keeps the lines that may have been lost with a connection. They may also have been played, so only the player can choose
// to send them again.

import { find, setText } from "./dom.js";
import { phrase } from "./words.js";

const box = find("unsent", HTMLElement);
const words = find("unsent-words", HTMLElement);

const state = { lines: /** @type {string[]} */ ([]) };

/** @param {(line: string) => boolean} send */
export function startUnsent(send) {
  find("send-unsent", HTMLButtonElement).addEventListener("click", () => {
    const lines = state.lines.splice(0);
    for (const line of lines) {
      const wasSent = send(line);
      if (!wasSent) state.lines.push(line);
    }
    showUnsent(true);
  });
  find("drop-unsent", HTMLButtonElement).addEventListener("click", forgetUnsent);
}

/** @param {string[]} lines */
export function keepUnsent(lines) {
  state.lines.push(...lines);
}

export function forgetUnsent() {
  state.lines = [];
  showUnsent(false);
}

/**
 * Shows that there are unsent lines. Only the first is quoted, since a later one may be a password that was typed ahead.
 * @param {boolean} canSend
 */
export function showUnsent(canSend) {
  const { lines } = state;
  box.hidden = !canSend || lines.length === 0;
  const values = { name: lines[0]?.slice(0, 40) ?? "", n: lines.length - 1 };
  const text = box.hidden ? "" : phrase(lines.length > 1 ? "client_unsent_more" : "client_unsent", values);
  setText(words, text);
}
