// A map is drawn by touch, outlasts a reload, and is played with a friend on a server that never had it, also after
// that restarts. It then travels in a link, and a moment of a game travels as a picture and as a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer, stopServer } from "./programs.js";
import { launchBrowser, PHONES, SHOTS, Visitor } from "./visitor.js";
import { until } from "./watcher.js";

const origin = await startServer();
const browser = await launchBrowser();

/** @param {string} address */
async function visit(address, phone = PHONES.upright) {
  const context = await browser.newContext({ ...phone, permissions: ["clipboard-read", "clipboard-write"] });
  const visitor = new Visitor(await context.newPage(), origin);
  await visitor.page.goto(address);
  return visitor;
}

/** @param {Visitor} visitor */
const copied = (visitor) => visitor.page.evaluate(() => navigator.clipboard.readText());

const ana = await visit(origin);
await ana.tap("Maps");
await ana.tap("Draw a new map");
await ana.reaches(/^editor 24x18 faults=0/);
await ana.tap("Mirror");
await ana.drag(60, 280, 90, 0);
await ana.tap("Portal");
await ana.page.touchscreen.tap(60, 430);
await ana.tap("Start");
await ana.page.touchscreen.tap(60, 340);
await ana.photograph("maps-editor");
await until("the draft", () =>
  ana.page.evaluate(() => localStorage.getItem("snake.files.drafts/my map.txt")?.match(/[<>^v]/)),
);

await ana.page.reload();
await ana.tap("Maps");
await ana.tap("my map");
await ana.tap("Save");
await ana.reaches(/^editor 24x18 faults=0 saved/);
await ana.tap("More");
await ana.tap("Copy a link");
const mapLink = await copied(ana);
/** @param {Visitor} visitor */
const savedMap = (visitor) =>
  visitor.page.evaluate(() => localStorage.getItem("snake.files.maps/my map.txt"));
const drawing = await savedMap(ana);
assert.match(drawing ?? "", /#{5}\.+#{5}/);

await ana.page.goto(origin);
await ana.tap("Online");
await ana.tap("Create a room");
await until("her map", async () => {
  if ((await ana.control("Map").textContent()) === "Map: my map (custom)") return true;
  await ana.tap("Map");
});
await ana.tap("Room");
await ana.tap("Open the room");
await ana.tap("Open the room");
await ana.reaches(/^room \w+ lobby/);

const bo = await visit(ana.page.url());
await bo.tap("Join");
await bo.reaches(/lobby players=2/);
await stopServer();
await bo.reaches(/reconnecting/);
await startServer("--listen", new URL(origin).host);
for (const player of [ana, bo]) await player.reaches(/lobby players=2/);
await bo.tap("Keep a copy of the map");
assert.equal(await savedMap(bo), drawing);
await bo.photograph("maps-guest");
for (const player of [ana, bo]) await player.tap("I'm ready");
await bo.reaches(/playing/);
await bo.photograph("maps-playing");
await bo.hasTraced(/^died/);
await bo.page.context().close();

// A match has a replay only once it is over.
await ana.reaches(/ results$/);
await ana.tap("Save the last seconds");
const picture = join(SHOTS, "maps-clip.gif");
await (await ana.page.waitForEvent("download")).saveAs(picture);
assert.equal(readFileSync(picture).subarray(0, 6).toString(), "GIF89a");
await ana.tap("Leave");

await ana.page.goto(origin);
await ana.tap("Scores and replays");
await until("her replays", async () => {
  if (/replays=/.test(await ana.state())) return true;
  if ((await ana.control("Show").textContent()) !== "Show: Your replays") await ana.tap("Show");
});
await ana.tap("Survival");
await ana.tap("Share");
await ana.photograph("maps-sharing");
await ana.tap("Copy a link");
const replayLink = await copied(ana);
await ana.page.context().close();

const eve = await visit(replayLink.replace(/at=\d+/, "at=3"), PHONES.sideways);
await eve.reaches(/^replay paused frame=3/);
await eve.page.goto(mapLink);
await eve.photograph("maps-linked");
await eve.tap("Save");
assert.equal(await savedMap(eve), drawing);
await eve.tap("Back");
await eve.tap("Maps");
const chooser = eve.page.waitForEvent("filechooser");
await eve.tap("Open a map or rules file");
await (await chooser).setFiles("protocol/maps/garden.txt");
await eve.reaches(/^editor 24x18 faults=0 unsaved/);

// The server was away for a moment, which a browser notes in its console.
const offences = [ana, bo, eve].flatMap(({ offences }) => offences);
assert.deepEqual(
  offences.filter((line) => !/WebSocket|ERR_CONNECTION_REFUSED/.test(line)),
  [],
);
await browser.close();
console.log("maps: passed");
process.exit(0);
