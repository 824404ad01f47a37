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
 * @property {string} [mark] what is known to be there
 * @property {string} [note] what the smell was of
 * @property {boolean} [east] a passage
 * @property {boolean} [south] a passage
 * @property {boolean} [southeast] a passage
 * @property {boolean} [southwest] a passage
 * @property {boolean} [up]
 * @property {boolean} [down]
 * @property {number} [room] in a realm, the number that walk takes
 * @property {string} [name]
 */

/**
 * @typedef {object} Chart
 * @property {number} rows
 * @property {number} cols
 * @property {Cell[]} cells row by row
 * @property {boolean} [passages] set for an adventure or a realm, whose rooms are not all joined
 * @property {string[]} [others]
 */

/**
 * @typedef {object} Fighter
 * @property {number} [number]
 * @property {string} [ref] the word that names this one alone in a command
 * @property {string} name
 * @property {number} health
 * @property {number} max_health
 * @property {string} [plan] what it will do, in words that follow its name
 * @property {boolean} [dangerous]
 * @property {boolean} [targeted]
 * @property {Choice[]} [actions]
 */

/** @typedef {{ id?: string, ref?: string, name: string, does: string, slot?: string, worn?: boolean, count?: number, price?: number, actions?: Choice[] }} Item */

/**
 * @typedef {object} Character
 * @property {string} calling
 * @property {number} breath
 * @property {number} max_breath
 * @property {number} guard_cost
 * @property {{ name: string, breath: number, does: string }[]} skills
 * @property {Item[]} gear
 * @property {number} pack_size
 * @property {number} [experience] in a realm, as are the totals at which levels come
 * @property {number} [last_level]
 * @property {number} [next_level] none at the last
 */

/** @typedef {{ name: string, health: number, max_health: number, place: string, away?: boolean }} Friend */

/**
 * @typedef {object} Status
 * @property {string} hero
 * @property {{ kind: string, world?: string }} game
 * @property {string} where
 * @property {number} room
 * @property {string} place the room's name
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
 * @property {number} gold
 * @property {Character} [character]
 * @property {Item[]} [things] that can be taken or bought here
 * @property {Friend[]} [friends]
 * @property {string} [area] only in a realm, as are the rest
 * @property {boolean} [dark]
 * @property {Item[]} [folk]
 * @property {Item[]} [wares]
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
 * @property {string} [tiebreak_unit]
 * @property {boolean} party
 * @property {{ rank: number, hero: string, guest: boolean, score: number, tiebreak?: number, run: number }[]} entries
 */

/**
 * @typedef {object} Results
 * @property {number} event
 * @property {string} title
 * @property {string} state
 * @property {string} words
 * @property {string} ties
 * @property {number} starts_ms
 * @property {number} ends_ms
 * @property {number} now_ms
 * @property {Board & { more?: boolean }} board
 */

export {};
