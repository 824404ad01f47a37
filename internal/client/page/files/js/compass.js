/** These are the four main directions, in the order of the arrow buttons. */
export const compass = [
  { name: "west", key: "ArrowLeft", right: -1, down: 0, degrees: 270 },
  { name: "north", key: "ArrowUp", right: 0, down: -1, degrees: 0 },
  { name: "south", key: "ArrowDown", right: 0, down: 1, degrees: 180 },
  { name: "east", key: "ArrowRight", right: 1, down: 0, degrees: 90 },
];

/** These are the diagonal directions, which only some maps have. */
export const diagonals = [
  { name: "northeast", right: 1, down: -1, degrees: 45 },
  { name: "southeast", right: 1, down: 1, degrees: 135 },
  { name: "southwest", right: -1, down: 1, degrees: 225 },
  { name: "northwest", right: -1, down: -1, degrees: 315 },
];
