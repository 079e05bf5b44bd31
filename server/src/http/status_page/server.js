// Requests to the admin port, and the shapes of its replies.

/**
 * @typedef {{used: number, limit: number}} Usage
 * @typedef {{id: number, address: string, names: string[]}} Connection
 * @typedef {{name: string, kind: string, score: number, owner: boolean, away: boolean}} Player
 * @typedef {{name: string, mode: string, map: string | null, public: boolean, solo: boolean}} Setup
 * @typedef {{code: string, setup: Setup, phase: string, players: Player[], connections: Connection[], server?: number}} Room
 *
 * @typedef {object} Entry
 * @property {number} player
 * @property {string} name
 * @property {number} score
 * @property {string | null} address
 * @property {boolean} program
 * @property {boolean} weekly
 *
 * @typedef {object} Faults
 * @property {string | null} saving
 * @property {number} stuck_rooms
 * @property {number} skipped_ticks
 * @property {number} unsaved_results
 * @property {number} dropped_log_lines
 *
 * @typedef {object} Server
 * @property {number} id
 * @property {string} address
 * @property {boolean} is_this
 * @property {{version: string, uptime_seconds: number, players: number, rooms: number, drain_seconds: number | null} | null} summary
 *
 * @typedef {object} Status
 * @property {string} version
 * @property {number} uptime_seconds
 * @property {{players: number, rooms: Usage, connections: Usage, bots: Usage}} load
 * @property {Faults} faults
 * @property {number} turns
 * @property {number} late_turns
 * @property {string} quick_play
 * @property {number | null} drain_seconds
 * @property {string[]} bans
 * @property {string[]} ranked_modes
 * @property {Server[]} servers
 */

const TOKEN_KEY = "snake-admin-token";
const PATIENCE_MS = 10_000;

/** The server does not accept the token. */
export class Unauthorized extends Error {}

/** The token is kept for this tab alone. It is never a cookie, so no other page can make use of it. */
export const token = {
  get: () => sessionStorage.getItem(TOKEN_KEY),
  /** @param {string} value */
  set: (value) => sessionStorage.setItem(TOKEN_KEY, value.trim()),
  forget: () => sessionStorage.removeItem(TOKEN_KEY),
};

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  // A header holds bytes, and the server reads them as UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token.get() ?? ""));
  const headers = { authorization: `Bearer ${bytes}` };
  const response = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => {
      throw new Error("The server does not answer.");
    },
  );
  if (response.status === 401 || response.status === 403) throw new Unauthorized(await response.text());
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {Promise<Status>} */
export const fetchStatus = async () => (await request("status", {})).json();

/** @returns {Promise<Room[]>} */
export const fetchRooms = async () => (await request("rooms", {})).json();

/**
 * @param {string} mode
 * @returns {Promise<Entry[]>}
 */
export const fetchEntries = async (mode) => (await request(`entries/${encodeURIComponent(mode)}`, {})).json();

/**
 * Asks for an action, and returns the server's words about it.
 * @param {string} path
 * @param {string} body
 */
export const order = async (path, body) => (await request(path, { method: "POST", body })).text();
