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

async function missing() {
  const cache = (await caches.has(HOME)) && (await caches.open(HOME));
  const held = new Set((cache ? await cache.keys() : []).map((request) => request.url));
  return [...versions.values()].filter((version) => !held.has(version));
}

/** The file, if it is the one that this script lists. During an upload a host has old files beside new ones. */
async function fetchChecked(version) {
  const response = await fetch(version, { cache: "no-store" });
  if (!response.ok) throw new Error(`${version}: ${response.status}`);
  const body = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const digits = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!digits.startsWith(new URL(version).searchParams.get("v"))) throw new Error(`${version}: another version`);
  // A fresh Response forgets any redirect by the host, which a browser would refuse to show as a page.
  return new Response(body, response);
}

async function fetchWhatIsNew() {
  const wanted = await missing();
  const cache = await caches.open(HOME);
  const total = wanted.length;
  const fetchInTurn = async () => {
    while (wanted.length) {
      const version = wanted.pop();
      await cache.put(version, await fetchChecked(version));
      if (wanted.length % 10 === 0) await tellPages(1 - wanted.length / total);
    }
  };
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  } finally {
    wanted.length = 0; // a host that refuses one file is not asked for the rest
  }
}

async function tellPages(share) {
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) page.postMessage({ share });
}

async function dropWhatIsGone() {
  const cache = await caches.open(HOME);
  const current = new Set(versions.values());
  const gone = (await cache.keys()).filter((request) => !current.has(request.url));
  await Promise.all(gone.map((request) => cache.delete(request)));
  // A message waits for the page's script, where the event for a change of worker can come too early to be heard.
  for (const page of await self.clients.matchAll()) page.postMessage({ updated: true });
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
    // Downloads are too large to fetch again after every publish, so they are not in the saved copy.
    const [name, status] = /\.(pdf|png|svg)$/.test(pathname) ? ["unsaved.html", 503] : ["404.html", 404];
    const page = request.mode === "navigate" && (await saved(HOME + name));
    return page ? new Response(page.body, { status, headers: page.headers }) : Response.error();
  }
}

/** Tells a page whether every file is held, after fetching the missing ones if it asks for that. */
async function reply({ data, ports }) {
  if (data === "save") await fetchWhatIsNew().catch(() => {});
  ports[0].postMessage((await missing()).length === 0);
}

self.addEventListener("install", (event) => event.waitUntil(fetchWhatIsNew().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropWhatIsGone()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take over" ? self.skipWaiting() : reply(event)),
);
