// What the game needs to get its seat back after a reload. It is in sessionStorage, so it belongs to this tab.
// A duplicated tab starts with a copy of that storage, and a mark that is set while the page is open gives it away.
// A page that goes out of sight leaves a copy in localStorage, for the new tab of a player who opens the invite again.

const TICKETS = "snake.tickets";
const OPEN = "snake.open";
const LEFT = "snake.left";
/** No server holds a place for longer. */
const LEFT_FOR_MS = 10 * 60 * 1000;

/** @typedef {{ text: string, isClosed: boolean, until: number }} Left */

/** @returns {Left | null} */
const findLeft = () => JSON.parse(localStorage.getItem(LEFT) ?? "null");

/** @param {boolean} isClosed */
function leaveCopy(isClosed) {
  const left = { text: loadTickets(), isClosed, until: Date.now() + LEFT_FOR_MS };
  if (holdsTicket()) localStorage.setItem(LEFT, JSON.stringify(left));
}

function takeCopyBack() {
  if (findLeft()?.text === loadTickets()) localStorage.removeItem(LEFT);
}

/** Gives a new tab the tickets that another has left. Returns whether that one may still be open. */
function inherit() {
  const left = findLeft();
  if (!left || left.until < Date.now() || sessionStorage.getItem(TICKETS) !== null) return false;
  saveTickets(left.text);
  return !left.isClosed;
}

/** Marks the page as open, and returns whether its tickets may be those of another open page. */
function open() {
  try {
    // A tab that the browser discarded to save memory had no chance to remove its mark.
    const isDuplicate = sessionStorage.getItem(OPEN) !== null && !Reflect.get(document, "wasDiscarded");
    const isShared = isDuplicate || inherit();
    if (!isShared) takeCopyBack();
    sessionStorage.setItem(OPEN, "");
    addEventListener("pageshow", () => sessionStorage.setItem(OPEN, ""));
    addEventListener("pagehide", () => {
      sessionStorage.removeItem(OPEN);
      leaveCopy(true);
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) leaveCopy(sessionStorage.getItem(OPEN) === null);
      else takeCopyBack();
    });
    return isShared;
  } catch {
    // The player has turned storage off, so there are no tickets either.
    return false;
  }
}

export const ticketsMayBeInUse = open();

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
