// Fields, targets, names, screen readers and gamepads, on a phone held each way. Start it with ./run.

import assert from "node:assert/strict";
import { startHost, startServer } from "./programs.js";
import { LAN_HOST, launchBrowser, PHONES, Visitor } from "./visitor.js";
import { until, Watcher } from "./watcher.js";

const PASSWORD = "sesame";
const NAME = "小蛇 뱀 へび علي 🐍";
const PLAYING = /^room \w+ playing/;

const origin = await startServer("--password", PASSWORD);
const browser = await launchBrowser();

/** Fails unless every control in sight is large enough, and clear of the notch. Scrolling may cut the outer rows. @param {Visitor} phone @param {number} notch */
async function checkTargets(phone, notch) {
  await phone.settle();
  const targets = await phone.page.$$eval("#outline > [style]", (controls) =>
    controls.map((control) => ({ ...control.dataset, ...control.getBoundingClientRect().toJSON() })),
  );
  const rows = targets.filter(({ row }) => row);
  assert.ok(rows.length > 0);
  const goesOnBelow = (await phone.page.locator("#outline > [style] ~ button:not([style])").count()) > 0;
  for (const target of targets) {
    const isOuter = rows.length > 2 && [rows[0], rows.at(-1)].includes(target);
    const mayBeCut = isOuter || (goesOnBelow && target === rows.at(-1));
    assert.ok(target.width >= 44 && (mayBeCut || target.height >= 44), JSON.stringify(target));
    assert.ok(target.left >= notch && target.top >= notch, JSON.stringify(target));
  }
}

/** The attributes of the field that is being typed in, by which a phone chooses its keyboard. @param {Visitor} phone */
function keyboardOf(phone) {
  return phone.page.$eval("input:focus", (input) =>
    ["type", "autocapitalize", "enterkeyhint"].map((name) => input.getAttribute(name)).join(" "),
  );
}

for (const [held, device] of Object.entries(PHONES)) {
  // One of the two has plain http://, as on a home network.
  const site = held === "sideways" ? origin.replace("127.0.0.1", LAN_HOST) : origin;
  const room = new Watcher(
    origin,
    { mode: "arena", speed: 50, bots: 1, public: true, name: "蛇の部屋 🎉" },
    PASSWORD,
  );
  const invite = `${site}/?room=${await until("a room", () => room.code)}`;
  const context = await browser.newContext(device);
  const phone = new Visitor(await context.newPage(), site);
  const { page } = phone;
  const notch = 20;
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: notch, left: notch } });

  /** @type {(claim: string, check: () => Promise<unknown>) => Promise<void>} */
  const step = async (claim, check) => {
    const began = Date.now();
    await check();
    assert.deepEqual(phone.offences, []);
    console.log(`ok  ${held}: ${claim} (${Math.round((Date.now() - began) / 1000)} s)`);
  };

  // Chromium on a desktop has no share sheet and no motor, so the page is given ones that only take note.
  await page.addInitScript(() => {
    /** @param {string} detail */
    const note = (detail) => /** @type {string[]} */ (Reflect.get(window, "traced")).push(detail);
    Object.assign(navigator, { vibrate: () => note("vibrated") });
    if (!isSecureContext) return;
    Object.assign(navigator, { share: async (/** @type {ShareData} */ { url }) => note(`shared ${url}`) });
    const lock = { release: () => note("may sleep") };
    Object.assign(navigator.wakeLock, { request: async () => note("kept awake") && lock });
  });

  await step("every menu has targets of 44 px, clear of the notch", async () => {
    await page.goto(site);
    await phone.reaches(/^title/);
    assert.equal(await page.evaluate(() => isSecureContext), site === origin);
    await checkTargets(phone, notch);
    for (const label of ["Play", "Settings"]) {
      await phone.tap(label);
      await checkTargets(phone, notch);
      await phone.photograph(`${held}-${label.toLowerCase()}`);
      await phone.tap("Back");
      await phone.reaches(/^title/);
    }
  });

  await step("a password is typed in a real field, and Go submits it", async () => {
    await phone.tap("Online");
    await phone.fill("Password", PASSWORD);
    assert.equal(await keyboardOf(phone), "password none go");
    await phone.photograph(`${held}-password`);
    await phone.go();
    await phone.reaches(/^online rooms=/);
    await checkTargets(phone, notch);
  });

  await step("a code and a name in any script are typed, and Go joins", async () => {
    await phone.fill("Join by code", room.code.toLowerCase());
    assert.equal(await keyboardOf(phone), "text characters go");
    assert.equal(await page.inputValue("input:focus"), room.code);
    await phone.go();
    await phone.reaches(/^invited/);
    await page.locator("#outline > p", { hasText: "Swipe anywhere" }).waitFor({ state: "attached" });
    await phone.fill("Name", NAME);
    await phone.go();
    await phone.reaches(PLAYING);
    await room.steer(NAME, (way) => phone.swipe(way));
    await phone.photograph(`${held}-names`);
  });

  await step("one tap shares the invite, or copies it where there is no share sheet", async () => {
    const copied = await page.evaluateHandle(() => {
      /** @type {(string | undefined)[]} */
      const texts = [];
      document.addEventListener(
        "copy",
        (event) => texts.push(event.clipboardData?.getData("text/plain")),
        true,
      );
      return texts;
    });
    // A first death adds a row to the game's menu, so this goes on to the invitation, whose rows stay put.
    await phone.tap("Menu");
    await phone.control("Show the QR code").dispatchEvent("click");
    await phone.reaches(/invitation$/);
    await phone.tap(site === origin ? "Share the invite" : "Copy the invite");
    if (site === origin) assert.equal(await phone.hasTraced(/^shared/), `shared ${invite}`);
    else await until("the copy", async () => (await copied.jsonValue()).includes(invite));
  });

  await step("a reload keeps the seat, and a gamepad steers", async () => {
    await page.addInitScript(() => {
      const pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
      Object.assign(navigator, { getGamepads: () => [null, pad] });
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        dispatchEvent(new CustomEvent("snake-trace", { detail: `drew ${text}` }));
        fillText.call(this, text, ...place);
      };
    });
    await page.reload();
    await phone.reaches(PLAYING);
    const isTurned = (await phone.hasTraced(/^board /)).includes("turned");
    await room.steer(NAME, async (way) => {
      const onScreen = (["up", "right", "down", "left"].indexOf(way) + (isTurned ? 3 : 0)) % 4;
      for (const isDown of [true, false]) {
        // The cross for up and down, and the stick for left and right.
        await page.evaluate(
          ({ onScreen, isDown }) => {
            const pad = /** @type {Gamepad} */ (navigator.getGamepads()[1]);
            if (onScreen % 2 === 0) Object.assign(pad.buttons[12 + onScreen / 2], { pressed: isDown });
            else Object.assign(pad, { axes: [isDown ? 2 - onScreen : 0, 0] });
          },
          { onScreen, isDown },
        );
        await phone.settle();
      }
    });
  });

  await step("an invite is pasted into a field, and the browser draws what the fonts lack", async () => {
    await page.evaluate(() => history.back());
    await phone.tap("Leave");
    await phone.tap("Online");
    await phone.tap("Join as");
    await phone.control("蛇の部屋 🎉").waitFor({ state: "attached" });
    await phone.photograph(`${held}-online`);
    await phone.hasTraced(/^drew 小蛇 뱀 へび علي$/);
    await phone.hasTraced(/^drew 🐍$/u);
    await phone.fill("Join by code", invite);
    await phone.reaches(new RegExp(`^room ${room.code}`));
    await page.evaluate(() => history.back());
    await phone.tap("Leave");
    await phone.tap("Back");
  });

  await step("a screen reader works the menus, and is read the results", async () => {
    await phone.startPuzzle(async (label) => {
      await page.getByRole("button", { name: new RegExp(`^${label}\\b`) }).dispatchEvent("click");
      await phone.settle();
    });
    await phone.loseBy(() => phone.swipe("up"));
    await page.getByRole("heading", { name: "Game over" }).waitFor({ state: "attached" });
    assert.match(
      await page.getByRole("main").ariaSnapshot(),
      /paragraph: "Moves: \d+".*button "Play again"/s,
    );
    assert.match((await page.locator("[aria-live]").textContent()) ?? "", /Game over\. .*Moves: \d+/);
    await checkTargets(phone, notch);
    await phone.photograph(`${held}-results`);
  });

  await step("dying vibrated, and the screen was kept awake only during play", async () => {
    await phone.hasTraced(/^vibrated/);
    await phone.tap("Leave");
    if (site !== origin) return;
    await phone.hasTraced(/^kept awake/);
    await until(
      "the lock to go",
      async () => (await phone.hasTraced(/^(kept awake|may sleep)/)) === "may sleep",
    );
  });

  room.socket.close();
  await context.close();
}

const guest = new Visitor(await browser.newPage(PHONES.upright), "http://127.0.0.1");
await guest.page.goto(await startHost("Ana"));
await guest.tap("Join");
await guest.reaches(/^room \w+ lobby players=2/);
await guest.photograph("guest-of-a-desktop");
assert.deepEqual(guest.offences, []);
console.log("ok  a phone joins a game that a desktop hosts, by its invite");

const chat = await (await fetch(`${origin}/?room=KXMPT`)).text();
assert.match(chat, /"og:title" content="Snake.*KXMPT"/);
const picture = await fetch(chat.match(/"og:image" content="(http[^"]+)"/)?.[1] ?? "no absolute address");
assert.equal(picture.headers.get("content-type"), "image/png");
console.log("ok  a chat program finds a title and a picture at an invite");

await browser.close();
process.exit(0);
