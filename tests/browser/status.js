// A host signs in to the status page and uses each of its actions. Start it with ./run.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import WebSocket from "ws";
import { startAdministeredServer } from "./programs.js";
import { until } from "./watcher.js";

const TOKEN = "sésamo";
const MARKUP = "<img src=x onerror=alert(1)>";
const SHOTS = join(process.env.SNAKE_TARGET ?? "target", "browser-shots");

const { origin, admin } = await startAdministeredServer(TOKEN);

/** A program that joins, and keeps what it is told. */
class Player {
  /** @type {Record<string, any>[]} */
  messages = [];

  /** @param {object} hello */
  constructor(hello) {
    this.socket = new WebSocket(`${origin.replace("http", "ws")}/ws`, "snake.v1.json");
    this.socket.on("open", () => this.socket.send(JSON.stringify({ hello })));
    this.socket.on("message", (data) => this.messages.push(JSON.parse(data.toString())));
  }

  /** @param {string} kind */
  told(kind) {
    return until(kind, () => this.messages.find((message) => message[kind])?.[kind]);
  }
}

const rude = new Player({
  names: [MARKUP],
  create: { name: `</td>${MARKUP}`, mode: "arena", public: true, bots: 2 },
});
const ada = new Player({ names: ["Ada"] });
const bob = new Player({ names: ["Bob"], create: { mode: "survival", map: "pillars" } });
const rudeRoom = (await rude.told("welcome")).room;
const adasRoom = (await ada.told("welcome")).room;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
page.setDefaultTimeout(60_000);
/** @type {string[]} */
const offences = [];
page.on("pageerror", (error) => offences.push(error.message));
page.on("dialog", (dialog) => {
  if (dialog.type() === "alert") offences.push("a name ran as a script");
  dialog.accept(MARKUP);
});

/** @param {string | RegExp} name */
const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
/**
 * @param {string} part
 * @param {string} text
 */
const shows = (part, text) => page.locator(part).filter({ hasText: text }).waitFor();
/** @param {string} name */
const shoot = (name) => page.screenshot({ path: join(SHOTS, `status-${name}.png`), fullPage: true });

/**
 * @param {string} claim
 * @param {() => Promise<unknown>} check
 */
async function step(claim, check) {
  await check();
  assert.deepEqual(offences, []);
  assert.equal(await page.locator("img").count(), 0);
  console.log(`ok  ${claim}`);
}

mkdirSync(SHOTS, { recursive: true });
await step("a wrong token shows nothing", async () => {
  await page.goto(admin);
  await page.getByLabel("Admin token").fill("guess");
  await press("Sign in");
  await shows("#notice", "missing or wrong");
  assert.ok(!(await page.content()).includes(rudeRoom));
  await shoot("sign-in");
});

await step("the right one shows the figures and the rooms, with names as text", async () => {
  await page.getByLabel("Admin token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await shows("#health", "scores are being saved");
  await shows("#figures", "3 of 2,000");
  await shows("#rooms", `</td>${MARKUP}`);
  await press(`Look: ${rudeRoom}`);
  await shows("#room", MARKUP);
});

await step("an announcement reaches every room", async () => {
  await page.getByLabel("Announcement").fill("Back in five");
  await press("Announce");
  for (const player of [rude, ada, bob]) assert.equal(await player.told("announcement"), "Back in five");
});

await step("an entry is renamed and removed", async () => {
  await page.getByLabel("Mode").selectOption("puzzle");
  await shows("#entries", "João");
  await press(/^Rename/);
  await shows("#entries", MARKUP);
  await shoot("light");
  await press(/^Remove/);
  await shows("#entries", "No entries.");
});

await step("a network is banned, and the files are reloaded", async () => {
  await page.getByLabel("Address or network").fill("192.0.2.0/24");
  await page.getByLabel("Remove its leaderboard entries").check();
  await page.getByLabel("Address or network").press("Enter");
  await shows("#notice", "banned 192.0.2.0/24, and removed 0 entries");
  await press("Reload files and bans");
  await shows("#notice", "1 ban");
});

await step("a drain shows, also on a phone, and is called off", async () => {
  await press("Drain");
  await shows("#health", "Draining");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 780 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await shoot("phone");
  await press("Call the drain off");
  await shows("#health", "scores are being saved");
  await press("Unban: 192.0.2.0/24");
  await shows("#bans", "Nobody is banned.");
});

await step("a player is kicked, and a room is closed", async () => {
  await press(/^Kick/);
  assert.equal((await rude.told("goodbye")).reason, "kicked");
  await press(`Close: ${adasRoom}`);
  const closed = { reason: "shutdown", retry: false, detail: "the host closed this room" };
  assert.deepEqual(await ada.told("goodbye"), closed);
});

await step("the token outlasts a reload, but not signing out", async () => {
  await page.reload();
  await shows("#rooms", "survival on pillars");
  await press("Sign out");
  await page.getByLabel("Admin token").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

await browser.close();
process.exit(0);
