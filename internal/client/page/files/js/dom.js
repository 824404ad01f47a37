// This module builds elements. A string only ever becomes text, so nothing that a player types can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Returns the element with an ID, and throws if the page has none of that type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Returns a button that sends a line. Any element with a data-line attribute does that, through shortcuts.js.
 * @param {string} line
 * @param {(Node | string)[]} label
 */
export function commandButton(line, ...label) {
  return html("button", { type: "button", "data-line": line }, ...label);
}

/**
 * Returns a button that opens a view in the dialog.
 * @param {string} view
 * @param {string} label
 */
export function dialogButton(view, label) {
  return html("button", { type: "button", "data-opens": view, "aria-haspopup": "dialog" }, label);
}

/**
 * Returns a button that starts a line, which the player then finishes.
 * @param {string} words
 * @param {string} label
 */
export function starterButton(words, label) {
  return html("button", { type: "button", "data-starts": `${words} ` }, label);
}

/**
 * Returns a key that is the same for two buttons if they do the same thing.
 * @param {HTMLElement} button
 */
export function buttonKey({ dataset }) {
  return dataset.line ?? dataset.starts ?? `opens ${dataset.opens}`;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Replaces an element's children, but leaves in place any that would be the same.
 * Those keep their focus, their animation and a click that is under way.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function update(parent, children) {
  const old = [...parent.children];
  children.forEach((child, i) => {
    const before = old[i];
    if (!before) parent.append(child);
    else if (!before.isEqualNode(child)) before.replaceWith(child);
  });
  for (const extra of old.slice(children.length)) extra.remove();
}

/**
 * Sets an element's text only if it differs, since a screen reader speaks every write to a live region.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
