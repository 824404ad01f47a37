// The small dialog that asks for the words of a command.

/** @import { Field } from "./api.js" */
/** @import { Scope } from "./inputs.js" */
import { find, html } from "../dom.js";
import { isSettling, settle } from "../rows.js";
import { labelled } from "./fields.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb
 * @property {string} [note]
 * @property {(Field & { value?: string })[]} [fields]
 * @property {(first: string) => string[]} [prefill] gives the values of the other fields, but for typed ones, whenever the first is chosen
 */

const dialog = find("ask", HTMLDialogElement);

/** @type {(() => void) | null} */
let answer = null;

export function startAsking() {
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const act = answer;
    stopAsking();
    act?.();
  });
  // The second half of the double click that opened it may land on a button. Enter's click has no detail.
  dialog.addEventListener("click", (event) => event.detail > 0 && isSettling(dialog) && event.preventDefault(), { capture: true });
  dialog.addEventListener("mousedown", (event) => event.detail > 1 && isSettling(dialog) && event.preventDefault());
  find("ask-cancel", HTMLElement).addEventListener("click", (event) => event.defaultPrevented || stopAsking());
}

export function stopAsking() {
  answer = null;
  if (!dialog.open) return;
  dialog.close();
  settle(document.body);
}

/**
 * @param {Question} question
 * @param {Scope} scope
 * @param {(answers: string[]) => void} act given each field's, on one line
 */
export function ask({ title, verb, note, fields = [], prefill }, scope, act) {
  const widgets = fields.map((field) => labelled(field, field.value, { ...scope, records: {} }));
  find("ask-title", HTMLElement).textContent = title;
  find("ask-go", HTMLElement).textContent = verb;
  find("ask-fields", HTMLElement).replaceChildren(...(note ? [html("p", {}, note)] : []), ...widgets.map(({ element }) => element));
  answer = () => act(widgets.map(({ read }) => String(read() || "").trim()));
  const [first, ...others] = widgets.flatMap(({ control }) => control ?? []);
  if (first && prefill) {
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
  dialog.showModal();
  widgets.find(({ read }) => read() === "")?.control?.focus();
  settle(dialog);
}
