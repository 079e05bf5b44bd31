// The player's own maps, rules and passwords in localStorage, and files that come from the device or go to it.

const PREFIX = "snake.files.";
/** The game refuses a file of over 64 KiB, so no more than this is read. */
const MOST_BYTES = 64 * 1024 + 1;

/** @type {{ name: string, bytes: Uint8Array }[]} */
export const picked = [];

/** @param {string} folder its name and a slash */
export function listFiles(folder) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
  return keys.map((key) => key.slice(PREFIX.length + folder.length)).join("\n");
}

/** @param {string} path */
export function readFile(path) {
  const text = localStorage.getItem(PREFIX + path);
  if (text === null) throw new Error("the file is gone");
  return text;
}

/**
 * @param {string} path
 * @param {string} text
 */
export const writeFile = (path, text) => localStorage.setItem(PREFIX + path, text);

/** @param {string} path */
export const removeFile = (path) => localStorage.removeItem(PREFIX + path);

/** @param {FileList | null | undefined} files */
async function take(files) {
  const file = files?.[0];
  if (!file) return;
  picked[0] = { name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) };
}

/** Takes a file that is dropped on the page, before gl.js would read the whole of it. */
export function watchDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    take(event.dataTransfer?.files);
  };
  addEventListener("drop", drop, { capture: true });
}

export function pickFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => take(input.files));
  input.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  const type = name.endsWith(".gif") ? "image/gif" : "application/octet-stream";
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
