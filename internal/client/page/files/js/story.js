// The log of all that has happened. It follows its end, unless the reader has scrolled up.

import { find } from "./dom.js";

const maxEntries = 1000;
/** How near the end, in pixels, counts as being there. */
const slack = 24;

const scroller = find("scroll", HTMLElement);
const log = find("story", HTMLElement);
const latest = find("latest", HTMLButtonElement);

let following = true;
let last = { scrollTop: 0, clientHeight: 0 };

export function startStory() {
  scroller.addEventListener("scroll", notePosition);
  latest.addEventListener("click", followStory);
  new ResizeObserver(() => following && followStory()).observe(scroller);
}

/** @param {HTMLElement[]} entries */
export function tell(entries) {
  if (entries.length === 0) return;
  notePosition(); // a scroll's own event waits for the next frame
  log.append(...entries);
  while (log.childElementCount > maxEntries) log.firstElementChild?.remove();
  if (following) followStory();
  else latest.hidden = false;
}

export function followStory() {
  scroller.scrollTop = scroller.scrollHeight;
  notePosition();
}

/** @param {1 | -1} pages */
export function turnPage(pages) {
  scroller.scrollBy(0, pages * scroller.clientHeight * 0.8);
}

/** Only the reader's move upwards stops the following. A change of size can move the story too. */
function notePosition() {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < slack) following = latest.hidden = true;
  else if (scrollTop < last.scrollTop && clientHeight === last.clientHeight) following = false;
  last = { scrollTop, clientHeight };
}
