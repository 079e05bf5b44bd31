// The server's own account of a room, which is what the test believes.

import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

/** Only ever reached when something is broken, however slow the machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const CLOCKWISE = /** @type {const} */ (["up", "right", "down", "left"]);

/** @typedef {(typeof CLOCKWISE)[number]} Way */
/** @typedef {{ seat: number, name: string, kind: string, away: boolean, owner: boolean }} Player */

/**
 * Waits until `look` finds something, and returns it.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export class Watcher {
  code = "";
  ticks = 0;
  /** The cause of every death so far. @type {string[]} */
  causes = [];
  /** @type {Player[]} */
  players = [];
  /** The living snakes, by seat. @type {Map<number, { heading: Way }>} */
  snakes = new Map();

  /**
   * Creates a room, and watches it.
   * @param {string} origin
   * @param {object} create
   * @param {string} [password]
   */
  constructor(origin, create, password) {
    this.socket = new WebSocket(`${origin.replace("http", "ws")}/ws`, "snake.v1.json");
    this.socket.on("open", () => this.socket.send(JSON.stringify({ hello: { create, password } })));
    this.socket.on("message", (data) => {
      const { welcome, roster, snapshot, tick, goodbye } = JSON.parse(data.toString());
      if (goodbye && goodbye.reason !== "shutdown") throw new Error(goodbye.detail);
      if (welcome) this.code = welcome.room;
      if (roster) this.players = roster.players;
      if (snapshot) this.snakes.clear();
      if (tick) this.ticks += 1;
      for (const { spawn, die, move, path } of (tick ?? snapshot?.board)?.changes ?? []) {
        if (spawn) this.snakes.set(spawn.seat, { heading: spawn.heading });
        if (die) this.snakes.delete(die.seat);
        if (die) this.causes.push(die.cause);
        for (const [seat, snake] of this.snakes) {
          if (move) snake.heading = move[[...this.snakes.keys()].filter((other) => other < seat).length];
          if (path?.seat === seat) snake.heading = path.steps.at(-1) ?? snake.heading;
        }
      }
    });
  }

  /** @param {string} name */
  seated(name) {
    return until(`${name} to be seated`, () => this.players.find((p) => p.name === name && !p.away));
  }

  /**
   * Turns a player's snake in all four directions with `press`. Nothing else turns a seated player's snake.
   * @param {string} name
   * @param {(way: Way) => unknown} press
   */
  async steer(name, press) {
    const { seat } = await this.seated(name);
    const done = new Set();
    await until(`${name} to turn every way`, async () => {
      const snake = this.snakes.get(seat);
      if (!snake) return false;
      const way = CLOCKWISE[(CLOCKWISE.indexOf(snake.heading) + 1) % 4];
      await press(way);
      // A press is rightly lost if the snake dies first, or the screen has yet to show it.
      const pressed = this.ticks;
      await until("more ticks", () => snake.heading === way || this.ticks > pressed + 10);
      if (snake.heading === way && !this.players.find((p) => p.seat === seat)?.away) done.add(way);
      return done.size === 4;
    });
  }
}
