// The page of an event's board, which keeps itself up to date.

/** @import { Results } from "./protocol.js" */
import { find, html, update } from "./dom.js";

const pollEvery = 2000;
const serverName = document.title;
const [title, clock, entries, note, how] = /** @type {[HTMLElement, HTMLElement, HTMLElement, HTMLElement, HTMLElement]} */ (
  ["title", "clock", "entries", "note", "how"].map((id) => find(id, HTMLElement))
);
const csv = find("csv", HTMLAnchorElement);

/** @type {Results | null} */
let results = null;
/** How far the server's clock is ahead of this one, which on a projector's computer may be anything. */
let skew = 0;

async function poll() {
  try {
    const response = await fetch(`api/event${location.search}`, { signal: AbortSignal.timeout(5 * pollEvery) });
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    results = response.ok ? /** @type {Results} */ (await response.json()) : null;
    show();
  } catch {
    note.textContent = "The server is not answering. Trying again…";
  }
  setTimeout(poll, pollEvery);
}

function show() {
  skew = results ? results.now_ms - Date.now() : 0;
  title.textContent = results?.title ?? "No event";
  document.title = `${title.textContent} · ${serverName}`;
  const invitation = results?.state === "over" ? "" : ` Play at ${new URL(".", location.href).href}`;
  how.textContent = results ? `${results.words} ${results.ties}${invitation}` : "";
  csv.hidden = !results;
  csv.href = `api/event.csv?id=${results?.event}`;
  update(entries, results?.board.entries.map(line) ?? []);
  note.textContent = noteOn(results);
  tick();
}

/** @param {Results | null} shown */
function noteOn(shown) {
  if (!shown) return "This page will show one as soon as an admin has set it.";
  if (shown.board.more) return "More have played. The CSV has everyone.";
  return shown.board.entries.length === 0 && shown.state !== "pending" ? "Nobody has finished a try." : "";
}

/** @param {Results["board"]["entries"][number]} entry */
function line({ rank, hero, score, tiebreak = 0 }) {
  const unit = results?.board.unit ?? "";
  const figure = html("span", { class: "score" }, `${score} ${score === 1 ? unit.replace(/s$/, "") : unit}`);
  const { tiebreak_unit: tiebreakUnit, entries: all = [] } = results?.board ?? {};
  const isTied = all.some((other) => other.rank !== rank && other.score === score);
  if (isTied && tiebreakUnit) figure.append(`, ${tiebreak} ${tiebreakUnit}`);
  return html("li", {}, html("span", { class: "rank" }, String(rank)), html("bdi", {}, hero), figure);
}

function tick() {
  const now = Date.now() + skew;
  if (!results) clock.textContent = "";
  else if (now < results.starts_ms) clock.textContent = `Opens in ${span(results.starts_ms - now)}`;
  else clock.textContent = now < results.ends_ms ? `${span(results.ends_ms - now)} left` : "Closed";
}

/** @param {number} ms */
function span(ms) {
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((n, i) => String(n).padStart(i === 0 ? 1 : 2, "0")).join(":");
}

setInterval(tick, 250);
poll();
