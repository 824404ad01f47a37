// This module lists the enemies that show what they will do. Each keeps its row until the fight is over.

/** @import { CharacterSheet, Choice, FighterView, Status } from "./protocol.js" */
import { commandButton, dialogButton, find, html, update } from "./dom.js";

/** This many rows fit on the smallest screen. */
const maxFullRows = 4;
/** This many skills fit beside a row. If there are more, they are in the dialog. */
const maxSkillButtons = 2;

const list = find("foes", HTMLElement);

/** The fight holds every enemy that it has had, by number, including those that have gone. */
const fight = {
  where: "",
  enemies: /** @type {Map<number | undefined, FighterView>} */ (new Map()),
};

/**
 * Reports whether the hero is in a tactical fight, in which enemies show their plans and the hero gives orders.
 * @param {Status | null} status
 */
export function isTactical(status) {
  return Boolean(status?.enemies?.some(({ plan }) => plan));
}

/**
 * @param {Status | null} status
 * @param {boolean} canAct
 */
export function showEnemies(status, canAct) {
  const present = isTactical(status) ? (status?.enemies ?? []) : [];
  if (present.length === 0 || fight.where !== status?.where) {
    fight.where = status?.where ?? "";
    fight.enemies.clear();
  }
  for (const enemy of present) fight.enemies.set(enemy.number, enemy);

  const rows = [...fight.enemies.values()].map((enemy) => (present.includes(enemy) ? row(enemy, canAct) : goneRow(enemy)));
  for (const button of rows.flatMap((one) => [...one.querySelectorAll("button")])) withBreathCost(button, status?.character);
  const focusedLine = list.contains(document.activeElement) && document.activeElement?.getAttribute("data-line");
  update(list, rows);
  if (focusedLine) [...list.querySelectorAll("button")].find(({ dataset }) => dataset.line === focusedLine)?.focus();
  document.body.classList.toggle("many-foes", rows.length > maxFullRows);
}

/**
 * Returns the same orders that the rows give, for a page that has no panel.
 * @param {Status} status
 * @returns {Choice[]}
 */
export function enemyChoices({ enemies = [] }) {
  return enemies.flatMap((enemy) => (enemy.actions ?? []).map((action) => ({ ...action, label: `${action.label} ${title(enemy)}` })));
}

/**
 * Marks an order's button with its cost in breath. A button that costs too much is dimmed but still works, so that the game can say why.
 * @param {HTMLElement} button
 * @param {CharacterSheet | undefined} character
 */
export function withBreathCost(button, character) {
  if (!character) return button;
  const [verb] = (button.dataset.line ?? "").split(" ");
  const cost = verb === "guard" ? character.guard_cost : character.skills.find(({ name }) => name === verb)?.breath;
  if (!cost) return button;
  button.dataset.cost = "•".repeat(cost);
  button.classList.toggle("too-dear", cost > character.breath);
  button.setAttribute("aria-label", `${button.ariaLabel ?? button.textContent}, ${cost} breath`);
  return button;
}

/** @param {FighterView} enemy */
function title({ number, name }) {
  return `${number}. ${name}`;
}

/**
 * Returns the row of an enemy that has died or run away.
 * @param {FighterView} enemy
 */
function goneRow(enemy) {
  return row({ ...enemy, health: 0, plan: "is gone", dangerous: false, targeted: false }, false);
}

/**
 * The main part of a row is the button for the enemy's first action. The buttons for its other actions stand beside that.
 * @param {FighterView} enemy
 * @param {boolean} canAct
 */
function row(enemy, canAct) {
  const [firstAction, ...otherActions] = enemy.actions ?? [];
  const buttons = [mainButton(enemy, firstAction), ...skillButtons(enemy, otherActions)];
  if (!canAct || !firstAction) {
    for (const button of buttons) button.setAttribute("aria-disabled", "true");
  }
  return html("li", { class: `foe${enemy.dangerous ? " dangerous" : ""}${enemy.targeted ? " targeted" : ""}` }, ...buttons);
}

/**
 * @param {FighterView} enemy
 * @param {Choice | undefined} action
 */
function mainButton(enemy, action) {
  const { health, max_health, plan = "", dangerous, targeted } = enemy;
  const button = commandButton(
    action?.line ?? "",
    html("span", { class: "name" }, title(enemy)),
    html("span", { class: "amount" }, html("b", {}, String(health)), ` / ${max_health}`),
    html("span", { class: "plan" }, plan),
    html("meter", { value: health, max: max_health }),
  );
  const description = `${title(enemy)}, ${health} of ${max_health} health, ${plan}.`;
  const spoken = [action?.label, description, dangerous && "Dangerous.", targeted && "Your target."];
  button.setAttribute("aria-label", spoken.filter(Boolean).join(" "));
  return button;
}

/**
 * @param {FighterView} enemy
 * @param {Choice[]} actions
 */
function skillButtons(enemy, actions) {
  const fit = actions.length <= maxSkillButtons;
  const buttons = fit ? actions.map(({ label, line = "" }) => commandButton(line, label)) : [dialogButton(`foe ${enemy.number}`, "Skills")];
  for (const button of buttons) button.setAttribute("aria-label", `${button.textContent} ${title(enemy)}`);
  return buttons;
}
