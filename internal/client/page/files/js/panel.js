// This module draws the panel, which shows the hero's status. Every colour in it repeats what a word, a number or a shape says.

/** @import { CharacterSheet, Fact, FighterView, Gauge, Member, OtherHeroes, Status } from "./protocol.js" */
import { find, html, update } from "./dom.js";
import { isTactical, showEnemies } from "./enemies.js";
import { drawMap, isWalkable } from "./map.js";
import { holdTaps, markMoved } from "./taps.js";
import { capitalize, phrase } from "./words.js";

/** A gauge with a greater maximum than this is drawn as a bar, since its pips would leave a phone no room for its name. */
const maxPips = 7;
/** A phone draws the facts without boxes if there are more gauges and facts than this. */
const maxBoxedValues = 5;

const serverName = document.title;
const panel = find("panel", HTMLElement);
const title = find("where", HTMLElement);
const heroName = find("hero", HTMLElement);
const mapBox = find("map", HTMLElement);
const barBox = find("bars", HTMLElement);
const factList = find("facts", HTMLElement);
const zoomButton = find("zoom", HTMLButtonElement);

export function startPanel() {
  zoomButton.addEventListener("click", () => showWholeMap(!panel.classList.contains("whole-map")));
}

/** @param {boolean} isWhole */
function showWholeMap(isWhole) {
  panel.classList.toggle("whole-map", isWhole);
  zoomButton.setAttribute("aria-pressed", String(isWhole));
}

/**
 * @param {Status | null} status
 * @param {boolean} canAct
 */
export function showPanel(status, canAct) {
  panel.hidden = !status;
  document.title = status ? `${status.hero} · ${serverName}` : serverName;
  title.replaceChildren(...titleParts(status));
  chooseLayout(status);
  showEnemies(status, canAct);
  if (!status) {
    // Nothing may stay hidden in the page, since the next player may be somebody else.
    for (const part of [heroName, mapBox, barBox, factList]) part.replaceChildren();
    return;
  }
  heroName.textContent = status.hero;
  showMap(status, canAct);
  update(barBox, bars(status));
  update(factList, facts(status).map(factElement));
}

/**
 * Sets the classes by which the style sheets arrange the page.
 * @param {Status | null} status
 */
function chooseLayout(status) {
  const tactical = isTactical(status);
  const wasTactical = panel.classList.contains("tactical");
  // The enemies and the map change places when a fight starts or ends.
  if (tactical !== wasTactical) markMoved(panel);
  if (wasTactical && !tactical) holdTaps();
  panel.classList.toggle("tactical", tactical);

  const hasMapButton = isWalkable(status?.map);
  const { classList } = document.body;
  classList.toggle("has-map-button", hasMapButton);
  classList.toggle("has-many-values", hasManyValues(status));
  classList.toggle("in-area", Boolean(status?.area));
  // The Map button replaces the zoom button, so the player could not undo a zoom.
  if (hasMapButton) showWholeMap(false);
}

/**
 * In a world of areas, the world's name is a separate element, which a phone hides to make room for the room's name.
 * @param {Status | null} status
 */
function titleParts(status) {
  const { where = "", place = "", area } = status ?? {};
  if (!area || !where.endsWith(place)) return [where];
  const worldName = where.slice(0, where.length - place.length);
  return [html("span", { class: "world-name" }, worldName), place];
}

/**
 * @param {Status} status
 * @param {boolean} canAct
 */
function showMap({ map, scene = "", ways, enemies = [] }, canAct) {
  const exits = canAct ? ways.map(({ direction }) => direction) : [];
  const mapScene = map?.passages ? "passages" : "grid";
  panel.dataset.scene = map ? mapScene : scene;
  update(mapBox, map ? [drawMap(map, { exits, canWalk: canAct, isFighting: enemies.length > 0 })] : []);
  for (const legendEntry of panel.querySelectorAll("[data-mark]")) {
    const isOnMap = map?.cells.some(({ mark }) => mark === legendEntry.getAttribute("data-mark"));
    legendEntry.toggleAttribute("hidden", !isOnMap);
  }
}

/** @param {Status} status */
function bars(status) {
  const { character, enemies = [] } = status;
  /** @type {HTMLElement[]} */
  const shown = hasHealth(status) ? [healthBar(status)] : [];
  shown.push(...(character?.gauges ?? []).map(gaugeElement));
  if (character && hasExperience(character)) shown.push(experienceBar(character));
  if (!status.safe && !isTactical(status)) shown.push(...enemies.map(enemyBar));
  return shown;
}

/** @param {CharacterSheet | undefined} character */
function hasExperience(character) {
  return Boolean(character?.next_level || character?.experience);
}

/** @param {Status | null} status */
function hasManyValues(status) {
  const { character, area, facts = [] } = status ?? {};
  return hasExperience(character) || (Boolean(area) && facts.length + (character?.gauges?.length ?? 0) > maxBoxedValues);
}

/** @param {Status} status */
function hasHealth({ safe, max_health }) {
  return !safe && max_health > 0;
}

/** @param {Gauge} gauge */
function gaugeElement({ name, value, max }) {
  const label = capitalize(name);
  if (max > maxPips || max <= 0 || value < 0) return bar(label, value, max, "omen");
  const pips = Array.from({ length: max }, (_, i) => html("i", { class: i < value ? "pip full" : "pip" }));
  const attributes = { class: "pips", role: "img", "aria-label": phrase("client_gauge", { name: label, n: value, max }) };
  return html("div", attributes, html("span", {}, label), ...pips);
}

/**
 * Shows the progress from the last level to the next. At the highest level, the bar is full.
 * @param {CharacterSheet} character
 */
function experienceBar({ experience = 0, last_level = 0, next_level }) {
  const gained = next_level ? experience - last_level : experience;
  const needed = next_level ? next_level - last_level : experience;
  const shown = bar(phrase("client_xp"), gained, needed, "experience omen");
  const spoken = phrase("client_gauge", { name: phrase("client_experience"), n: gained, max: needed });
  shown.querySelector("meter")?.setAttribute("aria-label", spoken);
  return shown;
}

/** @param {Status} status */
function healthBar({ health, max_health }) {
  return bar(phrase("client_health"), health, max_health, healthTone(health / max_health));
}

/** @param {number} share */
function healthTone(share) {
  if (share <= 0.25) return "harm";
  return share <= 0.5 ? "treasure" : "gain";
}

/** @param {FighterView} enemy */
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

/**
 * Returns the game's own facts, followed by those that the page makes from the rest of the status.
 * @param {Status} status
 */
function facts(status) {
  const { facts: own = [], company, waiting, character, friends = [], area, dark } = status;
  const all = [...own];
  if (dark) all.push({ label: phrase("client_light"), value: phrase("client_no_light"), tone: "alert" });
  const strangers = (company.heroes ?? []).filter((name) => !friends.some((friend) => friend.name === name));
  if (area && strangers.length > 0) all.push(otherHeroesFact({ ...company, heroes: strangers }));
  all.push(...friends.map((friend) => friendFact(friend, hasHealth(status), Boolean(area && friend.here))));
  if (area) all.push({ label: phrase("client_area"), value: area, tone: "gear" });
  else if (character) all.push(gearFact(phrase("client_wears"), character, true), gearFact(phrase("client_pack"), character, false));
  else all.push(otherHeroesFact(company));
  if (waiting) all.push({ label: phrase("client_waiting"), value: waiting.join(", "), tone: "alert" });
  return all;
}

/**
 * @param {Member} friend
 * @param {boolean} showsHealth
 * @param {boolean} isBeside
 * @returns {Fact}
 */
function friendFact({ name, health, max_health, place, away }, showsHealth, isBeside) {
  const note = [isBeside && showsHealth ? "" : place, away && phrase("client_away")].filter(Boolean).join(", ");
  if (!showsHealth) return { label: name, value: note, tone: "speech" };
  if (health <= 0) return { label: name, value: phrase("client_fallen"), note, tone: "danger" };
  return { label: name, value: `${health} / ${max_health}`, note, tone: "speech" };
}

/**
 * @param {string} label
 * @param {CharacterSheet} character
 * @param {boolean} isWorn
 * @returns {Fact}
 */
function gearFact(label, { gear }, isWorn) {
  const names = gear.filter(({ worn = false }) => worn === isWorn).map(({ name }) => name);
  return { label, value: names.join(", ") || phrase("client_nothing"), tone: "gear" };
}

/**
 * @param {OtherHeroes} others
 * @returns {Fact}
 */
function otherHeroesFact({ heroes, more }) {
  if (!heroes?.length) return { label: phrase("client_here"), value: phrase("client_only_you"), tone: "quiet" };
  const names = heroes.join(", ");
  return { label: phrase("client_here"), value: more ? phrase("client_and_more", { name: names, n: more }) : names, tone: "speech" };
}

/** @param {Fact} fact */
function factElement({ label, value, note, tone = "", figure }) {
  const description = html("dd", {}, value);
  if (note) description.append(" ", html("small", {}, note));
  return html("div", { class: `${figure ? "figure" : "words"} ${tone}` }, html("dt", {}, label), description);
}
