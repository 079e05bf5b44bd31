// What the game asks of the page. Its half is client/src/platform/web/page.rs.

import { keepAwake } from "./awake.js";
import { download, listFiles, picked, pickFile, readFile, removeFile, writeFile } from "./files.js";
import { followFullscreen, hasFullscreen } from "./fullscreen.js";
import { claimBack, pollBack, showRoom } from "./history.js";
import { invite, isStatic } from "./host.js";
import { bytes, text } from "./memory.js";
import { announce, pollOutline, showOutline } from "./outline.js";
import { rest } from "./rest.js";
import { shelfGet, shelfPut, shelfRemoveAll } from "./shelf.js";
import { Socket } from "./socket.js";
import { play } from "./speaker.js";
import { loadTickets, saveTickets, ticketsMayBeInUse } from "./tickets.js";

const SETTINGS = "snake.settings";
/** What `poll` returns in place of a message's time of arrival. */
const SOCKET_CODES = { nothing: -1, opened: -2, failed: -3, closed: -4, blocked: -5 };

/** @type {Map<number, Socket>} */
const sockets = new Map();
let socketsOpened = 0;
/** The gamepads that were connected when they were last counted. @type {Gamepad[]} */
let pads = [];
/** @type {Uint8Array} */
let reply = new Uint8Array();

/** @param {string} string */
function replyWith(string) {
  reply = new TextEncoder().encode(string);
}

/**
 * Replies with what `action` returns, or with why it failed.
 * @param {() => unknown} action
 */
function attempt(action) {
  try {
    const result = action();
    if (result instanceof Uint8Array) reply = result;
    else replyWith(String(result ?? ""));
    return true;
  } catch (error) {
    replyWith(error instanceof Error ? error.message : String(error));
    return false;
  }
}

/** @param {string} string */
async function copy(string) {
  // navigator.clipboard needs https://, which a server on a home network lacks. The older way is an event,
  // which goes to whatever was selected last. A field stops it there, so it is answered on its way.
  /** @param {ClipboardEvent} event */
  const answer = (event) => {
    event.clipboardData?.setData("text/plain", string);
    event.preventDefault();
  };
  addEventListener("copy", answer, { capture: true });
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", answer, { capture: true });
  if (isCopied) return;
  try {
    await navigator.clipboard.writeText(string);
  } catch {
    prompt("", string);
  }
}

/** @type {Record<string, (a: number, b: number, c: number, d: number) => unknown>} */
export const imports = {
  rest,
  reply_length: () => reply.length,
  take_reply: (to) => bytes(to, reply.length).set(reply),

  now_ms: () => performance.now(),
  address: () => replyWith(invite()),
  location: () => replyWith(location.href),
  is_static: () => isStatic,
  locale: () => replyWith(navigator.language),
  is_touch: () => matchMedia("(pointer: coarse)").matches,
  has_fullscreen: hasFullscreen,
  follow_fullscreen: (wanted) => followFullscreen(Boolean(wanted)),
  random: (to, length) => crypto.getRandomValues(bytes(to, length)),
  load_settings: () => attempt(() => localStorage.getItem(SETTINGS) ?? ""),
  save_settings: (at, length) => attempt(() => localStorage.setItem(SETTINGS, text(at, length))),
  load_tickets: () => attempt(loadTickets),
  tickets_may_be_in_use: () => ticketsMayBeInUse,
  save_tickets: (at, length) => attempt(() => saveTickets(text(at, length))),
  shelf_get: (key, length) => attempt(() => shelfGet(text(key, length))) && reply.length > 0,
  shelf_put: (key, length, at, size) => attempt(() => shelfPut(text(key, length), bytes(at, size))),
  shelf_remove_all: (prefix, length) => attempt(() => shelfRemoveAll(text(prefix, length))),
  play: (at, count, rate, volume) => play(new Float32Array(wasm_memory.buffer, at, count), rate, volume),
  copy: (at, length) => copy(text(at, length)),
  can_share: () => "share" in navigator,
  share(line, length, link, size) {
    const url = text(link, size);
    // An AbortError means that the player closed the sheet.
    navigator
      .share({ text: text(line, length), url })
      .catch(({ name }) => (name === "AbortError" ? undefined : copy(url)));
  },
  can_vibrate: () => "vibrate" in navigator && navigator.maxTouchPoints > 0,
  vibrate: (ms) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(ms),
  keep_awake: (wanted) => keepAwake(Boolean(wanted)),
  alert: (at, length) => alert(text(at, length)),
  show_outline: (at, length) => showOutline(text(at, length)),
  poll_outline() {
    const event = pollOutline();
    if (event) replyWith(event);
    return Boolean(event);
  },
  announce: (at, length) => announce(text(at, length)),
  count_pads() {
    pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    return pads.length;
  },
  pad_buttons: (pad) =>
    pads[pad]?.buttons.reduce((bits, { pressed }, number) => bits | (Number(pressed) << number), 0) ?? 0,
  pad_axis: (pad, axis) => pads[pad]?.axes[axis] ?? 0,
  download: (name, length, at, size) => download(text(name, length), bytes(at, size)),
  list_files: (folder, length) => attempt(() => listFiles(text(folder, length))),
  read_file: (path, length) => attempt(() => readFile(text(path, length))),
  write_file: (path, length, at, size) => attempt(() => writeFile(text(path, length), text(at, size))),
  remove_file: (path, length) => attempt(() => removeFile(text(path, length))),
  pick_file: pickFile,
  picked_name: () => picked.length > 0 && attempt(() => picked[0].name),
  take_picked: () => attempt(() => picked.shift()?.bytes),
  show_room: (code, length, server, size) => showRoom(text(code, length), text(server, size)),
  poll_back: pollBack,
  claim_back: (isClaimed) => claimBack(Boolean(isClaimed)),
  show_state(at, length) {
    const line = text(at, length);
    if (!line.startsWith("board ")) document.body.dataset.state = line;
    dispatchEvent(new CustomEvent("snake-trace", { detail: line }));
  },

  open(url, length, protocol, size) {
    sockets.set(++socketsOpened, new Socket(text(url, length), text(protocol, size)));
    return socketsOpened;
  },
  send: (number, at, length) => sockets.get(number)?.send(bytes(at, length)),
  poll(number) {
    const event = sockets.get(number)?.poll() ?? "nothing";
    if (typeof event === "string") return SOCKET_CODES[event];
    reply = event.bytes;
    return event.at;
  },
  close(number) {
    sockets.get(number)?.close();
    sockets.delete(number);
  },
};
