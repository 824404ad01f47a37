// Draws the area's map: buttons for rooms and for places to dig, over a picture of the exits.

/** @import { Exit, Room } from "./api.js" */
import { compass, diagonals } from "../compass.js";
import { find, html, svg } from "../dom.js";

const ways = [...compass, ...diagonals];
/** A cell's size in the picture's units. The style sheet has the same proportions. */
const cell = { width: 128, height: 88 };
const arrows = new Map([
  ["up", "▲"],
  ["down", "▼"],
]);

const board = find("plan", HTMLElement);
const zoom = find("plan-zoom", HTMLButtonElement);

let drawn = "";
/** @type {{ id: string, left: number, top: number } | null} the builder's room, and where on the sheet it was */
let last = null;

export function startPlan() {
  zoom.addEventListener("click", () => {
    zoom.ariaPressed = String(board.classList.toggle("small"));
    centre();
  });
  board.addEventListener("keydown", moveFocus);
  board.addEventListener("pointermove", ({ buttons, pointerType, target, movementX, movementY }) => {
    if (buttons === 1 && pointerType === "mouse" && target instanceof Element && target.matches(".sheet")) board.scrollBy(-movementX, -movementY);
  });
  new ResizeObserver(centre).observe(board);
}

export function clearPlan() {
  board.replaceChildren();
  drawn = "";
  last = null;
}

/**
 * @param {Room[]} rooms
 * @param {Room} here
 */
export function drawPlan(rooms, here) {
  const picture = JSON.stringify([rooms, here.id]);
  if (picture === drawn) return;
  drawn = picture;
  const xs = rooms.map(({ x }) => x);
  const ys = rooms.map(({ y }) => y);
  const [left, top] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
  const [cols, rows] = [Math.max(...xs) - left + 2, Math.max(...ys) - top + 2];
  const viewBox = [(left - 0.5) * cell.width, (top - 0.5) * cell.height, cols * cell.width, rows * cell.height].join(" ");
  const byID = new Map(rooms.map((room) => [room.id, room]));
  const lines = rooms.flatMap((room) => room.exits.flatMap((exit) => drawExit(room, exit, byID.get(exit.to), here)));
  const sheet = html("div", { class: "sheet" }, svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, ...lines));
  sheet.style.setProperty("--cols", String(cols));
  sheet.style.setProperty("--rows", String(rows));
  /** @type {(button: HTMLElement, x: number, y: number) => void} */
  const put = (button, x, y) => {
    button.style.setProperty("--x", String(x - left));
    button.style.setProperty("--y", String(y - top));
    sheet.append(button);
  };
  for (const room of rooms) put(roomButton(room, room === here, byID), room.x, room.y);
  for (const { name, right, down } of ways.filter(({ name }) => !exitOf(here, name))) {
    const [x, y] = [here.x + right, here.y + down];
    const neighbour = rooms.find((room) => room.x === x && room.y === y);
    if (!neighbour) put(wayButton(`dig ${right && down ? "slant" : ""}`, `dig ${name}`, `Dig ${name}`), x, y);
    else if (!(right && down) && !exitOf(neighbour, backFrom(name))) {
      put(wayButton("join", `link ${name} ${neighbour.id}`, `Link ${name} to ${neighbour.name}`), x - right / 2, y - down / 2);
    }
  }
  replaceSheet(sheet, here.id);
}

/**
 * Keeps the focus, and keeps the builder's room where it was unless they have left it.
 * @param {HTMLElement} sheet
 * @param {string} id
 */
function replaceSheet(sheet, id) {
  const focused = board.contains(document.activeElement) ? document.activeElement?.getAttribute("data-room") : undefined;
  const { scrollLeft, scrollTop } = board;
  board.replaceChildren(sheet);
  const own = ownRoom();
  if (!own) return;
  if (last?.id === id) board.scrollTo(scrollLeft + own.offsetLeft - last.left, scrollTop + own.offsetTop - last.top);
  else if (!last || !isWellInSight(own)) centre();
  last = { id, left: own.offsetLeft, top: own.offsetTop };
  if (focused !== undefined) (roomButtons().find(({ dataset }) => dataset.room === focused) ?? own).focus({ preventScroll: true });
}

/**
 * With room round it for the places to dig.
 * @param {HTMLElement} room
 */
function isWellInSight(room) {
  const [box, frame] = [room.getBoundingClientRect(), board.getBoundingClientRect()];
  return Math.min(box.left - frame.left, frame.right - box.right) > 1.2 * box.width && Math.min(box.top - frame.top, frame.bottom - box.bottom) > 1.5 * box.height;
}

function roomButtons() {
  return [...board.querySelectorAll("button")].filter(({ dataset }) => dataset.room);
}

function ownRoom() {
  return roomButtons().find(({ ariaCurrent }) => ariaCurrent);
}

function centre() {
  const own = ownRoom();
  if (!own) return;
  const [box, frame] = [own.getBoundingClientRect(), board.getBoundingClientRect()];
  board.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2);
  if (last) last = { ...last, left: own.offsetLeft, top: own.offsetTop };
}

/** @type {(room: Room, way: string) => Exit | undefined} */
export const exitOf = (room, way) => room.exits.find((exit) => exit.way === way);

/** @param {string} way */
function backFrom(way) {
  const there = ways.find(({ name }) => name === way);
  return ways.find(({ right, down }) => there && right === -there.right && down === -there.down)?.name ?? "";
}

/** @param {Exit} exit */
export function describeExit({ way, name, door, locked, hidden }) {
  return `${hidden ? "hidden " : ""}${way} to ${name}${door ? ` by ${locked ? "locked " : ""}${door}` : ""}`;
}

/**
 * @param {Room} room
 * @param {boolean} isHere
 * @param {Map<string, Room>} byID
 */
function roomButton({ id, name, exits, monsters, items }, isHere, byID) {
  const counts = [monsters && `${monsters} ${monsters === 1 ? "monster" : "monsters"}`, items && `${items} ${items === 1 ? "item" : "items"}`];
  const label = [isHere ? `${name}, where you are: edit` : name, ...counts, exits.map(describeExit).join(", ") || "no exits"].filter(Boolean).join("; ");
  const offSheet = exits.filter(({ way, to }) => !byID.has(to) || !backFrom(way));
  const marks = [
    ...(monsters ? [icon("monsters-mark", "harm")] : []),
    ...(items ? [icon("item-mark", "treasure")] : []),
    ...new Set(offSheet.map(({ way }) => arrows.get(way) ?? (backFrom(way) ? "⇥" : "◆"))),
  ];
  const attributes = { type: "button", class: "room", "data-room": id, "aria-label": label, title: label, "data-does": isHere ? `edit room ${id}` : `goto ${id}` };
  const button = html("button", attributes, html("span", {}, name), html("small", {}, ...marks));
  if (isHere) button.ariaCurrent = "location";
  else button.tabIndex = -1;
  return button;
}

/** @type {(id: string, tone: string) => SVGElement} */
const icon = (id, tone) => svg("svg", { class: `icon ${tone}` }, svg("use", { href: `#${id}` }));

/** @type {(style: string, does: string, label: string) => HTMLElement} */
const wayButton = (style, does, label) => html("button", { type: "button", class: style, "data-does": does, "aria-label": label, title: label }, "+");

/**
 * An exit that fits the grid is straight. Any other is a dashed curve, or a stub if its room is not on the map.
 * @param {Room} from
 * @param {Exit} exit
 * @param {Room | undefined} to
 * @param {Room} here
 */
function drawExit(from, exit, to, here) {
  const { right = 0, down = 0 } = ways.find(({ name }) => name === exit.way) ?? {};
  const isCompass = Boolean(right || down);
  /** @type {(room: Room, along?: number) => string} */
  const at = ({ x, y }, along = 0) => `${(x + right * along) * cell.width} ${(y + down * along) * cell.height}`;
  const isStraight = isCompass && to?.x === from.x + right && to.y === from.y + down;
  const tone = `${exit.hidden ? "hidden" : ""} ${from === here || to === here ? "near" : ""}`;
  const parts = [];
  if (to && !isStraight) {
    const bend = isCompass ? `C${at(from, 1)} ${at(to, -1)}` : `Q${((from.x + to.x) / 2 + 0.4) * cell.width} ${((from.y + to.y) / 2 - 0.3) * cell.height}`;
    parts.push(svg("path", { class: `bent ${tone}`, d: `M${at(from)}${bend} ${at(to)}` }));
  }
  if (!isCompass) return parts;
  parts.push(svg("path", { class: tone, d: `M${at(from)}L${at(from, to && !isStraight ? 0.5 : 0.65)}` }));
  const transform = `translate(${at(from, 0.5)}) rotate(${(Math.atan2(down * cell.height, right * cell.width) * 180) / Math.PI})`;
  if (exit.door) parts.push(svg("rect", { class: exit.locked ? "door locked" : "door", x: -4, y: -11, width: 8, height: 22, rx: 2, transform }));
  else if (!to?.exits.some((back) => back.to === from.id)) parts.push(svg("path", { class: "arrow", d: "M-3-8 11 0-3 8z", transform }));
  return parts;
}

/**
 * Only the builder's room is a stop for Tab, since there may be hundreds.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const way = compass.find(({ key }) => key === event.key);
  if (!way || event.shiftKey || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const from = event.target;
  const ahead = roomButtons().flatMap((room) => {
    const [x, y] = [room.offsetLeft - from.offsetLeft, room.offsetTop - from.offsetTop];
    const along = x * way.right + y * way.down;
    return along > 0 ? { room, distance: along + 3 * Math.abs(x * way.down + y * way.right) } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.room.focus();
}
