// The benchmark's game on Colyseus, written to be cheap there: a patch carries only heads and lengths,
// from which a client would rebuild the bodies. It tells its parent process the port that it listens on.

import { Room, defineRoom, defineServer } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const COLUMNS = 40;
const ROWS = 30;
const CELLS = COLUMNS * ROWS;
const FOODS = 4;
const START_LENGTH = 5;
const STEP_MS = 100;

const Shown = schema({ head: t.uint16(), length: t.uint16(), deaths: t.uint8() }, "Shown");
const Arena = schema({ snakes: t.map(Shown), foods: t.array("uint16") }, "Arena");

/**
 * @typedef {object} Snake
 * @property {InstanceType<typeof Shown>} shown What clients are told.
 * @property {number[]} cells Head first.
 * @property {number} heading Quarter turns clockwise from up.
 * @property {number} turn Quarter turns to make in the next step.
 */

/** @type {(cell: number, heading: number) => number} */
function beside(cell, heading) {
  const column = cell % COLUMNS;
  if (heading % 2 === 0) return (cell + (heading === 0 ? CELLS - COLUMNS : COLUMNS)) % CELLS;
  return cell - column + ((column + (heading === 1 ? 1 : COLUMNS - 1)) % COLUMNS);
}

class ArenaRoom extends Room {
  maxClients = 8;
  state = new Arena();
  /** @type {Map<string, Snake>} */
  snakes = new Map();
  segments = new Uint8Array(CELLS);

  onCreate() {
    while (this.state.foods.length < FOODS) this.state.foods.push(this.vacantCell());
    this.onMessage(0, (client, isLeft) => {
      const snake = this.snakes.get(client.sessionId);
      if (snake) snake.turn = isLeft ? 3 : 1;
    });
    // The patch follows the step at once, and its own timer is turned off.
    this.setTimestep(() => this.step(), STEP_MS);
    this.patchRate = null;
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin({ sessionId }) {
    const snake = { shown: new Shown({ head: 0, length: 0, deaths: 0 }), cells: [], heading: 0, turn: 0 };
    this.hatch(snake);
    this.snakes.set(sessionId, snake);
    this.state.snakes.set(sessionId, snake.shown);
  }

  /** @param {import("@colyseus/core").Client} client */
  onLeave({ sessionId }) {
    const snake = this.snakes.get(sessionId);
    if (snake) this.trim(snake, 0);
    this.snakes.delete(sessionId);
    this.state.snakes.delete(sessionId);
  }

  step() {
    const { foods } = this.state;
    for (const snake of this.snakes.values()) {
      [snake.heading, snake.turn] = [(snake.heading + snake.turn) % 4, 0];
      this.enter(snake, beside(snake.cells[0], snake.heading));
      this.trim(snake, snake.shown.length);
      const meal = foods.indexOf(snake.cells[0]);
      if (meal !== -1) {
        snake.shown.length += 1;
        foods[meal] = this.vacantCell();
      }
    }
    for (const snake of [...this.snakes.values()].filter(({ cells }) => this.segments[cells[0]] > 1)) {
      snake.shown.deaths = (snake.shown.deaths + 1) % 256;
      this.hatch(snake);
    }
    this.broadcastPatch();
  }

  /** @param {Snake} snake */
  hatch(snake) {
    this.trim(snake, 0);
    this.enter(snake, this.vacantCell());
    snake.shown.length = START_LENGTH;
  }

  /** @type {(snake: Snake, cell: number) => void} */
  enter(snake, cell) {
    snake.cells.unshift(cell);
    snake.shown.head = cell;
    this.segments[cell] += 1;
  }

  /** @type {(snake: Snake, length: number) => void} */
  trim({ cells }, length) {
    while (cells.length > length) this.segments[Number(cells.pop())] -= 1;
  }

  /** @returns {number} */
  vacantCell() {
    const cell = Math.floor(Math.random() * CELLS);
    return this.segments[cell] > 0 || this.state.foods.includes(cell) ? this.vacantCell() : cell;
  }
}

const transport = new WebSocketTransport();
await defineServer({ transport, greet: false, rooms: { arena: defineRoom(ArenaRoom) } }).listen(0, "127.0.0.1");
process.on("disconnect", () => process.exit());
process.send?.(transport.server?.address());
