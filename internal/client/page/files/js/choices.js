// This module fills the rows of buttons for what can be done now. The steady row has the buttons that are nearly always there, and
// the passing row has those that come and go. In an area, the own row has what the hero can do in any room, such as to rest.
// While the hero stays in one place, no button moves.

/** @import { Choice, Question, Status } from "./protocol.js" */
import { compass, diagonals } from "./compass.js";
import { buttonKey, commandButton, dialogButton, find, html, svg, update } from "./dom.js";
import { enemyChoices, isTactical, withCost } from "./enemies.js";
import { heroesButtons, sayButton } from "./heroes.js";
import { roomButtons } from "./items.js";
import { isWalkable } from "./map.js";
import { markMoved, overlap } from "./taps.js";
import { capitalize, commandWord, isCommand, phrase } from "./words.js";

/** @typedef {{ steady: HTMLElement[], own: HTMLElement[], passing: HTMLElement[] }} Rows */

/** The Esc key sends this line. Unlike the word cancel, it cannot be mistaken for a password. */
export const cancelLine = "\x1b";

/** If the hero has more skills than this, they go in the passing row. */
const maxSteadySkills = 2;
/** This many orders fit across a phone. */
const maxSteadyOrders = 6;
/** A phone may need a second line for more orders than this, if they name a friend or a thing. */
const maxOrdersOnALine = 3;
/** These verbs are offered in every room of an area. Its other offers go in other rows, so that the arrows keep their size. */
const steadyVerbs = ["look", "quests"];
/** These verbs go in the own row. Any other offer may be a script's verb that belongs to the place. */
const ownVerbs = ["rest", "recall", "travel", "hint", "calling", "play"];

const steadyRow = find("steady", HTMLElement);
const ownRow = find("own", HTMLElement);
const passingRow = find("passing", HTMLElement);

/** These are all the buttons that the hero's place has offered since they came to it. */
const offered = {
  place: "",
  rows: /** @type {Rows} */ ({ steady: [], own: [], passing: [] }),
};

/**
 * Shows the commands that a status offers. A button that is no longer offered stays where it was, disabled, and a new one goes last.
 * A story's choice that is spent will not come back, so its button goes.
 * @param {Status} status
 * @param {boolean} hasPanel
 */
export function showCommands(status, hasPanel) {
  const rows = isTactical(status) ? fightRows(status, hasPanel) : exploringRows(status);
  const place = `${status.where} ${status.room} ${isTactical(status)}`;
  if (offered.place !== place) {
    offered.place = place;
    offered.rows = rows;
    passingRow.scrollLeft = 0;
  }
  const oldKeys = offered.rows.passing.filter(isEnabled).map(buttonKey);
  const unplaced = new Map([...rows.steady, ...rows.own, ...rows.passing].map((button) => [buttonKey(button), button]));
  /** @param {HTMLElement} old */
  const renew = (old) => {
    const current = unplaced.get(buttonKey(old));
    unplaced.delete(buttonKey(old));
    return current ?? disabledCopy(old);
  };
  const steady = offered.rows.steady.map(renew);
  const own = offered.rows.own.map(renew);
  const passing = offered.rows.passing.map(renew).filter((button) => isEnabled(button) || !buttonKey(button).startsWith("choices "));
  for (const button of unplaced.values()) (rows.own.includes(button) ? own : passing).push(button);
  offered.rows = { steady, own, passing };
  showRows(offered.rows);

  // What the story has just offered must be in sight, even if other buttons have to make way for it.
  const newLines = (status.targets ?? []).map(({ line = "" }) => line).filter((line) => !oldKeys.includes(line));
  const newTargets = passing.filter((button) => newLines.includes(buttonKey(button)));
  if (!newTargets.some(isLeftOut)) return;
  const others = passing.filter((button) => !newTargets.includes(button) && isEnabled(button));
  // The buttons are copied because update must not be given one that is already in the page.
  offered.rows.passing = [...newTargets, ...others].map((button) => /** @type {HTMLElement} */ (button.cloneNode(true)));
  showRows(offered.rows);
}

/** @param {Question | null} question */
export function showAnswers(question) {
  const answers = (question?.choices ?? []).map(choiceButton);
  if (question?.cancellable) answers.push(commandButton(cancelLine, phrase("client_cancel")));
  showRows({ steady: answers, own: [], passing: [] });
  offered.place = "";
  offered.rows = { steady: [], own: [], passing: [] };
}

/**
 * The panel has a button for each enemy, so the rows have those buttons only when there is no panel.
 * @param {Status} status
 * @param {boolean} hasPanel
 * @returns {Rows}
 */
export function fightRows(status, hasPanel) {
  const { offers = [], targets = [], character } = status;
  // The button for play would cost a phone a second row.
  const orders = offers.filter(({ line = "" }) => !isCommand(line, "play"));
  const skills = character?.skills ?? [];
  const skillOrders = orders.filter((order) => isSkill(order, status));
  const steadyOrders = orders.filter((order) => skills.length <= maxSteadySkills || !skillOrders.includes(order)).slice(0, maxSteadyOrders);
  const passingOrders = orders.filter((order) => !steadyOrders.includes(order));
  /** @param {Choice} order */
  const orderButton = (order) => withCost(choiceButton(order), status);
  // Food, and a guard for each friend, come first, since a boss's warning leaves no time to look for them.
  const urgent = ["use", "guard"].flatMap((verb) => targets.filter(({ line = "" }) => isCommand(line.split(" ")[0] ?? "", verb)));
  const otherTargets = targets.filter((target) => !urgent.includes(target));
  const passing = [...urgent, ...passingOrders, ...(hasPanel ? [] : enemyChoices(status)), ...otherTargets].map(orderButton);
  if (status.area && passing.length > maxOrdersOnALine) passing.push(allButton());
  return { steady: steadyOrders.map(orderButton), own: [], passing };
}

/**
 * @param {Status} status
 * @returns {Rows}
 */
export function exploringRows(status) {
  const { ways, map, area, offers = [], targets = [], details = [] } = status;
  const exits = ways.map(({ direction }) => direction);
  const arrows = map || exits.length > 0 ? compass.map((direction) => arrowButton(direction, exits.includes(direction.name))) : [];
  const otherExits = exits.filter((exit) => !compass.some(({ name }) => name === exit));
  // A diagonal exit can also be tapped on a map that draws it, so there its button goes after those for monsters and items.
  const lateExits = otherExits.filter((exit) => isWalkable(map) && diagonals.some(({ name }) => name === exit));
  const earlyExits = otherExits.filter((exit) => !lateExits.includes(exit));
  /** @param {string[]} verbs */
  const offersOf = (verbs) => offers.filter(({ line = "" }) => verbs.some((verb) => isCommand(line, verb)));
  const steadyOffers = area ? offersOf(steadyVerbs) : offers;
  const ownOffers = offersOf(ownVerbs);
  const passingOffers = offers.filter((offer) => !steadyOffers.includes(offer) && !ownOffers.includes(offer));
  return {
    steady: [...arrows, ...steadyOffers.map(choiceButton)],
    own: area ? [...ownOffers.map(choiceButton), sayButton()] : [],
    passing: [
      ...earlyExits.map(exitButton),
      ...targets.map(choiceButton),
      ...roomButtons(status),
      ...lateExits.map(exitButton),
      ...passingOffers.filter((offer) => !isSkill(offer, status)).map(choiceButton),
      ...heroesButtons(status),
      ...(details.length > 0 ? [dialogButton("details", phrase("client_details"))] : []),
      ...passingOffers.filter((offer) => isSkill(offer, status)).map(choiceButton),
      ...(area ? [allButton()] : []),
    ],
  };
}

/**
 * @param {Choice} offer
 * @param {Status} status
 */
function isSkill({ line }, { character }) {
  return Boolean(character?.skills.some(({ name }) => name === line));
}

/**
 * Puts buttons in the page. It keeps the focus, and guards each button that has taken another's place against a mistaken tap.
 * @param {Rows} rows
 */
function showRows({ steady, own, passing }) {
  const oldButtons = shownButtons();
  const focused = oldButtons.findIndex((button) => button === document.activeElement);
  const before = oldButtons.map((button) => ({ key: buttonKey(button), box: button.getBoundingClientRect() }));
  showEvery([...passingRow.children, ...passing]);
  update(steadyRow, steady);
  update(ownRow, own);
  update(passingRow, passing);
  fitPassingRow();

  const buttons = shownButtons();
  for (const button of buttons) {
    const box = button.getBoundingClientRect();
    const displacesAnother = before.some((old) => old.key !== buttonKey(button) && overlap(old.box, box));
    if (displacesAnother) markMoved(button);
  }
  if (focused < 0) return;
  const same = buttons.find((button) => buttonKey(button) === before[focused]?.key);
  const nearest = buttons[Math.min(focused, buttons.length - 1)];
  (same ?? nearest)?.focus();
}

export function startChoices() {
  new ResizeObserver(fitPassingRow).observe(document.body);
}

/** Hides the last buttons of the passing row until it has no more lines than the style sheet allows. The All button leads to those. */
function fitPassingRow() {
  const buttons = [...passingRow.querySelectorAll("button")];
  const all = buttons.find((button) => button.classList.contains("all"));
  const maxLines = Number(getComputedStyle(passingRow).getPropertyValue("--lines"));
  showEvery(buttons);
  passingRow.classList.remove("tight");
  if (!all || !maxLines) return;
  const lineCount = () => new Set(buttons.filter(({ hidden }) => !hidden).map(({ offsetTop }) => offsetTop)).size;
  const others = buttons.filter((button) => button !== all);
  let hiddenCount = 0;
  for (const button of others.slice(1).reverse()) {
    if (lineCount() <= maxLines) break;
    button.hidden = true;
    hiddenCount++;
  }
  if (hiddenCount > 0) all.dataset.more = String(hiddenCount);
  // Narrower buttons may save the line that the All button would have to itself.
  const lines = lineCount();
  if (others.some(({ hidden, offsetTop }) => !hidden && offsetTop === all.offsetTop)) return;
  passingRow.classList.add("tight");
  passingRow.classList.toggle("tight", lineCount() < lines);
}

/** @param {Element[]} buttons */
function showEvery(buttons) {
  for (const button of buttons) {
    button.removeAttribute("hidden");
    button.removeAttribute("data-more");
  }
}

/** @param {HTMLElement} button */
function isEnabled(button) {
  return !button.hasAttribute("aria-disabled");
}

/** @param {HTMLElement} button */
function isLeftOut(button) {
  return shownButtons().some((shown) => shown.hidden && buttonKey(shown) === buttonKey(button));
}

function shownButtons() {
  return [passingRow, ownRow, steadyRow].flatMap((row) => [...row.querySelectorAll("button")]);
}

/** @param {HTMLElement} button */
function disabledCopy(button) {
  const copy = /** @type {HTMLElement} */ (button.cloneNode(true));
  copy.setAttribute("aria-disabled", "true");
  return copy;
}

/** @param {Choice} choice */
export function choiceButton({ label, line = "" }) {
  return commandButton(line, label);
}

/** This button is always in sight, and opens every button that a small screen has no room for. */
function allButton() {
  const button = dialogButton("all", phrase("client_all"));
  button.className = "all";
  return button;
}

/** @param {string} exit */
function exitButton(exit) {
  return commandButton(exit, capitalize(commandWord(exit)));
}

/**
 * A direction with no exit keeps its button, so that the other arrows stay under the same finger.
 * @param {(typeof compass)[number]} direction
 * @param {boolean} hasExit
 */
function arrowButton({ name, degrees }, hasExit) {
  const chevron = svg("use", { href: "#chevron", transform: `rotate(${degrees} 12 12)` });
  const icon = svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, chevron);
  const button = commandButton(name, icon, html("span", {}, commandWord(name)));
  button.className = "way";
  if (!hasExit) button.setAttribute("aria-disabled", "true");
  return button;
}
