// This module makes a form's fields from the server's description of the format. It knows no key of the format by name.

/** @import { Field, Input, Values } from "./api.js" */
/** @import { Control, Scope } from "./inputs.js" */
import { html } from "../dom.js";
import { newID, plainInput } from "./inputs.js";

/**
 * A widget edits one value, which may be a record or a list of further widgets.
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {() => unknown} read
 * @property {Control} [control] This is set if the widget has only one control.
 * @property {(step: string) => Widget | undefined} [child]
 */

/** @typedef {Scope & { records: Record<string, Field[]> }} Context */

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
export function recordWidget(name, value, context) {
  const values = /** @type {Values} */ (value ?? {});
  const fields = (context.records[name] ?? []).map((field) => ({ ...field, widget: fieldWidget(field, values[field.key], context) }));
  const main = fields.find(({ bare }) => bare);
  // A list does not show the label of a main field, which matters only if the field can be left empty.
  if (main && !main.required) main.widget.control?.setAttribute("placeholder", main.doc);
  const rest = fields.filter((field) => field !== main);
  const grid = html("div", { class: "fields" }, ...rest.map(({ widget }) => widget.element));
  const set = rest.filter(({ key }) => isSet(values[key]));
  // Where the main field may be empty, as in an outcome, the folded values are what tells one record from another.
  /** @param {Field} field */
  const describe = ({ key }) => (!main?.required && typeof values[key] === "string" ? `${labelOf(key)}: ${values[key]}` : labelOf(key));
  const summary = set.length > 0 ? set.map(describe).join(", ") : "More";
  // If a record has a main field, its other fields are folded away under that one.
  const folded = main && html("details", {}, html("summary", {}, summary), grid);
  return {
    element: folded ? html("div", { class: "record" }, main.widget.element, folded) : grid,
    read: () => Object.fromEntries(fields.map(({ key, widget }) => [key, widget.read()]).filter(([, entry]) => isSet(entry))),
    child: (step) => fields.find(({ key }) => key === step)?.widget,
  };
}

/** @param {unknown} value */
function isSet(value) {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** @param {string} key */
function labelOf(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
export function fieldWidget(field, value, context) {
  const name = labelOf(field.key);
  const widget = widgetFor(field, name, value, context);
  const { control } = widget;
  const help = html("small", { id: newID() }, field.doc + rangeText(field.of ?? field));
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
function rangeText({ type, least = 0, most }) {
  if (!most) return "";
  return ` From ${least.toLocaleString("en")} to ${most.toLocaleString("en")}${type === "span" ? ", such as 2-5" : ""}.`;
}

/**
 * @param {Input} input
 * @param {string} name
 * @param {unknown} value
 * @param {Context} context
 * @returns {Widget}
 */
function widgetFor(input, name, value, context) {
  if (input.record) return recordWidget(input.record, value, context);
  if (input.of) return listWidget(input, input.of, name, Array.isArray(value) ? value : [], context);
  const { control, parts, read } = plainInput(input, value, context);
  return { element: html("div", { class: "control" }, ...parts), control, read };
}

/**
 * Returns a widget for a list or a table. A table is a list in which each row also has a word as its key.
 * @param {Input} input
 * @param {Input} of
 * @param {string} name
 * @param {unknown[]} values
 * @param {Context} context
 * @returns {Widget}
 */
function listWidget({ type, choices, hints }, of, name, values, context) {
  const list = html("ol", {});
  const addButton = html("button", { type: "button", class: "add", "aria-label": `Add to ${name}` }, "+ Add");
  /** @type {WeakMap<Element, Widget & { word: Control | undefined }>} */
  const widgets = new WeakMap();
  const rowWidgets = () => [...list.children].flatMap((row) => widgets.get(row) ?? []);
  const reportChange = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {unknown} value */
  const add = (value) => {
    const [key, entry] = type === "table" && Array.isArray(value) ? value : ["", value];
    const keyInput = choices ? { type: "choice", choices } : { type: "phrase", hints };
    const word = type === "table" ? plainInput(keyInput, key, context) : undefined;
    const widget = widgetFor(of, name, entry, context);
    const row = html("li", { class: of.record ? "card-row" : "" });
    widget.control?.setAttribute("aria-label", name);
    if (word) {
      word.control.setAttribute("aria-label", `${name}: word`);
      word.control.setAttribute("placeholder", hints?.[0] ? `${hints[0]}…` : "Word");
      row.append(html("div", { class: "word" }, ...word.parts));
    }
    const upButton = rowButton("↑", `Move up in ${name}`, () => {
      row.previousElementSibling?.before(row);
      (row.previousElementSibling ? upButton : removeButton).focus();
      reportChange();
    });
    const removeButton = rowButton("✕", `Remove from ${name}`, () => {
      row.remove();
      addButton.focus();
      reportChange();
    });
    row.append(widget.element, html("div", { class: "row-tools" }, ...(word ? [] : [upButton]), removeButton));
    widgets.set(row, { ...widget, element: row, word: word?.control });
    list.append(row);
    return row;
  };

  values.forEach(add);
  addButton.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    focusWithin(add(undefined));
    reportChange();
  });
  return {
    element: html("div", {}, list, addButton),
    read: () => rowWidgets().map(({ word, read }) => (word ? [word.value, read()] : read())),
    child: (step) => (type === "table" ? rowWidgets().findLast(({ word }) => word?.value === step) : rowWidgets()[Number(step)]),
  };
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => void} onClick
 */
function rowButton(sign, label, onClick) {
  const button = html("button", { type: "button", "aria-label": label, title: label }, sign);
  // The second half of a double click is ignored, since the button of the next row has moved under the pointer.
  button.addEventListener("click", ({ detail }) => {
    if (detail <= 1) onClick();
  });
  return button;
}

/** @param {HTMLElement} element */
export function focusWithin(element) {
  const first = element.querySelector("input, select, textarea, button");
  if (first instanceof HTMLElement) first.focus();
}
