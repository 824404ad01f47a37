// This module makes the views that the dialog can hold: the hero's gear, a shop, the verbs of one item or monster, and the map.

/** @import { CharacterSheet, Choice, ItemView, RoomMap, Status } from "./protocol.js" */
import { commandButton, html } from "./dom.js";
import { withBreathCost } from "./enemies.js";
import { itemsOnOffer, moneyText } from "./items.js";
import { bearing, drawMap, walkLine } from "./map.js";

/** @typedef {{ title: string, note: string, parts: Element[] }} View */

/**
 * A row is anything that is listed like an item, such as a skill or a room.
 * @typedef {{ name: string, does: string } & Partial<ItemView>} Row
 */

/**
 * Returns the view that a button's data-opens attribute names. The name is a kind, which may be followed by an ID.
 * @param {string} name
 * @param {Status} status
 * @param {CharacterSheet} character
 * @returns {View}
 */
export function makeView(name, status, character) {
  const [kind, id] = name.split(" ");
  /** @param {ItemView} item */
  const isNamed = (item) => item.id === id || item.ref === id;
  switch (kind) {
    case "shop":
      return shopView(status, character);
    case "map":
      return mapView(status);
    case "folk":
      return verbsView(status.folk?.find(isNamed), character);
    case "thing":
      return verbsView(status.things?.find(isNamed), character);
    case "foe": {
      const enemy = status.enemies?.find(({ number }) => String(number) === id);
      return verbsView(enemy && { name: `${id}. ${enemy.name}`, does: "", actions: enemy.actions ?? [] }, character);
    }
    default:
      return gearView(status, character);
  }
}

/**
 * @param {Status} status
 * @param {CharacterSheet} character
 * @returns {View}
 */
function gearView(status, character) {
  const offers = itemsOnOffer(status);
  const pack = character.gear.filter(({ worn }) => !worn);
  const worn = character.gear.filter(({ worn }) => worn);
  const parts = [
    ...(offers.length > 0 ? [section("On offer", offers, status)] : []),
    section(`Pack, ${pack.length} of ${character.pack_size}`, stacked(pack), status),
    section("Worn", worn, status),
    section("Skills", character.skills, status),
  ];
  return { title: "Gear", note: `${character.calling}, ${moneyText(status.gold, status)}`, parts };
}

/**
 * @param {Status} status
 * @param {CharacterSheet} character
 * @returns {View}
 */
function shopView(status, character) {
  const { wares, sales = [] } = status;
  /** @param {Choice} action */
  const isSale = (action) => sales.some(({ line }) => line === action.line);
  const sellable = stacked(character.gear)
    .map((item) => ({ ...item, actions: item.actions?.filter(isSale) ?? [] }))
    .filter(({ actions }) => actions.length > 0);
  const parts = [];
  if (wares) parts.push(section("For sale", wares, status));
  if (sellable.length > 0) parts.push(section("In your pack", sellable, status));
  return { title: "Shop", note: `you have ${moneyText(status.gold, status)}`, parts };
}

/**
 * @param {Row | undefined} subject
 * @param {CharacterSheet} character
 * @returns {View}
 */
function verbsView(subject, character) {
  if (!subject) return { title: "Gone", note: "", parts: [html("p", { role: "status" }, "That is no longer here.")] };
  const { name, does, actions = [{ label: "Look", line: `look ${name}` }] } = subject;
  const buttons = actions.map(({ label, line = "" }) => withBreathCost(commandButton(line, label), character));
  const summary = does ? [html("p", { class: "does" }, does)] : [];
  return { title: name, note: "", parts: [...summary, html("div", { class: "verbs" }, ...buttons)] };
}

/**
 * @param {Status} status
 * @returns {View}
 */
function mapView(status) {
  const { map, area = "", ways } = status;
  const exits = ways.map(({ direction }) => direction);
  const parts = map ? [drawMap(map, { exits, canWalk: true }), section("Rooms nearby", roomRows(map), status)] : [];
  return { title: "Map", note: area, parts };
}

/**
 * Describes the rooms of a map in words, the nearest first.
 * @param {RoomMap} map
 * @returns {Row[]}
 */
function roomRows(map) {
  return map.cells
    .map((cell, i) => ({ cell, ...bearing(map, i) }))
    .filter(({ cell }) => cell.seen)
    .sort((a, b) => a.steps - b.steps)
    .map(({ cell, words }) => ({
      name: cell.name ?? "",
      does: words,
      actions: cell.here ? [] : [{ label: "Walk", line: walkLine(cell) }],
    }));
}

/**
 * Counts items that differ only in their refs as one row, whose buttons act on the first of them. An item with no ref keeps its own row.
 * @param {ItemView[]} items
 */
function stacked(items) {
  /** @type {Map<string | ItemView, ItemView>} */
  const stacks = new Map();
  for (const item of items) {
    const key = item.ref ? JSON.stringify({ ...item, ref: "", actions: item.actions?.map(({ label }) => label) }) : item;
    const stack = stacks.get(key);
    stacks.set(key, { ...(stack ?? item), count: (stack?.count ?? 0) + (item.count ?? 1) });
  }
  return [...stacks.values()];
}

/**
 * @param {string} heading
 * @param {Row[]} rows
 * @param {Status} status
 */
function section(heading, rows, status) {
  return html("section", {}, html("h3", {}, heading), html("ul", {}, ...rows.map((row) => rowElement(row, status))));
}

/**
 * @param {Row} row
 * @param {Status} status
 */
function rowElement({ name, does, slot = "", count = 1, price = 0, actions = [] }, status) {
  const buttons = actions.map(({ label, line = "" }) => {
    const button = commandButton(line, label);
    button.setAttribute("aria-label", `${label}: ${name}`);
    if (price > status.gold) button.setAttribute("aria-disabled", "true");
    return button;
  });
  const title = html("b", {}, count > 1 ? `${name} (${count})` : name);
  const words = html("p", {}, title, " ", html("small", {}, slot === "body" ? "armor" : slot));
  if (price) words.append(" ", html("span", { class: "treasure" }, moneyText(price, status)));
  words.append(html("span", { class: "does" }, does));
  return html("li", {}, words, html("div", {}, ...buttons));
}
