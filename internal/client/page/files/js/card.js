// A result to share, in a box that keeps its columns.

import { html } from "./dom.js";

/** @param {string} text */
export function card(text) {
  const box = html("pre", {}, text);
  const button = html("button", { type: "button" }, "Copy");
  const outcome = html("small", { role: "status" });
  button.addEventListener("click", async () => {
    outcome.textContent = (await copy(box)) ? "Copied." : "It is selected, for you to copy.";
  });
  return html("div", { class: "card" }, box, button, " ", outcome);
}

/**
 * @param {HTMLElement} box
 * @returns {Promise<boolean>} whether it was copied
 */
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.textContent ?? "");
    return true;
  } catch {
    // A page served over plain HTTP has no navigator.clipboard.
    getSelection()?.selectAllChildren(box);
    return document.execCommand("copy");
  }
}
