// This module makes the buttons for the other heroes in the room: to follow them, talk to them and give them money.

/** @import { Status } from "./protocol.js" */
import { commandButton, dialogButton, html, starterButton } from "./dom.js";
import { commandWord, phrase } from "./words.js";

/** A larger gift is made by tapping again. */
const giftSizes = [1, 10, 100];

/**
 * Returns the one button that opens the list of heroes, or none if the hero is alone.
 * @param {Status} status
 */
export function heroesButtons({ company, leader }) {
  const heroes = company.heroes ?? [];
  if (heroes.length === 0 && !leader) return [];
  const [only] = heroes.length === 1 ? heroes : [];
  const button = dialogButton("heroes", only ?? phrase("client_heroes"));
  button.className = "named speech";
  if (heroes.length > 1) button.dataset.count = String(heroes.length + (company.more ?? 0));
  return [button];
}

export function sayButton() {
  return starterButton(commandWord("say"), phrase("client_say"));
}

/**
 * Returns the parts of the view that lists the heroes.
 * @param {Status} status
 */
export function heroesParts(status) {
  const { company, leader, friends } = status;
  const toAll = [sayButton()];
  if (friends || leader) toAll.push(starterButton(commandWord("gsay"), phrase("client_say_to_group")));
  if (leader) toAll.push(commandButton("unfollow", phrase("client_unfollow", { name: leader })));
  const rows = (company.heroes ?? []).map((shown) => heroRow(shown, status));
  return [html("div", { class: "verbs" }, ...toAll), html("ul", {}, ...rows)];
}

/**
 * @param {string} shown is a hero's name, which may be followed by a note in brackets.
 * @param {Status} status
 */
function heroRow(shown, { area, gold, money = "", money_one = money, friends = [], leader }) {
  const name = shown.replace(/ \(.*\)$/, "");
  const isFriend = Boolean(area) && friends.some((friend) => friend.name === name);
  const isLedAlready = leader === name || (isFriend && Boolean(leader));
  const buttons = [
    // A leader who follows a member of their group hands over the lead.
    ...(isLedAlready ? [] : [commandButton(`follow ${name}`, phrase("client_follow"))]),
    starterButton(`${commandWord("tell")} ${name}`, phrase("client_tell")),
    commandButton(`wave ${name}`, phrase("client_wave")),
  ];
  if (area) buttons.push(commandButton(`look ${name}`, phrase("client_look")));
  for (const n of giftSizes.filter((size) => area && money && size <= gold)) {
    buttons.push(commandButton(`give ${n} to ${name}`, phrase("client_give", { n, name: n === 1 ? money_one : money })));
  }
  for (const button of buttons) button.setAttribute("aria-label", `${button.textContent}: ${name}`);
  return html("li", {}, html("p", {}, html("b", {}, shown)), html("div", {}, ...buttons));
}
