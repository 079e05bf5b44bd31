// One person's browser, which notes everything that a page should never do.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { until } from "./watcher.js";

export const SHOTS = join(process.env.SNAKE_TARGET ?? "target", "browser-shots");
const SWIPES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** A name that leads to this machine, but that a browser trusts no more than an address on a home network. */
export const LAN_HOST = "snake.test";

/** A phone held each way. @type {Record<string, import("playwright-core").BrowserContextOptions>} */
export const PHONES = {
  upright: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true },
};

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
    ],
  });
}

export class Visitor {
  /** Errors, alerts and requests to other hosts. @type {string[]} */
  offences = [];
  /** Connections made to a room by its code. */
  sockets = 0;
  /** The messages sent, in hex. @type {Set<string>} */
  sent = new Set();

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} origin
   */
  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => this.offences.push(`error: ${error.stack}`));
    page.on("console", (line) => line.type() === "error" && this.offences.push(`console: ${line.text()}`));
    page.on("request", (request) => request.url().startsWith(origin) || this.offences.push(request.url()));
    page.on("websocket", (socket) => {
      this.sockets += Number(socket.url().includes("?room="));
      socket.on("framesent", ({ payload }) => this.sent.add(payload.toString("hex")));
    });
    page.on("dialog", (dialog) => {
      this.offences.push(`${dialog.type()}: ${dialog.message()}`);
      return dialog.accept();
    });
    page.addInitScript(() => {
      /** @type {string[]} */
      const traced = [];
      Object.assign(window, { traced });
      addEventListener("snake-trace", (event) => traced.push(/** @type {CustomEvent} */ (event).detail));
    });
  }

  /** Every line that the game has traced since the page was loaded. @returns {Promise<string[]>} */
  traced() {
    return this.page.evaluate(() => Reflect.get(window, "traced"));
  }

  /** @param {RegExp} pattern */
  hasTraced(pattern) {
    return until(`the line ${pattern}`, async () =>
      (await this.traced()).findLast((line) => pattern.test(line)),
    );
  }

  /** The game's own word for its screen. */
  state() {
    return this.page.evaluate(() => document.body.dataset.state ?? "");
  }

  /** @param {RegExp} pattern */
  reaches(pattern) {
    return until(`the screen ${pattern}`, async () => pattern.test(await this.state()));
  }

  /** Waits until the game has handled the input so far, and drawn the result. */
  settle() {
    return this.page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
  }

  /** @param {string} name */
  async photograph(name) {
    await this.settle();
    await this.page.screenshot({ path: join(SHOTS, `${name}.png`) });
  }

  /** The element for a row or button, by the words on its left. @param {string} label */
  control(label) {
    return this.page.locator(`#outline > :is(button, label)[data-label=${JSON.stringify(label)}]`).first();
  }

  /** Puts a finger on a control, after dragging the menu until that is in sight. @param {string} label */
  async tap(label) {
    const control = this.control(label);
    await control.waitFor({ state: "attached" });
    const place = await until(`${label} to come into sight`, async () => {
      await this.settle();
      const place = await control.boundingBox();
      if (place && place.height >= 30) return place;
      const { from, way } = await control.evaluate((wanted) => {
        const rows = [...document.querySelectorAll("#outline > [style]:not([data-row=''])")];
        const middle = rows[Math.floor(rows.length / 2)];
        const isBelow = middle.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING;
        return { from: middle.getBoundingClientRect().toJSON(), way: isBelow ? -1 : 1 };
      });
      await this.drag(from.x + 40, from.y + from.height / 2, 0, way * 90);
    });
    // Far enough right to move a choice forwards.
    await this.page.touchscreen.tap(place.x + place.width * 0.75, place.y + place.height / 2);
    await this.settle();
  }

  /**
   * Taps a field and enters text as an on-screen keyboard does, with no key events.
   * @param {string} label
   * @param {string} text
   */
  async fill(label, text) {
    await this.tap(label);
    await this.control(label).locator("input:focus").waitFor();
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** Presses Go on that keyboard. */
  go() {
    return this.page.keyboard.press("Enter");
  }

  /** @type {(x: number, y: number, right: number, down: number) => Promise<void>} */
  async drag(x, y, right, down) {
    const devtools = await this.page.context().newCDPSession(this.page);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    const touchPoints = [{ x: x + right, y: y + down }];
    await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await devtools.detach();
  }

  /** Swipes so that the snake goes this way on the board, which the screen may show turned. @param {import("./watcher.js").Way} way */
  async swipe(way) {
    const board = (await this.traced()).findLast((line) => line.startsWith("board "));
    const [x, y] = SWIPES[way];
    const [right, down] = board?.includes("turned") ? [y, -x] : [x, y];
    await this.drag(200, 220, right * 70, down * 70);
  }

  /** Starts a solo game of Puzzle from the main menu, with `use` to work the menus. @param {(label: string) => Promise<unknown>} use */
  async startPuzzle(use = (label) => this.tap(label)) {
    await use("Play");
    await use("Custom game");
    await until("Puzzle", async () => {
      if ((await this.control("Mode").textContent()) === "Mode: Puzzle") return true;
      await use("Mode");
    });
    await use("Start");
    await this.reaches(/^room \w+ (lobby|countdown|playing)/);
  }

  /** Goes on in one direction until the game is over, and its result saved. @param {() => Promise<unknown>} move */
  async loseBy(move) {
    const earlier = (await this.traced()).length;
    /** @param {string} start */
    const hasCome = async (start) =>
      (await this.traced()).slice(earlier).some((line) => line.startsWith(start));
    await until("the result", async () => {
      if (await hasCome("died")) return true;
      await move();
      await this.settle();
    });
    await until("the result to be saved", () => hasCome("saved score="));
  }

  /**
   * Headless Chromium never hides a tab, so this does what hiding does: it says so, and stops the frames.
   * @param {() => Promise<unknown>} meanwhile
   */
  async hide(meanwhile) {
    const show = await this.page.evaluateHandle(async () => {
      /** @param {boolean} hidden */
      const tell = (hidden) => {
        const states = { hidden, visibilityState: hidden ? "hidden" : "visible" };
        for (const [key, value] of Object.entries(states)) {
          Object.defineProperty(document, key, { value, configurable: true });
        }
        document.dispatchEvent(new Event("visibilitychange"));
      };
      const real = requestAnimationFrame;
      /** @type {FrameRequestCallback} */
      const held = await new Promise((hold) => Object.assign(window, { requestAnimationFrame: hold }));
      tell(true);
      return () => {
        tell(false);
        Object.assign(window, { requestAnimationFrame: real });
        requestAnimationFrame(held);
      };
    });
    await meanwhile();
    await show.evaluate((show) => show());
  }
}
