// This module makes the controls that hold a single value.

/** @import { Input, Listing } from "./api.js" */
import { html } from "../dom.js";
import { request } from "./api.js";
import { scriptBox } from "./script.js";

/**
 * A scope says in which realm and area an input looks for IDs.
 * @typedef {{ realm: string, area: string, scriptHelp?: string | undefined }} Scope
 */

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** Typing must pause for this many milliseconds before the server is asked for IDs. */
const typingPause = 150;
const noCorrections = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

const ids = { last: 0 };

/** Returns an ID that no other element has. */
export function newID() {
  ids.last++;
  return `made-${ids.last}`;
}

/**
 * @param {Input} input
 * @param {unknown} value
 * @param {Scope} scope
 * @returns {{ control: Control, parts: HTMLElement[], read(): unknown }}
 */
export function plainInput(input, value, scope) {
  if (input.type === "flag") {
    const box = html("input", { type: "checkbox" });
    box.checked = value === true;
    return { control: box, parts: [box], read: () => box.checked };
  }
  const words = typeof value === "string" ? value : "";
  const [control, ...rest] = controlFor(input, words, scope);
  control.value = words;
  const isScript = input.type === "script" && control instanceof HTMLTextAreaElement;
  const parts = isScript ? scriptBox(control, scope.scriptHelp) : [control, ...rest];
  return { control, parts, read: () => control.value };
}

/**
 * @param {Input} input
 * @param {string} words
 * @param {Scope} scope
 * @returns {[Control, ...HTMLElement[]]}
 */
function controlFor({ type, least = 0, choices = [], hints, kind = "" }, words, scope) {
  switch (type) {
    case "prose":
      return [html("textarea", { rows: 2 })];
    case "script":
      return [html("textarea", { rows: 4, wrap: "off", ...noCorrections })];
    case "number":
      // An input of the type number would silently drop any text that it cannot read. A phone's keypad has no minus sign.
      return [html("input", { inputmode: least < 0 ? "text" : "numeric", ...noCorrections })];
    case "word":
      return inputWithSuggestions(hints ?? []);
    case "formula":
    case "span":
      return [html("input", noCorrections)];
    case "maybe":
      return [select({ "": "(default)", true: "yes", false: "no" })];
    case "choice":
      return [select(Object.fromEntries(["", ...choices, words].map((word) => [word, word || "(none)"])))];
    case "ref":
      return refInput(kind, scope);
    default:
      return hints ? inputWithSuggestions(hints) : [html("input", { autocomplete: "off" })];
  }
}

/** @param {Record<string, string>} labelsByValue */
function select(labelsByValue) {
  return html("select", {}, ...Object.entries(labelsByValue).map(([value, label]) => html("option", { value }, label)));
}

/**
 * @param {string[]} words
 * @returns {[HTMLInputElement, HTMLDataListElement]}
 */
function inputWithSuggestions(words) {
  const list = html("datalist", { id: newID() }, ...words.map((value) => html("option", { value })));
  return [html("input", { list: list.id, ...noCorrections }), list];
}

/**
 * Returns an input that suggests only the IDs that fit what has been typed, since a realm may have too many to send.
 * @param {string} kind
 * @param {Scope} scope
 * @returns {[HTMLInputElement, HTMLDataListElement]}
 */
function refInput(kind, { realm, area }) {
  const [field, list] = inputWithSuggestions([]);
  let timer = 0;
  const suggest = async () => {
    const words = field.value;
    const { answer } = await request(realm, "offers", { kind, area, words });
    const things = /** @type {Listing | undefined} */ (answer)?.things;
    if (things && words === field.value) list.replaceChildren(...things.map(({ id, name }) => html("option", { value: id }, name)));
  };
  field.placeholder = `Choose ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  field.addEventListener("focus", suggest);
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, typingPause);
  });
  return [field, list];
}
