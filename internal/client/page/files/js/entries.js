// Turns messages into entries of the story. One of an unknown type is simply its text.

/** @import { Chart, Message } from "./protocol.js" */
import { commandButton, html } from "./dom.js";
import { drawMap } from "./map.js";
import { toneOf } from "./tones.js";

/** @param {Message} message */
export function entryFor(message) {
  return html("div", { class: toneOf(message), "data-type": message.type }, ...contents(message));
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
 * @param {Message} message
 * @returns {(Node | string)[]}
 */
function contents({ type, view, text = "", data }) {
  switch (type) {
    case "turn":
    case "summary":
      return withHeading(text, /^.*/);
    case "room": {
      const { description = "" } = /** @type {{ description?: string }} */ (data);
      const above = text.endsWith(description) ? text.slice(0, text.length - description.length) : text;
      return [...withHeading(above, /^You are at .*/m), unwrap(text.slice(above.length))];
    }
    case "passage":
      return [unwrap(text)];
    case "notice":
      return withTables(text);
    case "map": {
      const chart = /** @type {Chart} */ (data);
      return [drawMap(chart), chart.others ? `Others: ${chart.others.join(", ")}.` : ""];
    }
    case "atlas": {
      const { nearby } = /** @type {{ nearby: Chart }} */ (data);
      return [drawMap(nearby), text.slice(text.indexOf("Rooms you have seen:"))];
    }
    case "objects": {
      const { objects } = /** @type {{ objects: { name: string }[] }} */ (data);
      return [text, ...objects.flatMap(({ name }) => [" ", shortcut(`take ${name.toLowerCase()}`)])];
    }
    case "invitation": {
      const { host } = /** @type {{ host: string }} */ (data);
      return view === "actor" ? [text] : [text, " ", shortcut(`join ${host}`)];
    }
    default:
      return [text];
  }
}

/**
 * @param {string} text
 * @param {RegExp} heading
 */
function withHeading(text, heading) {
  const match = heading.exec(text);
  if (!match) return [text];
  return [text.slice(0, match.index), html("strong", {}, match[0]), text.slice(match.index + match[0].length)];
}

/**
 * Joins the lines of prose that its author wrapped for a terminal. Short or indented lines, as of verse, stay.
 * @param {string} text
 */
function unwrap(text) {
  return text.replace(/^(\S.{49,})\n(?=\S)/gm, "$1 ");
}

/**
 * The server lines up columns with spaces, in indented lines. Real tables survive any font and width.
 * @param {string} text
 */
function withTables(text) {
  const blocks = text.split(/((?:^ {2}.*\S {2,}\S.*\n?(?:^ {3,}\S.*\n?)*)+)/m);
  return blocks.map((block, i) => (i % 2 ? table(block) : block));
}

/** @param {string} block */
function table(block) {
  // A line that only continues the one above is left to the browser to wrap.
  const lines = block
    .trim()
    .replace(/\n {3,}/g, " ")
    .split("\n");
  const rows = lines.map((line) => html("tr", {}, ...line.trim().split(/ {2,}/).map(tableCell)));
  return html("table", {}, html("tbody", {}, ...rows));
}

/** @param {string} text */
function tableCell(text) {
  const game = /^play [^\s[]+/.exec(text)?.[0];
  return html("td", {}, game ? shortcut(game) : text);
}

/** @param {string} line */
function shortcut(line) {
  return commandButton(line, line);
}
