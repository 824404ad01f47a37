// This module makes the box in which a script is written.

import { html } from "../dom.js";

/**
 * Returns a row of buttons, followed by the text area with its line numbers and its help.
 * @param {HTMLTextAreaElement} area
 * @param {string} [helpText]
 * @returns {HTMLElement[]}
 */
export function scriptBox(area, helpText = "") {
  indentWithTab(area);
  const help = html("pre", { class: "script-help", tabindex: 0, role: "region", "aria-label": "Help with scripts", hidden: "" }, helpText);
  const helpButton = html("button", { type: "button", "aria-expanded": "false" }, "Help");
  helpButton.addEventListener("click", () => {
    help.hidden = !help.hidden;
    helpButton.ariaExpanded = String(!help.hidden);
    // On a narrow screen the help opens below the script, where it may be out of sight.
    if (!help.hidden) help.scrollIntoView({ block: "nearest" });
  });
  const tools = html(
    "div",
    { class: "script-tools" },
    toolButton(area, "Indent", () => indent(area)),
    toolButton(area, "Undo", () => document.execCommand("undo")),
    toolButton(area, "Redo", () => document.execCommand("redo")),
    helpButton,
    html("small", {}, "Tab indents. To leave the box, press Esc and then Tab."),
  );
  return [tools, html("div", { class: "script-and-help control" }, withLineNumbers(area), help)];
}

/**
 * Returns a button for something that a phone's keyboard has no key for.
 * @param {HTMLTextAreaElement} area
 * @param {string} label
 * @param {() => void} onClick
 */
function toolButton(area, label, onClick) {
  const button = html("button", { type: "button", "data-tool": label.toLowerCase() }, label);
  // The focus must stay in the text area, or a phone's keyboard would close.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    area.focus();
    onClick();
  });
  return button;
}

/**
 * Makes Tab indent, unless Escape has just been pressed.
 * @param {HTMLTextAreaElement} area
 */
function indentWithTab(area) {
  let tabLeaves = false;
  area.addEventListener("blur", () => {
    tabLeaves = false;
  });
  area.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift") return;
    if (event.key === "Escape" && !tabLeaves) {
      tabLeaves = true;
      event.preventDefault();
      // Only a second Escape reaches the form and closes it.
      event.stopPropagation();
    } else if (event.key !== "Tab") {
      tabLeaves = false;
    } else if (!tabLeaves && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      if (event.shiftKey) changeLines(area, (line) => line.replace(/^(\t| {1,4})/, ""));
      else indent(area);
    }
  });
}

/** @param {HTMLTextAreaElement} area */
function indent(area) {
  const step = /^\t/m.test(area.value) ? "\t" : "    ";
  if (area.selectionStart === area.selectionEnd) insertText(step);
  else changeLines(area, (line) => step + line);
}

/**
 * Changes each line that the selection touches.
 * @param {HTMLTextAreaElement} area
 * @param {(line: string) => string} change
 */
function changeLines(area, change) {
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const old = value.slice(start, end);
  const changed = old.split("\n").map(change).join("\n");
  if (changed === old) return;
  area.setSelectionRange(start, end);
  insertText(changed);
  const cursor = Math.max(start, selectionStart + changed.length - old.length);
  if (selectionStart === selectionEnd) area.setSelectionRange(cursor, cursor);
  else area.setSelectionRange(start, start + changed.length);
}

/**
 * Only execCommand changes a field in a way that the browser can undo.
 * @param {string} text
 */
function insertText(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/**
 * Puts line numbers beside a script, since its errors are reported by line.
 * @param {HTMLTextAreaElement} area
 */
function withLineNumbers(area) {
  const gutter = html("pre", { "aria-hidden": "true" });
  const count = () => {
    const lines = area.value.split("\n");
    gutter.textContent = lines.map((_, i) => i + 1).join("\n");
    area.setAttribute("rows", String(Math.max(4, lines.length + 1)));
  };
  area.addEventListener("input", count);
  count();
  return html("div", { class: "script" }, gutter, area);
}

/**
 * Selects one line of a script. The first line is number 1.
 * @param {HTMLTextAreaElement} area
 * @param {number} line
 */
export function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}
