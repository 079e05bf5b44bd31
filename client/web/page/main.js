// Downloads the game with a progress bar, starts it, and says so if it cannot go on.

import { watchDrops } from "./files.js";
import { learnHost } from "./host.js";
import { imports } from "./imports.js";
import { watchKeys } from "./keys.js";
import { keepForOffline, takeNewRelease } from "./releases.js";
import { unlessResting } from "./rest.js";
import { textImports } from "./text.js";
import { holdsTicket } from "./tickets.js";

const SHORTEST_RUN_MS = 10_000;

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));

/** @param {unknown} cause */
function fail(cause) {
  trouble.textContent = `Snake has stopped: ${cause instanceof Error ? cause.message : cause}. Reload to try again.`;
  cover.hidden = false;
  progress.hidden = true;
}

async function download() {
  const response = await fetch("snake.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  await learnHost(response);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * Phones take the graphics away from tabs in the background, and textures don't come back. So the page reloads as
 * soon as it is in sight, and the game takes its seat back.
 * @param {Event} event
 */
function recoverGraphics(event) {
  event.preventDefault();
  // Graphics that go again straight after such a reload would have the page reload for ever.
  const [loaded] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (loaded?.type === "reload" && performance.now() < SHORTEST_RUN_MS && !document.hidden) {
    fail("the browser took its graphics away");
  } else if (document.hidden) {
    document.addEventListener("visibilitychange", () => location.reload(), { once: true });
  } else {
    location.reload();
  }
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl"))
    throw new Error("this browser has WebGL turned off");
  // A page that is on its way back into a game keeps the release that the game began with.
  const [program, isOutdated] = await Promise.all([
    download().then(WebAssembly.compile),
    !holdsTicket() && takeNewRelease(),
  ]);
  if (isOutdated) return location.reload();
  const instance = await WebAssembly.instantiate(program, {
    ...importObject,
    snake: imports,
    text: textImports,
  });
  const game = /** @type {typeof wasm_exports} */ (instance.exports);
  wasm_exports = { ...game, frame: unlessResting(game.frame) };
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
  cover.hidden = true;
  canvas.focus();

  // A hidden tab gets no more frames. This last one lets a solo game pause.
  document.addEventListener("visibilitychange", () => document.hidden && wasm_exports.frame());
  canvas.addEventListener("webglcontextlost", recoverGraphics);
  watchKeys();
  watchDrops();
  keepForOffline();
}

addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(error));
start().catch(fail);
