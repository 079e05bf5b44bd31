// The status page: signing in, keeping the figures fresh, and carrying out the host's actions.

import { fetchEntries, fetchRooms, fetchStatus, order, token, Unauthorized } from "./server.js";
import * as views from "./views.js";

const REFRESH_MS = 3000;
const NOTICE_MS = 10_000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (part(id));
/** @param {unknown} error */
const describe = (error) => (error instanceof Error ? error.message : String(error));

/** @type {import("./server.js").Room[]} */
let rooms = [];
let openRoom = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeTimer;

/** @type {import("./views.js").Actions} */
const actions = {
  async order(path, body, question) {
    if (question !== undefined && !confirm(question)) return;
    try {
      notify(await order(path, body), "good");
    } catch (error) {
      notify(describe(error), "bad");
    }
    await refresh();
  },
  look(code) {
    openRoom = openRoom === code ? "" : code;
    showRooms();
    part("room").scrollIntoView({ block: "nearest" });
  },
  rename({ player, name }) {
    const wanted = prompt(
      "Show all of this player's entries under this name. Leave it empty for their own.",
      name,
    );
    if (wanted !== null) actions.order(`players/${player}/rename`, wanted);
  },
};

/**
 * @param {string} text
 * @param {"good" | "bad"} tone
 */
function notify(text, tone) {
  part("notice").textContent = text;
  part("notice").className = tone;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => part("notice").replaceChildren(), NOTICE_MS);
}

/**
 * Replaces a part's contents if they differ, and keeps the focus on the same button.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
function show(id, children) {
  const next = part(id).cloneNode();
  /** @type {HTMLElement} */ (next).append(...children);
  if (next.isEqualNode(part(id))) return;
  const focused = document.activeElement?.ariaLabel;
  part(id).replaceChildren(...Array.from(next.childNodes));
  Array.from(part(id).querySelectorAll("button"))
    .find((button) => button.ariaLabel === focused)
    ?.focus({ preventScroll: true });
}

function showRooms() {
  show("rooms", views.rooms(rooms, field("filter").value, actions));
  const room = rooms.find(({ code }) => code === openRoom);
  show("room", room ? views.room(room, actions) : []);
}

/** @param {import("./server.js").Status} status */
function showStatus(status) {
  show("about", views.about(status));
  show("health", views.health(status));
  show("figures", views.figures(status));
  show("servers", views.servers(status));
  part("servers").hidden = status.servers.length === 0;
  show("bans", views.bans(status.bans, actions));
  part("undrain").hidden = status.drain_seconds === null;
  if (part("mode").childElementCount === 0) {
    part("mode").append(...status.ranked_modes.map((mode) => new Option(mode)));
  }
}

async function refreshEntries() {
  const mode = field("mode").value;
  try {
    show("entries", views.entries(await fetchEntries(mode), mode, actions));
  } catch (error) {
    show("entries", [describe(error)]);
  }
}

/** @param {boolean} isSignedIn */
function showPage(isSignedIn) {
  part("sign-in").hidden = isSignedIn;
  for (const id of ["page", "about", "sign-out"]) part(id).hidden = !isSignedIn;
}

async function refresh() {
  if (token.get() === null) return showPage(false);
  try {
    showStatus(await fetchStatus());
    rooms = await fetchRooms();
    showRooms();
    await refreshEntries();
  } catch (error) {
    if (error instanceof Unauthorized) {
      token.forget();
      notify(error.message, "bad");
    } else {
      show("health", [views.alarm(describe(error))]);
    }
  }
  showPage(token.get() !== null);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

onSubmit("sign-in", () => {
  token.set(field("token").value);
  field("token").value = "";
  part("notice").replaceChildren();
  refresh();
});
onSubmit("announce", () => {
  actions.order("announce", field("announcement").value);
  field("announcement").value = "";
});
onSubmit("drain", () => {
  const question = "Open no new rooms, and stop the server as soon as no match is under way?";
  actions.order("drain", `${60 * field("minutes").valueAsNumber}`, question);
});
onSubmit("ban", () => {
  const network = field("network").value;
  actions.order(`ban?entries=${field("with-entries").checked}`, network, `Ban ${network}?`);
  /** @type {HTMLFormElement} */ (part("ban")).reset();
});
part("reload").addEventListener("click", () => actions.order("reload", ""));
part("undrain").addEventListener("click", () => actions.order("undrain", ""));
part("filter").addEventListener("input", showRooms);
part("mode").addEventListener("change", refreshEntries);
part("sign-out").addEventListener("click", () => {
  token.forget();
  location.reload();
});

for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
}
