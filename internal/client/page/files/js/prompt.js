// The question, and the field that answers it.

import { find } from "./dom.js";
import { LineHistory } from "./history.js";

const form = find("prompt", HTMLFormElement);
const label = find("question", HTMLLabelElement);
const field = find("line", HTMLInputElement);
const history = new LineHistory();

/** @param {(lines: string[]) => boolean} take reports whether the lines may leave the field */
export function startPrompt(take) {
  /** @param {string[]} lines */
  const submit = (lines) => {
    if (!take(lines)) return;
    field.value = "";
    history.rewind();
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit([field.value]);
  });

  field.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = field;
    const lines = (value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0)).split(/\r\n?|\n/);
    submit(lines.at(-1) ? lines : lines.slice(0, -1));
  });

  field.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    if (event.shiftKey || event.isComposing || isSecret()) return;
    event.preventDefault();
    field.value = history.recall(event.key === "ArrowUp" ? 1 : -1, field.value);
  });
}

/**
 * @param {string} question empty if there is none
 * @param {boolean} secret
 */
export function showQuestion(question, secret) {
  const words = question || "Your command";
  if (label.textContent !== words) label.textContent = words; // a screen reader speaks every write
  if (secret !== isSecret()) field.type = secret ? "password" : "text";
}

/**
 * History comes from the server's echo, which is empty for a password, even one typed ahead.
 * @param {string} line
 */
export function rememberLine(line) {
  history.remember(line);
}

/** Erases a password whose question has gone unanswered. Any other half-typed line stays. */
export function forgetSecret() {
  if (isSecret()) field.value = "";
}

export function forgetLines() {
  history.clear();
}

export function clearPrompt() {
  field.value = "";
}

export function focusPrompt() {
  field.focus();
}

export function isTyping() {
  return document.activeElement === field && field.value !== "";
}

function isSecret() {
  return field.type === "password";
}
