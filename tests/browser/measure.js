// Prints the figures of docs/browser.md: from an invite to steering on a slow link, and the time that a frame takes.
// Usage: SNAKE_WEB=DIR node tests/browser/measure.js    It needs an optimised build there, and a quiet machine.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./programs.js";
import { launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const ROUND_TRIP_MS = 100;
const BYTES_PER_MS = 10_000 / 8;
const SLOWDOWN = 4;
const VISITS = 5;
const FRAMES = 600;

/**
 * Puts a slow link before a server, for its files and its WebSocket alike, and returns the origin of the near end.
 * @param {string} origin
 */
async function slowLink(origin) {
  /** When each direction has sent all that waits. Connections share it. */
  const freeAt = { up: 0, down: 0 };
  /** @type {(from: import("node:net").Socket, to: import("node:net").Socket, way: "up" | "down", notBefore: number) => void} */
  const carry = (from, to, way, notBefore) => {
    let arrived = Promise.resolve();
    /** @type {(size: number, deliver: () => void) => void} */
    const delay = (size, deliver) => {
      freeAt[way] = Math.max(freeAt[way], performance.now()) + size / BYTES_PER_MS;
      const due = Math.max(freeAt[way], notBefore) + ROUND_TRIP_MS / 2;
      arrived = arrived.then(() => sleep(due - performance.now())).then(deliver);
    };
    from.on("data", (data) => delay(data.length, () => to.write(data)));
    from.on("close", () => delay(0, () => to.destroy())).on("error", () => {});
  };
  const link = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(new URL(origin).port), host: "127.0.0.1", noDelay: true });
    // Opening a connection costs a round trip.
    carry(near, far, "up", performance.now() + ROUND_TRIP_MS);
    carry(far, near, "down", 0);
  });
  await once(link.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (link.address()).port}`;
}

/** @type {(values: number[], share: number) => string} */
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)].toFixed(1);

const origin = await startServer();
const browser = await launchBrowser();

/** @type {(site: string, setup: object, density: number) => Promise<{ phone: Visitor, room: Watcher, seconds: number }>} */
async function join(site, setup, deviceScaleFactor) {
  const room = new Watcher(origin, setup);
  const invite = `${site}/?room=${await until("a room", () => room.code)}`;
  const phone = new Visitor(await browser.newPage({ ...PHONES.upright, deviceScaleFactor }), site);
  const began = performance.now();
  await phone.page.goto(invite, { waitUntil: "commit" });
  await phone.tap("Join");
  const { seat } = await until("a seat", () => room.players.find(({ kind }) => kind !== "bot"));
  const snake = await until("a snake", () => room.snakes.get(seat));
  const way = ["up", "down"].includes(snake.heading) ? "left" : "up";
  await until("a turn", async () => {
    if (room.snakes.get(seat)?.heading === way) return true;
    await phone.swipe(way);
  });
  return { phone, room, seconds: (performance.now() - began) / 1000 };
}

const slow = await slowLink(origin);
const waits = [];
for (let visit = 0; visit < VISITS; visit++) {
  const { phone, room, seconds } = await join(slow, { mode: "arena", bots: 4 }, 1);
  waits.push(seconds);
  room.socket.close();
  await phone.page.close();
}
console.log(`invite to steering: median ${quantile(waits, 0.5)} s, worst ${quantile(waits, 1)} s`);

const { phone, room } = await join(origin, { mode: "crowd", bots: Number(process.env.BOTS ?? 31) }, 1);
const devtools = await phone.page.context().newCDPSession(phone.page);
await sleep(20_000);
await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
const frames = await phone.page.evaluate(async (count) => {
  /** @type {number[]} */
  const times = [];
  const game = wasm_exports;
  await new Promise((done) => {
    const frame = () => {
      const began = performance.now();
      game.frame();
      if (times.push(performance.now() - began) === count) done(undefined);
    };
    wasm_exports = { ...game, frame };
  });
  return times;
}, FRAMES);
await phone.photograph("measured-crowd");
const figures = `median ${quantile(frames, 0.5)} ms, 95th percentile ${quantile(frames, 0.95)} ms`;
console.log(`a frame of Crowd with ${room.players.length} snakes, slowed ${SLOWDOWN} times: ${figures}`);

await browser.close();
process.exit(0);
