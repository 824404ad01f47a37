// The editor's buttons that are not on the map: those of the builder's room, and the lists of what the area has.

/** @import { Listing, Room } from "./api.js" */
import { compass, diagonals } from "../compass.js";
import { find, html, update } from "../dom.js";
import { describeExit, exitOf } from "./plan.js";

const roomTools = find("room-tools", HTMLElement);
const lists = find("lists", HTMLElement);

/**
 * @param {string} does what the editor is to do
 * @param {string} text
 * @param {string} [label] if the text is not enough without what is around it
 */
function button(does, text, label) {
  return html("button", { type: "button", "data-does": does, ...(label ? { "aria-label": label, title: label } : {}) }, text);
}

/**
 * @param {Room} here
 * @param {Room[]} rooms on the map
 */
export function showRoomTools(here, rooms) {
  const edit = button(`edit room ${here.id}`, "Edit room");
  edit.className = "primary";
  const isOnMap = (/** @type {Room["exits"][number]} */ { way, to }) =>
    [...compass, ...diagonals].some(({ name }) => name === way) && rooms.some(({ id }) => id === to);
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
  const rows = things
    .toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
    .map(({ id, name }) => {
      const edit = button(`edit ${kind} ${id}`, name, `Edit ${name} (${id})`);
      edit.className = "name";
      const row = html("li", {}, edit);
      if (kind === "monster" || kind === "item") row.append(button(`place ${kind} ${id}`, "Place", `Place ${name} here`));
      if (kind === "room") row.append(button(`goto ${id}`, "Go", `Go to ${name}`));
      if (kind === "area") row.append(button(`goto area ${id}`, "Go", `Go to ${name}`));
      row.append(button(`destroy ${kind} ${id}`, "✕", `Destroy ${name}`));
      return row;
    });
  const rest = total > things.length ? [html("small", {}, `These are the newest ${things.length} of ${total}. Find the others by name.`)] : [];
  const heading = html("header", {}, html("h3", {}, `${kind}s`), button(`create ${kind}`, "+ New", `New ${kind}`));
  return html("section", {}, heading, html("ul", {}, ...rows), ...rest);
}
