// The frame as elements over the canvas: text and buttons for screen readers, and real fields for typing.
// Its half is client/src/platform/web/elements.rs. Everything is set as text, so a name never becomes markup.

import { KEYBOARDS, makeField, updateField } from "./field.js";

const NEXT_PART = "\x1e";
const NEXT_FIELD = "\x1f";
/** @type {Record<string, string>} */
const TAGS = { title: "h1", heading: "h2", text: "p", button: "button" };
/** The keys that a field leaves to the menu around it. */
const MENU_KEYS = ["ArrowUp", "ArrowDown", "Tab", "Escape"];

/** @typedef {ReturnType<typeof decode>} Part */
/** @typedef {(did: "focus" | "press" | "edit", text?: string) => void} Report */

const outline = /** @type {HTMLElement} */ (document.getElementById("outline"));
const speech = /** @type {HTMLElement} */ (document.getElementById("speech"));
/** By keys that last from frame to frame, so that a field keeps its caret. @type {Map<string, HTMLElement>} */
let elements = new Map();
/** What has been done to rows, until the game asks. @type {string[]} */
const events = [];
let last = { title: "", focus: "" };

/** @param {string} record */
function decode(record) {
  const [role, label, value, place, row, focused, placeholder, longest] = record.split(NEXT_FIELD);
  return { role, label, value, place, row, isFocused: focused !== "", placeholder, longest: Number(longest) };
}

/** @param {Part} part */
function wordsOf({ role, label, value }) {
  return value && role !== "password" ? `${label}: ${value}` : label;
}

/**
 * Clicks the canvas under a button that is no row of a menu.
 * @param {HTMLElement} button
 */
function clickUnder(button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  const middle = { clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of ["mousedown", "mouseup"]) canvas.dispatchEvent(new MouseEvent(type, middle));
}

/** @param {string} role */
function makeElement(role) {
  /** @type {Report} */
  const report = (did, text = "") => {
    if (element.dataset.row) events.push([element.dataset.row, did, text].join(NEXT_FIELD));
  };
  const element = role in KEYBOARDS ? makeField(role, report) : document.createElement(TAGS[role]);
  element.addEventListener("focusin", () => report("focus"));
  if (role === "button") {
    element.tabIndex = -1;
    element.addEventListener("click", () => (element.dataset.row ? report("press") : clickUnder(element)));
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Part} part
 */
function update(element, part) {
  element.dataset.row = part.row;
  element.dataset.label = part.label;
  const [left, top, width, height] = part.place.split(" ").map((points) => `${points}px`);
  if (height !== "0px") Object.assign(element.style, { left, top, width, height });
  else element.removeAttribute("style");
  if (part.role in KEYBOARDS) updateField(element, part, events.length > 0);
  else if (element.textContent !== wordsOf(part)) element.textContent = wordsOf(part);
}

/** Ends a text with a stop, at which a screen reader pauses. @param {string} text */
const asSentence = (text) => (/[.!?…]$/.test(text) ? text : `${text}.`);

/** Reads out a screen as it opens, and then each row that the keys move to or change. @param {Part[]} parts */
function announceChange(parts) {
  const title = parts.find(({ role }) => role === "title")?.label ?? "";
  const focused = parts.find(({ isFocused }) => isFocused);
  const focus = focused ? wordsOf(focused) : "";
  if (title && title !== last.title) {
    const texts = parts.filter(({ role }) => role === "text").map(wordsOf);
    announce([title, ...texts, focus].filter(Boolean).map(asSentence).join(" "));
  } else if (focus && focus !== last.focus && !outline.contains(document.activeElement)) {
    announce(focus);
  }
  last = { title, focus };
}

/** @param {string} encoded */
export function showOutline(encoded) {
  const parts = encoded ? encoded.split(NEXT_PART).map(decode) : [];
  const hadFocus = outline.contains(document.activeElement);
  const before = elements;
  elements = new Map();
  for (const part of parts) {
    let key = part.role === "text" ? "text" : `${part.role} ${part.label}`;
    while (elements.has(key)) key += "+";
    const element = before.get(key) ?? makeElement(part.role);
    update(element, part);
    elements.set(key, element);
  }
  for (const [key, element] of before) if (!elements.has(key)) element.remove();
  // An element that is moved loses the focus, so those that are in place are left alone.
  for (const [index, element] of [...elements.values()].entries()) {
    if (outline.children[index] !== element) outline.insertBefore(element, outline.children[index] ?? null);
  }
  if (hadFocus && !outline.contains(document.activeElement)) canvas.focus();
  announceChange(parts);
}

export const pollOutline = () => events.shift();

/** @param {string} text */
export function announce(text) {
  speech.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (speech.childElementCount > 3) speech.firstElementChild?.remove();
}

// gl.js listens to keys on the canvas alone.
outline.addEventListener("keydown", (event) => {
  const isInField = event.target instanceof HTMLInputElement;
  const isOwn = isInField ? !MENU_KEYS.includes(event.key) : ["Enter", " "].includes(event.key);
  if (isOwn || event.isComposing) return;
  event.preventDefault();
  canvas.focus();
  canvas.dispatchEvent(new KeyboardEvent("keydown", event));
});

// gl.js would take these for the game, and so keep them from a field.
for (const type of ["copy", "cut", "paste"])
  outline.addEventListener(type, (event) => event.stopPropagation());

// gl.js cancels a touch, so the browser does not move the focus or put its keyboard away.
canvas.addEventListener("touchstart", (event) => event.isTrusted && canvas.focus());
