// The log of all that has happened. It follows its end, unless the reader has scrolled up
// or that would carry off something that they have had no time to see.

import { find } from "./dom.js";

const maxEntries = 1000;
/** How near the end, in pixels, counts as being there. */
const slack = 24;
/** What arrives within this many milliseconds is read as one passage. */
const passageTime = 1000;
/** Keeps a passage's first line below the fade at the top. */
const headroom = 16;

const scroller = find("scroll", HTMLElement);
const log = find("story", HTMLElement);
const latest = find("latest", HTMLButtonElement);

let following = true;
let last = { scrollTop: 0, clientHeight: 0 };
/** @type {{ start: HTMLElement, time: number } | null} the latest passage, whose start is kept in sight */
let passage = null;
/** @type {Element | null} the last entry before the present exchange */
let boundary = null;

export function startStory() {
  scroller.addEventListener("scroll", notePosition);
  latest.addEventListener("click", () => (following ? turnPage(1) : followStory()));
  new ResizeObserver(advance).observe(scroller);
}

/**
 * @param {HTMLElement[]} entries
 * @param {boolean} [isUrgent] they move the story on, read or not
 */
export function tell(entries, isUrgent = false) {
  const [first] = entries;
  if (!first) return;
  notePosition(); // a scroll's own event waits for the next frame
  const time = performance.now();
  const echo = entries.findLast((entry) => entry.dataset.type === "echo");
  // Blows come faster than passages, and each replaces the last.
  const isNew = !passage || isUrgent || (latest.hidden && (time - passage.time > passageTime || first.dataset.type === "hit"));
  // A step behind a leader moves the story on, as the player's own line does.
  const move = entries.findLast(({ dataset }) => dataset.type === "echo" || dataset.type === "followed");
  if (move || isNew) passage = { start: move ?? first, time };
  boundary = echo ?? boundary;
  log.append(...entries);
  while (log.childElementCount > maxEntries) log.firstElementChild?.remove();
  advance();
  if (!following) offer("Jump to the latest");
}

export function followStory() {
  passage = null;
  scroller.scrollTop = scroller.scrollHeight;
  notePosition();
}

/** Starts an exchange, as each echo does. */
export function markStory() {
  boundary = log.lastElementChild;
}

/** Erases all but the present exchange, which holds a farewell or the reason for a new start. */
export function forgetStory() {
  while (boundary?.isConnected) log.firstElementChild?.remove();
  following = true;
  passage = null;
  advance();
}

/** @param {string} type of the last entry, if it is to go */
export function retract(type) {
  log.querySelector(`:scope > [data-type="${type}"]:last-child`)?.remove();
}

function advance() {
  if (!following) return;
  const limit = passage?.start.isConnected ? passage.start.offsetTop - headroom : scroller.scrollHeight;
  scroller.scrollTop = Math.max(scroller.scrollTop, limit);
  last.scrollTop = scroller.scrollTop; // a story that shrinks is not a reader who scrolls up
  notePosition();
  if (!isAtEnd()) offer("More ↓");
}

/** @param {string} words */
function offer(words) {
  latest.textContent = words;
  latest.hidden = false;
}

function isAtEnd() {
  return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slack;
}

/** @param {1 | -1} pages */
export function turnPage(pages) {
  scroller.scrollBy(0, pages * scroller.clientHeight * 0.8);
}

/** Only the reader's move upwards stops the following. A change of size can move the story too. */
function notePosition() {
  const { scrollTop, clientHeight } = scroller;
  if (isAtEnd()) {
    following = latest.hidden = true;
  } else if (scrollTop < last.scrollTop && clientHeight === last.clientHeight) {
    following = false;
    latest.textContent = "Jump to the latest";
  }
  last = { scrollTop, clientHeight };
}
