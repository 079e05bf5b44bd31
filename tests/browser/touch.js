// The board, steering and the invite, on a phone held each way. Start it with ./run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import jsQR from "jsqr";
import { startServer } from "./programs.js";
import { launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const PLAYING = /^room \w+ playing/;
const CLOCKWISE = ["up", "right", "down", "left"];
const NOTCH = 20;
/** Open ground, on which a snake that wraps round lives for as long as a step takes. */
const ARENA = { mode: "arena", speed: 50 };

/** @typedef {{ x: number, y: number, id?: number }} Point */

/** A visitor with several fingers, whose share sheet, vibration and wake lock are noted in `window.asked`. */
class Phone extends Visitor {
  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} origin
   */
  static async open(context, origin) {
    const page = await context.newPage();
    const phone = new Phone(page, origin, await context.newCDPSession(page));
    await phone.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: NOTCH, left: NOTCH } });
    await page.addInitScript(() => {
      /** @type {string[]} */
      const asked = [];
      Object.assign(window, { asked });
      Object.assign(navigator, {
        share: async (/** @type {ShareData} */ { url }) => asked.push(`share ${url}`),
        vibrate: (/** @type {number} */ ms) => asked.push(`vibrate ${ms}`),
      });
      Object.assign(navigator.wakeLock, {
        request: async () => asked.push("awake") && { release: () => asked.push("asleep") },
      });
    });
    return phone;
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} origin
   * @param {import("playwright-core").CDPSession} devtools
   */
  constructor(page, origin, devtools) {
    super(page, origin);
    this.devtools = devtools;
  }

  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: Point[]) => Promise<unknown>} */
  touch(type, ...touchPoints) {
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** @param {string} request */
  hasAsked(request) {
    return until(request, () =>
      this.page.evaluate((it) => Reflect.get(window, "asked").includes(it), request),
    );
  }

  /** How the board is shown. */
  async board() {
    await this.settle();
    const line = await this.hasTraced(/^board /);
    const cell = Number(line.match(/cell=([\d.]+)/)?.[1]);
    return { cell, isTurned: line.includes("turned"), isFollowing: line.includes("following") };
  }

  async text() {
    await this.settle();
    return (await this.page.locator("#outline > *").allTextContents()).join(" | ");
  }

  /** Fails unless the game's own buttons are large enough, and clear of the notch. */
  async checkButtons() {
    await this.settle();
    const buttons = await until("the game's buttons", async () => {
      const found = await this.page.$$eval("#outline > [style][data-row='']", (all) =>
        all.map((button) => ({ ...button.dataset, ...button.getBoundingClientRect().toJSON() })),
      );
      return found.length > 0 ? found : undefined;
    });
    for (const button of buttons) {
      const isClear = button.left >= NOTCH && button.top >= NOTCH;
      assert.ok(isClear && button.width >= 43.9 && button.height >= 43.9, JSON.stringify(button));
    }
  }

  /** What a camera would read from the screen. */
  async scan() {
    await this.settle();
    const { width, height } = this.page.viewportSize() ?? { width: 0, height: 0 };
    const input = await this.page.screenshot({ scale: "css" });
    const pixels = execFileSync("convert", ["png:-", "-depth", "8", "rgba:-"], { input, maxBuffer: 1e8 });
    return jsQR(new Uint8ClampedArray(pixels), width, height)?.data;
  }

  /** Chooses the next way to steer, from the game's menu. */
  async nextSteering() {
    for (const label of ["Menu", "Settings", "Steering", "Back", "Resume"]) await this.tap(label);
  }
}

const origin = await startServer();
const browser = await launchBrowser();

for (const [held, device] of Object.entries(PHONES)) {
  const context = await browser.newContext(device);
  const phone = await Phone.open(context, origin);
  /** The room that the phone is in. @type {Watcher | undefined} */
  let room;

  /** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
  const step = async (claim, check) => {
    await check();
    assert.deepEqual(phone.offences, []);
    console.log(`ok  ${held}: ${claim}`);
  };

  /** Opens a room, and follows its invite. @param {object} setup */
  const join = async (setup) => {
    room?.socket.close();
    const opened = new Watcher(origin, setup);
    room = opened;
    const invite = `${origin}/?room=${await until("a room", () => opened.code)}`;
    await phone.page.goto(invite);
    await phone.reaches(new RegExp(`^room ${opened.code}`));
    return invite;
  };

  /** The way that the server has the phone's snake going, as the screen shows it: quarter turns from up. */
  const heading = async () => {
    const { isTurned } = await phone.board();
    const snake = await until("the snake", () => room?.snakes.get(room.players[0]?.seat));
    return (CLOCKWISE.indexOf(snake.heading) + (isTurned ? 3 : 0)) % 4;
  };
  const comesToHead = (/** @type {number} */ quarters) =>
    until("the snake to turn", async () => (await heading()) === quarters % 4);

  /** The point that is `far` from another, so many degrees clockwise from up. @type {(from: Point, degrees: number, far?: number) => Point} */
  const toward = (from, degrees, far = 50) => {
    const angle = (degrees * Math.PI) / 180;
    return { ...from, x: from.x + far * Math.sin(angle), y: from.y - far * Math.cos(angle) };
  };
  const middle = { x: 220, y: 200, id: 1 };

  await step("a watcher chooses whom to follow", async () => {
    const crowd = new Watcher(origin, { mode: "crowd", bots: 3 });
    await until("a room", () => crowd.code);
    await phone.page.goto(`${origin}/?room=${crowd.code}`);
    await phone.tap("Watch");
    await phone.control("Follow the next snake").waitFor({ state: "attached" });
    const followed = new Set();
    await until("each snake in turn", async () => {
      await phone.tap("Follow the next snake");
      followed.add((await phone.text()).match(/([^|]+) \| Follow the previous snake/)?.[1]);
      return followed.size === 3;
    });
    await phone.checkButtons();
    await phone.photograph(`${held}-watching`);
    for (const label of ["Menu", "Leave"]) await phone.tap(label);
    crowd.socket.close();
  });

  await step("a new Arena shows its invite, as a button and as a QR code", async () => {
    for (const label of ["Online", "Create a room"]) await phone.tap(label);
    while ((await phone.control("Mode").textContent()) !== "Mode: Arena") await phone.tap("Mode");
    // The second of these takes the name that is offered.
    while (!(await phone.state()).startsWith("room")) await phone.tap("Open the room");
    await phone.reaches(PLAYING);
    const invite = phone.page.url();
    await phone.tap("Invite friends");
    await phone.hasAsked(`share ${invite}`);
    await phone.checkButtons();
    await phone.photograph(`${held}-arena`);
    await phone.tap("Show the QR code");
    await phone.photograph(`${held}-invitation`);
    assert.equal(await phone.scan(), invite);
  });

  await step("every lobby has a QR code that leads to it, and one tap shares the invite", async () => {
    const invite = await join({ mode: "cup", bots: 15 });
    assert.equal(await phone.scan(), invite);
    await phone.photograph(`${held}-lobby`);
    await phone.tap("Share the invite");
    await phone.hasAsked(`share ${invite}`);
  });

  await step("Crowd follows the head in cells of 14 px, or shows the whole board", async () => {
    await join({ mode: "crowd", bots: 15, skill: "easy", speed: 50 });
    const board = await phone.board();
    assert.ok(board.cell >= 14 && board.isFollowing && board.isTurned === (held === "upright"));
    await phone.checkButtons();
    await phone.hasAsked("awake");
    await phone.photograph(`${held}-crowd`);
    await phone.tap("Whole board");
    assert.equal((await phone.board()).isFollowing, false);
    await phone.photograph(`${held}-crowd-whole`);
    await phone.tap("Close up");
  });

  await step("a stroke whose legs are 30 degrees apart is a U-turn", async () => {
    await join(ARENA);
    // First the finger bends by 30 degrees, and then it doubles back at 30 degrees to its way out.
    for (const legs of [
      [120, 150],
      [0, 150],
    ]) {
      const before = await heading();
      const corner = toward(middle, 90 * before + legs[0]);
      await phone.touch("touchStart", middle);
      await phone.touch("touchMove", corner);
      await phone.settle();
      await phone.touch("touchMove", toward(corner, 90 * before + legs[1]));
      await phone.touch("touchEnd");
      await comesToHead(before + 2);
    }
  });

  await step("either thumb steers while the other rests", async () => {
    const before = await heading();
    const first = { x: 90, y: 250, id: 0 };
    await phone.touch("touchStart", first);
    await phone.touch("touchStart", first, middle);
    const second = toward(middle, 90 * (before + 1));
    await phone.touch("touchMove", first, second);
    await comesToHead(before + 1);
    await phone.touch("touchMove", toward(first, 90 * (before + 2)), second);
    await comesToHead(before + 2);
    await phone.touch("touchEnd");
  });

  await step("the pad steers", async () => {
    await phone.nextSteering();
    await phone.checkButtons();
    for (let turns = 0; turns < 4; turns++) {
      const next = ((await heading()) + 3) % 4;
      await phone.tap(["Up", "Right", "Down", "Left"][next]);
      await comesToHead(next);
      // A snake that turns on the spot would bite itself.
      const turned = room?.ticks ?? 0;
      await until("two steps", () => (room?.ticks ?? 0) > turned + 2);
    }
    await phone.photograph(`${held}-pad`);
  });

  await step("two thumbs steer left and right", async () => {
    await phone.nextSteering();
    await phone.checkButtons();
    const before = await heading();
    await phone.tap("Turn left");
    await comesToHead(before + 3);
    await phone.tap("Turn right");
    await comesToHead(before);
    await phone.photograph(`${held}-thumbs`);
    await phone.nextSteering();
  });

  await step("a second finger boosts, a crash vibrates, and no hint names a key", async () => {
    await join({ mode: "hunt", bots: 3, skill: "easy" });
    let hasBoosted = false;
    room?.socket.on("message", (data) => {
      const seat = room?.players.find(({ kind }) => kind === "person")?.seat;
      for (const { path } of JSON.parse(data.toString()).tick?.changes ?? [])
        hasBoosted ||= path?.seat === seat;
    });
    await phone.tap("I'm ready");
    await phone.reaches(/countdown/);
    assert.match(await phone.text(), /second finger/);
    assert.doesNotMatch(await phone.text(), /Space|Enter|Esc|arrows|key/);
    await phone.touch("touchStart", middle);
    await phone.touch("touchStart", middle, { x: 90, y: 250, id: 0 });
    await until("the boost", () => hasBoosted);
    await phone.photograph(`${held}-hunt`);
    await phone.touch("touchEnd");
    await phone.hasAsked("vibrate 200");
    await phone.tap("Menu");
    await phone.hasAsked("asleep");
  });

  await context.close();
}

await browser.close();
process.exit(0);
