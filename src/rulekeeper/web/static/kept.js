// What this browser keeps of a seat. Every key has the seat's address in it, so that signing out can find them all.
import { page, stored, toast } from "./page.js";

const PREFIX = "offline ";
const LEAVING = "leaving";
const tableIn = (address) => address.match(/^\/t\/[^/?#]+/)?.[0];
const keys = () => stored((storage) => Object.keys(storage), []);
const keysOf = (table) => keys().filter((key) => key.includes(` ${table}/`));
let forgotten = false;

export const isShell = "shell" in page.dataset;
/** The shell stands in for the page whose address follows its `#`. */
export const table = tableIn(isShell ? location.hash.slice(1) : location.pathname);
if (isShell && table) {
  const seat = keysOf(table).find((key) => key.startsWith(PREFIX))?.split(" ")[1];
  Object.assign(page.dataset, { table, here: location.hash.slice(1) }, seat && { seat });
}

const own = `${PREFIX}${page.dataset.seat} `;
export const recall = (part) => stored((storage) => JSON.parse(storage.getItem(own + part)));

/** Only the seat that was last open is kept, so that nobody finds another's sheet and storage does not fill. */
export function keep(part, value) {
  if (forgotten) return;
  stored((storage) => {
    for (const key of keys()) if (key.startsWith(PREFIX) && !key.startsWith(own)) storage.removeItem(key);
    storage.setItem(own + part, JSON.stringify(value));
  });
}

const moves = () => keysOf(table).filter((key) => key.startsWith("outbox "));

function unsent() {
  const commands = moves().map((key) => JSON.parse(localStorage[key]));
  return commands.map((each) => [each.label, each.words].filter(Boolean).join("\n")).join("\n\n");
}

function forget(sparing = []) {
  forgotten = true;
  stored((storage) => {
    for (const key of keysOf(table)) if (!sparing.includes(key)) storage.removeItem(key);
    storage.setItem(LEAVING, table);
    storage.removeItem(LEAVING);
  });
  if (keys().some((key) => key.startsWith(PREFIX))) return;
  globalThis.caches?.keys().then((names) => names.forEach((name) => caches.delete(name)));
  navigator.serviceWorker?.getRegistration().then((worker) => worker?.unregister());
}

/** False if the player would rather not lose what has yet to reach the table. */
export function signOut() {
  if (unsent() && !confirm(`Signing out will lose what has not reached the table:\n\n${unsent()}`)) return false;
  forget();
  return true;
}

// Other tabs show the seat too.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== LEAVING || newValue !== table || !page.dataset.seat) return;
  forgotten = true;
  location.replace("/");
});

// A page that stands where the table was says what has not got there. A seat that is shut out is forgotten at once, but
// for those moves, which go when they have been in view.
const failure = document.querySelector("[data-failure]")?.dataset.failure;
if (table && failure !== undefined && unsent()) toast("This has not reached the table:", unsent());
if (table && failure === "code") {
  const lost = document.hidden ? moves() : [];
  forget(lost);
  document.addEventListener("visibilitychange", () => stored((storage) => lost.forEach((key) => storage.removeItem(key))), { once: true });
}
