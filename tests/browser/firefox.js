// Joining, steering, reloading and playing with no server, in Firefox. Start it with ./run.

import assert from "node:assert/strict";
import { firefox } from "playwright-core";
import { startDisplay, startServer, stopServer } from "./programs.js";
import { Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const KEYS = { up: "ArrowUp", right: "ArrowRight", down: "ArrowDown", left: "ArrowLeft" };
const NAME = "Ana 小蛇";

const origin = await startServer();
const room = new Watcher(origin, { mode: "arena", speed: 50 });
// Firefox has WebGL only on a display. This channel drives an ordinary Firefox, by WebDriver BiDi.
const browser = await firefox.launch({
  channel: "moz-firefox",
  executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  headless: false,
  env: { ...process.env, DISPLAY: await startDisplay() },
  firefoxUserPrefs: { "webgl.force-enabled": true },
});
const visitor = new Visitor(await browser.newPage({ viewport: { width: 800, height: 560 } }), origin);
const { page } = visitor;

/** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
async function step(claim, check) {
  await check();
  assert.deepEqual(visitor.offences, []);
  console.log(`ok  Firefox: ${claim}`);
}

/** @param {string} label */
async function click(label) {
  const place = await until(label, () => visitor.control(label).boundingBox());
  await page.mouse.click(place.x + place.width * 0.75, place.y + place.height / 2);
  await visitor.settle();
}

await step("an invite is joined, and the keys steer", async () => {
  await page.goto(`${origin}/?room=${await until("a room", () => room.code)}`);
  await click("Name");
  await page.keyboard.type(NAME);
  await page.keyboard.press("Enter");
  await room.steer(NAME, (way) => page.keyboard.press(KEYS[way]));
  await visitor.photograph("firefox-playing");
});

await step("a reload keeps the seat", async () => {
  await page.reload();
  await visitor.reaches(/^room \w+ playing/);
  await room.steer(NAME, (way) => page.keyboard.press(KEYS[way]));
  assert.equal(room.players.length, 1);
  await page.keyboard.press("Escape");
  await click("Leave");
  await visitor.reaches(/^title/);
});

await step("with the server stopped the page reloads, plays and saves", async () => {
  await until("the game to be kept", () => page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  await stopServer();
  await page.reload();
  await visitor.startPuzzle(click);
  await visitor.hasTraced(/^notice "No server answers/);
  await visitor.loseBy(() => page.keyboard.press("ArrowUp"));
  await visitor.photograph("firefox-offline");
});

await browser.close();
process.exit(0);
