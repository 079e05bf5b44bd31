// What the game needs to get its seat back after a reload. It is in sessionStorage, so it belongs to this tab.
// A duplicated tab starts with a copy of that storage, and a mark that is set while the page is open gives it away.

const TICKETS = "snake.tickets";
const OPEN = "snake.open";

/** Marks the page as open, and returns whether it was marked already. */
function markOpen() {
  try {
    const wasOpen = sessionStorage.getItem(OPEN) !== null;
    sessionStorage.setItem(OPEN, "");
    addEventListener("pagehide", () => sessionStorage.removeItem(OPEN));
    addEventListener("pageshow", () => sessionStorage.setItem(OPEN, ""));
    return wasOpen;
  } catch {
    // The player has turned storage off, so there are no tickets either.
    return false;
  }
}

/** A tab that the browser discarded to save memory had no chance to remove its mark. */
export const ticketsMayBeInUse = markOpen() && !Reflect.get(document, "wasDiscarded");

export function loadTickets() {
  return sessionStorage.getItem(TICKETS) ?? "";
}

/** @param {string} text */
export function saveTickets(text) {
  sessionStorage.setItem(TICKETS, text);
}

/** Whether the tab has a place in a game to go back to. */
export function holdsTicket() {
  try {
    return loadTickets().includes("[[ticket]]");
  } catch {
    return false;
  }
}
