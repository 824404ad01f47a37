// This module runs the dialog of the leader boards, which are read afresh each time that it opens.

/** @import { Board, Entry } from "./protocol.js" */
import { find, html } from "./dom.js";

const dialog = find("boards", HTMLDialogElement);
const list = find("board-list", HTMLElement);

export function startBoards() {
  find("open-boards", HTMLButtonElement).addEventListener("click", open);
  find("close-boards", HTMLButtonElement).addEventListener("click", () => dialog.close());
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
  });
}

async function open() {
  showMessage("Reading the boards…");
  dialog.showModal();
  try {
    const response = await fetch("api/top");
    if (!response.ok) throw new Error(response.statusText);
    const { boards } = /** @type {{ boards: Board[] }} */ (await response.json());
    if (boards.length > 0) list.replaceChildren(...boards.map(table));
    else showMessage("Nobody is on the boards yet. Escape a catacomb, or survive the arena, and be the first.");
  } catch {
    showMessage("The boards cannot be read just now. Try again soon.");
  }
}

/** @param {string} words */
function showMessage(words) {
  list.replaceChildren(html("p", { class: "quiet" }, words));
}

/** @param {Board} board */
function table({ title, unit, party, entries }) {
  const headings = ["rank", "hero", unit].map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    {},
    html("caption", {}, title, " ", html("small", {}, party ? "in a party" : "solo")),
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...entries.map(row)),
  );
}

/** @param {Entry} entry */
function row({ rank, hero, guest, score, run }) {
  return html(
    "tr",
    {},
    html("td", {}, String(rank)),
    html("td", {}, html("bdi", {}, hero), " ", html("small", {}, `${guest ? "guest, " : ""}run ${run}`)),
    html("td", { class: "treasure" }, String(score)),
  );
}
