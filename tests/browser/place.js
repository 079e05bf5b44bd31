// A page keeps its place through a reload, a second tab, the Back button and lost graphics. Start it with ./run.

import assert from "node:assert/strict";
import { startServer } from "./programs.js";
import { launchBrowser, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const PASSWORD = "sesame";
const PLAYING = /^room \w+ playing players=\d+$/;

const origin = await startServer("--password", PASSWORD);
const room = new Watcher(origin, { mode: "arena", speed: 50 }, PASSWORD);
const invite = `${origin}/?room=${await until("a room", () => room.code)}`;
const browser = await launchBrowser();
const context = await browser.newContext({ viewport: { width: 800, height: 600 } });
let tab = new Visitor(await context.newPage(), origin);
let { keyboard } = tab.page;

/**
 * @param {string} claim
 * @param {() => Promise<unknown>} check
 */
async function step(claim, check) {
  await check();
  assert.deepEqual(tab.offences, []);
  console.log(`ok  ${claim}`);
}

/** Presses the browser's Back button. */
const back = () => tab.page.evaluate(() => history.back());

/** Whether the room has these players and no others, all of them connected. @param {string[]} names */
const has = (...names) =>
  room.players.map((player) => (player.away ? "away" : player.name)).join() === names.join();

await step("a reload in mid-game keeps the seat, and asks for no password", async () => {
  await tab.page.goto(invite);
  await tab.reaches(/^invited/);
  await keyboard.type("Ana\n");
  await tab.reaches(/^room failed/);
  await keyboard.type(`${PASSWORD}\n`);
  await tab.reaches(PLAYING);
  await until("a snake", () => room.snakes.has(0));
  await tab.page.reload();
  await tab.reaches(PLAYING);
  await until("the same seat", () => has("Ana"));
  assert.ok(!room.causes.includes("left"));
  await tab.photograph("reloaded");
});

await step("a duplicated tab does not take the seat", async () => {
  const opened = context.waitForEvent("page");
  // A window that a page opens starts with a copy of its sessionStorage, as a duplicated tab does.
  await tab.page.evaluate(() => void window.open(location.href));
  const second = new Visitor(await opened, origin);
  await second.reaches(/^held place/);
  await second.photograph("second-tab");
  assert.ok(has("Ana"));
  await second.page.close();
  assert.match(await tab.state(), /^room \w+ playing/);
});

await step("after the tab is closed, the invite leads a new tab back to the seat", async () => {
  await tab.page.close({ runBeforeUnload: true });
  await until("the seat to be held", () => has("away"));
  tab = new Visitor(await context.newPage(), origin);
  keyboard = tab.page.keyboard;
  await tab.page.goto(invite);
  await tab.reaches(PLAYING);
  await until("the same seat", () => has("Ana"));
  const kept = await tab.page.evaluate(() => JSON.stringify(sessionStorage));
  assert.ok(kept.includes("token") && !kept.includes(PASSWORD));
});

await step("Back opens the menu and closes it again, and the seat stays", async () => {
  await back();
  await tab.reaches(/ menu$/);
  await until("the page to be ready for another", () => tab.page.evaluate(() => history.state === "guard"));
  await back();
  await tab.reaches(PLAYING);
  assert.ok(has("Ana"));
  assert.equal(tab.page.url(), invite);
});

await step("Back goes one screen back, and from the main menu it leaves", async () => {
  await keyboard.press("Escape");
  await tab.reaches(/ menu$/);
  await until("the way out", async () => {
    // Settings, Scores and Leave come after Resume, and after "Why did I die?" if that is there.
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await tab.settle();
    if (/^title/.test(await tab.state())) return true;
    await keyboard.press("Escape");
    await tab.settle();
    return false;
  });
  await until("the seat to be given up", () => has());
  await until("the first entry", () => tab.page.evaluate(() => history.state === null));
  assert.equal(tab.page.url(), `${origin}/`);
  await keyboard.press("Enter");
  await tab.reaches(/^cards/);
  await back();
  await tab.reaches(/^title/);
  await until("the first entry", () => tab.page.evaluate(() => history.state === null));
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
});

await step("a new visit is not asked for the password again", async () => {
  await tab.page.goto(origin);
  await tab.reaches(/^title/);
  await tab.control("Online").dispatchEvent("click");
  await tab.reaches(/^online rooms=/);
});

await step("without the password, a solo game can be played on the device", async () => {
  await tab.page.evaluate(() => localStorage.removeItem("snake.files.servers/passwords.txt"));
  await tab.page.goto(origin);
  await tab.reaches(/^title/);
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await tab.control("Play on this device").dispatchEvent("click");
  await tab.reaches(/^room \w+ lobby/);
  await keyboard.press("q");
  await tab.reaches(/^(?!room)/);
});

await step("a solo game goes on after the browser has taken the graphics away", async () => {
  await tab.page.goto(origin);
  await tab.reaches(/^title/);
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await tab.reaches(/^room failed/);
  await keyboard.type(`${PASSWORD}\n`);
  await tab.reaches(/^room \w+ lobby/);
  await keyboard.press("Enter");
  await tab.reaches(PLAYING);
  const code = (await tab.state()).split(" ")[1];
  const reloaded = tab.page.waitForEvent("load");
  await tab.page.evaluate(() => {
    document.querySelector("canvas")?.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await reloaded;
  await tab.reaches(new RegExp(`^room ${code} paused .* menu$`));
  await tab.photograph("graphics-back");
  await keyboard.press("Enter");
  await tab.reaches(PLAYING);
});

await browser.close();
process.exit(0);
