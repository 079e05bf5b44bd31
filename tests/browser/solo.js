// The cards, the journey, the daily game and linking two phones, by touch. Start it with ./run.

import assert from "node:assert/strict";
import { startServer, stopServer } from "./programs.js";
import { launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until } from "./watcher.js";

/** What a browser logs of a server that is not there. */
const NO_SERVER = /^console: (WebSocket connection to .* failed|Failed to load resource)/;

const origin = await startServer();
const browser = await launchBrowser();
const [first, second] = await Promise.all(
  Object.values(PHONES).map(
    async (held) => new Visitor(await (await browser.newContext(held)).newPage(), origin),
  ),
);

/** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
async function step(claim, check) {
  await check();
  assert.deepEqual(
    [...first.offences, ...second.offences].filter((offence) => !NO_SERVER.test(offence)),
    [],
  );
  console.log(`ok  ${claim}`);
}

/** @type {(phone: Visitor, ...labels: string[]) => Promise<void>} */
async function tapAll(phone, ...labels) {
  for (const label of labels) await phone.tap(label);
}

/** Opens today's game, and returns the check sum of its board. @param {Visitor} phone */
async function openDailyGame(phone) {
  await tapAll(phone, "Play", "Daily game");
  await phone.reaches(/^daily players=/);
  await phone.photograph("daily");
  await phone.tap("Play today's game");
  return phone.hasTraced(/^daily-board/);
}

await step("a newcomer steers with the third touch", async () => {
  await first.page.goto(origin);
  await first.tap("Play");
  await first.photograph("cards");
  await first.tap("Journey");
  await first.reaches(/^room \w+ lobby/);
  await first.swipe("up");
  await first.hasTraced(/^turn 1 up/);
  await first.photograph("first-stage");
  await tapAll(first, "Menu", "Leave");
});

await step("a puzzle's move is undone by a button", async () => {
  await first.tap("Puzzle");
  await first.reaches(/^room \w+ lobby/);
  await first.loseBy(() => first.swipe("up"));
  await first.tap("Undo the last move");
  await first.hasTraced(/you had help/);
  await first.tap("Route");
  await first.photograph("route");
  await tapAll(first, "Menu", "Leave", "Back");
});

await step("the link in a QR code gives a second phone the same records", async () => {
  await tapAll(first, "Your page", "Link a device", "Show a code");
  await first.reaches(/^link-device shown/);
  await first.photograph("link");
  const code = (await first.page.locator("#outline").textContent())?.match(/[A-Z]{5}-[A-Z]{5}/)?.[0];
  await first.page.goto("about:blank");
  await second.page.goto(`${origin}/?link=${code}`);
  await second.tap("Use this code");
  await until("the link", () => second.control("Unlink this device").count());
  await second.page.reload();
  await second.tap("Your page");
  await second.reaches(/^your-page games=[1-9]/);
  await second.photograph("your-page");
  await second.tap("Back");
});

await step("with no server, the page deals the daily game as the server did", async () => {
  const onServer = await openDailyGame(second);
  await second.page.waitForFunction(() => navigator.serviceWorker.controller);
  await tapAll(second, "Menu", "Leave");
  await stopServer();
  await second.page.reload();
  assert.equal(await openDailyGame(second), onServer);
});

await browser.close();
process.exit(0);
