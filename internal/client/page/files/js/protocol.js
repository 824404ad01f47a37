// The shapes of what the server sends. Only the type checker reads this file.

/** @typedef {{ label: string, line?: string }} Choice */

/** @typedef {{ prompt: string, choices?: Choice[], routine?: boolean, cancellable?: boolean }} Question */

/** @typedef {{ kind: string, text: string, rows?: Choice[][], map?: Chart, choices?: Choice[] }} Block */

/** @typedef {{ label: string, value: string, note?: string, tone?: string, figure?: boolean }} Fact */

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
 * @property {string} where
 * @property {string} [scene] a picture, in place of a map
 * @property {boolean} [safe] health means nothing here
 * @property {number} health
 * @property {number} max_health
 * @property {{ direction: string }[]} ways
 * @property {Fact[]} [facts]
 * @property {Choice[]} [offers]
 * @property {Choice[]} [targets]
 * @property {string[]} [waiting]
 * @property {{ heroes: string[] | null, more?: number }} company
 * @property {Fighter[]} [enemies]
 * @property {Chart} [map]
 */

/** @typedef {{ reader: boolean, colour: boolean, panel: boolean }} Settings */

/**
 * The shape of data depends on the type. Its reader says which it expects.
 * @typedef {{ type: string, text?: string, data?: unknown, tone?: string, blocks?: Block[] }} Message
 */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {string} unit
 * @property {boolean} party
 * @property {{ rank: number, hero: string, guest: boolean, score: number, run: number }[]} entries
 */

export {};
