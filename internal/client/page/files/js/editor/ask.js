// This module runs the small dialog that asks for the words of a command.

/** @import { Field } from "./api.js" */
/** @import { Control, Scope } from "./inputs.js" */
import { find, html } from "../dom.js";
import { ignoresTaps, markMoved } from "../taps.js";
import { fieldWidget } from "./fields.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb
 * @property {string} [note]
 * @property {(Field & { value?: string })[]} [fields]
 * @property {(first: string) => string[]} [prefill] This gives the values of the other fields, from the value of the first.
 */

const dialog = find("ask", HTMLDialogElement);

const state = {
  /** This acts on the answers to the question that is open. */
  onSubmit: /** @type {(() => void) | null} */ (null),
};

export function startAsking() {
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const { onSubmit } = state;
    stopAsking();
    onSubmit?.();
  });
  // The second half of the double click that opened the dialog may land on one of its buttons.
  // An event's detail counts its clicks, and is 0 for the click that the Enter key makes.
  /** @param {MouseEvent} event */
  const ignoreStrayClick = (event) => {
    if (event.detail > 0 && ignoresTaps(dialog)) event.preventDefault();
  };
  dialog.addEventListener("click", ignoreStrayClick, { capture: true });
  dialog.addEventListener("mousedown", (event) => {
    if (event.detail > 1) ignoreStrayClick(event);
  });
  find("ask-cancel", HTMLElement).addEventListener("click", (event) => {
    if (!event.defaultPrevented) stopAsking();
  });
}

export function stopAsking() {
  state.onSubmit = null;
  if (!dialog.open) return;
  dialog.close();
  markMoved(document.body);
}

/**
 * Opens the dialog. When it is submitted, the callback is given one answer for each field.
 * @param {Question} question
 * @param {Scope} scope
 * @param {(answers: string[]) => void} onAnswers
 */
export function ask({ title, verb, note, fields = [], prefill }, scope, onAnswers) {
  const widgets = fields.map((field) => fieldWidget(field, field.value, { ...scope, records: {} }));
  find("ask-title", HTMLElement).textContent = title;
  find("ask-go", HTMLElement).textContent = verb;
  find("ask-fields", HTMLElement).replaceChildren(...(note ? [html("p", {}, note)] : []), ...widgets.map(({ element }) => element));
  state.onSubmit = () => onAnswers(widgets.map(({ read }) => String(read() || "").trim()));
  const [first, ...others] = widgets.flatMap(({ control }) => control ?? []);
  if (first && prefill) keepPrefilled(first, others, prefill);
  dialog.showModal();
  widgets.find(({ read }) => read() === "")?.control?.focus();
  markMoved(dialog);
}

/**
 * Fills the other controls whenever the first one changes, but leaves alone any in which the builder has typed.
 * @param {Control} first
 * @param {Control[]} others
 * @param {(first: string) => string[]} prefill
 */
function keepPrefilled(first, others, prefill) {
  /** @type {string[]} */
  let filled = [];
  const fill = () => {
    const values = prefill(first.value);
    for (const [i, control] of others.entries()) {
      const isTyped = control.value !== (filled[i] ?? "");
      if (!isTyped) control.value = values[i] ?? "";
    }
    filled = values;
  };
  first.addEventListener("change", fill);
  fill();
}
