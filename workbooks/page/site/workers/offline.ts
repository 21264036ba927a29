/** The service worker. It keeps one whole release, and a newer one takes over only once whole. */

declare const self: ServiceWorkerGlobalScope;
/** Filled in by tools/site.py. */
declare const RELEASE: { folder: string; files: string[] };

const prefix = `ludosheet ${self.registration.scope} `;
const name = prefix + RELEASE.folder;

async function keep() {
  const cache = await caches.open(name);
  // Only the page itself keeps its address from one release to the next.
  const page = new Request("./", { cache: "reload" });
  await cache.addAll([page, ...RELEASE.files.map((file) => `${RELEASE.folder}/${file}`)]);
  if (!(await (await cache.match(page))?.text())?.includes(RELEASE.folder)) {
    await caches.delete(name);
    throw new Error("The host has the page of another release.");
  }
}

async function takeOver() {
  const older = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
  await Promise.all(older.map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function kept(request: Request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(address, { cacheName: name, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keep());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(takeOver());
});
self.addEventListener("fetch", (event) => {
  event.respondWith(kept(event.request));
});
self.addEventListener("message", () => void self.skipWaiting());

export {};
