// Keeps one whole version of the site for offline use. A new version waits until every tab of the
// old one is closed, so an update never mixes files or breaks a game.

/** The build fills in the files and their checksum. @type {{ version: string, files: string[] }} */
const BUILD = { version: "", files: [] };

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `backrank ${scope.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

scope.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  // The first visit's tab must also find its workers' files offline.
  event.waitUntil(cleared.then(() => scope.clients.claim()));
});

scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const kept = await caches.match(origin + pathname.replace(/\/$/, "/index.html"), { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect away from `index.html`, and browsers refuse to open a page from such an answer.
  return kept ? new Response(kept.body, kept) : fetch(request);
}
