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

/** A player often does several things in a row in these views. */
const lastingViews = ["gear", "shop", "heroes", "details"];
/** A dialog repeats at most this many entries of the story. */
const maxNews = 20;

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
  for (const news of document.querySelectorAll("dialog .news")) {
    news.closest("dialog")?.addEventListener("close", () => news.replaceChildren());
  }
}

/**
 * Repeats new entries of the story in the open dialog, which hides the story. Each line of the player's starts afresh.
 * @param {HTMLElement[]} entries
 */
export function repeatInDialog(entries) {
  const news = document.querySelector("dialog[open] .news");
  if (!news || entries.length === 0) return;
  for (const entry of entries) {
    if (entry.dataset.type === "echo") news.replaceChildren();
    else news.append(entry.cloneNode(true));
  }
  while (news.childElementCount > maxNews) news.firstElementChild?.remove();
  const isReply = entries.some(({ dataset }) => dataset.type === "echo");
  news.scrollTop = isReply ? 0 : news.scrollHeight;
}

/** Closes the dialog after an action, unless the player may well want another. In a fight there is only one order to give. */
export function closeDialogAfterAction() {
  if (!lastingViews.includes(state.viewName) || isTactical(state.status)) closeDialog();
}

export function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  markMoved(document.body);
}

/**
 * Brings the dialog up to date. It closes when a fight starts or the hero moves, since it would hide that.
 * @param {Status | null} status
 */
export function showDialog(status) {
  const fightStarts = isTactical(status) && !isTactical(state.status);
  const hasMoved = status?.where !== state.status?.where || status?.room !== state.status?.room;
  state.status = status;
  const gearLabel = gearTitle(status);
  gearButton.hidden = !gearLabel;
  if (gearLabel) setText(gearButton, gearLabel);
  mapButton.hidden = !isWalkable(status?.map);
  if (!status || fightStarts || (hasMoved && state.viewName !== "map")) closeDialog();
  if (dialog.open) draw();
  else list.replaceChildren();
}

/** @param {string} viewName */
function openView(viewName) {
  state.viewName = viewName;
  dialog.classList.toggle("lasting", lastingViews.includes(viewName));
  draw();
  if (!dialog.open) dialog.showModal();
  list.scrollTop = 0;
  markMoved(list);
}

function draw() {
  const { status, viewName } = state;
  if (!status) return;
  const { title, note, parts } = makeView(viewName, status);
  const textBefore = list.textContent;
  heading.textContent = title;
  headingNote.textContent = note;
  update(list, parts);
  // A friend can take or give an item while the dialog is open, which moves the rows.
  if (list.textContent !== textBefore) markMoved(list);
}
