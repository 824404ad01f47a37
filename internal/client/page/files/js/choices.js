// The buttons for what can be done now. While the hero stays in one place, none of them moves.

/** @import { Choice, Question, Status } from "./protocol.js" */
import { compass, diagonals } from "./compass.js";
import { commandButton, html, purpose, svg } from "./dom.js";
import { foeChoices, isTactical, priced } from "./foes.js";
import { isRealm } from "./realm.js";
import { rewindPassing, showButtons } from "./rows.js";
import { offerButtons, roomButtons } from "./things.js";

/** With more skills than this, they have a row of their own. */
const fewSkills = 2;
/** A realm's offers that are there in every room, so that the arrows keep their size. */
const constant = ["look", "quests"];

/** @type {{ where: string, steady: HTMLElement[], passing: HTMLElement[] } | null} all that this place has offered */
let place = null;

/**
 * What comes and goes has a row of its own. What has gone keeps its room, and what is new comes last.
 * @param {Status} status
 * @param {boolean} hasPanel which has the enemies' buttons
 */
export function offerMoves(status, hasPanel) {
  const { steady, passing } = moves(status, hasPanel);
  const where = `${status.where} ${status.room} ${isTactical(status)}`;
  if (place?.where !== where) {
    place = { where, steady, passing };
    rewindPassing();
  }
  const offered = new Map([...steady, ...passing].map((button) => [purpose(button), button]));
  /** @param {HTMLElement} before */
  const renew = (before) => {
    const now = offered.get(purpose(before));
    offered.delete(purpose(before));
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
    const skills = status.character?.skills ?? [];
    const apart = skills.length > fewSkills ? orders.filter(({ line }) => skills.some(({ name }) => name === line)) : [];
    return {
      steady: orders.filter((offer) => !apart.includes(offer)).map(order),
      passing: [...apart, ...(hasPanel ? [] : foeChoices(status)), ...targets].map(order),
    };
  }
  const open = ways.map(({ direction }) => direction);
  const otherWays = open
    .filter((name) => !compass.some((way) => way.name === name))
    .map((name) => ({ label: name.charAt(0).toUpperCase() + name.slice(1), line: name }));
  const arrows = map || open.length > 0 ? compass.map((way) => arrow(way, open.includes(way.name))) : [];
  const passing = [...otherWays, ...targets].map(choice);
  if (!isRealm(status)) return { steady: [...arrows, ...offers.map(choice)], passing: [...passing, ...offerButtons(status)] };
  const stay = offers.filter(({ line = "" }) => constant.includes(line));
  const others = offers.filter((offer) => !stay.includes(offer));
  const slants = passing.filter(({ dataset }) => diagonals.some(({ name }) => name === dataset.line)); // the map has them too
  const first = passing.filter((button) => !slants.includes(button));
  return { steady: [...arrows, ...stay.map(choice)], passing: [...first, ...roomButtons(status), ...slants, ...others.map(choice)] };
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
