// Keeps the whole atlas on the device. The build puts FILES above this: each path, with a checksum of its content.
// So any publish changes this script, and the browser then runs it again to fetch what is new and drop what is gone.
"use strict";

const HOME = self.registration.scope; // also the name of our cache, as one host may hold several atlases
const AT_ONCE = 6;
const versions = new Map(
  Object.entries(FILES).map(([path, checksum]) => {
    const address = new URL(path, HOME).href;
    return [address, `${address}?v=${checksum}`];
  }),
);

async function fetchWhatIsNew() {
  const cache = await caches.open(HOME);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const wanted = [...versions.values()].filter((version) => !held.has(version));
  const total = wanted.length;
  const fetchInTurn = async () => {
    while (wanted.length) {
      const version = wanted.pop();
      const response = await fetch(version, { cache: "no-store" });
      if (!response.ok) throw new Error(`${version}: ${response.status}`);
      // A fresh Response forgets any redirect by the host, which a browser would refuse to show as a page.
      await cache.put(version, new Response(response.body, response));
      if (wanted.length % 10 === 0) await tellPages(1 - wanted.length / total);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  await self.skipWaiting();
}

async function tellPages(share) {
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) page.postMessage({ share });
}

async function dropWhatIsGone() {
  const cache = await caches.open(HOME);
  const current = new Set(versions.values());
  const gone = (await cache.keys()).filter((request) => !current.has(request.url));
  await Promise.all(gone.map((request) => cache.delete(request)));
  await self.clients.claim();
}

async function saved(address) {
  return versions.has(address) ? caches.match(versions.get(address), { cacheName: HOME }) : undefined;
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  try {
    return (await saved(origin + pathname.replace(/\/$/, "/index.html"))) ?? (await fetch(request));
  } catch {
    const missing = request.mode === "navigate" && (await saved(`${HOME}404.html`));
    return missing ? new Response(missing.body, { status: 404, headers: missing.headers }) : Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(fetchWhatIsNew()));
self.addEventListener("activate", (event) => event.waitUntil(dropWhatIsGone()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
