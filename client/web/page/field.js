// A real input over a field that the game draws. It shows once it is tapped or clicked, and the browser then does the
// editing: the on-screen keyboard, input methods, selecting and pasting.

/** The attributes for each kind of content. @type {Record<string, Record<string, string>>} */
export const KEYBOARDS = {
  words: { type: "text", autocapitalize: "sentences", autocomplete: "off" },
  address: { type: "text", inputmode: "url", autocapitalize: "none", autocomplete: "off" },
  code: { type: "text", autocapitalize: "characters", autocomplete: "off" },
  password: { type: "password", autocapitalize: "none", autocomplete: "current-password" },
};
const FOR_ALL = { enterkeyhint: "go", autocorrect: "off", spellcheck: "false", tabindex: "-1" };

/** The input whose text an input method is still putting together. @type {EventTarget | null} */
let composing = null;

/**
 * Returns a label as large as the field's row, with the input in it.
 * @param {string} content
 * @param {import("./outline.js").Report} report
 */
export function makeField(content, report) {
  const input = document.createElement("input");
  for (const [name, value] of Object.entries({ ...FOR_ALL, ...KEYBOARDS[content] }))
    input.setAttribute(name, value);
  input.addEventListener("input", () => report("edit", input.value));
  input.addEventListener("compositionstart", () => (composing = input));
  input.addEventListener("compositionend", () => (composing = null));
  input.addEventListener("keydown", (event) => {
    // Safari says that an Enter belongs to the input method only by this code.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    report("press");
    canvas.focus();
  });

  const label = document.createElement("label");
  label.append(input);
  // A drag that begins on a field still scrolls the menu.
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    label.addEventListener(type, ({ changedTouches }) => {
      if (document.activeElement !== input)
        canvas.dispatchEvent(Object.assign(new Event(type), { changedTouches }));
    });
  }
  label.addEventListener("wheel", (event) => canvas.dispatchEvent(new WheelEvent("wheel", event)));
  return label;
}

/**
 * @param {HTMLElement} label
 * @param {import("./outline.js").Part} part
 * @param {boolean} isGameBehind whether the game has yet to hear of something that was typed
 */
export function updateField(label, part, isGameBehind) {
  const input = /** @type {HTMLInputElement} */ (label.firstElementChild);
  input.setAttribute("aria-label", part.label);
  input.placeholder = part.placeholder;
  if (isGameBehind || composing === input) return;
  // The game counts characters, and the browser their UTF-16 halves.
  input.maxLength = part.longest + part.value.length - [...part.value].length;
  if (input.value !== part.value) {
    const caret = input.selectionStart;
    input.value = part.value;
    if (document.activeElement === input) input.setSelectionRange(caret, caret);
  }
  if (!part.isFocused && document.activeElement === input) canvas.focus();
}
