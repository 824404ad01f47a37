// The ways to act without typing a line: clicks, taps and keys.

import { compass } from "./compass.js";
import { focusPrompt, isTyping } from "./prompt.js";
import { isSettling } from "./rows.js";
import { turnPage } from "./story.js";

/** @param {{ send(line: string): void, walk(way: string): void, cancel(): void }} player */
export function startShortcuts({ send, walk, cancel }) {
  document.addEventListener("click", ({ target }) => {
    const button = closest(target, "[data-line]:not([aria-disabled])");
    const line = button?.getAttribute("data-line");
    if (button && line && !isSettling(button)) send(line);
  });

  // Focus stays where it was, so a phone's keyboard neither opens nor closes.
  document.addEventListener("mousedown", (event) => {
    if (closest(event.target, "[data-line], [data-opens], #prompt button, #latest, #zoom, #unsent button")) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (closest(event.target, "#editor input")) return;
    const way = compass.find(({ key }) => key === event.key);
    if (way && event.shiftKey && !isTyping()) {
      event.preventDefault();
      if (!event.repeat) walk(way.name); // each step costs health
    } else if (event.key === "Escape") {
      if (!event.isComposing) cancel();
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      event.preventDefault();
      turnPage(event.key === "PageUp" ? -1 : 1);
    } else if (/^\S$/u.test(event.key)) {
      focusPrompt();
    }
  });
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
