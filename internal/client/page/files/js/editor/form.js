// This module runs the dialog that edits one definition of a draft, such as a room or a monster.

/** @import { Failure, Form, Problem, Values } from "./api.js" */
/** @import { Widget } from "./fields.js" */
import { find, html } from "../dom.js";
import { ignoresTaps, markMoved } from "../taps.js";
import { request } from "./api.js";
import { focusWithin, recordWidget } from "./fields.js";
import { newID } from "./inputs.js";
import { selectLine } from "./script.js";
import { loadUnsaved, storeUnsaved } from "./unsaved.js";

/** @typedef {{ hero: string, realm: string }} Builder */

const dialog = find("form", HTMLDialogElement);
const body = find("form-fields", HTMLElement);
const message = find("form-words", HTMLElement);
const discardButton = find("form-discard", HTMLButtonElement);
const closeButton = find("form-close", HTMLButtonElement);
const saveButton = find("form-save", HTMLButtonElement);

/**
 * @typedef {object} OpenForm
 * @property {Builder} builder
 * @property {Form} form
 * @property {Widget} root
 * @property {Values} original These are the values that the form was opened with.
 * @property {Problem[]} conflicts These are another builder's changes that a save will replace. They are shown until the form closes.
 */

const state = {
  open: /** @type {OpenForm | null} */ (null),
  isSaving: false,
  /** This is given the lines that tell of a save in the story. It is set by startForm. */
  onSaved: /** @type {(lines: string[]) => void} */ (() => {}),
};

/** @param {(lines: string[]) => void} onSaved */
export function startForm(onSaved) {
  state.onSaved = onSaved;
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  dialog.addEventListener("input", () => {
    if (!discardButton.hidden) showMessage("");
    storeChanges();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
    else if (event.key === "Escape" && !event.isComposing) requestClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // A phone's back gesture closes a dialog, and cannot always be refused. The dialog then opens again, to ask about any changes.
  dialog.addEventListener("close", () => {
    if (!state.open || dialog.open) return;
    dialog.showModal();
    requestClose();
  });
  closeButton.addEventListener("click", () => {
    if (!ignoresTaps(dialog)) requestClose();
  });
  discardButton.addEventListener("click", () => {
    if (!ignoresTaps(dialog)) closeAndForget();
  });
  window.addEventListener("beforeunload", (event) => {
    if (isChanged()) event.preventDefault();
  });
}

/**
 * Opens the form of a definition, such as "room fen/start". It returns an error's words, or nothing if all is well.
 * @param {Builder} builder
 * @param {string} key
 * @returns {Promise<string>}
 */
export async function openForm(builder, key) {
  const { answer, failure } = await request(builder.realm, "form", { key });
  const form = /** @type {Form | undefined} */ (answer);
  if (form && !state.open) show(builder, form, form.values);
  return failure?.error ?? "";
}

/**
 * Hides the form of a builder who has left the draft. When a builder comes back, it shows the changes that they had not saved.
 * @param {Builder | null} builder
 */
export function changeBuilder(builder) {
  hide();
  const unsaved = builder && loadUnsaved(builder);
  if (!unsaved) return;
  const { form, values, clashes: conflicts = [] } = unsaved;
  show(builder, form, values, conflicts);
  for (const conflict of conflicts.toReversed()) markProblem(conflict);
  const warning = conflicts.length > 0 ? " Another builder has changed the same thing, and to save replaces theirs with yours." : "";
  showMessage(`These changes of yours are not saved yet.${warning}`);
}

/**
 * @param {Builder} builder
 * @param {Form} form
 * @param {Values} values
 * @param {Problem[]} conflicts
 */
function show(builder, form, values, conflicts = []) {
  const [kind = "", id = ""] = form.key.split(" ");
  // The ID of a rule has no area.
  const area = kind === "area" || id.includes("/") ? (id.split("/")[0] ?? "") : "";
  const context = { realm: builder.realm, area, records: form.records, scriptHelp: form.scriptHelp };
  // The original values are read back through widgets, so that they have the same shape as the values that they are compared with.
  const original = /** @type {Values} */ (recordWidget(form.root, form.values, context).read());
  const root = recordWidget(form.root, values, context);
  state.open = { builder, form, original, conflicts, root };
  find("form-title", HTMLElement).textContent = form.title || id || kind;
  find("form-key", HTMLElement).textContent = form.key;
  body.replaceChildren(root.element);
  showMessage(form.readOnly ?? "");
  if (dialog.open) return;
  dialog.showModal();
  body.scrollTop = 0;
  markMoved(dialog);
  // On a touch screen, the focus starts outside the fields, since a keyboard would cover half of the form.
  if (matchMedia("(pointer: coarse)").matches) closeButton.focus();
}

/** Returns the values that differ from the original ones. A value that has been emptied is null. */
function changes() {
  if (!state.open) return {};
  const { original, root } = state.open;
  const current = /** @type {Values} */ (root.read());
  const keys = Object.keys({ ...original, ...current }).filter((key) => JSON.stringify(original[key]) !== JSON.stringify(current[key]));
  return Object.fromEntries(keys.map((key) => [key, current[key] ?? null]));
}

function isChanged() {
  return Object.keys(changes()).length > 0;
}

async function save() {
  const saving = state.open;
  if (!saving || state.isSaving || ignoresTaps(dialog)) return;
  if (!isChanged()) return closeAndForget();
  const { builder, form } = saving;
  setSaving(true);
  const { answer, failure } = await request(builder.realm, "form", {}, { key: form.key, base: form.base, changes: changes() });
  setSaving(false);
  if (!failure) storeUnsaved(builder, null);
  if (state.open !== saving) return;
  if (failure) return showFailure(saving, failure);
  const { revision, notes = [] } = /** @type {{ revision: number, notes?: string[] }} */ (answer);
  closeAndForget();
  const outcome = revision ? `Saved the ${form.key}, as revision ${revision}.` : "That is how it is already.";
  state.onSaved([outcome, ...notes.map((note) => `Note: ${note}`)]);
}

/**
 * The fields take no input during a save, since anything typed would be lost when the form closes.
 * @param {boolean} isSaving
 */
function setSaving(isSaving) {
  state.isSaving = isSaving;
  body.inert = isSaving;
  saveButton.textContent = isSaving ? "Saving…" : "Save";
}

/**
 * Shows why a save was refused. If another builder has changed the definition, the failure has a new form, and its problems are conflicts.
 * @param {OpenForm} refused
 * @param {Failure} failure
 */
function showFailure({ builder, conflicts }, { error, problems = [], form: newForm, mine = {} }) {
  const newConflictPaths = newForm ? problems.map(({ path }) => String(path)) : [];
  const earlierConflicts = conflicts.filter(({ path }) => !newConflictPaths.includes(String(path)));
  if (newForm) show(builder, newForm, mine, [...earlierConflicts, ...problems]);
  storeChanges();
  // Otherwise the second half of a double click would replace another builder's change before it had been seen.
  markMoved(dialog);

  for (const old of body.querySelectorAll(".problem")) old.remove();
  for (const control of body.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  for (const conflict of earlierConflicts) markProblem(conflict);
  // The problems are marked from last to first, so that the focus ends on the first.
  const unmarked = [];
  for (const problem of problems.toReversed()) {
    const isMarked = markProblem(problem);
    if (!isMarked) unmarked.unshift(problem.words);
  }

  const marked = problems.length - unmarked.length;
  const sentences = [error, ...unmarked];
  if (marked > 0 && !newForm) {
    sentences.push(marked === 1 ? "Mend the field that is marked." : `Mend the ${marked} fields that are marked.`);
  }
  showMessage(sentences.join(" "));
  if (marked === 0) saveButton.focus();
}

/**
 * Returns the deepest widget that the form has along a path, if it has any.
 * @param {string[]} path
 */
function nearestWidget(path) {
  const root = state.open?.root;
  let widget = root;
  for (const step of path) {
    const child = widget?.child?.(step);
    if (!child) break;
    widget = child;
  }
  return widget === root ? undefined : widget;
}

/**
 * Shows a problem beside its field, and moves the focus there. It reports whether the form has a field for the problem.
 * @param {Problem} problem
 */
function markProblem({ path = [], words, line }) {
  const widget = nearestWidget(path);
  if (!widget) return false;
  const { element, control } = widget;
  const note = html("p", { class: "problem", id: newID() }, words);
  element.append(note);
  for (const details of body.querySelectorAll("details")) {
    if (details.contains(element)) details.open = true;
  }
  const target = control ?? element.querySelector("input, select, textarea, button");
  target?.setAttribute("aria-invalid", "true");
  target?.setAttribute("aria-describedby", `${note.id} ${target.getAttribute("aria-describedby") ?? ""}`);
  if (control) control.focus();
  else focusWithin(element);
  if (line && control instanceof HTMLTextAreaElement) selectLine(control, line);
  note.scrollIntoView({ block: "center" });
  return true;
}

/**
 * Shows words in the form's footer, in place of any question about discarding changes.
 * @param {string} text
 */
function showMessage(text) {
  message.textContent = text;
  discardButton.hidden = true;
  closeButton.textContent = "Close";
}

/** Closes a form that has no changes. Otherwise it asks whether to discard them, or takes that question back if it is being asked. */
function requestClose() {
  if (state.isSaving) return;
  if (!isChanged()) return closeAndForget();
  if (!discardButton.hidden) return showMessage("");
  showMessage("You have changes that are not saved.");
  discardButton.hidden = false;
  closeButton.textContent = "Keep editing";
  markMoved(dialog);
}

function closeAndForget() {
  if (state.open) storeUnsaved(state.open.builder, null);
  hide();
}

function hide() {
  if (!state.open) return;
  state.open = null;
  dialog.close();
  body.replaceChildren();
  markMoved(document.body);
}

function storeChanges() {
  if (!state.open) return;
  const { builder, form, root, conflicts } = state.open;
  storeUnsaved(builder, isChanged() ? { form, clashes: conflicts, values: /** @type {Values} */ (root.read()) } : null);
}
