// The desktop client, a phone's browser, release 1's client and thirteen bots play a cup to its podium, through a
// restart of the server. It takes minutes, so ./run leaves it out. It needs the variables that ./run sets, and in
// SNAKE_RELEASE_1 the path of release 1's `snake`.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startDesktop, startServer, stopServer } from "./programs.js";
import { launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const CLOCKWISE = /** @type {const} */ (["up", "right", "down", "left"]);
const KEYS = ["Up", "Right", "Down", "Left"];
const ROUNDS = 3;
/** A cup of so few rounds is over long before this many. */
const MOST_ROUNDS = 12;

const release1 = process.env.SNAKE_RELEASE_1;
assert.ok(release1, "SNAKE_RELEASE_1 must be the path of release 1's client");

const origin = await startServer();
const room = new Watcher(origin, { mode: "cup", bots: 15, skill: "easy" });
const code = await until("a room", () => room.code);
room.socket.send(JSON.stringify({ options: { rounds: ROUNDS, vote: true } }));
const invite = `${origin}/?room=${code}`;

const browser = await launchBrowser();
const phone = new Visitor(await (await browser.newContext(PHONES.upright)).newPage(), origin);
await phone.page.goto(invite);
await phone.fill("Name", "Phone");
await phone.go();
const desktop = await startDesktop(invite, "Desktop");
const old = await startDesktop(invite, "Release 1", release1);
for (const name of ["Phone", "Desktop", "Release 1"]) await room.seated(name);
assert.equal(room.players.length, 16);

const traces = async () => [(await phone.traced()).join("\n"), desktop.traced(), old.traced()];
const text = async () => (await phone.page.locator("#outline > *").allTextContents()).join(" | ");
/** How often each of the three has traced a line. @param {RegExp} pattern */
const counts = async (pattern) => (await traces()).map((trace) => trace.match(pattern)?.length ?? 0);

/** Steers all three in circles until the round is over. */
async function playRound() {
  await phone.reaches(/playing|round-over|game-over/);
  for (let turn = 0; !/round-over|game-over/.test(await phone.state()); turn = (turn + 1) % 4) {
    desktop.press(KEYS[turn]);
    old.press(KEYS[turn]);
    await phone.swipe(CLOCKWISE[turn]);
    await sleep(300);
  }
  await phone.reaches(/table|results/);
}

/** @param {string} name */
async function photograph(name) {
  desktop.photograph(`cup-${name}-desktop`);
  old.photograph(`cup-${name}-release-1`);
  await phone.photograph(`cup-${name}-phone`);
}

await photograph("lobby");
await phone.tap("I'm ready");
desktop.press("Return");
old.press("Return");
await playRound();
const target = (await text()).match(/After round 1 · (\d+) points win/)?.[1];
assert.ok(target, await text());
await photograph("table");
console.log("ok  sixteen play the first round, and see the table");

await phone.reaches(/playing/);
room.socket.close();
await stopServer();
await until("all three to lose the server", async () => (await counts(/reconnecting/g)).every(Boolean));
const turnsBefore = await counts(/turn 1 /g);
await startServer("--listen", new URL(origin).host);
await playRound();
// A cup that had begun afresh would be at its first round.
await until("the second table", async () => /Vote for the next round/.test(await text()));
assert.doesNotMatch(await text(), /After round 1 /);
console.log("ok  the second round goes on after a restart of the server");

for (let round = 3; !(await phone.state()).includes("game-over"); round++) {
  assert.ok(round <= MOST_ROUNDS);
  await phone.reaches(/countdown|playing/);
  await playRound();
}
const podium = new RegExp(`room ${code} game-over players=16 results`, "g");
await until("all three to see the end", async () => (await counts(podium)).every(Boolean));
await photograph("podium");
assert.match(await text(), /(wins|You win)!.*Longest snake/);
for (const [client, turns] of (await counts(/turn 1 /g)).entries()) assert.ok(turns > turnsBefore[client]);
assert.deepEqual(await counts(/failed|afresh/g), [0, 0, 0]);
// A browser logs each attempt to reach the server while that is down.
assert.deepEqual(
  phone.offences.filter((offence) => !offence.includes("ERR_CONNECTION_REFUSED")),
  [],
);
console.log("ok  all three steer on to the podium, in the same room");

await browser.close();
process.exit(0);
