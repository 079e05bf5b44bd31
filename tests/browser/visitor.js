// One person's browser, which notes everything that a page should never do.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { until } from "./watcher.js";

const SHOTS = join(process.env.SNAKE_TARGET ?? "target", "browser-shots");
const SWIPES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

export class Visitor {
  /** Errors, alerts and requests to other hosts. @type {string[]} */
  offences = [];
  /** Connections made to a room by its code. */
  sockets = 0;
  /** The messages sent, in hex. @type {Set<string>} */
  sent = new Set();
  /** What to type into the next prompt. @type {string | undefined} */
  answer;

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
      const answer = dialog.type() === "prompt" ? this.answer : undefined;
      if (answer === undefined) this.offences.push(`${dialog.type()}: ${dialog.message()}`);
      this.answer = undefined;
      return dialog.accept(answer);
    });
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

  /**
   * Taps down the middle of the screen until something happens, because a canvas has no buttons to look up.
   * @param {number} from
   * @param {() => Promise<boolean> | boolean} hasHappened
   */
  async tapDownFrom(from, hasHappened) {
    const { width, height } = this.page.viewportSize() ?? { width: 0, height: 0 };
    for (let y = from; y < height; y += 30) {
      await this.page.touchscreen.tap(width / 2, y);
      await this.settle();
      if (await hasHappened()) return y;
    }
    throw new Error("no tap had the effect wanted");
  }

  /** @param {import("./watcher.js").Way} way */
  async swipe(way) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const at = (/** @type {number} */ far) => [
      { x: 200 + SWIPES[way][0] * far, y: 220 + SWIPES[way][1] * far },
    ];
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(70) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await devtools.detach();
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
