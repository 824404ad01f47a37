// This module handles the clicks, taps and keys that act without a typed line.

import { compass } from "./compass.js";
import { focusPrompt, isTyping } from "./prompt.js";
import { ignoresTaps } from "./taps.js";
import { turnPage } from "./story.js";

const unfocusedButtons = "[data-line], [data-opens], [data-starts], #missed, #prompt button, #latest, #zoom, #unsent button";

/** @param {{ send(line: string): void, startLine(words: string): void, walk(direction: string): void, cancel(): void }} player */
export function startShortcuts({ send, startLine, walk, cancel }) {
  document.addEventListener("click", ({ target }) => {
    const button = closest(target, "[data-line]:not([aria-disabled])");
    // A button is one command. A semicolon in a builder's words must not start another.
    const line = button?.getAttribute("data-line")?.replaceAll(";", " ");
    if (button && line && !ignoresTaps(button)) send(line);
    const starter = closest(target, "[data-starts]:not([aria-disabled])");
    if (starter && !ignoresTaps(starter)) startLine(starter.getAttribute("data-starts") ?? "");
  });

  // Focus stays where it was, so a phone's keyboard neither opens nor closes.
  document.addEventListener("mousedown", (event) => {
    if (closest(event.target, unfocusedButtons)) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (closest(event.target, "#editor input")) return;
    const direction = compass.find(({ key }) => key === event.key);
    if (direction && event.shiftKey && !isTyping()) {
      event.preventDefault();
      // A key that is held down takes only one step, since each step can cost health.
      if (!event.repeat) walk(direction.name);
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
