// Lines that a lost link may have swallowed. They may also have been played, so only the player sends them again.

import { find } from "./dom.js";

const box = find("unsent", HTMLElement);
const words = find("unsent-words", HTMLElement);

/** @type {string[]} */
let lines = [];

/** @param {(line: string) => boolean} send reports whether the line went */
export function startUnsent(send) {
  find("send-unsent", HTMLButtonElement).addEventListener("click", () => {
    lines = lines.filter((line) => !send(line));
    showUnsent(true);
  });
  find("drop-unsent", HTMLButtonElement).addEventListener("click", forgetUnsent);
}

/** @param {string[]} more */
export function keepUnsent(more) {
  lines = [...lines, ...more];
}

export function forgetUnsent() {
  lines = [];
  showUnsent(false);
}

/**
 * Only the first is quoted, since a later one may be a password that was typed ahead.
 * @param {boolean} canSend
 */
export function showUnsent(canSend) {
  box.hidden = !canSend || lines.length === 0;
  const more = lines.length > 1 ? ` and ${lines.length - 1} more` : "";
  const text = box.hidden ? "" : `“${lines[0]?.slice(0, 40)}”${more} may not have arrived.`;
  if (words.textContent !== text) words.textContent = text; // a screen reader speaks every write
}
