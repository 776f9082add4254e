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
 * Shows a line over the view for a while.
 * @param {string} text
 */
function announce(text) {
  const kShownMs = 8000;
  fill("notice", text ? [text] : []);
  // A line that ends in an ellipsis stands for work in progress, and stays until that work replaces it.
  if (!text.endsWith("…")) setTimeout(() => byId("notice").textContent === text && fill("notice", []), kShownMs);
}

/**
 * Shows why the server refused a request. A server that has gone is reported by `followServer`.
 * @param {Error} error
 */
function announceRefusal(error) {
  announce(error instanceof TypeError ? "" : error.message);
}

/** @param {string} code Such as "open_space" or "take-cover". */
function inWords(code) {
  return code.replace(/[-_]/g, " ");
}

/**
 * By default, this rounds to the millimetre, as the baked file does.
 * @param {Vec} v
 * @param {number} digits
 */
function coordinates(v, digits = 3) {
  return v.toArray().map((value) => Number(value.toFixed(digits)));
}

/**
 * Refills an element, and gives its controls back their values, the focus and the caret. Otherwise the rest of a word
 * would go to the view's keys. A text box that has the focus stays even if the new content has none.
 * @param {HTMLElement} holder
 * @param {() => void} refill
 */
function keepingInput(holder, refill) {
  const focused = document.activeElement;
  const controls = /** @type {HTMLInputElement[]} */ ([...holder.querySelectorAll("input, select")]);
  refill();
  for (const old of controls) {
    const fresh = /** @type {HTMLInputElement | null} */ (holder.querySelector(`#${old.id}`));
    if (fresh) fresh.value = old.value;
    if (old !== focused) continue;
    if (!fresh && old.type === "text") holder.append(Object.assign(old, { onkeydown: null }));
    const { selectionStart, selectionEnd } = old;
    (fresh || old).focus();
    if (old.type === "text") (fresh || old).setSelectionRange(selectionStart, selectionEnd);
  }
}
