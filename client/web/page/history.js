// The address bar and the Back button.
//
// While the game has a screen to go back to, the page stands on a second history entry, the guard. Back then lands on
// the page's first entry instead of leaving. The game is told, and the page steps onto the guard again.

let address = location.href;
let isClaimed = false;
let presses = 0;
/** Whether the guard exists. Chromium skips entries that a page adds without a gesture, so it is made only once. */
let hasGuard = isOnGuard();
/** Whether a step that the page took itself is still under way. */
let isStepping = false;

function isOnGuard() {
  return history.state === "guard";
}

/** Moves to the entry that the game wants, and shows the address there. */
function settle() {
  if (isStepping) return;
  if (location.href !== address) history.replaceState(history.state, "", address);
  if (isClaimed === isOnGuard()) return;
  if (hasGuard) {
    isStepping = true;
    history.go(isClaimed ? 1 : -1);
  } else {
    history.pushState("guard", "", address);
    hasGuard = true;
  }
}

addEventListener("popstate", () => {
  if (!isStepping && isClaimed && !isOnGuard()) presses += 1;
  isStepping = false;
  settle();
});

// Going to another page from the first entry drops the guard from the history.
addEventListener("pageshow", () => {
  hasGuard = isOnGuard();
});

export function pollBack() {
  if (presses === 0) return false;
  presses -= 1;
  return true;
}

/** @param {boolean} claimed whether Back belongs to the game */
export function claimBack(claimed) {
  if (claimed === isClaimed && claimed === isOnGuard()) return;
  isClaimed = claimed;
  settle();
}

/**
 * @param {string} code a room's code, or nothing
 * @param {string} server its server's address, or nothing if the page came from there
 */
export function showRoom(code, server) {
  const query = new URLSearchParams(
    Object.entries({ room: code, server }).filter(([, value]) => value),
  ).toString();
  address = location.origin + location.pathname + (query ? `?${query}` : "");
  settle();
}
