// This module shows the current question, and runs the input field that answers it.

import { find, setText } from "./dom.js";
import { LineHistory } from "./history.js";
import { phrase } from "./words.js";

const form = find("prompt", HTMLFormElement);
const label = find("question", HTMLLabelElement);
const field = find("line", HTMLInputElement);
const history = new LineHistory();

/**
 * The callback is given the lines that are entered or pasted, and reports whether the field may be emptied.
 * @param {(lines: string[]) => boolean} onLines
 */
export function startPrompt(onLines) {
  /** @param {string[]} lines */
  const submit = (lines) => {
    const isTaken = onLines(lines);
    if (!isTaken) return;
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
 * @param {string} question
 * @param {boolean} secret
 */
export function showQuestion(question, secret) {
  setText(label, question || phrase("client_your_command"));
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
export function clearSecret() {
  if (isSecret()) field.value = "";
}

export function clearHistory() {
  history.clear();
}

export function clearPrompt() {
  field.value = "";
}

/**
 * Puts the start of a command in the input field, for the player to finish.
 * @param {string} words
 */
export function beginLine(words) {
  field.value = words;
  field.focus();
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
