// Turns messages into entries of the story, by their tone and blocks and never by their words.

/** @import { Block, Choice, Message } from "./protocol.js" */
import { card } from "./card.js";
import { commandButton, html } from "./dom.js";
import { drawMap } from "./map.js";

/** A cell up to this long, such as an amount and its unit, is not wrapped. */
const shortCell = 10;

/** @param {Message} message */
export function entryFor({ type, text = "", tone = "", blocks }) {
  return html("div", { class: tone, "data-type": type }, ...(blocks ? blocks.map(block) : [text]));
}

/**
 * A line that the game has taken up. A screen reader has already heard both parts.
 * @param {string} line
 * @param {string} question what it answered, if that is worth keeping
 */
export function echoEntry(line, question) {
  const entry = html("div", { "data-type": "echo", "aria-live": "off" });
  if (question) entry.append(html("p", { class: "quiet" }, question));
  if (line) entry.append(html("kbd", {}, line));
  return entry;
}

/**
 * One of an unknown kind is simply its text.
 * @param {Block} block
 */
function block({ kind, text, rows, map, choices = [] }) {
  if (rows) return html("table", {}, html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))));
  if (kind === "card") return card(text);
  if (map) return html("div", {}, drawMap(map));
  const words = kind === "heading" ? [html("strong", {}, text)] : kind === "prose" ? text.split(/(\n\n)/).map(paragraph) : [text];
  return html("div", {}, ...words, ...choices.flatMap(({ label, line = "" }) => [" ", commandButton(line, label)]));
}

/** @param {Choice} cell */
function cell({ label, line }) {
  return html("td", label.length <= shortCell ? { class: "short" } : {}, line ? commandButton(line, label) : label);
}

/**
 * One that is a map or a table needs letters of one width.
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
