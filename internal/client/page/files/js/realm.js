// Reads what only a realm's status has.

/** @import { Chart, Status } from "./protocol.js" */

/** @param {Status | null} status */
export function isRealm(status) {
  return Boolean(status?.area);
}

/**
 * A button names a room, a thing or a monster by a number, which means nothing to the player.
 * @param {string} line
 * @param {Status | null} status
 */
export function withNames(line, status) {
  if (!status) return line;
  const room = status.map?.cells.find(({ room }) => line === `walk #${room}`);
  if (room?.name) return `walk ${room.name}`;
  const { things = [], folk = [], wares = [], enemies = [], character } = status;
  const known = [...things, ...folk, ...wares, ...enemies, ...(character?.gear ?? [])];
  return line.replace(/(?<= )#\d+(?= |$)/g, (ref) => known.find((one) => one.ref === ref)?.name ?? ref);
}

/**
 * Says where a cell is from the hero, and what is known of it.
 * @param {Chart} chart
 * @param {number} index
 */
export function bearing({ cols, cells }, index) {
  const here = cells.findIndex((cell) => cell.here);
  const down = Math.floor(index / cols) - Math.floor(here / cols);
  const right = (index % cols) - (here % cols);
  const legs = [down && `${Math.abs(down)} ${down < 0 ? "north" : "south"}`, right && `${Math.abs(right)} ${right < 0 ? "west" : "east"}`];
  const { up, down: hasDown, heroes } = cells[index] ?? {};
  const words = [
    legs.filter(Boolean).join(" and ") || "you are here",
    up && "a way up",
    hasDown && "a way down",
    heroes && `${heroes} other ${heroes === 1 ? "hero" : "heroes"}`,
  ];
  return { steps: Math.abs(down) + Math.abs(right), words: words.filter(Boolean).join(", ") };
}
