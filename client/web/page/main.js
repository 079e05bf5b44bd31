// Downloads the game with a progress bar, starts it, and says so if it cannot go on.

import { imports } from "./imports.js";
import { watchKeys } from "./keys.js";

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
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl"))
    throw new Error("this browser has WebGL turned off");
  const { instance } = await WebAssembly.instantiate(await download(), { ...importObject, snake: imports });
  wasm_exports = /** @type {typeof wasm_exports} */ (instance.exports);
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
  cover.hidden = true;
  canvas.focus();

  // A hidden tab gets no more frames. This last one lets a solo game pause.
  document.addEventListener("visibilitychange", () => document.hidden && wasm_exports.frame());
  // Phones take the graphics away from tabs in the background, and textures don't come back.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    fail("the browser took its graphics away");
  });
  canvas.addEventListener("webglcontextrestored", () => location.reload());
  watchKeys();
}

addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(error));
start().catch(fail);
