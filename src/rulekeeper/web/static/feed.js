// The feed: new entries, amended ones, earlier pages, and the mark of where one last looked.
import { announce, element, on, page, parse, request, stored, toast } from "./page.js";

export const feed = document.getElementById("feed");
const LONGEST = 300;
const GLIMPSE = 5000;
let glimpsing;
const seenKey = `seen ${page.dataset.seat} ${page.dataset.news}`;

const entries = () => [...feed.querySelectorAll("[data-entry]")];
const find = (id) => feed.querySelector(`[data-entry="${CSS.escape(id)}"]`);
const item = (html) => parse(html).querySelector("[data-entry]");
export const newest = () => feed?.querySelector("[data-entry]")?.dataset.entry ?? "";

export function addEntries(added, amended) {
  for (const entry of added.map(item)) {
    if (find(entry.dataset.entry)) continue;
    entry.classList.add("fresh");
    feed.querySelector("ol").prepend(entry);
  }
  for (const entry of amended.map(item)) find(entry.dataset.entry)?.replaceWith(entry);
  if (added.length) {
    trim();
    peek(added.map(item).findLast((entry) => entry.matches(".kind-test")) ?? item(added.at(-1)));
  }
  noteSeen();
  announce("drawn");
}

export async function reloadFeed() {
  feed.replaceChildren(...parse(await request(page.dataset.here)).getElementById("feed").childNodes);
  markUnseen();
  announce("drawn");
}

/** On a phone the feed may be out of sight, and a result should not have to be scrolled to. */
function peek(entry) {
  if (entry.matches(".kind-seat")) return;
  const [speaker, text] = [".speaker", ".text"].map((part) => entry.querySelector(part)?.textContent);
  glimpse(speaker ? `${speaker}: ${text}` : text);
}

function glimpse(text) {
  if (feed.getBoundingClientRect().top < innerHeight - 80) return;
  const shown = document.getElementById("glimpse");
  shown.dataset.text = text;
  clearTimeout(glimpsing);
  glimpsing = setTimeout(() => delete shown.dataset.text, GLIMPSE);
}

/** A page that is open all night must not grow all night. Earlier pages that were asked for are left alone. */
function trim() {
  const all = entries();
  if (all.length <= LONGEST || feed.querySelector("ol + ol")) return;
  all.slice(LONGEST).forEach((entry) => entry.remove());
  const link = feed.querySelector("[data-earlier]") ?? feed.appendChild(element("a", "button quiet wide", "Earlier entries"));
  const address = new URL(page.dataset.news.replace(/\/news(\?|$)/, "/entries$1"), location.href);
  address.searchParams.set("before", all[LONGEST - 1].dataset.entry);
  link.href = address;
  link.dataset.earlier = "";
}

function noteSeen() {
  if (!document.hidden) stored((storage) => storage.setItem(seenKey, newest()));
}

function markUnseen() {
  const seen = stored((storage) => storage.getItem(seenKey));
  if (seen && seen !== newest() && !document.body.matches(".projector")) {
    feed.querySelector(".last-looked")?.remove();
    const count = entries().indexOf(find(seen));
    const mark = element("li", "last-looked", `↑ ${count < 0 ? "All" : count} new since you last looked`);
    if (count < 0) feed.querySelector("ol").append(mark);
    else find(seen).before(mark);
    glimpse(`${count < 0 ? "Much is" : count} new in the record since you last looked`);
  }
  noteSeen();
}

if (feed) {
  markUnseen();
  document.addEventListener("visibilitychange", () => document.hidden || markUnseen());
  on("click", "#feed [data-earlier]", async (link, event) => {
    event.preventDefault();
    try {
      const earlier = parse(await request(link.href)).getElementById("content");
      const list = earlier.querySelector("ol");
      list.tabIndex = -1;
      if (link.isConnected) link.replaceWith(...earlier.childNodes);
      list.focus({ preventScroll: true });
      announce("drawn");
    } catch {
      toast("Earlier entries could not be fetched just now.");
    }
  });
}
