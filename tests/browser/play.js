// A laptop's browser, a phone's, the desktop client and the Python bot play in one room. Start it with ./run.

import assert from "node:assert/strict";
import { startDesktop, startPythonBot, startServer } from "./programs.js";
import { launchBrowser, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const MARKUP = "<script>alert(1)</script>";
const KEYS = { up: "Up", right: "Right", down: "Down", left: "Left" };
/** `{"pause":true}` in the binary encoding. */
const PAUSE = "0701";
const PLAYING = /^room \w+ playing/;

/**
 * @param {string} claim
 * @param {() => Promise<unknown>} check
 */
async function step(claim, check) {
  const began = Date.now();
  await check();
  assert.deepEqual([...laptop.offences, ...phone.offences], []);
  console.log(`ok  ${claim} (${Math.round((Date.now() - began) / 1000)} s)`);
}

const origin = await startServer();
const room = new Watcher(origin, { name: MARKUP, mode: "arena", speed: 50, public: true });
const invite = `${origin}/?room=${await until("a room", () => room.code)}`;

const browser = await launchBrowser();
/** @param {import("playwright-core").BrowserContextOptions} device */
const visitor = async (device) =>
  new Visitor(await (await browser.newContext({ ...device, serviceWorkers: "block" })).newPage(), origin);
const laptop = await visitor({ viewport: { width: 1280, height: 720 } });
const phone = await visitor({
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 1.5,
  hasTouch: true,
  isMobile: true,
});
let sounds = 0;
await laptop.page.exposeFunction("heard", () => (sounds += 1));
await laptop.page.addInitScript(() => {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    if (this.buffer?.getChannelData(0).some((sample) => sample > 0.01)) Reflect.get(window, "heard")();
    start.apply(this, times);
  };
});
const pressOnLaptop = (/** @type {keyof typeof KEYS} */ way) =>
  laptop.page.keyboard.press(`Arrow${KEYS[way]}`);

await step("the page shows progress while the game loads", async () => {
  const asked = new Promise((hold) => laptop.page.route("**/snake.wasm", hold, { times: 1 }));
  await laptop.page.goto(`${invite}&from=chat`);
  const download = await asked;
  assert.ok(await laptop.page.isVisible("progress"));
  await laptop.photograph("loading");
  await download.continue();
  await laptop.reaches(/^invited/);
  assert.equal(await laptop.page.$eval("progress", (bar) => bar.position), 1);
});

await step("a newcomer types a name, joins, and steers by keys", async () => {
  await laptop.page.keyboard.type(MARKUP);
  await laptop.photograph("laptop-invited");
  await laptop.page.keyboard.press("Enter");
  await laptop.reaches(PLAYING);
  await room.steer(await until("a player", () => room.players[0]?.name), pressOnLaptop);
});
const typedName = room.players[0].name;
assert.ok(typedName.startsWith("<script>") && MARKUP.startsWith(typedName));

await step("the desktop client and the Python bot play in the same room", async () => {
  await startPythonBot(invite, MARKUP);
  await until("the bot", () => room.players.some(({ name, kind }) => name === MARKUP && kind === "program"));
  const { press } = await startDesktop(invite, "Desktop");
  await room.steer("Desktop", (way) => press(KEYS[way]));
  await laptop.photograph("laptop-playing");
});

const socketsBeforeHiding = laptop.sockets;
await laptop.hide(async () => {
  const hiddenAt = room.ticks;
  await step("a phone joins by taps, and steers by swipes held either way", async () => {
    await phone.page.goto(invite);
    await phone.reaches(/^invited/);
    await phone.photograph("phone-invited");
    await phone.fill("Name", "Zoë");
    await phone.tap("Join");
    await room.steer("Zoë", (way) => phone.swipe(way));
    await phone.photograph("phone-upright");
    await phone.page.setViewportSize({ width: 780, height: 390 });
    await room.steer("Zoë", (way) => phone.swipe(way));
    await phone.photograph("phone-sideways");
    await until("all four", () => room.players.filter((player) => !player.away).length === 4);
  });
  await step("leaving the page hands the snake to a stand-in", async () => {
    await phone.page.goto("about:blank");
    const seat = () => room.players.find((player) => player.name === "Zoë");
    await until("the phone to go", () => seat()?.away ?? true);
    assert.equal(seat()?.away, true);
  });
  await until("longer than the server bears a reader that stalls", () => room.ticks > hiddenAt + 50);
});

await step("a hidden tab catches up on the same connection", async () => {
  await room.steer(typedName, pressOnLaptop);
  assert.equal(laptop.sockets, socketsBeforeHiding);
});

await step("the address is the invite, and a reload rejoins under the saved name", async () => {
  assert.equal(laptop.page.url(), invite);
  await laptop.page.reload();
  await laptop.reaches(PLAYING);
  await room.steer(typedName, pressOnLaptop);
});

await step("C copies the invite", async () => {
  await laptop.page.context().grantPermissions(["clipboard-read"]);
  await laptop.page.keyboard.press("c");
  await until(
    "the copy",
    async () => (await laptop.page.evaluate(() => navigator.clipboard.readText())) === invite,
  );
});

await step("names that look like markup stay text", async () => {
  const listed = await fetch(`${origin}/api/rooms`);
  assert.match(listed.headers.get("content-type") ?? "", /^application\/json/);
  assert.equal(listed.headers.get("x-content-type-options"), "nosniff");
  assert.equal((await listed.json())[0].name, MARKUP);
  assert.equal(await laptop.page.locator("body script").count(), 0);
});

await step("solo play is a room on the same server, which a hidden tab pauses", async () => {
  await laptop.page.goto(origin);
  await laptop.reaches(/^held place/);
  await laptop.page.keyboard.press("Escape");
  await laptop.reaches(/^title/);
  await laptop.photograph("laptop-title");
  await until("a solo game", async () => {
    if (!/countdown|playing/.test(await laptop.state())) await laptop.page.keyboard.press("Enter");
    await laptop.settle();
    return PLAYING.test(await laptop.state());
  });
  laptop.sent.clear();
  await laptop.hide(() => until("the request to pause", () => laptop.sent.has(PAUSE)));
  await laptop.reaches(/paused/);
  await laptop.photograph("laptop-paused");
  await laptop.page.goto("about:blank");
});

await step("the menu opens on a phone held either way", async () => {
  await phone.page.goto(origin);
  await phone.reaches(/^held place/);
  await phone.photograph("phone-held-place");
  await phone.page.evaluate(() => history.back());
  await phone.reaches(/^title/);
  await phone.photograph("phone-title-sideways");
  await phone.page.setViewportSize({ width: 390, height: 780 });
  await phone.photograph("phone-title");
});

await step("the menus and the countdown made sound", async () => {
  await until("a sound", () => sounds > 0);
});

// The flood below can keep this process from reading for so long that the server would drop its watcher.
room.socket.close();

await step(
  "a socket that nobody reads lets go, and one that is refused blames what is in between",
  async () => {
    const page = await browser.newPage();
    await page.routeWebSocket("**/flood", (flood) => {
      for (let sent = 0; sent < 4200; sent++) flood.send(Buffer.from([0]));
      flood.onClose(() => page.evaluate(() => dispatchEvent(new Event("dropped"))));
    });
    await page.goto(`${origin}/style.css`);
    const events = await page.evaluate(async (module) => {
      const { Socket } = await import(module);
      const unread = new Socket(`ws://${location.host}/flood`, "snake.v1");
      await new Promise((dropped) => addEventListener("dropped", dropped));
      const refused = new Socket(`ws://${location.host}/ws`, "chess");
      for (;;) {
        await new Promise((wake) => setTimeout(wake, 25));
        const event = refused.poll();
        if (event) return [unread.poll(), unread.poll(), event];
      }
    }, `${origin}/socket.js`);
    assert.deepEqual(events, ["closed", undefined, "blocked"]);
  },
);

await step("a failed download says so", async () => {
  await phone.page.route("**/snake.wasm", (route) => route.fulfill({ body: "cut off" }));
  await phone.page.goto(origin);
  await phone.page.getByText("Reload to try again").waitFor();
});

await browser.close();
process.exit(0);
