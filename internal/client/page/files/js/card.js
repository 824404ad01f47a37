// This module shows a card, which is a result to share, in a box that keeps its columns and has a Copy button.

import { html } from "./dom.js";
import { phrase } from "./words.js";

/** @param {string} text */
export function card(text) {
  const box = html("pre", {}, text);
  const button = html("button", { type: "button" }, phrase("client_copy"));
  const outcome = html("small", { role: "status" });
  button.addEventListener("click", async () => {
    const isCopied = await copy(box);
    outcome.textContent = isCopied ? phrase("client_copied") : phrase("client_copy_selected");
  });
  return html("div", { class: "card" }, box, button, " ", outcome);
}

/**
 * Copies the text of a box, and reports whether that worked.
 * @param {HTMLElement} box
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
