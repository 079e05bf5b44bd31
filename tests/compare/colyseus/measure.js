// `node --no-experimental-websocket measure.js PLAYERS SECONDS` starts server.js, plays against it with the
// official client, and prints one JSON line. The flag keeps that client on the ws package. Linux only.

import { Client } from "@colyseus/sdk";
import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

const SEATS = 8;
const TICKS_PER_SECOND = 10;
const ROOMS_FILLED_AT_ONCE = 8;
// Long enough for the just-in-time compiler to finish with the server.
const WARM_UP_MS = 10_000;

const [players, seconds] = process.argv.slice(2).map(Number);
if (!(players > 0 && seconds > 0)) {
  console.error("usage: measure.js PLAYERS SECONDS");
  process.exit(2);
}

const server = fork(new URL("server.js", import.meta.url), { env: { ...process.env, NODE_ENV: "production" } });
const [{ port }] = await once(server, "message");
const client = new Client(`ws://127.0.0.1:${port}`);
const received = { updates: 0, bytes: 0 };

/** The running totals, with the server's resident memory and its user and system time in all threads. */
function sample() {
  const stat = readFileSync(`/proc/${server.pid}/stat`, "utf8");
  const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12).map(Number);
  const kb = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]);
  return { ...received, kb, cpuUs: (user + system) * 10_000, ms: performance.now() };
}

/** @param {import("@colyseus/sdk").Room} room */
async function turnForever(room) {
  for (;;) {
    await pause(randomInt(250, 751));
    room.send(0, Math.random() < 0.5);
  }
}

/** @param {number} seats */
async function fillRoom(seats) {
  let id;
  for (let seat = 0; seat < seats; seat += 1) {
    /** @type {import("@colyseus/sdk").Room} */
    const room = id === undefined ? await client.create("arena") : await client.joinById(id);
    id = room.roomId;
    await new Promise((resolve) => room.onStateChange.once(resolve));
    const socket = /** @type {import("ws").WebSocket} */ (Reflect.get(room.connection.transport, "ws"));
    // Decoding every copy of a patch would take the processor from the server, so one seat does it.
    if (seat > 0) Object.assign(socket, { onmessage: null, binaryType: "nodebuffer" });
    socket.on("message", (/** @type {Buffer} */ patch) => {
      received.updates += 1;
      received.bytes += patch.byteLength;
    });
    socket.on("close", (code) => {
      throw new Error(`the server dropped a player with code ${code}`);
    });
    void turnForever(room);
  }
}

const idle = sample();
const rooms = Array.from({ length: Math.ceil(players / SEATS) }, (_, n) => Math.min(SEATS, players - n * SEATS));
while (rooms.length > 0) await Promise.all(rooms.splice(0, ROOMS_FILLED_AT_ONCE).map(fillRoom));
await pause(WARM_UP_MS);
const before = sample();
await pause(seconds * 1000);
const after = sample();

const updates = after.updates - before.updates;
/** @type {(total: number, count: number) => number} */
const each = (total, count) => Math.round((100 * total) / count) / 100;
const result = {
  players,
  seconds,
  updates,
  updates_expected: Math.round((players * TICKS_PER_SECOND * (after.ms - before.ms)) / 1000),
  cpu_us_per_player_tick: each(after.cpuUs - before.cpuUs, updates),
  rss_kb_per_player: each(after.kb - idle.kb, players),
  payload_bytes_per_player_tick: each(after.bytes - before.bytes, updates),
};
process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit());
