// Makes a form's fields from the server's description of the format. No key is known here by name.

/** @import { Field, Input, Values } from "./api.js" */
/** @import { Control, Scope } from "./inputs.js" */
import { html } from "../dom.js";
import { newID, plainInput } from "./inputs.js";

/**
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {() => unknown} read
 * @property {Control} [control] if it is only one
 * @property {(step: string) => Widget | undefined} [child]
 */

/** @typedef {Scope & { records: Record<string, Field[]> }} Context */

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
export function record(name, value, context) {
  const values = /** @type {Values} */ (value ?? {});
  const fields = (context.records[name] ?? []).map((field) => ({ ...field, widget: labelled(field, values[field.key], context) }));
  const main = fields.find(({ bare }) => bare);
  const rest = fields.filter((field) => field !== main);
  const grid = html("div", { class: "fields" }, ...rest.map(({ widget }) => widget.element));
  const set = rest.filter(({ key }) => isSet(values[key]));
  const summary = set.length > 0 ? set.map(({ key }) => spoken(key)).join(", ") : "More";
  return {
    element: main ? html("div", { class: "record" }, main.widget.element, html("details", {}, html("summary", {}, summary), grid)) : grid,
    read: () => Object.fromEntries(fields.map(({ key, widget }) => [key, widget.read()]).filter(([, held]) => isSet(held))),
    child: (step) => fields.find(({ key }) => key === step)?.widget,
  };
}

/** @param {unknown} value */
function isSet(value) {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** @param {string} key */
function spoken(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
export function labelled(field, value, context) {
  const name = spoken(field.key);
  const widget = widgetFor(field, name, value, context);
  const { control } = widget;
  const help = html("small", { id: newID() }, field.doc + rangeOf(field.of ?? field));
  const attributes = { class: `field ${field.type}`, "data-key": field.key };
  if (control) {
    control.id = newID();
    control.required = Boolean(field.required);
    control.setAttribute("aria-describedby", help.id);
    return { ...widget, element: html("div", attributes, html("label", { for: control.id }, name), widget.element, help) };
  }
  if (field.type === "record") {
    const element = html("details", attributes, html("summary", {}, name, " ", help), widget.element);
    element.open = isSet(value);
    return { ...widget, element };
  }
  return { ...widget, element: html("fieldset", attributes, html("legend", {}, name, " ", help), widget.element) };
}

/** @param {Input} input */
function rangeOf({ type, least = 0, most }) {
  if (!most) return "";
  return ` From ${least} to ${most.toLocaleString("en")}${type === "span" ? ", such as 2-5" : ""}.`;
}

/**
 * @param {Input} input
 * @param {string} name
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
function widgetFor(input, name, value, context) {
  if (input.record) return record(input.record, value, context);
  if (input.of) return rows(input, input.of, name, Array.isArray(value) ? value : [], context);
  const { control, parts, read } = plainInput(input, value, context);
  return { element: html("div", { class: "control" }, ...parts), control, read };
}

/**
 * A list, or a table, whose rows have a word as well.
 * @param {Input} input
 * @param {Input} of
 * @param {string} name
 * @param {unknown[]} values
 * @param {Context} context
 * @returns {Widget}
 */
function rows({ type, choices, hints }, of, name, values, context) {
  const list = html("ol", {});
  const adder = html("button", { type: "button", class: "add", "aria-label": `Add to ${name}` }, "+ Add");
  /** @type {WeakMap<Element, Widget & { word: Control | undefined }>} */
  const widgets = new WeakMap();
  const all = () => [...list.children].flatMap((row) => widgets.get(row) ?? []);
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {unknown} value */
  const add = (value) => {
    const [key, held] = type === "table" && Array.isArray(value) ? value : ["", value];
    const word = type === "table" ? plainInput(choices ? { type: "choice", choices } : { type: "phrase", hints }, key, context) : undefined;
    const widget = widgetFor(of, name, held, context);
    const row = html("li", { class: of.record ? "card-row" : "" });
    widget.control?.setAttribute("aria-label", name);
    if (word) {
      word.control.setAttribute("aria-label", `${name}: word`);
      word.control.setAttribute("placeholder", hints?.[0] ? `${hints[0]}…` : "Word");
      row.append(html("div", { class: "word" }, ...word.parts));
    }
    const raise = rowButton("↑", `Move up in ${name}`, () => {
      row.previousElementSibling?.before(row);
      (row.previousElementSibling ? raise : remove).focus();
      changed();
    });
    const remove = rowButton("✕", `Remove from ${name}`, () => {
      row.remove();
      adder.focus();
      changed();
    });
    row.append(widget.element, html("div", { class: "row-tools" }, ...(word ? [] : [raise]), remove));
    widgets.set(row, { ...widget, element: row, word: word?.control });
    list.append(row);
    return row;
  };

  values.forEach(add);
  adder.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    focusWithin(add(undefined));
    changed();
  });
  return {
    element: html("div", {}, list, adder),
    read: () => all().map(({ word, read }) => (word ? [word.value, read()] : read())),
    child: (step) => (type === "table" ? all().findLast(({ word }) => word?.value === step) : all()[Number(step)]),
  };
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => void} act
 */
function rowButton(sign, label, act) {
  const button = html("button", { type: "button", "aria-label": label, title: label }, sign);
  button.addEventListener("click", ({ detail }) => detail > 1 || act()); // the next row's has moved under the pointer
  return button;
}

/** @param {HTMLElement} element */
export function focusWithin(element) {
  const first = element.querySelector("input, select, textarea, button");
  if (first instanceof HTMLElement) first.focus();
}
