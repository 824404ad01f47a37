// The dialog of gear, which also holds the other views.

/** @import { Status } from "./protocol.js" */
import { find, update } from "./dom.js";
import { isTactical } from "./foes.js";
import { isRealm } from "./realm.js";
import { isSettling, settle } from "./rows.js";
import { view } from "./views.js";

const dialog = find("gear", HTMLDialogElement);
const heading = find("gear-title", HTMLElement);
const purse = find("purse", HTMLElement);
const list = find("gear-list", HTMLElement);
const gearOpener = find("open-gear", HTMLButtonElement);
const mapOpener = find("open-map", HTMLButtonElement);

/** @type {Status | null} */
let status = null;
let viewName = "gear";

export function startDialog() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const opener = target.closest("[data-opens]:not([aria-disabled])");
    if (opener) {
      if (isSettling(opener)) return;
      viewName = opener.getAttribute("data-opens") ?? "";
      draw();
      dialog.showModal();
      list.scrollTop = 0;
      settle(list);
    } else if (target === dialog || target.closest("#close-gear")) {
      dialog.close();
    }
  });
}

/** Gets out of the way once an action is chosen, since the story tells how it went. */
export function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  settle(document.body);
}

/** @param {Status | null} next null unless the hero can act */
export function showDialog(next) {
  const isAttacked = isTactical(next) && !isTactical(status); // which the dialog would hide
  status = next;
  gearOpener.hidden = !status?.character;
  mapOpener.hidden = !isRealm(status);
  if (!status?.character || isAttacked) closeDialog();
  if (dialog.open) draw();
  else list.replaceChildren();
}

function draw() {
  if (!status?.character) return;
  const { title, note, parts } = view(viewName, status, status.character);
  const before = list.textContent;
  heading.textContent = title;
  purse.textContent = note;
  update(list, parts);
  if (list.textContent !== before) settle(list); // a friend can take or give while it is open
}
