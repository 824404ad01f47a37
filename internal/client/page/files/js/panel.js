// The hero's standing. Every colour here repeats what a word, a number or a shape says.

/** @import { Fighter, Game, Status } from "./protocol.js" */
import { find, html, update } from "./dom.js";
import { drawMap } from "./map.js";

/** The health that a step costs in a catacomb. */
const moveCost = 2;

const panel = find("panel", HTMLElement);
const where = find("where", HTMLElement);
const name = find("hero", HTMLElement);
const map = find("map", HTMLElement);
const bars = find("bars", HTMLElement);
const facts = find("facts", HTMLElement);

/**
 * @param {Status | null} status null when there is no hero
 * @param {boolean} canWalk
 */
export function showPanel(status, canWalk) {
  panel.hidden = !status;
  document.title = status ? `${status.hero} · Catacomb` : "Catacomb";
  where.textContent = status ? whereabouts(status) : "";
  if (!status) return;

  const { game, enemies = [] } = status;
  const ways = canWalk ? status.ways.map(({ direction }) => direction) : [];
  panel.dataset.game = isCatacomb(game) ? "catacomb" : game.kind;
  name.textContent = status.hero;
  update(map, status.map ? [drawMap(status.map, { ways, fighting: enemies.length > 0 })] : []);
  update(bars, game.kind === "camp" ? [] : [healthBar(status), ...enemies.map(enemyBar)]);
  update(facts, listFacts(status));
}

/** @param {Game} game */
function isCatacomb({ kind }) {
  return kind === "catacomb" || kind === "private" || kind === "daily";
}

/** @param {Status} status */
function whereabouts({ game, place }) {
  return {
    camp: "The camp",
    catacomb: `Shared catacomb · ${place}`,
    private: `Private catacomb · ${place}`,
    daily: `Daily catacomb${game.practice ? " (practice)" : ""} · ${place}`,
    adventure: [place, game.title].filter(Boolean).join(" · "),
    arena: `Arena · ${game.mode === "survival" ? `${game.difficulty} survival` : "standard battle"}`,
  }[game.kind];
}

/** @param {Status} status */
function healthBar({ health, max_health }) {
  const share = health / max_health;
  return bar("Health", health, max_health, share <= 0.25 ? "harm" : share <= 0.5 ? "treasure" : "gain");
}

/** @param {Fighter} enemy */
function enemyBar({ number, name, health, max_health }) {
  return bar(number ? `${number}. ${name}` : name, health, max_health, "enemy harm");
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number} max
 * @param {string} tone
 */
function bar(label, value, max, tone) {
  return html(
    "label",
    { class: `bar ${tone}` },
    html("span", { class: "name" }, label),
    html("span", { class: "amount" }, html("b", {}, String(value)), ` / ${max}`),
    html("meter", { value, max }),
  );
}

/** @param {Status} status */
function listFacts(status) {
  const { game, gold, smell, moves_to_exit: moves, carrying } = status;
  const list = [];
  if (isCatacomb(game)) {
    const tooFar = moves * moveCost >= status.health;
    list.push(fact("Gold", gold, "figure treasure"));
    list.push(fact("Smell", smell, smell ? "figure harm" : "figure"));
    list.push(tooFar ? fact("Too far", moves, "figure harm") : fact("To exit", moves, "figure"));
  } else if (game.mode === "survival") {
    list.push(fact("Gold", gold, "figure treasure"), fact("Rounds", status.rounds, "figure"));
  } else if (game.kind === "adventure") {
    list.push(fact("Gold", gold, "words treasure"));
  }
  if (carrying) list.push(fact("Carrying", carrying.join(", ").toLowerCase(), "words"));
  return [...list, company(status.company)];
}

/** @param {Status["company"]} company */
function company({ heroes, more }) {
  if (!heroes?.length) return fact("Here", "only you", "words quiet");
  return fact("Here", heroes.join(", ") + (more ? ` and ${more} more` : ""), "words speech");
}

/**
 * @param {string} term
 * @param {string | number} value
 * @param {string} className
 */
function fact(term, value, className) {
  return html("div", { class: className }, html("dt", {}, term), html("dd", {}, String(value)));
}
