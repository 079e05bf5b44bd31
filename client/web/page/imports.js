// What the game asks of the page. Its half is client/src/platform/web/page.rs.

import { keepAwake } from "./awake.js";
import { followFullscreen, hasFullscreen } from "./fullscreen.js";
import { claimBack, pollBack, showRoom } from "./history.js";
import { Socket } from "./socket.js";
import { play } from "./speaker.js";
import { loadTickets, saveTickets, ticketsMayBeInUse } from "./tickets.js";

const SETTINGS = "snake.settings";
/** What `poll` returns in place of a message's time of arrival. */
const SOCKET_CODES = { nothing: -1, opened: -2, failed: -3, closed: -4, blocked: -5 };

/** @type {Map<number, Socket>} */
const sockets = new Map();
let socketsOpened = 0;
/** @type {Uint8Array} */
let reply = new Uint8Array();

/** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytes = (at, length) => new Uint8Array(wasm_memory.buffer, at, length);

/** @type {(at: number, length: number) => string} */
const text = (at, length) => new TextDecoder().decode(bytes(at, length));

/** @param {string} string */
function replyWith(string) {
  reply = new TextEncoder().encode(string);
}

/**
 * Replies with what `action` returns, or with why it failed.
 * @param {() => string} action
 */
function attempt(action) {
  try {
    replyWith(action());
    return true;
  } catch (error) {
    replyWith(error instanceof Error ? error.message : String(error));
    return false;
  }
}

/** @param {string} string */
async function copy(string) {
  // navigator.clipboard needs https://, which a server on a home network lacks. gl.js answers the copy event.
  clipboard = string;
  if (document.execCommand("copy")) return;
  try {
    await navigator.clipboard.writeText(string);
  } catch {
    prompt("", string);
  }
}

/** @type {Record<string, (a: number, b: number, c: number, d: number) => unknown>} */
export const imports = {
  reply_length: () => reply.length,
  take_reply: (to) => bytes(to, reply.length).set(reply),

  now_ms: () => performance.now(),
  address() {
    const room = new URLSearchParams(location.search).get("room")?.trim();
    replyWith(location.origin + location.pathname + (room ? `?room=${encodeURIComponent(room)}` : ""));
  },
  locale: () => replyWith(navigator.language),
  is_touch: () => matchMedia("(pointer: coarse)").matches,
  has_fullscreen: hasFullscreen,
  follow_fullscreen: (wanted) => followFullscreen(Boolean(wanted)),
  random: (to, length) => crypto.getRandomValues(bytes(to, length)),
  load_settings: () => attempt(() => localStorage.getItem(SETTINGS) ?? ""),
  save_settings: (at, length) =>
    attempt(() => {
      localStorage.setItem(SETTINGS, text(at, length));
      return "";
    }),
  load_tickets: () => attempt(loadTickets),
  tickets_may_be_in_use: () => ticketsMayBeInUse,
  save_tickets: (at, length) =>
    attempt(() => {
      saveTickets(text(at, length));
      return "";
    }),
  play: (at, count, rate, volume) => play(new Float32Array(wasm_memory.buffer, at, count), rate, volume),
  copy: (at, length) => copy(text(at, length)),
  can_share: () => "share" in navigator,
  share(line, length, link, size) {
    const url = text(link, size);
    // An AbortError means that the player closed the sheet.
    navigator.share({ text: text(line, length), url }).catch(({ name }) => name === "AbortError" || copy(url));
  },
  can_vibrate: () => "vibrate" in navigator && navigator.maxTouchPoints > 0,
  vibrate: (ms) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(ms),
  keep_awake: (wanted) => keepAwake(Boolean(wanted)),
  alert: (at, length) => alert(text(at, length)),
  prompt(label, length, value, size) {
    const answer = prompt(text(label, length), text(value, size));
    replyWith(answer ?? "");
    return answer !== null;
  },
  download(name, length, at, size) {
    const link = document.createElement("a");
    link.download = text(name, length);
    link.href = URL.createObjectURL(new Blob([bytes(at, size)], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
  show_room: (at, length) => showRoom(text(at, length)),
  poll_back: pollBack,
  claim_back: (isClaimed) => claimBack(Boolean(isClaimed)),
  show_state(at, length) {
    document.body.dataset.state = text(at, length);
    dispatchEvent(new CustomEvent("snake-trace", { detail: text(at, length) }));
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
