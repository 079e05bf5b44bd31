// Settings, keyboards and full screen, in the menus of a real browser. Start it with ./run.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { startServer } from "./programs.js";
import { Visitor } from "./visitor.js";
import { until } from "./watcher.js";

const origin = await startServer();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});

/**
 * Runs a check in a browser profile of its own. It is given a way to open tabs, each at the main menu.
 * @param {string} claim
 * @param {(openTab: (prepare?: () => void) => Promise<Visitor>) => Promise<unknown>} check
 */
async function step(claim, check) {
  const profile = await browser.newContext({ viewport: { width: 640, height: 560 } });
  /** @type {Visitor[]} */
  const tabs = [];
  await check(async (prepare) => {
    const tab = new Visitor(await profile.newPage(), origin);
    tabs.push(tab);
    if (prepare) await tab.page.addInitScript(prepare);
    await tab.page.goto(origin);
    await tab.reaches(/^title/);
    return tab;
  });
  assert.deepEqual(
    tabs.flatMap((tab) => tab.offences),
    [],
  );
  await profile.close();
  console.log(`ok  ${claim}`);
}

/** @type {(tab: Visitor, keys: string) => Promise<void>} */
async function press(tab, keys) {
  for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  await tab.settle();
}

/** @param {Visitor} tab */
async function openSettings(tab) {
  await press(tab, "ArrowUp Enter");
  await tab.reaches(/^settings/);
}

/** @type {(tab: Visitor, pattern: RegExp) => Promise<unknown>} */
const hasSaved = (tab, pattern) =>
  until(`the setting ${pattern}`, async () =>
    pattern.test((await tab.page.evaluate(() => localStorage.getItem("snake.settings"))) ?? ""),
  );

await step("two tabs keep each other's changes, without leaving the screen", async (openTab) => {
  const first = await openTab();
  const second = await openTab();
  await openSettings(first);
  await openSettings(second);
  await press(first, "x Control+a A n a");
  await hasSaved(first, /names = \["Ana"/);
  await press(second, "ArrowDown ArrowDown ArrowRight");
  await hasSaved(second, /names = \["Ana".*look = "modern"/s);
});

await step("on a French keyboard the keys go by their caps, and the same places steer", async (openTab) => {
  const tab = await openTab();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  for (const [code, key] of Object.entries({ KeyQ: "a", KeyW: "z" })) {
    await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key });
    await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
  }
  await hasSaved(tab, /\["Z", "D", "S", "Q"\]/);
});

await step("a slash or an apostrophe is typed, and kept from the browser's Quick Find", async (openTab) => {
  const tab = await openTab();
  await openSettings(tab);
  const unclaimed = await tab.page.evaluateHandle(() => {
    /** @type {string[]} */
    const keys = [];
    addEventListener("keypress", (event) => event.defaultPrevented || keys.push(event.key));
    return keys;
  });
  await press(tab, "/ '");
  await hasSaved(tab, /names = \["\/'"/);
  assert.deepEqual(await unclaimed.jsonValue(), []);
});

await step("the full-screen setting follows the browser out of full screen", async (openTab) => {
  const tab = await openTab();
  await press(tab, "F11");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  await hasSaved(tab, /fullscreen = true/);
  await tab.page.evaluate(() => document.exitFullscreen());
  await hasSaved(tab, /fullscreen = false/);
});

await step("a browser without full screen, as an iPhone's, plays on", async (openTab) => {
  const tab = await openTab(() => {
    Reflect.deleteProperty(Element.prototype, "requestFullscreen");
    localStorage.setItem("snake.settings", "fullscreen = true");
  });
  await press(tab, "F11");
  await openSettings(tab);
  await tab.photograph("settings-without-full-screen");
});

await step("an invite to another server is named, and not followed", async (openTab) => {
  const tab = await openTab();
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(tab, "ArrowDown Enter");
  await tab.reaches(/^online rooms=/);
  const elsewhere = origin.replace("127.0.0.1", "localhost");
  await tab.page.evaluate((invite) => navigator.clipboard.writeText(invite), `${elsewhere}/?room=BBBBB`);
  await press(tab, "Control+v");
  await tab.reaches(/^notice "That invite is for another server, localhost/);
  await tab.photograph("invite-elsewhere");
});

await browser.close();
process.exit(0);
