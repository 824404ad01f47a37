// The buttons for who and what is in the room.

/** @import { Item, Status } from "./protocol.js" */
import { commandButton, dialogButton } from "./dom.js";

/**
 * In the Descent, one thing on offer is a tap away. Several are weighed in the dialog.
 * @param {Status} status
 * @returns {HTMLElement[]}
 */
export function offerButtons({ things = [] }) {
  const [{ name = "", price = 0, actions: [action] = [] } = {}] = things;
  if (!action) return [];
  if (things.length === 1) return [commandButton(action.line ?? "", `${action.label} ${name}${price ? `, ${price} gold` : ""}`)];
  return [dialogButton("gear", `${action.label}…`)];
}

/**
 * In a realm, each kind of monster or thing has a button that offers its verbs.
 * @param {Status} status
 * @returns {HTMLElement[]}
 */
export function roomButtons({ wares, folk = [], things = [], character }) {
  const canTrade = wares || character?.gear.some(({ actions }) => actions?.some(isSale));
  // Two things of one kind have a button each if they differ, as two chests do.
  const keyed = things.map((one) => (things.some((other) => other !== one && other.id === one.id) ? { ...one, id: one.ref ?? "" } : one));
  const shop = canTrade ? [dialogButton("shop", "Shop")] : [];
  return [...shop, ...folk.map((one) => named("folk", one)), ...keyed.map((one) => named("thing", one))];
}

/** @param {{ line?: string }} action */
export function isSale({ line = "" }) {
  return line.startsWith("sell ");
}

/**
 * The count takes no room, so the buttons stay still as monsters come and go.
 * @param {"folk" | "thing"} kind
 * @param {Item} item
 */
function named(kind, { id, name, count = 1 }) {
  const button = dialogButton(`${kind} ${id}`, name);
  button.className = `named ${kind}`;
  if (count > 1) {
    button.dataset.count = String(count);
    button.setAttribute("aria-label", `${name} (${count})`);
  }
  return button;
}
