// The enemies that show what they will do. Each keeps its row until the fight is over.

/** @import { Character, Choice, Fighter, Status } from "./protocol.js" */
import { commandButton, dialogButton, find, html, update } from "./dom.js";

/** So many rows fit on the smallest screen. */
const fewRows = 4;
/** So many skills fit beside a row. More are in the dialog. */
const fewSkills = 2;

const list = find("foes", HTMLElement);

/** @type {{ where: string, foes: Map<number | undefined, Fighter> }} all that this fight has had, by number */
let fight = { where: "", foes: new Map() };

/**
 * Whether a fight is on that waits for orders, and cannot be walked out of.
 * @param {Status | null} status
 */
export function isTactical(status) {
  return Boolean(status?.enemies?.some(({ plan }) => plan));
}

/**
 * @param {Status | null} status
 * @param {boolean} canAct
 */
export function showFoes(status, canAct) {
  const standing = (isTactical(status) && status?.enemies) || [];
  if (standing.length === 0 || fight.where !== status?.where) fight = { where: status?.where ?? "", foes: new Map() };
  for (const foe of standing) fight.foes.set(foe.number, foe);

  const rows = [...fight.foes.values()].map((foe) => (standing.includes(foe) ? row(foe, canAct) : row(gone(foe), false)));
  for (const item of rows) for (const button of item.querySelectorAll("button")) priced(button, status?.character);
  const focused = list.contains(document.activeElement) && document.activeElement?.getAttribute("data-line");
  update(list, rows);
  if (focused) [...list.querySelectorAll("button")].find(({ dataset }) => dataset.line === focused)?.focus();
  document.body.classList.toggle("many-foes", rows.length > fewRows);
}

/**
 * The same orders as the rows give, for a page with no panel.
 * @param {Status} status
 * @returns {Choice[]}
 */
export function foeChoices({ enemies = [] }) {
  return enemies.flatMap((foe) => (foe.actions ?? []).map((action) => ({ ...action, label: `${action.label} ${title(foe)}` })));
}

/**
 * Marks an order's button with its cost in breath. One that is too dear is dimmed, and a tap is told why.
 * @param {HTMLElement} button
 * @param {Character | undefined} character
 */
export function priced(button, character) {
  const [verb] = (button.dataset.line ?? "").split(" ");
  const cost = verb === "guard" ? character?.guard_cost : character?.skills.find(({ name }) => name === verb)?.breath;
  if (!character || !cost) return button;
  button.dataset.cost = "•".repeat(cost);
  button.classList.toggle("too-dear", cost > character.breath);
  button.setAttribute("aria-label", `${button.ariaLabel ?? button.textContent}, ${cost} breath`);
  return button;
}

/**
 * @param {Fighter} foe which has died or run away
 * @returns {Fighter}
 */
function gone(foe) {
  return { ...foe, health: 0, plan: "is gone", dangerous: false, targeted: false };
}

/** @param {Fighter} foe */
function title({ number, name }) {
  return `${number}. ${name}`;
}

/**
 * The row itself is the first action, and the others stand beside it.
 * @param {Fighter} foe
 * @param {boolean} canAct
 */
function row(foe, canAct) {
  const { health, max_health, plan = "", dangerous, targeted, actions: [first, ...others] = [] } = foe;
  const card = commandButton(
    first?.line ?? "",
    html("span", { class: "name" }, title(foe)),
    html("span", { class: "amount" }, html("b", {}, String(health)), ` / ${max_health}`),
    html("span", { class: "plan" }, plan),
    html("meter", { value: health, max: max_health }),
  );
  const words = `${title(foe)}, ${health} of ${max_health} health, ${plan}.${dangerous ? " Dangerous." : ""}${targeted ? " Your target." : ""}`;
  card.setAttribute("aria-label", first ? `${first.label} ${words}` : words);
  const skills = others.length > fewSkills ? [dialogButton(`foe ${foe.number}`, "Skills")] : others.map(({ label, line = "" }) => commandButton(line, label));
  for (const button of skills) button.setAttribute("aria-label", `${button.textContent} ${title(foe)}`);
  if (!canAct || !first) for (const button of [card, ...skills]) button.setAttribute("aria-disabled", "true");
  return html("li", { class: `foe${dangerous ? " dangerous" : ""}${targeted ? " targeted" : ""}` }, card, ...skills);
}
