// Leaves the canvas alone while the game's picture stands still.

const WAKING = ["keydown", "pointerdown", "pointermove", "wheel", "input", "click", "resize", "popstate"];

let restsUntil = 0;

function wake() {
  restsUntil = 0;
}

for (const type of WAKING) addEventListener(type, wake, { capture: true, passive: true });
document.addEventListener("visibilitychange", wake);

/** @param {number} ms */
export function rest(ms) {
  restsUntil = performance.now() + ms;
}

/**
 * The game's function for a frame, doing nothing during a rest.
 * @param {() => void} frame
 */
export function unlessResting(frame) {
  return () => {
    if (performance.now() >= restsUntil) frame();
  };
}
