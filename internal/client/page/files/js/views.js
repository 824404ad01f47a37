// What the dialog can hold: the hero's gear, a shop, the verbs of one thing, or a realm's map.

/** @import { Character, Chart, Item, Status } from "./protocol.js" */
import { commandButton, html } from "./dom.js";
import { priced } from "./foes.js";
import { drawMap } from "./map.js";
import { bearing, isRealm } from "./realm.js";
import { isSale } from "./things.js";

/** @typedef {{ title: string, note: string, parts: Element[] }} View */

/**
 * @param {string} name as in a button's data-opens: a kind, and perhaps an id
 * @param {Status} status
 * @param {Character} character
 * @returns {View}
 */
export function view(name, status, character) {
  const [kind, id] = name.split(" ");
  switch (kind) {
    case "shop":
      return shop(status, character);
    case "map":
      return map(status);
    case "folk":
    case "thing":
      return verbs((kind === "folk" ? status.folk : status.things)?.find((item) => item.id === id || item.ref === id), character);
    case "foe": {
      const foe = status.enemies?.find(({ number }) => String(number) === id);
      return verbs(foe && { name: `${id}. ${foe.name}`, does: "", actions: foe.actions ?? [] }, character);
    }
    default:
      return gear(status, character);
  }
}

/**
 * @param {Status} status
 * @param {Character} character
 * @returns {View}
 */
function gear(status, character) {
  const { things = [] } = status;
  const pack = character.gear.filter(({ worn }) => !worn);
  const worn = character.gear.filter(({ worn }) => worn);
  const parts = [
    ...(things.length > 0 && !isRealm(status) ? [section("On offer", things, status)] : []),
    section(`Pack, ${pack.length} of ${character.pack_size}`, isRealm(status) ? stacked(pack) : pack, status),
    section("Worn", worn, status),
    section("Skills", character.skills, status),
  ];
  return { title: "Gear", note: `${character.calling}, ${money(status.gold, status)}`, parts };
}

/**
 * @param {Status} status
 * @param {Character} character
 * @returns {View}
 */
function shop(status, character) {
  const wanted = stacked(character.gear).flatMap((item) => (item.actions?.some(isSale) ? [{ ...item, actions: item.actions.filter(isSale) }] : []));
  const parts = [...(status.wares ? [section("For sale", status.wares, status)] : []), ...(wanted.length > 0 ? [section("In your pack", wanted, status)] : [])];
  return { title: "Shop", note: `you have ${money(status.gold, status)}`, parts };
}

/**
 * @param {Item | undefined} item
 * @param {Character} character
 * @returns {View}
 */
function verbs(item, character) {
  if (!item) return { title: "Gone", note: "", parts: [html("p", { role: "status" }, "That is no longer here.")] };
  const { name, does, actions = [{ label: "Look", line: `look ${name}` }] } = item;
  const buttons = actions.map(({ label, line = "" }) => priced(commandButton(line, label), character));
  return { title: name, note: "", parts: [...(does ? [html("p", { class: "does" }, does)] : []), html("div", { class: "verbs" }, ...buttons)] };
}

/**
 * @param {Status} status
 * @returns {View}
 */
function map(status) {
  const { map: chart, area = "", ways } = status;
  const parts = chart ? [drawMap(chart, { ways: ways.map(({ direction }) => direction), walks: true }), section("Rooms nearby", rooms(chart), status)] : [];
  return { title: "Map", note: area, parts };
}

/**
 * @param {Chart} chart
 * @returns {Item[]} the map in words, nearest first
 */
function rooms(chart) {
  return chart.cells
    .map((cell, i) => ({ cell, ...bearing(chart, i) }))
    .filter(({ cell }) => cell.seen)
    .sort((a, b) => a.steps - b.steps)
    .map(({ cell: { name = "", room, here }, words }) => ({ name, does: words, actions: here ? [] : [{ label: "Walk", line: `walk #${room}` }] }));
}

/**
 * Counts alike things as one row, whose buttons act on the first of them.
 * @param {Item[]} items
 */
function stacked(items) {
  /** @type {Map<string, Item>} */
  const stacks = new Map();
  for (const item of items) {
    const key = JSON.stringify({ ...item, ref: "", actions: item.actions?.map(({ label }) => label) });
    const first = stacks.get(key);
    stacks.set(key, { ...(first ?? item), count: (first?.count ?? 0) + (item.count ?? 1) });
  }
  return [...stacks.values()];
}

/**
 * @param {number} amount
 * @param {Status} status
 */
function money(amount, status) {
  return `${amount} ${!isRealm(status) ? "gold" : amount === 1 ? "coin" : "coins"}`;
}

/**
 * @param {string} heading
 * @param {Item[]} items
 * @param {Status} status
 */
function section(heading, items, status) {
  return html("section", {}, html("h3", {}, heading), html("ul", {}, ...items.map((item) => row(item, status))));
}

/**
 * @param {Item} item
 * @param {Status} status
 */
function row({ name, does, slot, count = 1, price = 0, actions = [] }, status) {
  const buttons = actions.map(({ label, line = "" }) => {
    const button = commandButton(line, label);
    button.setAttribute("aria-label", `${label}: ${name}`);
    if (price > status.gold) button.setAttribute("aria-disabled", "true");
    return button;
  });
  const words = html("p", {}, html("b", {}, count > 1 ? `${name} (${count})` : name), " ", html("small", {}, slot === "body" ? "armor" : (slot ?? "")));
  if (price) words.append(" ", html("span", { class: "treasure" }, money(price, status)));
  words.append(html("span", { class: "does" }, does));
  return html("li", {}, words, html("div", {}, ...buttons));
}
