// This module draws the editor's map of an area. It lays buttons, for rooms and for places to dig, over a picture of the exits.

/** @import { Exit, Room } from "./api.js" */
import { compass, diagonals } from "../compass.js";
import { find, html, svg } from "../dom.js";

const directions = [...compass, ...diagonals];
/** This is the size of a cell in the picture's units. The style sheet has the same proportions. */
const cell = { width: 128, height: 88 };
const verticalSigns = new Map([
  ["up", "▲"],
  ["down", "▼"],
]);

/** The frame scrolls, and holds the sheet on which the map is drawn. */
const frame = find("plan", HTMLElement);
const zoomButton = find("plan-zoom", HTMLButtonElement);

const state = {
  /** This is the JSON of the rooms that are drawn, so that the same map is not drawn twice. */
  drawnJSON: "",
  /** This is the builder's room, and where on the sheet it was last drawn. */
  anchor: /** @type {{ id: string, left: number, top: number } | null} */ (null),
};

export function startAreaMap() {
  zoomButton.addEventListener("click", () => {
    const isSmall = frame.classList.toggle("small");
    zoomButton.ariaPressed = String(isSmall);
    centreOnBuilder();
  });
  frame.addEventListener("keydown", moveFocus);
  frame.addEventListener("pointermove", ({ buttons, pointerType, target, movementX, movementY }) => {
    const isDragging = buttons === 1 && pointerType === "mouse";
    if (isDragging && target instanceof Element && target.matches(".sheet")) frame.scrollBy(-movementX, -movementY);
  });
  new ResizeObserver(centreOnBuilder).observe(frame);
}

export function clearAreaMap() {
  frame.replaceChildren();
  state.drawnJSON = "";
  state.anchor = null;
}

/**
 * @param {Room[]} rooms
 * @param {Room} here
 */
export function drawAreaMap(rooms, here) {
  const json = JSON.stringify([rooms, here.id]);
  if (json === state.drawnJSON) return;
  state.drawnJSON = json;

  const { left, top, cols, rows } = boundsOf(rooms);
  const viewBox = [(left - 0.5) * cell.width, (top - 0.5) * cell.height, cols * cell.width, rows * cell.height].join(" ");
  const byID = new Map(rooms.map((room) => [room.id, room]));
  const lines = rooms.flatMap((room) => room.exits.flatMap((exit) => drawExit(room, exit, byID.get(exit.to), here)));
  const sheet = html("div", { class: "sheet" }, svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, ...lines));
  sheet.style.setProperty("--cols", String(cols));
  sheet.style.setProperty("--rows", String(rows));

  const placedRooms = rooms.map((room) => ({ button: roomButton(room, room === here, byID), x: room.x, y: room.y }));
  for (const { button, x, y } of [...placedRooms, ...newExitButtons(rooms, here)]) {
    button.style.setProperty("--x", String(x - left));
    button.style.setProperty("--y", String(y - top));
    sheet.append(button);
  }
  replaceSheet(sheet, here.id);
}

/**
 * Returns the cells that the rooms cover, with a margin of one cell for the places to dig.
 * @param {Room[]} rooms
 */
function boundsOf(rooms) {
  const xs = rooms.map(({ x }) => x);
  const ys = rooms.map(({ y }) => y);
  const left = Math.min(...xs) - 1;
  const top = Math.min(...ys) - 1;
  return { left, top, cols: Math.max(...xs) - left + 2, rows: Math.max(...ys) - top + 2 };
}

/**
 * Returns a button for each direction in which the builder's room has no exit. It digs an empty cell, or links to a neighbour.
 * @param {Room[]} rooms
 * @param {Room} here
 */
function newExitButtons(rooms, here) {
  const unused = directions.filter(({ name }) => !exitOf(here, name));
  return unused.flatMap(({ name, right, down }) => {
    const x = here.x + right;
    const y = here.y + down;
    const isDiagonal = right !== 0 && down !== 0;
    const neighbour = rooms.find((room) => room.x === x && room.y === y);
    if (!neighbour) return [{ button: plusButton(isDiagonal ? "dig slant" : "dig", `dig ${name}`, `Dig ${name}`), x, y }];
    if (isDiagonal || exitOf(neighbour, opposite(name))) return [];
    const button = plusButton("join", `link ${name} ${neighbour.id}`, `Link ${name} to ${neighbour.name}`);
    return [{ button, x: x - right / 2, y: y - down / 2 }];
  });
}

/**
 * Keeps the focus, and keeps the builder's room at the same place in the frame unless they have left it.
 * @param {HTMLElement} sheet
 * @param {string} roomID
 */
function replaceSheet(sheet, roomID) {
  const hadFocus = frame.contains(document.activeElement);
  const focusedID = document.activeElement?.getAttribute("data-room");
  const { scrollLeft, scrollTop } = frame;
  frame.replaceChildren(sheet);
  const own = builderRoomButton();
  if (!own) return;
  const { anchor } = state;
  if (anchor?.id === roomID) frame.scrollTo(scrollLeft + own.offsetLeft - anchor.left, scrollTop + own.offsetTop - anchor.top);
  else if (!anchor || !isWellInSight(own)) centreOnBuilder();
  state.anchor = { id: roomID, left: own.offsetLeft, top: own.offsetTop };
  if (!hadFocus) return;
  const focused = roomButtons().find(({ dataset }) => dataset.room === focusedID) ?? own;
  focused.focus({ preventScroll: true });
}

/**
 * Reports whether a room is far enough inside the frame for the places to dig around it to be seen too.
 * @param {HTMLElement} room
 */
function isWellInSight(room) {
  const box = room.getBoundingClientRect();
  const edges = frame.getBoundingClientRect();
  const marginX = Math.min(box.left - edges.left, edges.right - box.right);
  const marginY = Math.min(box.top - edges.top, edges.bottom - box.bottom);
  return marginX > 1.2 * box.width && marginY > 1.5 * box.height;
}

function roomButtons() {
  return [...frame.querySelectorAll("button")].filter(({ dataset }) => dataset.room);
}

function builderRoomButton() {
  return roomButtons().find(({ ariaCurrent }) => ariaCurrent);
}

function centreOnBuilder() {
  const own = builderRoomButton();
  if (!own) return;
  const box = own.getBoundingClientRect();
  const edges = frame.getBoundingClientRect();
  frame.scrollBy(box.x + box.width / 2 - edges.x - edges.width / 2, box.y + box.height / 2 - edges.y - edges.height / 2);
  if (state.anchor) state.anchor = { id: state.anchor.id, left: own.offsetLeft, top: own.offsetTop };
}

/**
 * @param {Room} room
 * @param {string} way
 */
export function exitOf(room, way) {
  return room.exits.find((exit) => exit.way === way);
}

/**
 * Returns the compass direction that an exit's name stands for, if any.
 * @param {string} way
 */
export function directionOf(way) {
  return directions.find(({ name }) => name === way);
}

/** @param {string} way */
function opposite(way) {
  const there = directionOf(way);
  return directions.find(({ right, down }) => there && right === -there.right && down === -there.down)?.name ?? "";
}

/** @param {Exit} exit */
export function describeExit({ way, name, door, locked, hidden }) {
  const byDoor = door ? ` by ${locked ? "locked " : ""}${door}` : "";
  return `${hidden ? "hidden " : ""}${way} to ${name}${byDoor}`;
}

/**
 * @param {Room} room
 * @param {boolean} isHere
 */
function describeRoom({ name, exits, monsters, items }, isHere) {
  const phrases = [isHere ? `${name}, where you are: edit` : name];
  if (monsters) phrases.push(`${monsters} ${monsters === 1 ? "monster" : "monsters"}`);
  if (items) phrases.push(`${items} ${items === 1 ? "item" : "items"}`);
  phrases.push(exits.map(describeExit).join(", ") || "no exits");
  return phrases.join("; ");
}

/**
 * @param {Room} room
 * @param {boolean} isHere
 * @param {Map<string, Room>} byID
 */
function roomButton(room, isHere, byID) {
  const { id, name, exits, monsters, items } = room;
  // An exit that leaves the map, or that has no compass direction, is shown by a sign in its room.
  const signedExits = exits.filter(({ way, to }) => !byID.has(to) || !directionOf(way));
  const marks = [
    ...(monsters ? [icon("monsters-mark", "harm")] : []),
    ...(items ? [icon("item-mark", "treasure")] : []),
    ...new Set(signedExits.map(({ way }) => verticalSigns.get(way) ?? (directionOf(way) ? "⇥" : "◆"))),
  ];
  const label = describeRoom(room, isHere);
  const action = isHere ? `edit room ${id}` : `goto ${id}`;
  const attributes = { type: "button", class: "room", "data-room": id, "aria-label": label, title: label, "data-does": action };
  const button = html("button", attributes, html("span", {}, name), html("small", {}, ...marks));
  if (isHere) button.ariaCurrent = "location";
  else button.tabIndex = -1;
  return button;
}

/**
 * @param {string} id
 * @param {string} tone
 */
function icon(id, tone) {
  return svg("svg", { class: `icon ${tone}` }, svg("use", { href: `#${id}` }));
}

/**
 * @param {string} className
 * @param {string} action
 * @param {string} label
 */
function plusButton(className, action, label) {
  return html("button", { type: "button", class: className, "data-does": action, "aria-label": label, title: label }, "+");
}

/**
 * An exit that fits the grid is a straight line. Any other is a dashed curve, or a stub if it leads off the map.
 * @param {Room} from
 * @param {Exit} exit
 * @param {Room | undefined} to
 * @param {Room} here
 */
function drawExit(from, exit, to, here) {
  const { right = 0, down = 0 } = directionOf(exit.way) ?? {};
  const isCompass = Boolean(right || down);
  /**
   * Returns the point that is some cells from a room, in the exit's direction.
   * @type {(room: Room, cells?: number) => string}
   */
  const point = ({ x, y }, cells = 0) => `${(x + right * cells) * cell.width} ${(y + down * cells) * cell.height}`;
  const isStraight = isCompass && to?.x === from.x + right && to.y === from.y + down;
  const isCurved = to !== undefined && !isStraight;
  const className = `${exit.hidden ? "hidden" : ""} ${from === here || to === here ? "near" : ""}`;
  const parts = [];
  if (isCurved) {
    const besideMiddle = `${((from.x + to.x) / 2 + 0.4) * cell.width} ${((from.y + to.y) / 2 - 0.3) * cell.height}`;
    const bend = isCompass ? `C${point(from, 1)} ${point(to, -1)}` : `Q${besideMiddle}`;
    parts.push(svg("path", { class: `bent ${className}`, d: `M${point(from)}${bend} ${point(to)}` }));
  }
  if (!isCompass) return parts;
  parts.push(svg("path", { class: className, d: `M${point(from)}L${point(from, isCurved ? 0.5 : 0.65)}` }));

  const degrees = (Math.atan2(down * cell.height, right * cell.width) * 180) / Math.PI;
  const transform = `translate(${point(from, 0.5)}) rotate(${degrees})`;
  const hasExitBack = to?.exits.some((back) => back.to === from.id);
  if (exit.door) {
    parts.push(svg("rect", { class: exit.locked ? "door locked" : "door", x: -4, y: -11, width: 8, height: 22, rx: 2, transform }));
  } else if (!hasExitBack) {
    parts.push(svg("path", { class: "arrow", d: "M-3-8 11 0-3 8z", transform }));
  }
  return parts;
}

/**
 * The arrow keys move the focus between rooms. Tab stops only at the builder's room, since there may be hundreds.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const direction = compass.find(({ key }) => key === event.key);
  if (!direction || event.shiftKey || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const from = event.target;
  const ahead = roomButtons().flatMap((room) => {
    const x = room.offsetLeft - from.offsetLeft;
    const y = room.offsetTop - from.offsetTop;
    const along = x * direction.right + y * direction.down;
    const sideways = Math.abs(x * direction.down + y * direction.right);
    return along > 0 ? { room, distance: along + 3 * sideways } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.room.focus();
}
