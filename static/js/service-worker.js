// Shows pushes, and the offline page when a page cannot be fetched. It keeps no other page.

/**
 * The DOM's and a worker's types cannot be loaded together, so these name what is used here.
 * @typedef {{ url: string, focus(): Promise<unknown> }} Tab
 * @typedef {object} WorkerEvent
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 * @property {(rules: object[]) => Promise<void>} [addRoutes]
 * @property {Request} request
 * @property {{ json(): { title: string, text: string, path: string, tag: string } }} data
 * @property {Notification} notification
 * @typedef {object} Scope
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 * @property {() => Promise<void>} skipWaiting
 * @property {ServiceWorkerRegistration} registration
 * @property {{ matchAll(which: object): Promise<Tab[]>, openWindow(url: string): Promise<unknown> }} clients
 */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const CACHE = "offline";
const OFFLINE = "/offline";

async function keepOfflinePage() {
  // The worker's own address names the language.
  const page = await fetch(OFFLINE + location.search, { credentials: "omit" });
  if (!page.ok) throw new Error(`the offline page answered ${page.status}`);
  await (await caches.open(CACHE)).put(OFFLINE, page);
  await worker.skipWaiting();
}

/** @param {string} path */
async function open(path) {
  const url = new URL(path, location.origin).href;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const shown = tabs.find((tab) => tab.url.split("#")[0] === url);
  await (shown ? shown.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("install", (event) => {
  // Where the browser allows it, other requests need not wait for the worker to start.
  const direct = { condition: { not: { requestMode: "navigate" } }, source: "network" };
  event.addRoutes?.([direct]).catch(() => {});
  event.waitUntil(keepOfflinePage());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // A form is left to the browser, whose error page can send it again.
  if (request.mode !== "navigate" || request.method !== "GET") return;
  event.respondWith(
    fetch(request).catch(async () => (await caches.match(OFFLINE)) ?? Response.error()),
  );
});

worker.addEventListener("push", (event) => {
  const { title, text, path, tag } = event.data.json();
  const pictures = { icon: "/static/icons/192.png", badge: "/static/icons/badge.png" };
  const options = { body: text, data: path, tag, renotify: true, ...pictures };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
