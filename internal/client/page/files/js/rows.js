// The two rows that hold the buttons.

import { find, purpose, update } from "./dom.js";

/** About the time that it takes a finger, already on its way, to land. */
const settleTime = 350;
/** A longer gap than this between taps is a pause. */
const pauseTime = 1000;
/** A fight that runs by the clock can end this long after its last order. */
const roundTime = 3000;
/** How far, in pixels, a finger strays while it taps one spot. */
const stray = 16;

const steadyRow = find("steady", HTMLElement);
const passingRow = find("passing", HTMLElement);
/** @type {WeakMap<Element, number>} when each button took another's place */
const arrivals = new WeakMap();
/** The latest press. It is held if the taps on its spot began in a fight that is now over. */
let press = { time: -Infinity, x: 0, y: 0, held: false };

export function startRows() {
  document.addEventListener("click", notePress, { capture: true });
}

/** @param {MouseEvent} event */
function notePress({ target, detail, clientX, clientY }) {
  if (!(target instanceof Element)) return;
  const box = target.getBoundingClientRect();
  const [x, y] = detail > 0 ? [clientX, clientY] : [box.x + box.width / 2, box.y + box.height / 2]; // a key has no spot
  press = { time: performance.now(), x, y, held: isHeld(target) };
}

/** Ignores the spot that is being tapped until the tapping pauses. */
export function holdTaps() {
  const time = performance.now();
  if (time - press.time < roundTime) press = { ...press, time, held: true };
}

/** @param {Element} part */
function isHeld(part) {
  const spot = new DOMRect(press.x - stray, press.y - stray, 2 * stray, 2 * stray);
  return press.held && performance.now() - press.time < pauseTime && overlap(part.getBoundingClientRect(), spot);
}

export function rewindPassing() {
  passingRow.scrollLeft = 0;
}

/**
 * @param {HTMLElement[]} steady
 * @param {HTMLElement[]} passing
 */
export function showButtons(steady, passing) {
  const old = buttons();
  const focused = old.findIndex((button) => button === document.activeElement);
  const before = old.map((button) => ({ line: purpose(button), box: button.getBoundingClientRect() }));
  update(steadyRow, steady);
  update(passingRow, passing);

  const now = buttons();
  for (const button of now) {
    const box = button.getBoundingClientRect();
    const displaces = before.some((other) => other.line !== purpose(button) && overlap(other.box, box));
    if (displaces) arrivals.set(button, performance.now());
  }
  if (focused < 0) return;
  const same = now.find((button) => purpose(button) === before[focused]?.line);
  (same ?? now[Math.min(focused, now.length - 1)])?.focus();
}

/** @param {Element} part of the page, in which every button has just taken another's place */
export function settle(part) {
  arrivals.set(part, performance.now());
}

/**
 * Whether a button has only just taken another's place, so that a press was meant for the other.
 * @param {Element | null} button
 * @returns {boolean}
 */
export function isSettling(button) {
  return button !== null && (isHeld(button) || isNew(button));
}

/**
 * @param {Element | null} part
 * @returns {boolean}
 */
function isNew(part) {
  return part !== null && (performance.now() - (arrivals.get(part) ?? -Infinity) < settleTime || isNew(part.parentElement));
}

function buttons() {
  return [...passingRow.querySelectorAll("button"), ...steadyRow.querySelectorAll("button")];
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
