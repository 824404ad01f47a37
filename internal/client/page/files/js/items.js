// This module makes the buttons for the shop, the monsters and the items in the hero's room.

/** @import { ItemView, Status } from "./protocol.js" */
import { commandButton, dialogButton } from "./dom.js";
import { phrase } from "./words.js";

/**
 * @param {Status} status
 * @returns {HTMLElement[]}
 */
export function roomButtons(status) {
  const { wares, sales, folk = [], things = [] } = status;
  const onFloor = things.filter(({ ref }) => ref);
  return [
    ...(wares || sales ? [dialogButton("shop", phrase("client_shop"))] : []),
    ...folk.map((monster) => verbsButton("folk", monster.id, monster)),
    ...onFloor.map((item) => verbsButton("thing", keyOf(item, onFloor), item)),
    ...offerButtons(status),
  ];
}

/**
 * An item with a ref is one particular thing in the room. An item with no ref is on offer, for the hero to take or buy.
 * @param {Status} status
 */
export function itemsOnOffer({ things = [] }) {
  return things.filter(({ ref }) => !ref);
}

/**
 * Returns an amount of the game's money in words, such as "1 coin" or "5 gold".
 * @param {number} amount
 * @param {Status} status
 */
export function moneyText(amount, { money = "", money_one = money }) {
  return `${amount} ${amount === 1 ? money_one : money}`;
}

/**
 * A single offer can be taken with one tap. Several offers open the dialog, where they can be compared.
 * @param {Status} status
 */
function offerButtons(status) {
  const [first, ...others] = itemsOnOffer(status);
  const action = first?.actions?.[0];
  if (!first || !action) return [];
  if (others.length > 0) return [dialogButton("gear", `${action.label}…`)];
  const price = first.price ? `, ${moneyText(first.price, status)}` : "";
  return [commandButton(action.line ?? "", `${action.label} ${first.name}${price}`)];
}

/**
 * An item's button is known by its ID, unless another item has the same ID. Two chests do, since their contents differ.
 * @param {ItemView} item
 * @param {ItemView[]} all
 */
function keyOf(item, all) {
  const isShared = all.some((other) => other !== item && other.id === item.id);
  return isShared ? (item.ref ?? "") : item.id;
}

/**
 * Returns a button that opens the verbs of a monster or an item.
 * The count is drawn over the button's corner, so that the buttons stay still as monsters come and go.
 * @param {"folk" | "thing"} kind
 * @param {string} key
 * @param {ItemView} item
 */
function verbsButton(kind, key, { name, count = 1 }) {
  const button = dialogButton(`${kind} ${key}`, name);
  button.className = `named ${kind}`;
  if (count > 1) {
    button.dataset.count = String(count);
    button.setAttribute("aria-label", `${name} (${count})`);
  }
  return button;
}
