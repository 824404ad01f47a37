// The dialog of leaders, read afresh each time it opens.

/** @import { Board } from "./protocol.js" */
import { find, html } from "./dom.js";

const dialog = find("boards", HTMLDialogElement);
const list = find("board-list", HTMLElement);

export function startBoards() {
  find("open-boards", HTMLButtonElement).addEventListener("click", open);
  find("close-boards", HTMLButtonElement).addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close()); // the backdrop
}

async function open() {
  say("Reading the boards…");
  dialog.showModal();
  try {
    const response = await fetch("api/top");
    if (!response.ok) throw new Error(response.statusText);
    const { boards } = /** @type {{ boards: Board[] }} */ (await response.json());
    if (boards.length > 0) list.replaceChildren(...boards.map(table));
    else say("Nobody is on the boards yet. Escape a catacomb, or survive the arena, and be the first.");
  } catch {
    say("The boards cannot be read just now. Try again soon.");
  }
}

/** @param {string} words */
function say(words) {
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

/** @param {Board["entries"][number]} entry */
function row({ rank, hero, guest, score, run }) {
  return html(
    "tr",
    {},
    html("td", {}, String(rank)),
    html("td", {}, html("bdi", {}, hero), " ", html("small", {}, `${guest ? "guest, " : ""}run ${run}`)),
    html("td", { class: "treasure" }, String(score)),
  );
}
