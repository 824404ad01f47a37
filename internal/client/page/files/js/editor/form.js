// The dialog that edits one definition.

/** @import { Failure, Form, Problem, Values } from "./api.js" */
/** @import { Widget } from "./fields.js" */
import { find, html } from "../dom.js";
import { isSettling, settle } from "../rows.js";
import { request } from "./api.js";
import { focusWithin, record } from "./fields.js";
import { newID } from "./inputs.js";
import { selectLine } from "./script.js";

/** @typedef {{ hero: string, realm: string }} Owner */

const dialog = find("form", HTMLDialogElement);
const body = find("form-fields", HTMLElement);
const words = find("form-words", HTMLElement);
const discard = find("form-discard", HTMLButtonElement);
const closer = find("form-close", HTMLButtonElement);
const saver = find("form-save", HTMLButtonElement);

/**
 * The clashes are a co-builder's changes that a save will replace. They are shown until the form is saved or discarded.
 * @type {{ owner: Owner, form: Form, root: Widget, was: Values, clashes: Problem[] } | null}
 */
let open = null;
let isSaving = false;
/** @type {(lines: string[]) => void} */
let onSaved = () => {};

/** @param {typeof onSaved} tell given what to say in the story */
export function startForm(tell) {
  onSaved = tell;
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  dialog.addEventListener("input", () => {
    if (!discard.hidden) say("");
    keep();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
    else if (event.key === "Escape" && !event.isComposing) leave();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // A phone's back gesture closes a dialog, and cannot always be refused.
  dialog.addEventListener("close", () => {
    if (!open || dialog.open) return;
    dialog.showModal();
    leave();
  });
  closer.addEventListener("click", () => isSettling(dialog) || leave());
  discard.addEventListener("click", () => isSettling(dialog) || finish());
  window.addEventListener("beforeunload", (event) => {
    if (isChanged()) event.preventDefault();
  });
}

/**
 * @param {Owner} owner
 * @param {string} key
 * @returns {Promise<string>} why it cannot be opened, if so
 */
export async function openForm(owner, key) {
  const { answer, failure } = await request(owner.realm, "form", { key });
  const form = /** @type {Form | undefined} */ (answer);
  if (form && !open) show(owner, form, form.values);
  return failure?.error ?? "";
}

/**
 * Puts away the form of a builder who has left the draft, and brings back what they had not saved when they return.
 * @param {Owner | null} owner
 */
export function changeOwner(owner) {
  hide();
  const kept = owner && recall(owner);
  if (!kept) return;
  const { form, values, clashes = [] } = kept;
  show(owner, form, values, clashes);
  for (const clash of clashes.toReversed()) mark(clash);
  const warning = clashes.length > 0 ? " Another builder has changed the same thing, and to save replaces theirs with yours." : "";
  say(`These changes of yours are not saved yet.${warning}`);
}

/**
 * @param {Owner} owner
 * @param {Form} form
 * @param {Values} values
 * @param {Problem[]} clashes
 */
function show(owner, form, values, clashes = []) {
  const [kind = "", id = ""] = form.key.split(" ");
  const context = { realm: owner.realm, area: id.split("/")[0] ?? "", records: form.records, scriptHelp: form.scriptHelp };
  const was = /** @type {Values} */ (record(form.root, form.values, context).read());
  open = { owner, form, was, clashes, root: record(form.root, values, context) };
  find("form-title", HTMLElement).textContent = form.title || id || kind;
  find("form-key", HTMLElement).textContent = form.key;
  body.replaceChildren(open.root.element);
  say("");
  if (dialog.open) return;
  dialog.showModal();
  body.scrollTop = 0;
  settle(dialog);
  if (matchMedia("(pointer: coarse)").matches) closer.focus(); // a keyboard would cover half the form
}

/** The keys that differ from what the form was opened with. One that has been emptied is null. */
function changes() {
  if (!open) return {};
  const { was, root } = open;
  const now = /** @type {Values} */ (root.read());
  const keys = Object.keys({ ...was, ...now }).filter((key) => JSON.stringify(was[key]) !== JSON.stringify(now[key]));
  return Object.fromEntries(keys.map((key) => [key, now[key] ?? null]));
}

function isChanged() {
  return Object.keys(changes()).length > 0;
}

async function save() {
  if (!open || isSaving || isSettling(dialog)) return;
  if (!isChanged()) return finish();
  const saving = open;
  const { owner, form } = saving;
  setSaving(true);
  const { answer, failure } = await request(owner.realm, "form", {}, { key: form.key, base: form.base, changes: changes() });
  setSaving(false);
  if (!failure) store(owner, null);
  if (open !== saving) return;
  if (failure) return refuse(owner, failure);
  const { revision, notes = [] } = /** @type {{ revision: number, notes?: string[] }} */ (answer);
  finish();
  onSaved([revision ? `Saved the ${form.key}, as revision ${revision}.` : "That is how it is already.", ...notes.map((note) => `Note: ${note}`)]);
}

/** @param {boolean} is so, in which case anything typed would be lost with the form */
function setSaving(is) {
  isSaving = body.inert = is;
  saver.textContent = is ? "Saving…" : "Save";
}

/**
 * @param {Owner} owner
 * @param {Failure} failure
 */
function refuse(owner, { error, problems = [], form, mine = {} }) {
  const isNew = (/** @type {Problem} */ { path }) => !form || !problems.some((problem) => String(problem.path) === String(path));
  const earlierClashes = (open?.clashes ?? []).filter(isNew);
  if (form) show(owner, form, mine, [...earlierClashes, ...problems]);
  keep();
  settle(dialog); // or the second half of a double click would replace a co-builder's change unseen
  for (const old of body.querySelectorAll(".problem")) old.remove();
  for (const control of body.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  for (const clash of earlierClashes) mark(clash);
  const unplaced = problems.toReversed().filter((problem) => !mark(problem));
  const count = problems.length - unplaced.length;
  const marked = count > 0 && !form ? [count === 1 ? "Mend the field that is marked." : `Mend the ${count} fields that are marked.`] : [];
  say([error, ...unplaced.map((problem) => problem.words).reverse(), ...marked].join(" "));
  if (count === 0) saver.focus();
}

/**
 * Shows a problem by the nearest field that the form has, and goes there.
 * @param {Problem} problem
 */
function mark({ path = [], words, line }) {
  let widget = open?.root;
  for (const step of path) {
    const child = widget?.child?.(step);
    if (!child) break;
    widget = child;
  }
  if (!widget || widget === open?.root) return false;
  const { element, control } = widget;
  const note = html("p", { class: "problem", id: newID() }, words);
  element.append(note);
  for (let part = element.closest("details"); part; part = part.parentElement?.closest("details") ?? null) part.open = true;
  const target = control ?? element.querySelector("input, select, textarea, button");
  target?.setAttribute("aria-invalid", "true");
  target?.setAttribute("aria-describedby", `${note.id} ${target.getAttribute("aria-describedby") ?? ""}`);
  if (control) control.focus();
  else focusWithin(element);
  if (line && control instanceof HTMLTextAreaElement) selectLine(control, line);
  note.scrollIntoView({ block: "center" });
  return true;
}

/** @param {string} text */
function say(text) {
  words.textContent = text;
  discard.hidden = true;
  closer.textContent = "Close";
}

function leave() {
  if (isSaving) return;
  if (!isChanged()) return finish();
  if (!discard.hidden) return say("");
  say("You have changes that are not saved.");
  discard.hidden = false;
  closer.textContent = "Keep editing";
  settle(dialog);
}

function finish() {
  if (open) store(open.owner, null);
  hide();
}

function hide() {
  if (!open) return;
  open = null;
  dialog.close();
  body.replaceChildren();
  settle(document.body);
}

// What is typed stays with the tab, so that it outlasts a reload or a new login.

function keep() {
  if (!open) return;
  const { owner, form, root, clashes } = open;
  store(owner, isChanged() ? { form, clashes, values: /** @type {Values} */ (root.read()) } : null);
}

/** @param {Owner} owner */
function keyOf({ hero, realm }) {
  return `catacomb form ${new URL(".", location.href).pathname} ${realm} ${hero}`;
}

/**
 * @param {Owner} owner
 * @param {ReturnType<typeof recall>} kept
 */
function store(owner, kept) {
  try {
    if (kept) sessionStorage.setItem(keyOf(owner), JSON.stringify(kept));
    else sessionStorage.removeItem(keyOf(owner));
  } catch {
    // With storage blocked, there is still the question before the page is left.
  }
}

/**
 * @param {Owner} owner
 * @returns {{ form: Form, values: Values, clashes?: Problem[] } | null}
 */
function recall(owner) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(owner)) ?? "null");
  } catch {
    return null;
  }
}
