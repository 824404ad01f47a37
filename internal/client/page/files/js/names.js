// A button names a room, an item or a monster by a number, which means nothing to the player. This module puts the names back.

/** @import { Status } from "./protocol.js" */
import { walkLine } from "./map.js";

/**
 * Returns a line that the player has sent, as the story should show it.
 * @param {string} line
 * @param {Status | null} status
 */
export function withNames(line, status) {
  if (!status) return line;
  const destination = status.map?.cells.find((cell) => line === walkLine(cell));
  if (destination?.name) return `walk ${destination.name}`;
  const { things = [], folk = [], wares = [], enemies = [], character } = status;
  const named = [...things, ...folk, ...wares, ...enemies, ...(character?.gear ?? [])];
  return line.replace(/(?<= )#\d+(?= |$)/g, (ref) => named.find((one) => one.ref === ref)?.name ?? ref);
}
