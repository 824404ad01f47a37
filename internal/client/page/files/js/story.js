// The story is the log of all that has happened. It scrolls to show new entries, unless the reader has scrolled up, or scrolling
// would carry off something that they have had no time to see.
//
// A passage is a run of entries that arrive close together, and so are read together.
// An exchange is all that has come since the player's last line, or since the connection last changed.

import { find } from "./dom.js";
import { phrase } from "./words.js";

const maxEntries = 1000;
/** A reader who is within this many pixels of the end counts as being there. */
const endTolerance = 24;
/** Entries that arrive within this many milliseconds belong to one passage. */
const passageTime = 1000;
/** This many pixels keep a passage's first line below the fade at the top. */
const headroom = 16;

const scroller = find("scroll", HTMLElement);
const log = find("story", HTMLElement);
const latestButton = find("latest", HTMLButtonElement);

const state = {
  /** The story stops following its end when the reader scrolls up. */
  isFollowing: true,
  lastScrollTop: 0,
  lastHeight: 0,
  /** The start of the latest passage is kept in sight. */
  passage: /** @type {{ start: HTMLElement, time: number } | null} */ (null),
  /** This is the last entry before the present exchange. */
  lastOldEntry: /** @type {Element | null} */ (null),
};

export function startStory() {
  scroller.addEventListener("scroll", recordPosition);
  latestButton.addEventListener("click", () => (state.isFollowing ? turnPage(1) : followStory()));
  new ResizeObserver(scrollOn).observe(scroller);
}

/**
 * Adds entries to the story. Urgent entries scroll it on, whether or not the reader has seen what came before.
 * @param {HTMLElement[]} entries
 * @param {boolean} [isUrgent]
 */
export function addToStory(entries, isUrgent = false) {
  const [first] = entries;
  if (!first) return;
  // The reader may have just scrolled, and the scroll event does not come until the next frame.
  recordPosition();
  // The player's own line always starts a passage, and so does a step behind their leader.
  const ownMove = entries.findLast(({ dataset }) => dataset.type === "echo" || dataset.type === "followed");
  if (ownMove || isUrgent || startsPassage(first)) state.passage = { start: ownMove ?? first, time: performance.now() };
  const echo = entries.findLast(({ dataset }) => dataset.type === "echo");
  if (echo) state.lastOldEntry = echo;
  log.append(...entries);
  while (log.childElementCount > maxEntries) log.firstElementChild?.remove();
  scrollOn();
  if (!state.isFollowing) showLatestButton(phrase("client_latest"));
}

/**
 * No new passage starts while some of the last one is still out of sight.
 * Blows come faster than passages do, so each blow starts its own.
 * @param {HTMLElement} entry
 */
function startsPassage(entry) {
  if (!state.passage) return true;
  const isLate = performance.now() - state.passage.time > passageTime;
  return latestButton.hidden && (isLate || entry.dataset.type === "hit");
}

/** Scrolls to the end of the story, and follows it from there. */
export function followStory() {
  state.passage = null;
  scroller.scrollTop = scroller.scrollHeight;
  recordPosition();
}

export function startExchange() {
  state.lastOldEntry = log.lastElementChild;
}

/** Erases all but the present exchange, which holds a farewell or the reason for a new start. */
export function clearOldStory() {
  while (state.lastOldEntry?.isConnected) log.firstElementChild?.remove();
  state.isFollowing = true;
  state.passage = null;
  scrollOn();
}

/**
 * Removes the last entry, if it has the given type.
 * @param {string} type
 */
export function removeLastEntry(type) {
  log.querySelector(`:scope > [data-type="${type}"]:last-child`)?.remove();
}

/** @param {1 | -1} pages */
export function turnPage(pages) {
  scroller.scrollBy(0, pages * scroller.clientHeight * 0.8);
}

/** Scrolls towards the end, as far as the start of the latest passage allows. */
function scrollOn() {
  if (!state.isFollowing) return;
  const start = state.passage?.start;
  const limit = start?.isConnected ? start.offsetTop - headroom : scroller.scrollHeight;
  scroller.scrollTop = Math.max(scroller.scrollTop, limit);
  // A story that has become shorter must not be mistaken for a reader who has scrolled up.
  state.lastScrollTop = scroller.scrollTop;
  recordPosition();
  if (!isAtEnd()) showLatestButton(phrase("client_more"));
}

/** @param {string} label */
function showLatestButton(label) {
  latestButton.textContent = label;
  latestButton.hidden = false;
}

function isAtEnd() {
  return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < endTolerance;
}

/** A change of height can move the story upwards too, but only the reader's own move stops it from following. */
function recordPosition() {
  const { scrollTop, clientHeight } = scroller;
  if (isAtEnd()) {
    state.isFollowing = true;
    latestButton.hidden = true;
  } else if (scrollTop < state.lastScrollTop && clientHeight === state.lastHeight) {
    state.isFollowing = false;
    latestButton.textContent = phrase("client_latest");
  }
  state.lastScrollTop = scrollTop;
  state.lastHeight = clientHeight;
}
