// Joining, steering, reloading and playing with no server, in Firefox. Start it with ./run.
// Playwright needs a Firefox of its own making, so this one is driven by Puppeteer.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { startDisplay, startServer, stopServer } from "./programs.js";
import { SHOTS } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const KEYS = /** @type {const} */ ({
  up: "ArrowUp",
  right: "ArrowRight",
  down: "ArrowDown",
  left: "ArrowLeft",
});
const NAME = "Ana 小蛇";

const origin = await startServer();
const room = new Watcher(origin, { mode: "arena", speed: 50, bots: 1 });
// Firefox has WebGL only on a display.
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  headless: false,
  env: { ...process.env, DISPLAY: await startDisplay() },
  extraPrefsFirefox: { "webgl.force-enabled": true },
  defaultViewport: { width: 800, height: 560 },
  timeout: 120_000,
});
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
/** @type {unknown[]} */
const errors = [];
// Firefox reports a server that is not there as an error of the page.
page.on("pageerror", (error) => /establish a connection/.test(String(error)) || errors.push(error));
mkdirSync(SHOTS, { recursive: true });

/** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
async function step(claim, check) {
  await check();
  assert.deepEqual(errors, []);
  console.log(`ok  Firefox: ${claim}`);
}

const settle = () =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

/** Whether the screen has this text, as a screen reader would find it. @param {string} text */
const reads = (text) =>
  page.evaluate((text) => document.getElementById("outline")?.textContent?.includes(text), text);

/** @param {string} label */
async function click(label) {
  const control = await page.waitForSelector(`#outline > [style][data-label="${label}"]`);
  const place = await until(label, () => control?.boundingBox());
  await page.mouse.click(place.x + place.width * 0.75, place.y + place.height / 2);
  await settle();
}

const steer = () => room.steer(NAME, (way) => page.keyboard.press(KEYS[way]));

await step("an invite is joined, and the keys steer", async () => {
  await page.goto(`${origin}/?room=${await until("a room", () => room.code)}`);
  await click("Name");
  await page.keyboard.type(`${NAME}\n`);
  await steer();
  await page.screenshot({ path: `${SHOTS}/firefox-playing.png` });
});

await step("a reload keeps the seat", async () => {
  await page.reload();
  await page.waitForSelector("body[data-state]");
  await steer();
  assert.equal(room.players.filter(({ kind }) => kind !== "bot").length, 1);
  assert.ok(!room.causes.includes("left"));
  await page.keyboard.press("Escape");
  await click("Leave");
});

await step("with the server stopped the page reloads, plays, and keeps the replay", async () => {
  await until("the game to be kept", () => page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  await stopServer();
  await page.reload();
  await click("Play");
  await click("Custom game");
  while (!(await reads("Mode: Puzzle"))) await click("Mode");
  await click("Start");
  await until("the end of the game", async () => {
    await page.keyboard.press("ArrowUp");
    await settle();
    return reads("Game over");
  });
  // The row is below the fold for as long as the notice about the missing server shows.
  await page.$eval('button[data-label="Scores and replays"]', (row) => row.click());
  await page.waitForSelector('body[data-state^="records"]');
  await click("Show");
  await click("Show");
  await page.waitForSelector('body[data-state="records replays=1"]');
  await page.screenshot({ path: `${SHOTS}/firefox-offline.png` });
});

await browser.close();
process.exit(0);
