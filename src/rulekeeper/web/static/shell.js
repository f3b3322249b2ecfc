// The shell is a page that holds no secret, and opens with no signal in place of any page of a table's.
// Over HTTPS a service worker leads to it. Plain HTTP has none, so a tab that is out of use takes the shell's address.
import { isShell } from "./kept.js";
import { draw } from "./offline.js";
import { flush, isOffline, showConnection } from "./outbox.js";
import { Refusal, announce, atTable, page, pause, request } from "./page.js";

const LULL = 500;
const LOOK_AGAIN = 2500;
let cached = "";
let caching = false;

export async function cacheShell(shell) {
  if (caching || cached) return;
  caching = true;
  try {
    await pause(LULL);
    const files = JSON.parse(await request(`${shell}/files`));
    for (const file of files) await request(file);
    await install(shell, files).catch(() => {});
    cached = document.documentElement.dataset.cached = shell;
    park();
  } catch {
    // It is tried again when the table is next heard from.
  }
  caching = false;
}

async function install(shell, files) {
  if (!navigator.serviceWorker) return;
  if (!(await caches.match(shell))) await (await caches.open(shell)).addAll(files);
  for (const name of await caches.keys()) if (name !== shell) await caches.delete(name);
  await navigator.serviceWorker.register("/service-worker.js");
}

/** A tab that is discarded, or gone back to, opens again at the address that it has then. */
export function park(leaving = false) {
  if (!cached || navigator.serviceWorker?.controller) return;
  const away = leaving || document.hidden || isOffline();
  const address = away ? `${cached}#${page.dataset.here}` : page.dataset.here;
  if (away !== (location.pathname === cached)) history.replaceState(history.state, "", address);
}
for (const type of ["visibilitychange", "rulekeeper:waiting"]) document.addEventListener(type, () => park());

/** Null if the table gave no answer. Otherwise its refusal, or true. */
export function reach(seconds = 3) {
  return request(atTable("/ping"), {}, seconds).then(() => true, (error) => (error instanceof Refusal ? error : null));
}

/** The shell makes way for the table by itself, unless it is in use. */
export async function standIn() {
  const leave = () => location.replace(page.dataset.here ?? "/");
  if (!(isShell && page.dataset.table)) return leave();
  document.documentElement.dataset.theme = document.cookie.match(/rulekeeper-theme=(\w+)/)?.[1] ?? "";
  const back = Object.assign(document.getElementById("return"), { onclick: leave });
  const kept = draw();
  if (kept) {
    document.title = document.querySelector("h1").textContent = kept.name;
    page.dataset.now = new Date(Date.now() + kept.skew).toISOString();
    announce("drawn");
  }
  let inUse = false;
  addEventListener("click", () => (inUse = Boolean(kept)));
  setTimeout(() => (page.hidden = false), LULL);
  for (;;) {
    const answer = await reach();
    if (answer && (!inUse || answer.status === 401)) return leave();
    back.hidden = !answer;
    page.hidden = false;
    showConnection(Boolean(answer));
    await flush();
    await pause(LOOK_AGAIN);
  }
}
