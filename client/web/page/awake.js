// Keeps the screen on during play. Browsers offer that only to pages from https:// or localhost.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function settle() {
  lock?.then((held) => held?.release());
  // A phone that is saving power refuses.
  lock =
    isWanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// The browser takes the lock away from a hidden page.
document.addEventListener("visibilitychange", settle);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  settle();
}
