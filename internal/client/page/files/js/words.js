// This module holds the page's own words, in the language of the hero's realm. A realm can reword them, so they only ever become text.

/** @import { PageWords } from "./protocol.js" */
import { english } from "./english.js";

/** @typedef {keyof typeof english} Key */

const state = {
  phrases: new Map(Object.entries(english)),
  commands: /** @type {Map<string, string>} */ (new Map()),
};

/**
 * Changes the words, and rewrites the fixed parts of the page. An element names the phrase for its text in data-phrase, and the
 * phrase for its label in data-label. With no argument, the words go back to English.
 * @param {PageWords} [words]
 */
export function setWords({ language, phrases, commands } = { language: "en", phrases: {}, commands: {} }) {
  state.phrases = new Map(Object.entries({ ...english, ...phrases }));
  state.commands = new Map(Object.entries(commands));
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-phrase]")) {
    element.textContent = state.phrases.get(element.getAttribute("data-phrase") ?? "") ?? "";
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", state.phrases.get(element.getAttribute("data-label") ?? "") ?? "");
  }
}

/**
 * Returns a phrase with its placeholders filled in.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function phrase(key, values = {}) {
  return (state.phrases.get(key) ?? "").replace(/\{(n|max|name)\}/g, (_, name) => String(values[name] ?? ""));
}

/**
 * Returns the word to show for an English command or direction. Any other word is returned as it is.
 * @param {string} word
 */
export function commandWord(word) {
  return state.commands.get(word) ?? word;
}

/**
 * Reports whether a line is a command, in English or in the realm's language.
 * @param {string} line
 * @param {string} name
 */
export function isCommand(line, name) {
  return line === name || line === commandWord(name);
}

/** @param {string} slot */
export function slotName(slot) {
  return state.phrases.get(`client_slot_${slot}`) ?? slot;
}

/** @param {string} text */
export function capitalize(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
