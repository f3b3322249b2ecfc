// When a table's page cannot be had, this opens the shell in its place. The one cache is named by the shell's address.
const PATIENCE = 3000;
const GATEWAY = [502, 504];

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search, searchParams } = new URL(request.url);
  const table = pathname.match(/^\/t\/[^/]+/)?.[0];
  if (table && request.mode === "navigate" && request.method === "GET") {
    event.respondWith(pageOf(request, table).catch((error) => shellFor(pathname + search, error)));
  } else if (pathname.startsWith("/offline/") || searchParams.has("v")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** A slow page is waited for, as long as the table answers at all. */
function pageOf(request, table) {
  return new Promise((resolve, reject) => {
    const ping = () => fetch(`${table}/ping`, { signal: AbortSignal.timeout(PATIENCE) }).catch(reject);
    const timer = setTimeout(ping, PATIENCE);
    const answered = (reply) => (GATEWAY.includes(reply.status) ? reject(new Error(reply.statusText)) : resolve(reply));
    fetch(request).then(answered, reject).finally(() => clearTimeout(timer));
  });
}

async function shellFor(address, error) {
  const [shell] = await caches.keys();
  if (!shell) throw error;
  return Response.redirect(`${shell}#${address}`);
}
