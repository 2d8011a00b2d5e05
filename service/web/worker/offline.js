/**
 * Stands in for the server when it cannot be reached. Every page is asked of the server first, and the one page
 * that is kept can only show what was last seen. So a release that the server has replaced never plays.
 */

const KEPT = `vortejo ${RELEASE.root}`;
const PATIENCE_MS = 8000;

/** The page that the kept one has found to answer. It is waited for, or a slow site could never be entered. */
let answering = "";

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || pathname.startsWith("/api/")) return;
  if (event.request.destination === "document") event.respondWith(pageOrLastSeen(event));
  else if (event.request.method === "HEAD" && !pathname.startsWith("/assets/"))
    event.respondWith(noteIfAnswering(event.request));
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

/** A weak signal may give no answer at all. */
async function pageOrLastSeen(/** @type {FetchEvent} */ event) {
  const asking = fetch(event.request);
  const isAwaited = answering === new URL(event.request.url).pathname;
  answering = "";
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => isAwaited || setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asking.catch(() => undefined), late]);
  if (answer && isFromServer(answer)) return answer;
  return (await kept(`${RELEASE.root}/${RELEASE.offline}`)) ?? asking;
}

/** The kept page asks this way whether the server is back. */
async function noteIfAnswering(/** @type {Request} */ request) {
  const answer = await fetch(request);
  if (isFromServer(answer)) answering = new URL(request.url).pathname;
  return answer;
}

/** A proxy answers 502 to 504 for a server that is away. */
const isFromServer = (/** @type {Response} */ { status }) => status < 502 || status > 504;

const keptOrFetched = async (/** @type {Request} */ request) => (await kept(request)) ?? fetch(request);

const kept = (/** @type {RequestInfo} */ request) =>
  caches.match(request, { cacheName: KEPT, ignoreVary: true });
