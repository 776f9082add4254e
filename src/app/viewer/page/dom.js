// Builds elements. Text only ever becomes text nodes, so a name from a level cannot become markup.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id @param {(Node | string)[]} children The element is hidden if there are none. */
function fill(id, children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

/** @param {string} colour */
function swatch(colour) {
  const made = element("i");
  made.style.background = colour;
  return made;
}

/**
 * A line over the view.
 * @param {string} text
 */
function announce(text) {
  fill("notice", text ? [text] : []);
}

/** @param {string} code Such as "open_space" or "take-cover". */
function inWords(code) {
  return code.replace(/[-_]/g, " ");
}

/**
 * To the millimetre, as the baked file has it.
 * @param {Vec} v
 * @param {number} digits
 */
function coordinates(v, digits = 3) {
  return v.toArray().map((value) => Number(value.toFixed(digits)));
}
