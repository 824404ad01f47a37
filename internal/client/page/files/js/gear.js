// The dialog of what the hero has, and of what can be had here.

/** @import { Item, Status } from "./protocol.js" */
import { commandButton, find, html, update } from "./dom.js";
import { isSettling, settle } from "./rows.js";

const dialog = find("gear", HTMLDialogElement);
const purse = find("purse", HTMLElement);
const list = find("gear-list", HTMLElement);
const opener = find("open-gear", HTMLButtonElement);

export function startGear() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("[data-opens=gear]:not([aria-disabled])")) {
      if (isSettling(target)) return;
      dialog.showModal();
      list.scrollTop = 0;
      settle(list);
    } else if (target === dialog || target.closest("#close-gear")) {
      dialog.close();
    }
  });
}

/** Gets out of the way once an action is chosen, since the story tells how it went. */
export function closeGear() {
  if (!dialog.open) return;
  dialog.close();
  settle(document.body);
}

/** @param {Status | null} status null unless the hero can act */
export function showGear(status) {
  opener.hidden = !status?.character;
  if (!status?.character) {
    closeGear();
    list.replaceChildren();
    return;
  }
  const { gold, things = [], character } = status;
  const pack = character.gear.filter(({ worn }) => !worn);
  const worn = character.gear.filter(({ worn }) => worn);
  purse.textContent = `${character.calling}, ${gold} gold`;
  const before = list.textContent;
  update(list, [
    ...(things.length > 0 ? [section("On offer", things, gold)] : []),
    section(`Pack, ${pack.length} of ${character.pack_size}`, pack, gold),
    section("Worn", worn, gold),
    section("Skills", character.skills, gold),
  ]);
  if (list.textContent !== before) settle(list); // a friend can take or give while it is open
}

/**
 * One thing on offer is a tap away. Several are weighed in the dialog.
 * @param {Status} status
 * @returns {HTMLElement[]}
 */
export function thingButtons({ things = [] }) {
  const [{ name = "", price = 0, actions: [action] = [] } = {}] = things;
  if (!action) return [];
  if (things.length === 1) return [commandButton(action.line ?? "", `${action.label} ${name}${price ? `, ${price} gold` : ""}`)];
  return [html("button", { type: "button", "data-opens": "gear", "aria-haspopup": "dialog" }, `${action.label}…`)];
}

/**
 * @param {string} heading
 * @param {Item[]} items
 * @param {number} gold
 */
function section(heading, items, gold) {
  return html("section", {}, html("h3", {}, heading), html("ul", {}, ...items.map((item) => row(item, gold))));
}

/**
 * @param {Item} item
 * @param {number} gold
 */
function row({ name, does, slot, price = 0, actions = [] }, gold) {
  const buttons = actions.map(({ label, line = "" }) => {
    const button = commandButton(line, label);
    button.setAttribute("aria-label", `${label}: ${name}`);
    if (price > gold) button.setAttribute("aria-disabled", "true");
    return button;
  });
  const words = html("p", {}, html("b", {}, name), " ", html("small", {}, slot === "body" ? "armor" : (slot ?? "")));
  if (price) words.append(" ", html("span", { class: "treasure" }, `${price} gold`));
  words.append(html("span", { class: "does" }, does));
  return html("li", {}, words, html("div", {}, ...buttons));
}
