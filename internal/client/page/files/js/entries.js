// This module turns messages into entries of the story. It styles them by their tone and their blocks.

/** @import { Block, Choice, Message } from "./protocol.js" */
import { card } from "./card.js";
import { commandButton, html } from "./dom.js";
import { drawMap } from "./map.js";

/** A cell up to this long, such as an amount and its unit, is not wrapped. */
const maxShortCell = 10;

/** These messages must not be missed, whatever their tone. */
const urgentTypes = ["summary", "invitation"];

/** @param {Message} message */
export function entryFor(message) {
  const { type, text = "", tone = "", blocks } = message;
  const entry = html("div", { class: tone, "data-type": type }, ...(blocks ? blocks.map(block) : [text]));
  const urgency = urgencyOf(message);
  if (urgency) entry.dataset.urgent = urgency;
  return entry;
}

/**
 * Returns "talk" or "danger" for a message that the player must not miss, and "" for any other.
 * @param {Message} message
 */
function urgencyOf({ type, tone = "", data }) {
  if (tone === "speech") return "talk";
  const isCountdown = Boolean(/** @type {{ seconds?: number } | undefined} */ (data)?.seconds);
  return ["danger", "alert", "harm"].includes(tone) || urgentTypes.includes(type) || isCountdown ? "danger" : "";
}

/**
 * Returns the entry for a line that the game has accepted, under the question that it answered, if one is given.
 * A screen reader does not speak the entry, since it has already spoken both parts.
 * @param {string} line
 * @param {string} question
 */
export function echoEntry(line, question) {
  const entry = html("div", { "data-type": "echo", "aria-live": "off" });
  if (question) entry.append(html("p", { class: "quiet" }, question));
  if (line) entry.append(html("kbd", {}, line));
  return entry;
}

/**
 * A block of an unknown kind is shown as its text.
 * @param {Block} block
 */
function block({ kind, text, rows, map, choices = [] }) {
  if (rows) return html("table", {}, html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))));
  if (kind === "card") return card(text);
  if (map) return html("div", {}, drawMap(map));
  const buttons = choices.flatMap(({ label, line = "" }) => [" ", commandButton(line, label)]);
  return html("div", {}, ...blockText(kind, text), ...buttons);
}

/**
 * @param {string} kind
 * @param {string} text
 */
function blockText(kind, text) {
  if (kind === "heading") return [html("strong", {}, text)];
  if (kind === "prose") return text.split(/(\n\n)/).map(paragraph);
  return [text];
}

/** @param {Choice} cell */
function cell({ label, line }) {
  return html("td", label.length <= maxShortCell ? { class: "short" } : {}, line ? commandButton(line, label) : label);
}

/**
 * A paragraph that looks like a drawing or a table is shown in letters of equal width.
 * @param {string} text
 */
function paragraph(text) {
  const isDrawn = text.includes("\n") && /\||\S {4}|[-=+_*#]{4}/.test(text);
  return isDrawn ? html("pre", { class: "drawing", tabindex: 0 }, text) : unwrap(text);
}

/**
 * Joins the lines of prose that its author wrapped for a terminal. Short or indented lines, as of verse, stay.
 * @param {string} text
 */
function unwrap(text) {
  return text.replace(/^(\S.{49,})\n(?=\S)/gm, "$1 ");
}
