// This module draws a map as SVG. A map is either a full grid of rooms, or rooms that are joined by passages.

/** @import { Cell, RoomMap } from "./protocol.js" */
import { compass, diagonals } from "./compass.js";
import { svg } from "./dom.js";
import { commandWord, phrase } from "./words.js";

/** @typedef {{ name: string, right: number, down: number, degrees: number }} Direction */

/** This is the distance from the middle of one room to the middle of the next. */
const spacing = 40;
const directions = [...compass, ...diagonals];

/**
 * Reports whether the hero can walk to the rooms of a map, which they can if the rooms have numbers.
 * @param {RoomMap | undefined} map
 */
export function isWalkable(map) {
  return Boolean(map?.cells.some(({ room }) => room));
}

/**
 * Returns the command that walks to a cell's room.
 * @param {Cell} cell
 */
export function walkLine({ room }) {
  return `walk #${room}`;
}

/**
 * Draws a map. The given exits can be clicked, and so can the numbered rooms if the hero can walk.
 * Buttons and keys do all that a click on the map does, so to a screen reader the map is one picture.
 * @param {RoomMap} map
 * @param {{ exits?: string[], canWalk?: boolean, isFighting?: boolean }} [options]
 */
export function drawMap(map, { exits = [], canWalk = false, isFighting = false } = {}) {
  const { rows, cols, cells } = map;
  const size = roomSize(map);
  const picture = svg("svg", {
    class: "map",
    viewBox: `${-spacing / 2} ${-spacing / 2} ${cols * spacing} ${rows * spacing}`,
    role: "img",
    "aria-label": describe(map),
  });
  for (const [i, cell] of cells.entries()) picture.append(atCell(map, i, ...passages(cell)));
  for (const [i, cell] of cells.entries()) {
    const isRoom = !map.passages || cell.seen || directions.some((direction) => hasPassage(map, i, direction));
    picture.append(atCell(map, i, ...(isRoom ? room(cell, size) : [svg("circle", { class: "rock", r: 1 })])));
  }

  const here = heroIndex(map);
  const heroCell = cells[here];
  if (!heroCell) return picture;
  // The style sheet uses these to show a touch screen the rooms around the hero, at the size of a finger.
  const { col, row } = position(map, here);
  for (const [name, value] of Object.entries({ cols, col, row })) picture.style.setProperty(`--${name}`, String(value));

  const open = directions.filter(({ name }) => exits.includes(name));
  if (!heroCell.room) picture.append(...stepTargets(map, open));
  else if (canWalk) picture.append(...walkTargets(map, open));
  picture.append(atCell(map, here, ...hero(heroCell, size, isFighting), ...stairs(heroCell, size)));
  return picture;
}

/**
 * Says how far a cell is from the hero, in which direction, and what is known of it.
 * @param {RoomMap} map
 * @param {number} index
 */
export function bearing(map, index) {
  const { right, down } = offsetFromHero(map, index);
  const legs = [];
  if (down) legs.push(distance(down, down < 0 ? "north" : "south"));
  if (right) legs.push(distance(right, right < 0 ? "west" : "east"));
  const cell = map.cells[index] ?? {};
  const phrases = [legs.join(` ${phrase("client_and")} `) || phrase("client_you_are_here")];
  if (cell.up) phrases.push(phrase("client_way_up"));
  if (cell.down) phrases.push(phrase("client_way_down"));
  if (cell.heroes) phrases.push(phrase(cell.heroes === 1 ? "client_other_hero" : "client_other_heroes", { n: cell.heroes }));
  return { steps: Math.abs(down) + Math.abs(right), words: phrases.join(", ") };
}

/**
 * @param {number} steps
 * @param {string} direction
 */
function distance(steps, direction) {
  return phrase("client_distance", { n: Math.abs(steps), name: commandWord(direction) });
}

/** @param {RoomMap} map */
function roomSize(map) {
  return map.passages ? 26 : 35;
}

/** @param {RoomMap} map */
function heroIndex({ cells }) {
  return cells.findIndex((cell) => cell.here);
}

/**
 * @param {RoomMap} map
 * @param {number} index
 */
function position({ cols }, index) {
  return { col: index % cols, row: Math.floor(index / cols) };
}

/**
 * @param {RoomMap} map
 * @param {number} index
 */
function offsetFromHero(map, index) {
  const here = position(map, heroIndex(map));
  const there = position(map, index);
  return { right: there.col - here.col, down: there.row - here.row };
}

/**
 * Reports whether a passage leaves a cell in a direction. A passage is recorded only in the earlier of its two cells.
 * @param {RoomMap} map
 * @param {number} index
 * @param {Direction} direction
 */
function hasPassage({ cols, cells }, index, { right, down }) {
  const earlier = cells[Math.min(index, index + down * cols + right)] ?? {};
  if (!down) return earlier.east;
  if (!right) return earlier.south;
  return right === down ? earlier.southeast : earlier.southwest;
}

/**
 * Returns the clickable parts of a map whose rooms have no numbers. Each takes one step north, south, east or west.
 * @param {RoomMap} map
 * @param {Direction[]} open
 */
function stepTargets(map, open) {
  const here = position(map, heroIndex(map));
  const straight = open.filter(({ right, down }) => !right || !down);
  return straight.map((direction) => {
    const col = here.col + direction.right;
    const row = here.row + direction.down;
    return at(col, row, stepTarget(direction, map.cells[row * map.cols + col] ?? {}, roomSize(map)));
  });
}

/**
 * Returns the clickable parts of a map whose rooms have numbers. A room that the hero has not seen has no number yet,
 * so it can be clicked only if it is one step away.
 * @param {RoomMap} map
 * @param {Direction[]} open
 */
function walkTargets(map, open) {
  const size = roomSize(map);
  const drawn = open.filter((direction) => hasPassage(map, heroIndex(map), direction));
  return map.cells.flatMap((cell, i) => {
    const offset = offsetFromHero(map, i);
    const direction = drawn.find(({ right, down }) => right === offset.right && down === offset.down);
    if (cell.room && !cell.here) return [atCell(map, i, walkTarget(cell, size, direction !== undefined))];
    return direction ? [atCell(map, i, stepTarget(direction, cell, size))] : [];
  });
}

/**
 * Returns the map in words, for a screen reader.
 * @param {RoomMap} map
 */
function describe(map) {
  const { rows, cols, cells } = map;
  const named = cells.flatMap(({ name }, i) => (name ? [{ name, ...bearing(map, i) }] : [])).sort((a, b) => a.steps - b.steps);
  if (named.length > 0) return `${phrase("client_map")}.${named.map(({ name, words }) => ` ${name}: ${words}.`).join("")}`;
  const seen = cells.filter((cell) => cell.seen).length;
  if (map.passages) return phrase("client_map_unnamed", { n: seen });
  const { row, col } = position(map, heroIndex(map));
  const exit = `The exit is ${rows - 1 - row} south and ${cols - 1 - col} east.`;
  const notes = cells.map((cell, i) => describeContents(cell, position(map, i)));
  return `Map. You are at ${row},${col}. ${exit} You have seen ${seen} of ${cells.length} rooms.${notes.join("")}`;
}

/**
 * @param {Cell} cell
 * @param {{ row: number, col: number }} position
 */
function describeContents({ mark, smell, note }, { row, col }) {
  const contents = [mark, note && `smelled ${smell}, of ${note}`].filter(Boolean).join("; ");
  return contents && ` At ${row},${col}: ${contents}.`;
}

/** @param {Cell} cell */
function passages({ east, south, southeast, southwest }) {
  const lines = [];
  if (east) lines.push(`M0 0h${spacing}`);
  if (south) lines.push(`M0 0v${spacing}`);
  if (southeast) lines.push(`M0 0l${spacing} ${spacing}`);
  if (southwest) lines.push(`M0 0l${-spacing} ${spacing}`);
  return lines.length > 0 ? [svg("path", { class: "corridor", d: lines.join("") })] : [];
}

/**
 * The most important thing in a room takes its middle, and the others become badges in its corners.
 * @param {Cell} cell
 * @param {number} size
 */
function room(cell, size) {
  /** @type {SVGElement[]} */
  const parts = [square(cell.seen ? "room seen" : "room", size)];
  if (cell.here) return parts;
  if (cell.exit) parts.push(symbol("stairs", "exit", 20));
  else if (cell.note) parts.push(smellNote(cell.smell ?? 0, cell.note));
  else if (cell.smell) parts.push(svg("text", { class: "smell" }, String(cell.smell)));
  const isMiddleTaken = cell.exit || cell.smell;
  if (cell.mark) parts.push(isMiddleTaken ? markBadge(cell.mark, size) : symbol(`${cell.mark}-mark`, `mark ${cell.mark}`, 19));
  if (cell.heroes) parts.push(isMiddleTaken || cell.mark ? heroesBadge(size) : symbol("figure", "friend", 17));
  return [...parts, ...stairs(cell, size)];
}

/**
 * Marks an exit up in a room's top left corner, and an exit down in its bottom left corner.
 * @param {Cell} cell
 * @param {number} size
 */
function stairs({ up, down }, size) {
  const corner = size / 2 - 1;
  const signs = [...(up ? [-1] : []), ...(down ? [1] : [])];
  return signs.map((sign) => {
    const transform = `translate(${-corner} ${sign * corner}) scale(1 ${-sign})`;
    return svg("g", { class: "mark stair", transform }, svg("circle", { class: "badge", r: 6 }), svg("path", { d: "M0 -4l3.5 6h-7z" }));
  });
}

/**
 * Draws how many monsters were smelt, above a note such as "musk, rot and ink".
 * There is room for two whole smells, or for the first letters of four.
 * @param {number} count
 * @param {string} note
 */
function smellNote(count, note) {
  const smells = note.split(/, | and /);
  const short = smells.map((smell) => smell.slice(0, 3));
  const shortLines = [short.slice(0, 2).join(" "), short.slice(2, 4).join(" ") + (smells.length > 4 ? "+" : "")];
  const lines = smells.length <= 2 ? smells : shortLines;
  const top = lines.length > 1 ? -10 : -6;
  const words = lines.map((line, i) => svg("text", { class: "note", y: top + 11.5 + 8.5 * i }, line));
  return svg("g", { class: "noted" }, svg("text", { class: "smell", y: top }, String(count)), ...words);
}

/**
 * @param {string} mark
 * @param {number} size
 */
function markBadge(mark, size) {
  const corner = size / 2 - 4;
  const disc = svg("circle", { class: "badge", r: 7 });
  return svg("g", { class: `mark ${mark}`, transform: `translate(${corner} ${-corner})` }, disc, symbol(`${mark}-mark`, "", 9));
}

/** @param {number} size */
function heroesBadge(size) {
  const corner = size / 2 - 4;
  const disc = svg("circle", { class: "badge", r: 7 });
  return svg("g", { transform: `translate(${corner} ${corner})` }, disc, symbol("figure", "friend", 9));
}

/**
 * @param {Cell} cell
 * @param {number} size
 * @param {boolean} isAdjacent
 */
function walkTarget(cell, size, isAdjacent) {
  const attributes = { class: isAdjacent ? "step" : "step far", "data-line": walkLine(cell) };
  const title = svg("title", {}, phrase("client_walk_to", { name: cell.name ?? "" }));
  return svg("g", attributes, title, touchArea(), square("outline", size));
}

/**
 * @param {Direction} direction
 * @param {Cell} destination
 * @param {number} size
 */
function stepTarget({ name, degrees }, destination, size) {
  const title = svg("title", {}, phrase("client_go", { name: commandWord(name) }));
  const group = svg("g", { class: "step", "data-line": name }, title, touchArea(), square("outline", size));
  const isEmpty = !destination.exit && !destination.smell && !destination.heroes && !destination.mark;
  if (isEmpty) group.append(svg("g", { transform: `rotate(${degrees})` }, symbol("chevron", "arrow", 13)));
  return group;
}

/** The area that takes a tap is the whole cell, since a finger could miss a room's rounded corner. */
function touchArea() {
  return svg("rect", { class: "reach", ...centred(spacing) });
}

/**
 * @param {Cell} cell
 * @param {number} size
 * @param {boolean} isFighting
 */
function hero(cell, size, isFighting) {
  return [
    svg("circle", { class: "torchlight", r: spacing * 1.7, fill: "url(#glow)" }),
    square(isFighting ? "here fighting" : "here", size),
    symbol(isFighting ? "swords-icon" : "flame", "you", size * 0.6),
    ...(cell.heroes ? [heroesBadge(size)] : []),
  ];
}

/**
 * @param {RoomMap} map
 * @param {number} index
 * @param {SVGElement[]} parts
 */
function atCell(map, index, ...parts) {
  const { col, row } = position(map, index);
  return at(col, row, ...parts);
}

/**
 * @param {number} col
 * @param {number} row
 * @param {SVGElement[]} parts
 */
function at(col, row, ...parts) {
  return svg("g", { transform: `translate(${col * spacing} ${row * spacing})` }, ...parts);
}

/**
 * @param {string} className
 * @param {number} size
 */
function square(className, size) {
  return svg("rect", { class: className, rx: 5, ...centred(size) });
}

/**
 * @param {string} id
 * @param {string} className
 * @param {number} size
 */
function symbol(id, className, size) {
  return svg("use", { href: `#${id}`, class: className, ...centred(size) });
}

/** @param {number} size */
function centred(size) {
  return { x: -size / 2, y: -size / 2, width: size, height: size };
}
