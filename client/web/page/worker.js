// The service worker. It keeps one whole release, so the game starts with no network and never mixes two.
// A new release waits beside it until a page that is starting asks for it: see releases.js.

// The build fills these in.
const RELEASE = "unbuilt";
const FILES = ["./"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Caches belong to the whole site, which may have the game under several paths. */
const PREFIX = `snake ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;
const URLS = FILES.map((file) => new URL(file, worker.location.href).href);

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(URLS.map((url) => new Request(url, { cache: "no-cache" })));
}

async function dropOtherReleases() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * @param {string} url
 * @param {Request} request
 */
async function answer(url, request) {
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && URLS.includes(url)) event.respondWith(answer(url, event.request));
});
