// The controls that hold one value.

/** @import { Input, Listing } from "./api.js" */
import { html } from "../dom.js";
import { request } from "./api.js";
import { scriptBox } from "./script.js";

/** @typedef {{ realm: string, area: string, scriptHelp?: string | undefined }} Scope where ids are looked for */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** How long typing must pause before ids are asked for. */
const pause = 150;
const exact = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

let lastID = 0;

export function newID() {
  return `made-${++lastID}`;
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
function controlFor({ type, choices = [], hints, kind = "" }, words, scope) {
  switch (type) {
    case "prose":
      return [html("textarea", { rows: 2 })];
    case "script":
      return [html("textarea", { rows: 4, wrap: "off", ...exact })];
    case "number": // not type=number, which would drop what it cannot read without a word
      return [html("input", { inputmode: "numeric", ...exact })];
    case "span":
      return [html("input", exact)];
    case "maybe":
      return [select({ "": "(default)", true: "yes", false: "no" })];
    case "choice":
      return [select(Object.fromEntries(["", ...choices, words].map((word) => [word, word || "(none)"])))];
    case "ref":
      return reference(kind, scope);
    default:
      return hints ? suggesting(hints) : [html("input", { autocomplete: "off" })];
  }
}

/** @param {Record<string, string>} labels by value */
function select(labels) {
  return html("select", {}, ...Object.entries(labels).map(([value, label]) => html("option", { value }, label)));
}

/**
 * @param {string[]} words
 * @returns {[HTMLInputElement, HTMLDataListElement]}
 */
function suggesting(words) {
  const list = html("datalist", { id: newID() }, ...words.map((value) => html("option", { value })));
  return [html("input", { list: list.id, ...exact }), list];
}

/**
 * Offers the ids that fit what has been typed, since a realm may have too many to send.
 * @param {string} kind
 * @param {Scope} scope
 * @returns {[HTMLInputElement, HTMLDataListElement]}
 */
function reference(kind, { realm, area }) {
  const [field, list] = suggesting([]);
  let timer = 0;
  const offer = async () => {
    const words = field.value;
    const { answer } = await request(realm, "offers", { kind, area, words });
    const things = /** @type {Listing | undefined} */ (answer)?.things;
    if (things && words === field.value) list.replaceChildren(...things.map(({ id, name }) => html("option", { value: id }, name)));
  };
  field.placeholder = `Choose ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  field.addEventListener("focus", offer);
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(offer, pause);
  });
  return [field, list];
}
