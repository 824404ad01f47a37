// The buttons for what can be done now. While the hero stays in one place, none of them moves.

/** @import { Choice, Question, Status } from "./protocol.js" */
import { compass } from "./compass.js";
import { commandButton, html, svg } from "./dom.js";
import { foeChoices, isTactical, priced } from "./foes.js";
import { thingButtons } from "./gear.js";
import { showButtons } from "./rows.js";

/** @type {{ where: string, steady: HTMLElement[], passing: HTMLElement[] } | null} all that this place has offered */
let place = null;

/**
 * What comes and goes has a row of its own. What has gone keeps its room, and what is new comes last.
 * @param {Status} status
 * @param {boolean} hasPanel which has the enemies' buttons
 */
export function offerMoves(status, hasPanel) {
  const { steady, passing } = moves(status, hasPanel);
  const where = `${status.where} ${isTactical(status)}`;
  if (place?.where !== where) place = { where, steady, passing };
  const offered = new Map([...steady, ...passing].map((button) => [button.dataset.line, button]));
  /** @param {HTMLElement} before */
  const renew = (before) => {
    const now = offered.get(before.dataset.line);
    offered.delete(before.dataset.line);
    return now ?? disabled(before);
  };
  place.steady = place.steady.map(renew);
  place.passing = [...place.passing.map(renew), ...offered.values()];
  showButtons(place.steady, place.passing);
}

/** What the Esc key sends. Unlike the word, it cannot be taken for a password. */
export const cancelLine = "\x1b";

/** @param {Question | null} question */
export function offerAnswers(question) {
  const answers = (question?.choices ?? []).map(choice);
  showButtons(question?.cancellable ? [...answers, commandButton(cancelLine, "Cancel")] : answers, []);
  place = null;
}

/**
 * @param {Status} status
 * @param {boolean} hasPanel
 */
function moves(status, hasPanel) {
  const { ways, map, offers = [], targets = [] } = status;
  if (isTactical(status)) {
    const orders = offers.filter(({ line }) => line !== "play"); // which would cost a phone a second row
    /** @param {Choice} offer */
    const order = (offer) => priced(choice(offer), status.character);
    return { steady: orders.map(order), passing: [...(hasPanel ? [] : foeChoices(status)), ...targets].map(order) };
  }
  const open = ways.map(({ direction }) => direction);
  const otherWays = open
    .filter((name) => !compass.some((way) => way.name === name))
    .map((name) => ({ label: name.charAt(0).toUpperCase() + name.slice(1), line: name }));
  const arrows = map || open.length > 0 ? compass.map((way) => arrow(way, open.includes(way.name))) : [];
  return { steady: [...arrows, ...offers.map(choice)], passing: [...[...otherWays, ...targets].map(choice), ...thingButtons(status)] };
}

/** @param {HTMLElement} button */
function disabled(button) {
  const copy = /** @type {HTMLElement} */ (button.cloneNode(true));
  copy.setAttribute("aria-disabled", "true");
  return copy;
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
