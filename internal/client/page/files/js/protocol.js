// The shapes of what the server sends. Only the type checker reads this file.

/**
 * @typedef {object} Game
 * @property {"camp" | "catacomb" | "private" | "daily" | "adventure" | "arena"} kind
 * @property {string} [title] of an adventure
 * @property {"standard" | "survival"} [mode]
 * @property {string} [difficulty]
 * @property {boolean} [practice]
 */

/**
 * @typedef {object} Cell
 * @property {boolean} [seen]
 * @property {boolean} [here]
 * @property {boolean} [exit]
 * @property {number} [smell]
 * @property {number} [heroes] other than the reader
 * @property {boolean} [east] a passage
 * @property {boolean} [south] a passage
 */

/**
 * @typedef {object} Chart
 * @property {number} rows
 * @property {number} cols
 * @property {Cell[]} cells row by row
 * @property {boolean} [passages] set for an adventure, whose rooms are not all joined
 * @property {string[]} [others]
 */

/** @typedef {{ number?: number, name: string, health: number, max_health: number }} Fighter */

/**
 * @typedef {object} Status
 * @property {string} hero
 * @property {Game} game
 * @property {number} health
 * @property {number} max_health
 * @property {number} gold
 * @property {string} place
 * @property {{ direction: string }[]} ways
 * @property {number} smell
 * @property {number} moves_to_exit
 * @property {number} rounds
 * @property {string[]} [carrying]
 * @property {{ heroes: string[] | null, more?: number }} company
 * @property {Fighter[]} [enemies]
 * @property {Chart} [map]
 */

/** @typedef {{ reader: boolean, colour: boolean, panel: boolean }} Settings */

/** @typedef {"actor" | "target" | "bystander"} View */

/**
 * The shape of data depends on the type. Its reader says which it expects.
 * @typedef {{ type: string, view?: View, text?: string, data?: unknown }} Message
 */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {string} unit
 * @property {boolean} party
 * @property {{ rank: number, hero: string, guest: boolean, score: number, run: number }[]} entries
 */

export {};
