// This module opens and closes the dialog that shows the hero's gear, or any other of the views in views.js.

/** @import { Status } from "./protocol.js" */
import { find, setText, update } from "./dom.js";
import { isTactical } from "./enemies.js";
import { isWalkable } from "./map.js";
import { ignoresTaps, markMoved } from "./taps.js";
import { gearTitle, makeView } from "./views.js";

const dialog = find("gear", HTMLDialogElement);
const heading = find("gear-title", HTMLElement);
const headingNote = find("purse", HTMLElement);
const list = find("gear-list", HTMLElement);
const gearButton = find("open-gear", HTMLButtonElement);
const mapButton = find("open-map", HTMLButtonElement);

const state = {
  /** The status is null unless the hero can act. */
  status: /** @type {Status | null} */ (null),
  viewName: "gear",
};

export function startDialog() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const opener = target.closest("[data-opens]:not([aria-disabled])");
    if (opener) {
      if (!ignoresTaps(opener)) openView(opener.getAttribute("data-opens") ?? "");
    } else if (target === dialog || target.closest("#close-gear")) {
      dialog.close();
    }
  });
}

/** The dialog closes once an action is chosen, since the story behind it tells how the action went. */
export function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  markMoved(document.body);
}

/**
 * Brings the dialog up to date. It closes when a fight starts, since it would hide the fight.
 * @param {Status | null} status
 */
export function showDialog(status) {
  const fightStarts = isTactical(status) && !isTactical(state.status);
  state.status = status;
  const gearLabel = gearTitle(status);
  gearButton.hidden = !gearLabel;
  if (gearLabel) setText(gearButton, gearLabel);
  mapButton.hidden = !isWalkable(status?.map);
  if (!status?.character || fightStarts) closeDialog();
  if (dialog.open) draw();
  else list.replaceChildren();
}

/** @param {string} viewName */
function openView(viewName) {
  state.viewName = viewName;
  draw();
  dialog.showModal();
  list.scrollTop = 0;
  markMoved(list);
}

function draw() {
  const { status, viewName } = state;
  if (!status?.character) return;
  const { title, note, parts } = makeView(viewName, status, status.character);
  const textBefore = list.textContent;
  heading.textContent = title;
  headingNote.textContent = note;
  update(list, parts);
  // A friend can take or give an item while the dialog is open, which moves the rows.
  if (list.textContent !== textBefore) markMoved(list);
}
