// This module lists the enemies in a fight of orders. Each keeps its row until the fight is over.

/** @import { Choice, FighterView, Status } from "./protocol.js" */
import { commandButton, dialogButton, find, html, update } from "./dom.js";
import { phrase } from "./words.js";

/** This many rows fit on the smallest screen. */
const maxFullRows = 4;
/** This many skills fit beside a row. If there are more, they are in the dialog. */
const maxSkillButtons = 2;
/** A greater cost than this is shown as a number. */
const maxCostDots = 5;

const list = find("foes", HTMLElement);

/** The fight holds every enemy that it has had, by number, including those that have gone. */
const fight = {
  where: "",
  enemies: /** @type {Map<number | undefined, FighterView>} */ (new Map()),
};

/**
 * Reports whether the hero is in a tactical fight, in which the hero gives orders. Its enemies may or may not show their plans.
 * @param {Status | null} status
 */
export function isTactical(status) {
  return Boolean(status?.enemies?.some(({ kind, plan }) => kind || plan));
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
  for (const button of rows.flatMap((one) => [...one.querySelectorAll("button")])) withCost(button, status);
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
 * Marks an order's button with what it takes from the hero's gauges.
 * A button that costs too much is dimmed but still works, so that the game can say why.
 * @param {HTMLElement} button
 * @param {Status | null} status
 */
export function withCost(button, status) {
  const [orderVerb] = (button.dataset.line ?? "").split(" ");
  const costs = (status?.costs ?? []).flatMap(({ verb, gauge: id, amount }) => {
    const gauge = verb === orderVerb && amount > 0 && status?.character?.gauges?.find((one) => one.id === id);
    return gauge ? [{ amount, gauge }] : [];
  });
  if (costs.length === 0) return button;
  const isTooDear = costs.some(({ amount, gauge }) => amount > gauge.value);
  const spoken = costs.map(({ amount, gauge }) => phrase("client_cost", { n: amount, name: gauge.name }));
  button.dataset.cost = costs.map(({ amount }) => (amount <= maxCostDots ? "•".repeat(amount) : amount)).join(" ");
  button.classList.toggle("too-dear", isTooDear);
  button.setAttribute("aria-label", [button.ariaLabel ?? button.textContent, ...spoken].join(", "));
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
  return row({ ...enemy, health: 0, plan: phrase("client_enemy_gone"), dangerous: false, targeted: false }, false);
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
  const healthWords = phrase("client_enemy_health", { n: health, max: max_health });
  const description = `${[title(enemy), healthWords, plan].filter(Boolean).join(", ")}.`;
  const spoken = [action?.label, description, dangerous && phrase("client_dangerous"), targeted && phrase("client_your_target")];
  button.setAttribute("aria-label", spoken.filter(Boolean).join(" "));
  return button;
}

/**
 * @param {FighterView} enemy
 * @param {Choice[]} actions
 */
function skillButtons(enemy, actions) {
  const buttons =
    actions.length <= maxSkillButtons
      ? actions.map(({ label, line = "" }) => commandButton(line, label))
      : [dialogButton(`foe ${enemy.number}`, phrase("client_skills"))];
  for (const button of buttons) button.setAttribute("aria-label", `${button.textContent} ${title(enemy)}`);
  return buttons;
}
