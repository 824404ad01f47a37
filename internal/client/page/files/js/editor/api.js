// This module calls the editor's web API, and describes the shapes of its answers.

import { ownToken } from "../tokens.js";

/** @typedef {{ door?: string, key?: string, open?: boolean, locked?: boolean }} Door */
/** @typedef {Door & { way: string, to: string, name: string, hidden?: boolean }} Exit */
/** @typedef {{ id: string, name: string, x: number, y: number, exits: Exit[], monsters?: number, items?: number }} Room */
/** @typedef {{ revision: number, area: string, title: string, rooms: Room[], total: number }} AreaMap */
/** @typedef {{ kind: string, things: { id: string, name: string }[], total: number }} Listing */

/**
 * @typedef {object} Input
 * @property {string} type
 * @property {number} [least]
 * @property {number} [most]
 * @property {string[]} [choices] These are the values that a choice allows, or the keys that a table allows.
 * @property {string[]} [hints] These are suggestions, such as the usual keys of a table.
 * @property {string} [kind] This is the kind of definition that a ref names.
 * @property {string} [record]
 * @property {Input} [of]
 */

/** @typedef {Input & { key: string, doc: string, required?: boolean, bare?: boolean }} Field */
/** @typedef {Record<string, unknown>} Values */
/**
 * @typedef {object} Form
 * @property {string} key
 * @property {string} title
 * @property {string} root
 * @property {Record<string, Field[]>} records
 * @property {string} base
 * @property {Values} values
 * @property {string} [scriptHelp]
 * @property {string} [readOnly]
 */

/** @typedef {{ path?: string[], words: string, line?: number }} Problem */
/** @typedef {{ error: string, problems?: Problem[], form?: Form, mine?: Values }} Failure */

const timeout = 15_000;

/**
 * Calls one route of a draft. A request with a body is a POST.
 * @template T
 * @param {string} realm
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {object} [body]
 * @returns {Promise<{ answer: T, failure?: undefined } | { answer?: undefined, failure: Failure }>}
 */
export async function request(realm, route, query, body) {
  try {
    const response = await fetch(`api/build/${encodeURIComponent(realm)}/${route}?${new URLSearchParams(query)}`, {
      method: body ? "POST" : "GET",
      headers: { "Catacomb-Token": ownToken(), "Content-Type": "application/json" },
      body: body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(timeout),
    });
    const data = await response.json();
    return response.ok ? { answer: data } : { failure: data };
  } catch {
    return { failure: { error: "The server has not answered. Try again." } };
  }
}
