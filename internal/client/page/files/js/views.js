// This module makes the views that the dialog can hold: the hero's gear, a shop, the verbs of one item or monster, the other
// heroes, the map, the details of a room, and all its buttons.

/** @import { CharacterSheet, Choice, ItemView, RoomMap, Status } from "./protocol.js" */
import { choiceButton, exploringRows, fightRows } from "./choices.js";
import { commandButton, html } from "./dom.js";
import { isTactical, withCost } from "./enemies.js";
import { heroesParts } from "./heroes.js";
import { itemsOnOffer, moneyText } from "./items.js";
import { bearing, drawMap, walkLine } from "./map.js";
import { phrase, slotName } from "./words.js";

/** @typedef {{ title: string, note: string, parts: Element[] }} View */

/**
 * A row is anything that is listed like an item, such as a skill or a room.
 * @typedef {{ name: string, does: string } & Partial<ItemView>} Row
 */

/**
 * Returns the view that a button's data-opens attribute names. The name is a kind, which may be followed by an ID.
 * @param {string} name
 * @param {Status} status
 * @returns {View}
 */
export function makeView(name, status) {
  const [kind, id] = name.split(" ");
  /** @param {ItemView} item */
  const isNamed = (item) => item.id === id || item.ref === id;
  switch (kind) {
    case "all":
      return allView(status);
    case "details":
      return { title: status.place, note: "", parts: [html("div", { class: "verbs" }, ...(status.details ?? []).map(choiceButton))] };
    case "heroes":
      return { title: phrase("client_heroes"), note: purse(status), parts: heroesParts(status) };
    case "shop":
      return shopView(status);
    case "map":
      return mapView(status);
    case "folk":
      return verbsView(status.folk?.find(isNamed), status);
    case "thing":
      return verbsView(status.things?.find(isNamed), status);
    case "foe": {
      const enemy = status.enemies?.find(({ number }) => String(number) === id);
      return verbsView(enemy && { name: `${id}. ${enemy.name}`, does: "", actions: enemy.actions ?? [] }, status);
    }
    default:
      return status.character ? gearView(status, status.character) : verbsView(undefined, status);
  }
}

/**
 * @param {Status} status
 * @returns {View}
 */
function allView(status) {
  const { own, passing } = isTactical(status) ? fightRows(status, false) : exploringRows(status);
  const here = [...passing.filter(({ dataset }) => dataset.opens !== "all"), ...(status.extras ?? []).map(choiceButton)];
  const parts = [...buttonSection(phrase("client_here"), here), ...buttonSection(status.hero, own)];
  return { title: status.place, note: "", parts };
}

/**
 * Returns a list of one section, or of none if there are no buttons.
 * @param {string} heading
 * @param {HTMLElement[]} buttons
 */
function buttonSection(heading, buttons) {
  return buttons.length > 0 ? [html("section", {}, html("h3", {}, heading), html("div", { class: "verbs" }, ...buttons))] : [];
}

/** @param {Status} status */
function purse(status) {
  return status.money ? phrase("client_you_have", { name: moneyText(status.gold, status) }) : "";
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
  const { has_slots, pack_size, skills, calling } = character;
  const parts = [];
  if (offers.length > 0) parts.push(section(phrase("client_on_offer"), offers, status));
  if (has_slots || pack.length > 0) {
    const count = { n: pack.length, max: pack_size };
    const heading = pack.length > pack_size ? phrase("client_pack_over", count) : phrase("client_pack_count", count);
    parts.push(section(heading, stacked(pack), status));
  }
  if (has_slots) parts.push(section(phrase("client_worn"), worn, status));
  if (skills.length > 0) parts.push(section(phrase("client_skills"), skills, status));
  const note = [calling, status.money && moneyText(status.gold, status)].filter(Boolean).join(", ");
  return { title: gearTitle(status), note, parts };
}

/**
 * Returns the title of the view of the hero's gear and skills, or "" if it would be empty.
 * @param {Status | null} status
 */
export function gearTitle(status) {
  if (!status?.character) return "";
  const { has_slots, gear, skills } = status.character;
  if (has_slots) return phrase("client_gear");
  if (gear.length > 0 || itemsOnOffer(status).length > 0) return phrase("client_things");
  return skills.length > 0 ? phrase("client_skills") : "";
}

/**
 * @param {Status} status
 * @returns {View}
 */
function shopView(status) {
  const { wares, sales = [], character } = status;
  /** @param {Choice} action */
  const isSale = (action) => sales.some(({ line }) => line === action.line);
  const sellable = stacked(character?.gear ?? [])
    .map((item) => ({ ...item, actions: item.actions?.filter(isSale) ?? [] }))
    .filter(({ actions }) => actions.length > 0);
  const parts = [];
  if (wares) parts.push(section(phrase("client_for_sale"), wares, status));
  if (sellable.length > 0) parts.push(section(phrase("client_in_your_pack"), sellable, status));
  return { title: phrase("client_shop"), note: purse(status), parts };
}

/**
 * @param {Row | undefined} subject
 * @param {Status} status
 * @returns {View}
 */
function verbsView(subject, status) {
  if (!subject) return { title: phrase("client_gone_title"), note: "", parts: [html("p", { role: "status" }, phrase("client_gone"))] };
  const { name, does, actions = [{ label: phrase("client_look"), line: `look ${name}` }] } = subject;
  const buttons = actions.map(({ label, line = "" }) => withCost(commandButton(line, label), status));
  const summary = does ? [html("p", { class: "does" }, does)] : [];
  const topics = buttonSection(phrase("client_ask_about"), (subject.topics ?? []).map(choiceButton));
  return { title: name, note: "", parts: [...summary, html("div", { class: "verbs" }, ...buttons), ...topics] };
}

/**
 * @param {Status} status
 * @returns {View}
 */
function mapView(status) {
  const { map, area = "", ways } = status;
  const exits = ways.map(({ direction }) => direction);
  const parts = map ? [drawMap(map, { exits, canWalk: true }), section(phrase("client_rooms_nearby"), roomRows(map), status)] : [];
  return { title: phrase("client_map"), note: area, parts };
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
      actions: cell.here ? [] : [{ label: phrase("client_walk"), line: walkLine(cell) }],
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
  const words = html("p", {}, title, " ", html("small", {}, slotName(slot)));
  if (price) words.append(" ", html("span", { class: "treasure" }, moneyText(price, status)));
  words.append(html("span", { class: "does" }, does));
  return html("li", {}, words, html("div", {}, ...buttons));
}
