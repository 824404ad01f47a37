// The page can change while a finger is already on its way down. This module tells when a tap was meant for a button that has
// just gone, so that the button which took its place can ignore it.

/** A finger that is already moving takes about this many milliseconds to land. */
const landingTime = 350;
/** A gap of more milliseconds than this between two taps is a pause. */
const pauseTime = 1000;
/** A fight with timed rounds can end this many milliseconds after its last order. */
const roundTime = 3000;
/** A finger strays by up to this many pixels while it taps one spot. */
const strayDistance = 16;

/**
 * This holds the time at which each element took the place of another.
 * @type {WeakMap<Element, number>}
 */
const movedAt = new WeakMap();
/** The last tap is held if the taps on its spot began during a fight that is now over. */
const lastTap = { time: -Infinity, x: 0, y: 0, isHeld: false };

export function startTaps() {
  document.addEventListener("click", recordTap, { capture: true });
}

/**
 * Records that an element, with every button in it, has just taken the place of something else.
 * @param {Element} element
 */
export function markMoved(element) {
  movedAt.set(element, performance.now());
}

/** Ignores the spot that is being tapped, until the tapping pauses. */
export function holdTaps() {
  const now = performance.now();
  if (now - lastTap.time >= roundTime) return;
  lastTap.time = now;
  lastTap.isHeld = true;
}

/**
 * Reports whether a tap on an element was probably meant for whatever was there before, and makes the element blink if so.
 * @param {Element} element
 */
export function ignoresTaps(element) {
  const isIgnored = isOnHeldSpot(element) || hasJustMoved(element);
  // A tap that did nothing at all would look like a fault. The blink shows that the button works, and wants another.
  if (isIgnored) element.animate({ opacity: [0.3, 1] }, landingTime);
  return isIgnored;
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {MouseEvent} event */
function recordTap({ target, detail, clientX, clientY }) {
  if (!(target instanceof Element)) return;
  lastTap.isHeld = isOnHeldSpot(target);
  lastTap.time = performance.now();
  // A click that comes from a key has no position, so it counts as a tap on the middle of its button.
  const isFromKey = detail === 0;
  const box = target.getBoundingClientRect();
  lastTap.x = isFromKey ? box.x + box.width / 2 : clientX;
  lastTap.y = isFromKey ? box.y + box.height / 2 : clientY;
}

/** @param {Element} element */
function isOnHeldSpot(element) {
  if (!lastTap.isHeld || performance.now() - lastTap.time >= pauseTime) return false;
  const spot = new DOMRect(lastTap.x - strayDistance, lastTap.y - strayDistance, 2 * strayDistance, 2 * strayDistance);
  return overlap(element.getBoundingClientRect(), spot);
}

/**
 * @param {Element | null} element
 * @returns {boolean}
 */
function hasJustMoved(element) {
  if (!element) return false;
  const age = performance.now() - (movedAt.get(element) ?? -Infinity);
  return age < landingTime || hasJustMoved(element.parentElement);
}
