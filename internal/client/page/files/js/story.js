// The story is the log of all that has happened. It scrolls to show new entries, unless the reader has scrolled up, or scrolling
// would carry off something that they have had no time to see.
//
// A passage is a run of entries that arrive close together, and so are read together.
// An exchange is all that has come since the player's last line, or since the connection last changed.
// Talk and danger are never hidden: while such an entry is below the fold, a strip under the story repeats it.

import { find, html, update } from "./dom.js";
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
const strip = find("below", HTMLElement);
const missedBox = find("missed", HTMLElement);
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
  /** These are the entries of talk or danger that have not yet been in sight, the oldest first. */
  missed: /** @type {HTMLElement[]} */ ([]),
};

export function startStory() {
  scroller.addEventListener("scroll", recordPosition);
  latestButton.addEventListener("click", () => (state.isFollowing ? turnPage(1) : followStory()));
  missedBox.addEventListener("click", goToMissed);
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
  state.missed = [...state.missed, ...entries.filter(({ dataset }) => dataset.urgent)].filter(({ isConnected }) => isConnected);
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
  state.missed = [];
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
  // The strip is not shown for the last few pixels, so they must not hide half of a line.
  if (isAtEnd()) scroller.scrollTop = scroller.scrollHeight;
  // A story that has become shorter must not be mistaken for a reader who has scrolled up.
  state.lastScrollTop = scroller.scrollTop;
  recordPosition();
  if (!isAtEnd()) showLatestButton(phrase("client_more"));
}

/** @param {string} label */
function showLatestButton(label) {
  latestButton.textContent = label;
  latestButton.hidden = false;
  strip.hidden = false;
  showMissed();
}

/** Repeats the latest danger and the latest talk that are below the fold, and counts the rest. */
function showMissed() {
  const fold = scroller.scrollTop + scroller.clientHeight;
  state.missed = isAtEnd() ? [] : state.missed.filter((entry) => entry.offsetTop + entry.offsetHeight > fold);
  const previews = ["danger", "talk"].flatMap((kind) => {
    const entries = state.missed.filter(({ dataset }) => dataset.urgent === kind);
    const latest = entries.at(-1);
    if (!latest) return [];
    const count = entries.length > 1 ? [html("b", {}, `(${entries.length}) `)] : [];
    return [html("p", { class: `${latest.className} ${kind}` }, ...count, latest.textContent ?? "")];
  });
  update(missedBox, previews);
}

function goToMissed() {
  const [first] = state.missed;
  if (first) scroller.scrollTop = first.offsetTop - headroom;
}

/** The strip goes once the end is reached, so its height counts as the story's. */
function isAtEnd() {
  return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight - strip.offsetHeight < endTolerance;
}

/** A change of height can move the story upwards too, but only the reader's own move stops it from following. */
function recordPosition() {
  const { scrollTop, clientHeight } = scroller;
  if (isAtEnd()) {
    state.isFollowing = true;
    latestButton.hidden = true;
    strip.hidden = true;
  } else if (scrollTop < state.lastScrollTop && clientHeight === state.lastHeight) {
    state.isFollowing = false;
    latestButton.textContent = phrase("client_latest");
  }
  state.lastScrollTop = scrollTop;
  state.lastHeight = clientHeight;
  showMissed();
}
