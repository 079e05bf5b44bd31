// Bytes in localStorage, one to a character, for the scores, replays and room of games that are played in the page.

const PREFIX = "snake.device.";
/** A call takes only so many arguments. */
const CHUNK = 8192;

/** @param {string} key */
export function shelfGet(key) {
  const stored = localStorage.getItem(PREFIX + key);
  return stored === null ? undefined : Uint8Array.from(stored, (letter) => letter.charCodeAt(0));
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function shelfPut(key, bytes) {
  let stored = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    stored += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  localStorage.setItem(PREFIX + key, stored);
}

/** @param {string} prefix */
export function shelfRemoveAll(prefix) {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX + prefix)) localStorage.removeItem(key);
}
