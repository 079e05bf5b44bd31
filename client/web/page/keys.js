// Mends what gl.js makes of the keyboard.

/** miniquad's flags for Shift and Ctrl. Its code for a letter's key is that of the capital. */
const SHIFT = 1;
const CTRL = 2;
const EDITING_LETTERS = ["A", "C", "V", "X", "Y", "Z"];

/**
 * Passes on the shortcuts for editing and undoing, and keeps the others, such as Ctrl+R, for the browser alone.
 * gl.js would report a letter by its place on a US keyboard, and a Mac's Command key not at all.
 * @param {KeyboardEvent} event
 */
function takeShortcut(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (event.target instanceof HTMLInputElement) return;
  if (!isShortcut || !/^\p{L}$/u.test(event.key)) return;
  event.stopPropagation();
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (!EDITING_LETTERS.includes(letter)) return;
  // A paste has to go ahead, since that is how the page gets the text.
  if (letter !== "V") event.preventDefault();
  wasm_exports.key_down(letter.charCodeAt(0), CTRL | (event.shiftKey ? SHIFT : 0), event.repeat);
}

export function watchKeys() {
  addEventListener("keydown", takeShortcut, { capture: true });
  // The game goes to full screen itself, and so knows that it is there.
  canvas.addEventListener("keydown", (event) => event.key === "F11" && event.preventDefault());
  // Firefox opens Quick Find on / and ' unless the page takes the character.
  canvas.addEventListener("keypress", (event) => event.preventDefault());
}
