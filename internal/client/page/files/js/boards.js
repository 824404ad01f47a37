// This module runs the dialog of the leader boards, which are read afresh each time that it opens.

/** @import { Board, Entry, Results } from "./protocol.js" */
import { commandButton, find, html } from "./dom.js";
import { phrase } from "./words.js";

const maxEventLeaders = 10;

const dialog = find("boards", HTMLDialogElement);
const list = find("board-list", HTMLElement);

export function startBoards() {
  find("open-boards", HTMLButtonElement).addEventListener("click", open);
  find("close-boards", HTMLButtonElement).addEventListener("click", () => dialog.close());
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("[data-line]"))) dialog.close();
  });
}

async function open() {
  showMessage(phrase("client_boards_loading"));
  dialog.showModal();
  try {
    const [response, event] = await Promise.all([fetch("api/top"), eventParts()]);
    if (!response.ok) throw new Error(response.statusText);
    const { boards } = /** @type {{ boards: Board[] }} */ (await response.json());
    const tables = boards.length > 0 ? boards.map(table) : [html("p", { class: "quiet" }, phrase("client_boards_empty"))];
    list.replaceChildren(...realmParts(), ...event, ...tables);
  } catch {
    showMessage(phrase("client_boards_failed"));
  }
}

/** The Help button is shown only while a line would be taken as a command, and not as a name or an answer. */
function canCommand() {
  return !find("help", HTMLElement).hidden;
}

/** A realm keeps its own boards, which only a hero who is there can ask for. */
function realmParts() {
  const isInRealm = canCommand() && document.body.classList.contains("in-area");
  return isInRealm ? [commandButton("top", phrase("client_realm_boards"))] : [];
}

/** Returns the section for an event that is open or due, if there is one. */
async function eventParts() {
  const response = await fetch("api/upcoming");
  const { event } = /** @type {{ event?: Results | null }} */ (await response.json());
  if (!event) return [];
  const { state, words, board } = event;
  const canPlay = state === "open" && canCommand();
  const button = canPlay ? [commandButton("play event", phrase("client_play_event"))] : [];
  const leaders = board.entries.length > 0 ? [table({ ...board, entries: board.entries.slice(0, maxEventLeaders) })] : [];
  return [html("section", { class: "event" }, html("p", {}, words), ...button, ...leaders)];
}

/** @param {string} words */
function showMessage(words) {
  list.replaceChildren(html("p", { class: "quiet" }, words));
}

/** @param {Board} board */
function table({ title, unit, party, entries }) {
  const headings = [phrase("client_board_rank"), phrase("client_board_hero"), unit].map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    {},
    html("caption", {}, title, " ", html("small", {}, phrase(party ? "client_board_party" : "client_board_solo"))),
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...entries.map(row)),
  );
}

/** @param {Entry} entry */
function row({ rank, hero, guest, score, run }) {
  const note = phrase(guest ? "client_board_guest_run" : "client_board_run", { n: run });
  return html(
    "tr",
    {},
    html("td", {}, String(rank)),
    html("td", {}, html("bdi", {}, hero), " ", html("small", {}, note)),
    html("td", { class: "treasure" }, String(score)),
  );
}
