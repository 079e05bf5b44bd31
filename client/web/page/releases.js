// Keeping the game for when there is no network, and changing to a new release. The other half is worker.js.
// Browsers allow a service worker only on https:// and localhost. Elsewhere the page is fetched afresh each time.

/** How long the start waits to hear whether there is a new release, and then for that to arrive. */
const ASKING_MS = 1000;
const FETCHING_MS = 10_000;

/** @type {(ms: number) => Promise<undefined>} */
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Switches to a new release if there is one, and returns whether the page must then be reloaded. One that is too
 * slow in coming goes on downloading, and is taken at the start after this.
 */
export async function takeNewRelease() {
  if (!navigator.serviceWorker?.controller) return false;
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration) return false;
  await Promise.race([registration.update().catch(() => {}), sleep(ASKING_MS)]);
  const { installing } = registration;
  if (installing) {
    const settled = new Promise((settle) => installing.addEventListener("statechange", settle));
    await Promise.race([settled, sleep(FETCHING_MS)]);
  }
  if (!registration.waiting) return false;
  const switched = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
  registration.waiting.postMessage("take over");
  return Boolean(await Promise.race([switched, sleep(FETCHING_MS)]));
}

/** Has the files kept. A browser that refuses, as in a private window, still plays with a network. */
export function keepForOffline() {
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}
