// A button may send English, and names a room, an item or a monster by a number. This module turns such a line into the player's own words.

/** @import { Status } from "./protocol.js" */
import { walkLine } from "./map.js";
import { commandWord } from "./words.js";

/** No more lines than this can be waiting for their echoes. */
const maxPressed = 64;

/**
 * These are the latest lines that buttons and keys have sent. A line that the player typed is not translated.
 * @type {string[]}
 */
const pressed = [];

/** @param {string} line */
export function notePressed(line) {
  pressed.push(line);
  if (pressed.length > maxPressed) pressed.shift();
}

/**
 * Returns a line that the player has sent, as the story should show it.
 * @param {string} line
 * @param {Status | null} status
 */
export function withNames(line, status) {
  const index = pressed.indexOf(line);
  pressed.splice(0, index + 1);
  if (!status) return line;
  const destination = status.map?.cells.find((cell) => line === walkLine(cell));
  if (destination?.name) return `${commandWord("walk")} ${destination.name}`;
  const offered = [...(status.targets ?? []), ...(status.details ?? [])].find((choice) => choice.line === line);
  if (offered && index >= 0 && /^(choices|look) /.test(line)) return offered.label;
  const { things = [], folk = [], wares = [], enemies = [], character } = status;
  const named = [...things, ...folk, ...wares, ...enemies, ...(character?.gear ?? [])];
  const shown = index < 0 ? line : line.split(" ").map(commandWord).join(" ");
  return shown.replace(/(?<= )#\d+(?= |$)/g, (ref) => named.find((one) => one.ref === ref)?.name ?? ref);
}
