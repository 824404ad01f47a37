// The two rows that hold the buttons.

import { find, update } from "./dom.js";

/** About the time that it takes a finger, already on its way, to land. */
const settleTime = 350;

const steadyRow = find("steady", HTMLElement);
const passingRow = find("passing", HTMLElement);
/** @type {WeakMap<Element, number>} when each button took another's place */
const arrivals = new WeakMap();

/**
 * @param {HTMLElement[]} steady
 * @param {HTMLElement[]} passing
 */
export function showButtons(steady, passing) {
  const old = buttons();
  const focused = old.findIndex((button) => button === document.activeElement);
  const before = old.map((button) => ({ line: button.dataset.line, box: button.getBoundingClientRect() }));
  update(steadyRow, steady);
  update(passingRow, passing);

  const now = buttons();
  for (const button of now) {
    const box = button.getBoundingClientRect();
    const displaces = before.some((other) => other.line !== button.dataset.line && overlap(other.box, box));
    if (displaces) arrivals.set(button, performance.now());
  }
  if (focused < 0) return;
  const same = now.find((button) => button.dataset.line === before[focused]?.line);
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
  if (!button) return false;
  return performance.now() - (arrivals.get(button) ?? -Infinity) < settleTime || isSettling(button.parentElement);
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
