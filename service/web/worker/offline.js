/**
 * Stands in for the server when it cannot be reached. Every page is asked of the server first, and the one page
 * that is kept can only show what was last seen. So a release that the server has replaced never plays.
 */

const KEPT = `vortejo ${RELEASE.root}`;
const PATIENCE_MS = 8000;

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || pathname.startsWith("/api/")) return;
  if (event.request.destination === "document") event.respondWith(pageOrLastSeen(event));
  else if (event.request.method === "GET" && pathname.startsWith(RELEASE.root))
    event.respondWith(keptOrFetched(event.request));
});

async function keepRelease() {
  const cache = await caches.open(KEPT);
  await cache.addAll(RELEASE.files.map((name) => `${RELEASE.root}/${name}`));
  await self.skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) if (name !== KEPT) await caches.delete(name);
  await self.clients.claim();
}

/** A proxy answers 502 to 504 for a server that is away, and a weak signal may give no answer at all. */
async function pageOrLastSeen(/** @type {FetchEvent} */ event) {
  const asking = fetch(event.request);
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asking.catch(() => undefined), late]);
  if (answer && (answer.status < 502 || answer.status > 504)) return answer;
  return (await kept(`${RELEASE.root}/${RELEASE.offline}`)) ?? asking;
}

const keptOrFetched = async (/** @type {Request} */ request) => (await kept(request)) ?? fetch(request);

const kept = (/** @type {RequestInfo} */ request) =>
  caches.match(request, { cacheName: KEPT, ignoreVary: true });
