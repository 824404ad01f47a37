// The row of buttons for what can be done now.

/** @import { Choice, Question, Status } from "./protocol.js" */
import { compass } from "./compass.js";
import { commandButton, find, html, svg, update } from "./dom.js";

const row = find("choices", HTMLElement);

/** @param {Status} status */
export function offerMoves(status) {
  offer(moves(status));
}

/** What the Esc key sends. Unlike the word, it cannot be taken for a password. */
export const cancelLine = "\x1b";

/** @param {Question | null} question */
export function offerAnswers(question) {
  const answers = (question?.choices ?? []).map(choice);
  offer(question?.cancellable ? [...answers, commandButton(cancelLine, "Cancel")] : answers);
}

/** @param {HTMLElement[]} buttons */
function offer(buttons) {
  const focused = [...row.children].findIndex((button) => button === document.activeElement);
  update(row, buttons);
  const heir = row.children[Math.min(focused, buttons.length - 1)];
  if (heir instanceof HTMLElement) heir.focus();
}

/**
 * What comes and goes has a row of its own above, so that the rest stay under the same finger.
 * @param {Status} status
 */
function moves({ ways, map, offers = [], targets = [] }) {
  const open = ways.map(({ direction }) => direction);
  const otherWays = open.filter((name) => !compass.some((way) => way.name === name));
  return [
    ...(map || open.length > 0 ? compass.map((way) => arrow(way, open.includes(way.name))) : []),
    ...offers.map(choice),
    ...otherWays.map((name) => passing({ label: name.charAt(0).toUpperCase() + name.slice(1), line: name })),
    ...targets.map(passing),
  ];
}

/** @param {Choice} offered */
function passing(offered) {
  const button = choice(offered);
  button.className = "passing";
  return button;
}

/** @param {Choice} choice */
function choice({ label, line = "" }) {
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
