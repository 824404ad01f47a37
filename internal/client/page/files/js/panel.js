// The hero's standing. Every colour here repeats what a word, a number or a shape says.

/** @import { Character, Fact, Fighter, Friend, Status } from "./protocol.js" */
import { find, html, update } from "./dom.js";
import { isTactical, showFoes } from "./foes.js";
import { drawMap } from "./map.js";
import { isRealm } from "./realm.js";
import { holdTaps, settle } from "./rows.js";

const serverName = document.title;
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
  document.title = status ? `${status.hero} · ${serverName}` : serverName;
  where.replaceChildren(...title(status));
  const tactical = isTactical(status);
  if (tactical !== panel.classList.contains("tactical")) settle(panel); // the enemies and the map change places
  if (!tactical && panel.classList.contains("tactical")) holdTaps();
  panel.classList.toggle("tactical", tactical);
  document.body.classList.toggle("realm", isRealm(status));
  if (isRealm(status) && panel.classList.contains("whole-map")) zoom.click();
  showFoes(status, canWalk);
  if (!status) {
    for (const part of [name, map, bars, facts]) part.replaceChildren(); // the next player may be somebody else
    return;
  }

  const { enemies = [], character } = status;
  const ways = canWalk ? status.ways.map(({ direction }) => direction) : [];
  panel.dataset.scene = status.map ? (status.map.passages ? "passages" : "grid") : (status.scene ?? "");
  name.textContent = status.hero;
  update(map, status.map ? [drawMap(status.map, { ways, walks: canWalk, fighting: enemies.length > 0 })] : []);
  const own = character ? [breath(character), ...(isRealm(status) ? [experienceBar(character)] : [])] : [];
  update(bars, status.safe ? [] : [healthBar(status), ...own, ...(tactical ? [] : enemies.map(enemyBar))]);
  update(facts, listFacts(status));
  for (const key of panel.querySelectorAll("[data-mark]")) {
    key.toggleAttribute("hidden", !status.map?.cells.some(({ mark }) => mark === key.getAttribute("data-mark")));
  }
}

/**
 * A realm's name is a part of its own, which a phone drops to fit the room's.
 * @param {Status | null} status
 */
function title(status) {
  const { where = "", place = "" } = status ?? {};
  if (!isRealm(status) || !where.endsWith(place)) return [where];
  return [html("span", { class: "realm-name" }, where.slice(0, where.length - place.length)), place];
}

/** @param {Character} character */
function breath({ breath: left, max_breath }) {
  const pips = Array.from({ length: max_breath }, (_, i) => html("i", { class: i < left ? "pip full" : "pip" }));
  return html("div", { class: "breath", role: "img", "aria-label": `Breath: ${left} of ${max_breath}` }, html("span", {}, "Breath"), ...pips);
}

/**
 * The way from the last level to the next, or else full.
 * @param {Character} character
 */
function experienceBar({ experience = 0, last_level = 0, next_level }) {
  const [gained, needed] = next_level ? [experience - last_level, next_level - last_level] : [experience, experience];
  const shown = bar("XP", gained, needed, "experience omen");
  shown.querySelector("meter")?.setAttribute("aria-label", `Experience: ${gained} of ${needed}`);
  return shown;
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
function listFacts({ facts = [], company: others, waiting, character, friends = [], area, dark }) {
  const around = area ? [...(dark ? [{ label: "Light", value: "none", tone: "alert" }] : []), ...(others.heroes?.length ? [company(others)] : [])] : [];
  const kit = area ? [{ label: "Area", value: area, tone: "gear" }] : character ? gear(character) : [company(others)];
  const list = [...facts, ...around, ...friends.map(friend), ...kit].map(fact);
  return waiting ? [...list, fact({ label: "Waiting", value: waiting.join(", "), tone: "alert" })] : list;
}

/**
 * @param {Friend} friend
 * @returns {Fact}
 */
function friend({ name, health, max_health, place, away }) {
  const note = away ? `${place}, away` : place;
  return health > 0 ? { label: name, value: `${health} / ${max_health}`, note, tone: "speech" } : { label: name, value: "fallen", note, tone: "danger" };
}

/**
 * @param {Character} character
 * @returns {Fact[]}
 */
function gear({ gear: items }) {
  /** @param {boolean} isWorn */
  const names = (isWorn) => items.flatMap(({ name, worn = false }) => (worn === isWorn ? [name] : [])).join(", ") || "nothing";
  return [
    { label: "Wears", value: names(true), tone: "gear" },
    { label: "Pack", value: names(false), tone: "gear" },
  ];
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
