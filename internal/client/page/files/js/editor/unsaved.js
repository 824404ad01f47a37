// This module keeps a form's unsaved changes in the tab's storage, so that they outlast a reload or a new login.

/** @import { Form, Problem, Values } from "./api.js" */
/** @import { Builder } from "./form.js" */

/** @typedef {{ form: Form, values: Values, clashes?: Problem[] }} Unsaved */

/**
 * Stores a builder's unsaved form, or forgets it if given null.
 * @param {Builder} builder
 * @param {Unsaved | null} unsaved
 */
export function storeUnsaved(builder, unsaved) {
  try {
    if (unsaved) sessionStorage.setItem(storageKey(builder), JSON.stringify(unsaved));
    else sessionStorage.removeItem(storageKey(builder));
  } catch {
    // If storage is blocked, the browser still asks the builder before it leaves the page.
  }
}

/**
 * @param {Builder} builder
 * @returns {Unsaved | null}
 */
export function loadUnsaved(builder) {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(builder)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Builder} builder */
function storageKey({ hero, realm }) {
  return `catacomb form ${new URL(".", location.href).pathname} ${realm} ${hero}`;
}
