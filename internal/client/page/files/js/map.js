// Draws a chart: a catacomb's grid, or the passages of an adventure or a realm.

/** @import { Cell, Chart } from "./protocol.js" */
import { compass, diagonals } from "./compass.js";
import { svg } from "./dom.js";
import { bearing } from "./realm.js";

/** From the middle of one room to the middle of the next. */
const pitch = 40;

/**
 * The buttons and keys do all that a click on the map does, so to a screen reader it is one picture.
 * @param {Chart} chart
 * @param {{ ways?: string[], walks?: boolean, fighting?: boolean }} [now] the ways that can be clicked, whether numbered rooms can, and whether a fight is on
 */
export function drawMap(chart, { ways = [], walks = false, fighting = false } = {}) {
  const { rows, cols, cells, passages } = chart;
  const size = passages ? 26 : 35;
  const placed = cells.map((cell, i) => ({ cell, col: i % cols, row: Math.floor(i / cols) }));
  const map = svg("svg", {
    class: "map",
    viewBox: `${-pitch / 2} ${-pitch / 2} ${cols * pitch} ${rows * pitch}`,
    role: "img",
    "aria-label": describe(chart),
  });

  for (const { cell, col, row } of placed) map.append(at(col, row, ...corridors(cell)));
  for (const [i, { cell, col, row }] of placed.entries()) {
    const known = !passages || cell.seen || [...compass, ...diagonals].some((way) => isJoined(chart, i, way));
    map.append(at(col, row, ...(known ? room(cell, size) : [svg("circle", { class: "rock", r: 1 })])));
  }

  const here = placed.find(({ cell }) => cell.here);
  if (!here) return map;
  // A touch screen shows the rooms at a finger's size, around this one.
  for (const [name, value] of Object.entries({ cols, col: here.col, row: here.row })) {
    map.style.setProperty(`--${name}`, String(value));
  }
  const open = [...compass, ...diagonals].filter(({ name }) => ways.includes(name));
  if (here.cell.room) {
    const joined = open.filter((way) => isJoined(chart, placed.indexOf(here), way));
    for (const { cell, col, row } of walks ? placed : []) {
      const way = joined.find(({ right, down }) => col === here.col + right && row === here.row + down);
      if (cell.room && !cell.here) map.append(at(col, row, walk(cell, size, way !== undefined)));
      else if (way) map.append(at(col, row, step(way, cell, size)));
    }
  } else {
    for (const way of open.filter(({ right, down }) => !right || !down)) {
      const [col, row] = [here.col + way.right, here.row + way.down];
      map.append(at(col, row, step(way, cells[row * cols + col] ?? {}, size)));
    }
  }
  map.append(at(here.col, here.row, ...hero(here.cell, size, fighting), ...stairs(here.cell, size)));
  return map;
}

/**
 * Whether a passage leaves a cell some way. The earlier of its two ends records it.
 * @param {Chart} chart
 * @param {number} index
 * @param {{ right: number, down: number }} way
 */
function isJoined({ cols, cells }, index, { right, down }) {
  const first = cells[Math.min(index, index + down * cols + right)];
  return Boolean(!down ? first?.east : !right ? first?.south : right === down ? first?.southeast : first?.southwest);
}

/** @param {Chart} chart */
function describe(chart) {
  const { rows, cols, cells, passages } = chart;
  const named = cells.flatMap(({ name }, i) => (name ? [{ name, ...bearing(chart, i) }] : [])).sort((a, b) => a.steps - b.steps);
  if (named.length > 0) return `Map.${named.map(({ name, words }) => ` ${name}: ${words}.`).join("")}`;
  const seen = cells.filter((cell) => cell.seen).length;
  if (passages) return `Map of the rooms nearby. You have seen ${seen} of them.`;
  const here = cells.findIndex((cell) => cell.here);
  const [row, col] = [Math.floor(here / cols), here % cols];
  const exit = `The exit is ${rows - 1 - row} south and ${cols - 1 - col} east.`;
  const known = cells.map((cell, i) => (cell.mark || cell.note ? ` At ${Math.floor(i / cols)},${i % cols}: ${contents(cell)}.` : ""));
  return `Map. You are at ${row},${col}. ${exit} You have seen ${seen} of ${cells.length} rooms.${known.join("")}`;
}

/** @param {Cell} cell */
function contents({ mark, smell, note }) {
  return [mark, note && `smelled ${smell}, of ${note}`].filter(Boolean).join("; ");
}

/** @param {Cell} cell */
function corridors({ east, south, southeast, southwest }) {
  const path = [east && `M0 0h${pitch}`, south && `M0 0v${pitch}`, southeast && `M0 0l${pitch} ${pitch}`, southwest && `M0 0l${-pitch} ${pitch}`]
    .filter(Boolean)
    .join("");
  return path ? [svg("path", { class: "corridor", d: path })] : [];
}

/**
 * @param {Cell} cell
 * @param {number} size
 */
function room(cell, size) {
  /** @type {SVGElement[]} */
  const parts = [square(cell.seen ? "room seen" : "room", size)];
  if (cell.here) return parts;
  if (cell.exit) parts.push(symbol("stairs", "exit", 20));
  else if (cell.note) parts.push(noted(cell.smell ?? 0, cell.note));
  else if (cell.smell) parts.push(svg("text", { class: "smell" }, String(cell.smell)));
  if (cell.mark) parts.push(cell.exit || cell.smell ? markBadge(cell.mark, size) : symbol(`${cell.mark}-mark`, `mark ${cell.mark}`, 19));
  if (cell.heroes) parts.push(cell.exit || cell.smell || cell.mark ? badge(size) : symbol("figure", "friend", 17));
  return [...parts, ...stairs(cell, size)];
}

/**
 * Marks the ways up and down, in a room's left corners.
 * @param {Cell} cell
 * @param {number} size
 */
function stairs({ up, down }, size) {
  const corner = size / 2 - 1;
  return [...(up ? [-1] : []), ...(down ? [1] : [])].map((sign) => {
    const transform = `translate(${-corner} ${sign * corner}) scale(1 ${-sign})`;
    return svg("g", { class: "mark stair", transform }, svg("circle", { class: "badge", r: 6 }), svg("path", { d: "M0 -4l3.5 6h-7z" }));
  });
}

/**
 * A room of a realm that the hero has seen, and can walk to.
 * @param {Cell} cell
 * @param {number} size
 * @param {boolean} isNext
 */
function walk({ room: number, name }, size, isNext) {
  const reach = svg("rect", { class: "reach", ...centred(pitch) });
  return svg("g", { class: isNext ? "step" : "step far", "data-line": `walk #${number}` }, svg("title", {}, `Walk to ${name}`), reach, square("outline", size));
}

/**
 * A count above its smells. There is room for two whole, or for the first letters of four.
 * @param {number} count
 * @param {string} note such as "musk, rot and ink"
 */
function noted(count, note) {
  const smells = note.split(/, | and /);
  const short = smells.map((smell) => smell.slice(0, 3));
  const lines = smells.length <= 2 ? smells : [short.slice(0, 2).join(" "), short.slice(2, 4).join(" ") + (smells.length > 4 ? "+" : "")];
  const top = lines.length > 1 ? -10 : -6;
  const words = lines.map((line, i) => svg("text", { class: "note", y: top + 11.5 + 8.5 * i }, line));
  return svg("g", { class: "noted" }, svg("text", { class: "smell", y: top }, String(count)), ...words);
}

/**
 * Puts a mark in the corner of a room whose middle is taken.
 * @param {string} mark
 * @param {number} size
 */
function markBadge(mark, size) {
  const corner = size / 2 - 4;
  const disc = svg("circle", { class: "badge", r: 7 });
  return svg("g", { class: `mark ${mark}`, transform: `translate(${corner} ${-corner})` }, disc, symbol(`${mark}-mark`, "", 9));
}

/**
 * @param {{ name: string, degrees: number }} way
 * @param {Cell} cell where it leads
 * @param {number} size
 */
function step({ name, degrees }, cell, size) {
  const group = svg("g", { class: "step", "data-line": name }, svg("title", {}, `Go ${name}`));
  const reach = svg("rect", { class: "reach", ...centred(pitch) }); // a rounded corner would let a finger miss
  group.append(reach, square("outline", size));
  if (!cell.exit && !cell.smell && !cell.heroes && !cell.mark) {
    group.append(svg("g", { transform: `rotate(${degrees})` }, symbol("chevron", "arrow", 13)));
  }
  return group;
}

/**
 * @param {Cell} cell
 * @param {number} size
 * @param {boolean} fighting
 */
function hero(cell, size, fighting) {
  return [
    svg("circle", { class: "torchlight", r: pitch * 1.7, fill: "url(#glow)" }),
    square(fighting ? "here fighting" : "here", size),
    symbol(fighting ? "swords-icon" : "flame", "you", size * 0.6),
    ...(cell.heroes ? [badge(size)] : []),
  ];
}

/**
 * Marks other heroes in the corner of a room whose middle is taken.
 * @param {number} size
 */
function badge(size) {
  const corner = size / 2 - 4;
  const disc = svg("circle", { class: "badge", r: 7 });
  return svg("g", { transform: `translate(${corner} ${corner})` }, disc, symbol("figure", "friend", 9));
}

/**
 * @param {number} col
 * @param {number} row
 * @param {SVGElement[]} parts
 */
function at(col, row, ...parts) {
  return svg("g", { transform: `translate(${col * pitch} ${row * pitch})` }, ...parts);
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
