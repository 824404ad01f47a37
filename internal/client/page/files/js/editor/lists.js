// This module draws the editor's buttons that are not on the map: the tools for the builder's room, and the lists of what the area
// has.

/** @import { Exit, Listing, Room } from "./api.js" */
import { find, html, update } from "../dom.js";
import { describeExit, directionOf, exitOf } from "./map.js";

const roomTools = find("room-tools", HTMLElement);
const lists = find("lists", HTMLElement);

/**
 * Returns a button that asks the editor for an action. It needs a label if its text means little without what is around it.
 * @param {string} action
 * @param {string} text
 * @param {string} [label]
 */
function button(action, text, label) {
  return html("button", { type: "button", "data-does": action, ...(label ? { "aria-label": label, title: label } : {}) }, text);
}

/**
 * @param {Room} here
 * @param {Room[]} rooms
 */
export function showRoomTools(here, rooms) {
  const edit = button(`edit room ${here.id}`, "Edit room");
  edit.className = "primary";
  /** @param {Exit} exit */
  const isOnMap = ({ way, to }) => directionOf(way) && rooms.some(({ id }) => id === to);
  update(roomTools, [
    edit,
    ...["up", "down"].filter((way) => !exitOf(here, way)).map((way) => button(`dig ${way}`, `Dig ${way}`)),
    button("dig", "Dig…", "Dig another way"),
    button("link", "Link…"),
    ...(here.exits.length > 0 ? [button("door", "Door…"), button("unlink", "Unlink…")] : []),
    ...here.exits.filter((exit) => !isOnMap(exit)).map((exit) => button(`goto ${exit.to}`, `Go ${exit.way}`, `Go ${describeExit(exit)}`)),
  ]);
}

/** @param {Listing[]} all */
export function showLists(all) {
  const focused = lists.contains(document.activeElement) ? document.activeElement?.getAttribute("data-does") : null;
  update(lists, all.map(section));
  if (focused) [...lists.querySelectorAll("button")].find(({ dataset }) => dataset.does === focused)?.focus({ preventScroll: true });
}

/** @param {Listing} listing */
function section({ kind, things, total }) {
  const sorted = things.toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  const heading = html("header", {}, html("h3", {}, `${kind}s`), button(`create ${kind}`, "+ New", `New ${kind}`));
  const element = html("section", {}, heading, html("ul", {}, ...sorted.map((definition) => row(kind, definition))));
  if (total > things.length) {
    element.append(html("small", {}, `These are the newest ${things.length} of ${total}. Find the others by name.`));
  }
  return element;
}

/**
 * @param {string} kind
 * @param {{ id: string, name: string }} definition
 */
function row(kind, { id, name }) {
  const edit = button(`edit ${kind} ${id}`, name, `Edit ${name} (${id})`);
  edit.className = "name";
  const buttons = [edit];
  if (kind === "monster" || kind === "item") buttons.push(button(`place ${kind} ${id}`, "Place", `Place ${name} here`));
  if (kind === "room") buttons.push(button(`goto ${id}`, "Go", `Go to ${name}`));
  if (kind === "area") buttons.push(button(`goto area ${id}`, "Go", `Go to ${name}`));
  buttons.push(button(`destroy ${kind} ${id}`, "✕", `Destroy ${name}`));
  return html("li", {}, ...buttons);
}
