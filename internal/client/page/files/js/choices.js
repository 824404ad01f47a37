// The row of buttons for what can be done now.

/** @import { Status } from "./protocol.js" */
import { compass } from "./compass.js";
import { commandButton, find, html, svg, update } from "./dom.js";
import { answersTo } from "./questions.js";

const row = find("choices", HTMLElement);

/** @param {Status} status */
export function offerMoves(status) {
  offer(moves(status));
}

/** @param {string} question */
export function offerAnswers(question) {
  offer(answersTo(question).map((answer) => choice(answer)));
}

/** @param {HTMLElement[]} buttons */
function offer(buttons) {
  const focused = [...row.children].findIndex((button) => button === document.activeElement);
  update(row, buttons);
  const heir = row.children[Math.min(focused, buttons.length - 1)];
  if (heir instanceof HTMLElement) heir.focus();
}

/** @param {Status} status */
function moves({ game, ways, enemies = [] }) {
  if (game.kind === "camp") return [choice("again"), choice("play", "Other games"), choice("who"), choice("score")];
  if (game.mode === "survival") return [choice("next", "Next round"), choice("auto"), choice("stop"), choice("retire")];
  if (game.kind === "arena") {
    const attacks = enemies.map(({ number, name }) => choice(`attack ${number}`, `Attack ${name}`));
    return [...attacks, choice("auto"), choice("stop")];
  }
  const open = ways.map(({ direction }) => direction);
  return [
    ...compass.map((way) => arrow(way, open.includes(way.name))),
    ...open.filter((name) => !compass.some((way) => way.name === name)).map((name) => choice(name)),
    choice("look"),
    choice("play", "Games"),
  ];
}

/**
 * @param {string} line
 * @param {string} label
 */
function choice(line, label = line.charAt(0).toUpperCase() + line.slice(1)) {
  return commandButton(line, label);
}

/**
 * A closed way keeps its button, so that the others stay under the same finger.
 * @param {(typeof compass)[number]} way
 * @param {boolean} open
 */
function arrow({ name, degrees }, open) {
  const chevron = svg("use", { href: "#chevron", transform: `rotate(${degrees} 12 12)` });
  const icon = svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, chevron);
  const button = commandButton(name, icon, html("span", {}, name));
  button.className = "way";
  if (!open) button.setAttribute("aria-disabled", "true");
  return button;
}
