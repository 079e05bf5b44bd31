// Whether the page came from a Snake server or from a static host, and so where its address leads.

/** A Snake server puts this header on every response, and the service worker keeps it. */
const SERVER_HEADER = "snake-protocols";
const PATIENCE_MS = 1500;

export let isStatic = false;

/** @param {Response} response one of the page's own files */
export async function learnHost(response) {
  if (response.headers.has(SERVER_HEADER)) return;
  // A proxy may serve the files itself, and pass the rest on.
  const health = await fetch("healthz", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  isStatic = !health?.headers.has(SERVER_HEADER);
}

/** The server and room that the address names. On a static host that is nothing, unless it has `server=`. */
export function invite() {
  const query = new URLSearchParams(location.search);
  const room = query.get("room")?.trim();
  const server = isStatic ? query.get("server") : location.origin + location.pathname;
  return server ? server + (room ? `?room=${encodeURIComponent(room)}` : "") : "";
}
