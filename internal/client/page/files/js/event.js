// This module runs the page of an event's board, which keeps itself up to date.

/** @import { Board, Entry, Results } from "./protocol.js" */
import { find, html, update } from "./dom.js";

const pollInterval = 2000;
const serverName = document.title;
const title = find("title", HTMLElement);
const clock = find("clock", HTMLElement);
const entries = find("entries", HTMLElement);
const note = find("note", HTMLElement);
const rules = find("how", HTMLElement);
const csvLink = find("csv", HTMLAnchorElement);

const state = {
  results: /** @type {Results | null} */ (null),
  /** The server's clock is this many milliseconds ahead of the local one, which on a projector's computer may be far out. */
  clockSkew: 0,
};

async function poll() {
  try {
    const response = await fetch(`api/event${location.search}`, { signal: AbortSignal.timeout(5 * pollInterval) });
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    const results = response.ok ? /** @type {Results} */ (await response.json()) : null;
    show(results);
  } catch {
    note.textContent = "The server is not answering. Trying again…";
  }
  setTimeout(poll, pollInterval);
}

/** @param {Results | null} results */
function show(results) {
  state.results = results;
  state.clockSkew = results ? results.now_ms - Date.now() : 0;
  title.textContent = results?.title ?? "No event";
  document.title = `${title.textContent} · ${serverName}`;
  const invitation = results?.state === "over" ? "" : ` Play at ${new URL(".", location.href).href}`;
  rules.textContent = results ? `${results.words} ${results.ties}${invitation}` : "";
  csvLink.hidden = !results;
  csvLink.href = `api/event.csv?id=${results?.event}`;
  update(entries, results?.board.entries.map((entry) => row(entry, results.board)) ?? []);
  note.textContent = footnote(results);
  showClock();
}

/** @param {Results | null} results */
function footnote(results) {
  if (!results) return "This page will show one as soon as an admin has set it.";
  if (results.board.more) return "More have played. The CSV has everyone.";
  return results.board.entries.length === 0 && results.state !== "pending" ? "Nobody has finished a try." : "";
}

/**
 * @param {Entry} entry
 * @param {Board} board
 */
function row({ rank, hero, score, tiebreak = 0 }, { unit, tiebreak_unit: tiebreakUnit, entries: all }) {
  const figure = html("span", { class: "score" }, `${score} ${score === 1 ? unit.replace(/s$/, "") : unit}`);
  const isTied = all.some((other) => other.rank !== rank && other.score === score);
  if (isTied && tiebreakUnit) figure.append(`, ${tiebreak} ${tiebreakUnit}`);
  return html("li", {}, html("span", { class: "rank" }, String(rank)), html("bdi", {}, hero), figure);
}

function showClock() {
  const { results, clockSkew } = state;
  const now = Date.now() + clockSkew;
  if (!results) clock.textContent = "";
  else if (now < results.starts_ms) clock.textContent = `Opens in ${formatDuration(results.starts_ms - now)}`;
  else clock.textContent = now < results.ends_ms ? `${formatDuration(results.ends_ms - now)} left` : "Closed";
}

/** @param {number} ms */
function formatDuration(ms) {
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((n, i) => String(n).padStart(i === 0 ? 1 : 2, "0")).join(":");
}

setInterval(showClock, 250);
poll();
