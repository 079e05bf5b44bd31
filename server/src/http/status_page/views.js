// Turns the server's replies into elements. Strings only ever become text nodes, so no name can become markup.

/** @import { Entry, Room, Status, Usage } from "./server.js" */

/**
 * What the buttons do.
 * @typedef {object} Actions
 * @property {(path: string, body: string, question?: string) => void} order Asks `question` first, if given.
 * @property {(code: string) => void} look
 * @property {(entry: Entry) => void} rename
 */

/** @typedef {Node | string} Child */

const MOST_ROOMS = 50;

/**
 * @param {string} tag
 * @param {Child[]} children
 */
function element(tag, children, className = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {string} subject What it acts on. Its name holds this, so that it can be found again after a refresh.
 * @param {() => void} action
 */
function button(text, subject, action, className = "") {
  const made = element("button", [text], className);
  made.ariaLabel = `${text}: ${subject}`;
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string[]} headings
 * @param {(string | number | Node[])[][]} rows
 * @param {string} whenEmpty
 */
function table(headings, rows, whenEmpty) {
  if (rows.length === 0) return element("p", [whenEmpty], "aside");
  const head = element(
    "tr",
    headings.map((heading) => element("th", [heading])),
  );
  /** @param {string | number | Node[]} value */
  const cell = (value) => element("td", Array.isArray(value) ? value : [value.toLocaleString("en")]);
  return element("table", [head, ...rows.map((row) => element("tr", row.map(cell)))]);
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  if (seconds < 172_800) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86_400)} days`;
}

/** @param {Status} status */
export const about = (status) => [`version ${status.version}, up for ${duration(status.uptime_seconds)}`];

/** @param {string} trouble */
export const alarm = (trouble) => element("li", [trouble], "bad");

/** @param {Status} status */
export function health({ faults, drain_seconds, servers }) {
  const silent = servers.filter(({ summary }) => summary === null);
  const alarms = silent.map(({ id }) => alarm(`Server ${id} does not answer.`));
  if (faults.stuck_rooms > 0) alarms.push(alarm(`Rooms that have stopped ticking: ${faults.stuck_rooms}`));
  if (faults.saving !== null) alarms.push(alarm(`Nothing is being saved: ${faults.saving}`));
  if (drain_seconds !== null) {
    alarms.push(
      alarm(`Draining: no new rooms open, and the server stops within ${duration(drain_seconds)}.`),
    );
  }
  return alarms.length > 0
    ? alarms
    : [element("li", ["No room is stuck, and scores are being saved."], "good")];
}

/** @param {Status} status */
export function figures({ load, faults, turns, late_turns, quick_play }) {
  /**
   * @param {string} name
   * @param {string | number} value
   */
  const figure = (name, value, isBad = false) =>
    element("div", [element("dt", [name]), element("dd", [value.toLocaleString("en")], isBad ? "bad" : "")]);
  /**
   * @param {string} name
   * @param {Usage} usage
   */
  const usage = (name, { used, limit }) =>
    figure(name, `${used.toLocaleString("en")} of ${limit.toLocaleString("en")}`, used > 0.9 * limit);
  const shown = [
    figure("Players", load.players),
    usage("Rooms", load.rooms),
    usage("Connections", load.connections),
    usage("Bots", load.bots),
    figure("Quick play", quick_play),
    figure("Late turns", `${((100 * late_turns) / Math.max(turns, 1)).toFixed(1)}%`),
    figure("Skipped ticks", faults.skipped_ticks, faults.skipped_ticks > 0),
    figure("Unsaved results", faults.unsaved_results, faults.unsaved_results > 0),
  ];
  if (faults.dropped_log_lines > 0) shown.push(figure("Dropped log lines", faults.dropped_log_lines, true));
  return shown;
}

/**
 * The servers that share the database. One that stands alone shows no such list.
 * @param {Status} status
 */
export function servers({ servers }) {
  if (servers.length === 0) return [];
  const rows = servers.map(({ id, address, is_this, summary }) => {
    const name = is_this ? `${id} (this one)` : `${id}`;
    if (summary === null) return [name, address, "does not answer", "", "", ""];
    const state = summary.drain_seconds === null ? `up for ${duration(summary.uptime_seconds)}` : "draining";
    return [name, address, state, summary.version, summary.players, summary.rooms];
  });
  return [
    element("h2", ["Servers"]),
    table(["Server", "Address", "State", "Version", "Players", "Rooms"], rows, ""),
    element("p", ["A drain stops this server alone. All else on this page covers them all."], "aside"),
  ];
}

/** @param {Room} room */
function access({ setup }) {
  if (setup.solo) return "solo";
  return setup.public ? "public" : "private";
}

/**
 * @param {Room} room
 * @param {string} filter
 */
function matches({ code, setup, players, connections }, filter) {
  const texts = [
    code,
    setup.name,
    ...players.map(({ name }) => name),
    ...connections.map(({ address }) => address),
  ];
  return texts.some((text) => text.toLowerCase().includes(filter.trim().toLowerCase()));
}

/**
 * @param {Room[]} all
 * @param {string} filter
 * @param {Actions} actions
 */
export function rooms(all, filter, actions) {
  const found = all.filter((room) => matches(room, filter));
  found.sort((a, b) => b.connections.length - a.connections.length);
  const rows = found.slice(0, MOST_ROOMS).map((room) => {
    const { code, setup, phase, players } = room;
    const bots = players.filter(({ kind }) => kind === "bot").length;
    const game = setup.map === null ? setup.mode : `${setup.mode} on ${setup.map}`;
    const close = () => actions.order("close", code, `Close room ${code}, and end its game?`);
    const buttons = [button("Look", code, () => actions.look(code)), button("Close", code, close, "grave")];
    return [code, setup.name, access(room), game, phase, players.length - bots, bots, buttons];
  });
  const shown = [
    table(["Code", "Name", "Access", "Game", "Phase", "Players", "Bots", ""], rows, "No rooms."),
  ];
  if (found.length > rows.length) {
    shown.push(element("p", [`These are the ${rows.length} fullest of ${found.length}.`], "aside"));
  }
  return shown;
}

/**
 * @param {Room} shown
 * @param {Actions} actions
 */
export function room({ code, players, connections, server }, actions) {
  const seats = players.map(({ name, kind, score, owner, away }) => [
    name,
    `${kind}${owner ? ", owner" : ""}${away ? ", away" : ""}`,
    score,
  ]);
  const links = connections.map(({ id, address, names }) => {
    const kick = () => actions.order("kick", `${id}`);
    const ban = () => actions.order("ban", `${id}`, `Ban ${address}?`);
    const buttons = [
      button("Kick", `connection ${id}`, kick),
      button("Ban", `connection ${id}`, ban, "grave"),
    ];
    return [`${id}`, address, names.join(", ") || "(watching)", buttons];
  });
  return [
    element("h3", [server === undefined ? `Inside ${code}` : `Inside ${code}, on server ${server}`]),
    table(["Player", "Kind", "Score"], seats, "Nobody is seated."),
    table(["Connection", "Address", "Names", ""], links, "Nobody is connected."),
  ];
}

/**
 * @param {Entry[]} all
 * @param {string} mode
 * @param {Actions} actions
 */
export function entries(all, mode, actions) {
  const rows = all.map((entry) => {
    const { player, name, score, address } = entry;
    const list = `${entry.program ? "programs" : "people"}, ${entry.weekly ? "this week" : "all time"}`;
    const subject = `player ${player}, ${list}`;
    const remove = () =>
      actions.order(`players/${player}/remove`, mode, `Remove the ${mode} entries of ${name}?`);
    const buttons = [
      button("Rename", subject, () => actions.rename(entry)),
      button("Remove", subject, remove, "grave"),
    ];
    return [list, name, score, address ?? "unknown", buttons];
  });
  return [table(["List", "Name", "Score", "Last address", ""], rows, "No entries.")];
}

/**
 * @param {string[]} networks
 * @param {Actions} actions
 */
export function bans(networks, actions) {
  const rows = networks.map((network) => [
    network,
    [button("Unban", network, () => actions.order("unban", network))],
  ]);
  return [table(["Network", ""], rows, "Nobody is banned.")];
}
