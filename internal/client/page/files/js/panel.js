// The hero's standing. Every colour here repeats what a word, a number or a shape says.

/** @import { Fact, Fighter, Status } from "./protocol.js" */
import { find, html, update } from "./dom.js";
import { drawMap } from "./map.js";

const panel = find("panel", HTMLElement);
const where = find("where", HTMLElement);
const name = find("hero", HTMLElement);
const map = find("map", HTMLElement);
const bars = find("bars", HTMLElement);
const facts = find("facts", HTMLElement);
const zoom = find("zoom", HTMLButtonElement);

export function startPanel() {
  zoom.addEventListener("click", () => zoom.setAttribute("aria-pressed", String(panel.classList.toggle("whole-map"))));
}

/**
 * @param {Status | null} status null when there is no hero
 * @param {boolean} canWalk
 */
export function showPanel(status, canWalk) {
  panel.hidden = !status;
  document.title = status ? `${status.hero} · Catacomb` : "Catacomb";
  where.textContent = status?.where ?? "";
  if (!status) {
    for (const part of [name, map, bars, facts]) part.replaceChildren(); // the next player may be somebody else
    return;
  }

  const { enemies = [] } = status;
  const ways = canWalk ? status.ways.map(({ direction }) => direction) : [];
  panel.dataset.scene = status.map ? (status.map.passages ? "passages" : "grid") : (status.scene ?? "");
  name.textContent = status.hero;
  update(map, status.map ? [drawMap(status.map, { ways, fighting: enemies.length > 0 })] : []);
  update(bars, status.safe ? [] : [healthBar(status), ...enemies.map(enemyBar)]);
  update(facts, listFacts(status));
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
function listFacts({ facts = [], company: others, waiting }) {
  const list = [...facts.map(fact), fact(company(others))];
  return waiting ? [...list, fact({ label: "Waiting", value: waiting.join(", "), tone: "alert" })] : list;
}

/**
 * @param {Status["company"]} company
 * @returns {Fact}
 */
function company({ heroes, more }) {
  if (!heroes?.length) return { label: "Here", value: "only you", tone: "quiet" };
  return { label: "Here", value: heroes.join(", ") + (more ? ` and ${more} more` : ""), tone: "speech" };
}

/** @param {Fact} fact */
function fact({ label, value, note, tone = "", figure }) {
  const shown = html("dd", {}, value, ...(note ? [" ", html("small", {}, note)] : []));
  return html("div", { class: `${figure ? "figure" : "words"} ${tone}` }, html("dt", {}, label), shown);
}
