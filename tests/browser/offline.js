// The game with no server, on a static host, and across a new release. Start it with ./run.

import assert from "node:assert/strict";
import { startServer, stopServer } from "./programs.js";
import { StaticHost } from "./static-host.js";
import { launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

/** What a browser logs of a server that is not there. */
const NO_SERVER = /^console: (WebSocket connection to .* failed|Failed to load resource)/;
const PLAYING = /^room \w+ playing/;

const origin = await startServer();
const browser = await launchBrowser();
/** @type {Visitor[]} */
const phones = [];

/** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
async function step(claim, check) {
  await check();
  const offences = phones.flatMap((phone) => phone.offences).filter((offence) => !NO_SERVER.test(offence));
  assert.deepEqual(offences, []);
  console.log(`ok  ${claim}`);
}

/** Opens the main menu on a new phone, and waits until the game is kept. @type {(held: string, site: string) => Promise<Visitor>} */
async function install(held, site) {
  const phone = new Visitor(await (await browser.newContext(PHONES[held])).newPage(), site);
  phones.push(phone);
  await phone.page.goto(site);
  await phone.reaches(/^title/);
  await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  return phone;
}

/** Goes from the first list of scores to that of replays. @type {(phone: Visitor, count: number) => Promise<void>} */
async function findReplays(phone, count) {
  await phone.tap("Scores and replays");
  await phone.reaches(/^records scores=/);
  await phone.tap("Show");
  await phone.tap("Show");
  await phone.reaches(new RegExp(`^records replays=${count}`));
}

await step("the browser finds an app that it can install", async () => {
  for (const held of Object.keys(PHONES)) {
    const { page } = await install(held, origin);
    const devtools = await page.context().newCDPSession(page);
    const { errors, data } = await devtools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src } of JSON.parse(data ?? "").icons) assert.ok((await fetch(`${origin}/${src}`)).ok);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    // A test's profile is a private one, from which nothing is installed.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    await page.goto("about:blank");
  }
});

await stopServer();
for (const [number, held] of Object.keys(PHONES).entries()) {
  const phone = phones[number];
  await step(`${held}: with the server stopped the page starts, plays, and survives a reload`, async () => {
    await phone.page.goto(origin);
    await phone.startPuzzle();
    await phone.hasTraced(/^notice "No server answers/);
    await phone.photograph(`${held}-offline`);
    await until("the game", async () => {
      await phone.page.touchscreen.tap(200, 200);
      return PLAYING.test(await phone.state());
    });
    const code = (await phone.state()).split(" ")[1];
    await phone.page.reload();
    await phone.reaches(new RegExp(`^room ${code} paused`));
    await phone.tap("Resume");
    await phone.loseBy(() => phone.swipe("up"));
    await phone.tap("Leave");
  });

  await step(`${held}: the game is still there after another start, and its replay plays`, async () => {
    await phone.page.reload();
    await findReplays(phone, 1);
    await phone.photograph(`${held}-offline-records`);
    await phone.tap("Puzzle");
    await phone.reaches(/^replay/);
    await phone.page.goto("about:blank");
  });
}

await startServer("--listen", new URL(origin).host);
await step("with the server back, a solo game is saved there", async () => {
  const [phone] = phones;
  await phone.page.goto(origin);
  await findReplays(phone, 0);
  await phone.tap("Back");
  await phone.startPuzzle();
  await phone.loseBy(() => phone.swipe("up"));
  await findReplays(phone, 1);
  assert.equal(await phone.control("Kept on").textContent(), "Kept on: The server");
  await phone.page.goto("about:blank");
});

const host = new StaticHost();
const site = await host.start();
const phone = await install("upright", site);
const room = new Watcher(origin, { mode: "arena", speed: 50 });

await step("on a static host, Online asks for a server's address", async () => {
  await phone.tap("Online");
  await phone.fill("Server or invite", `${origin}/?room=${await until("a room", () => room.code)}`);
  assert.equal(await phone.page.getAttribute("input:focus", "inputmode"), "url");
  await phone.photograph("static-online");
  await phone.go();
  await phone.fill("Name", "Ana");
  await phone.go();
  await room.steer("Ana", (way) => phone.swipe(way));
});

await step("a new release leaves a game alone, even through a reload", async () => {
  host.release = 2;
  await phone.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until("the release", () =>
    phone.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)),
  );
  await phone.page.reload();
  await phone.reaches(PLAYING);
  assert.equal(await phone.page.title(), "1 Snake");
  assert.equal(room.players.length, 1);
  await phone.page.evaluate(() => history.back());
  await phone.tap("Leave");
  await phone.reaches(/^title/);
});

await step("it is taken at the next start, and then starts with the host gone", async () => {
  await phone.page.reload();
  await until("the new release", async () => (await phone.page.title().catch(() => "")) === "2 Snake");
  await phone.reaches(/^title/);
  assert.equal((await phone.page.evaluate(() => caches.keys())).length, 1);
  host.stop();
  await phone.page.reload();
  await phone.startPuzzle();
  await phone.loseBy(() => phone.swipe("up"));
  assert.equal(await phone.page.title(), "2 Snake");
});

await browser.close();
process.exit(0);
