// The feed: new entries, amended ones, earlier pages, and the mark of where one last looked.
import { announce, atTable, element, on, page, parse, request, stored, toast } from "./page.js";

export const feed = document.getElementById("feed");
const LONGEST = 300;
const GLIMPSE = 5000;
let glimpsing;
const seenKey = `seen ${page.dataset.seat} ${page.dataset.table}`;

const entries = () => [...feed.querySelectorAll("[data-entry]")];
const find = (name, id) => feed.querySelector(`[data-${name}="${CSS.escape(id)}"]`);
const item = (html) => parse(html).querySelector("[data-entry]");
export const newest = () => feed?.querySelector("[data-entry]")?.dataset.entry ?? "";

/** An action that goes on has its card drawn again, at the top. */
export function addCards(added = [], amended = []) {
  const replace = (old, card) => {
    if (old.querySelector("details[open]")) card.querySelector("details")?.setAttribute("open", "");
    old.replaceWith(card);
  };
  for (const card of amended.map(item)) {
    const old = find("action", card.dataset.action);
    if (old) replace(old, card);
  }
  const fresh = added.map(item).filter((card) => !find("entry", card.dataset.entry) || amended.length);
  for (const card of fresh) {
    const old = find("action", card.dataset.action);
    if (old) replace(old, card);
    card.classList.add("fresh");
    feed.querySelector("ol").prepend(card);
  }
  if (fresh.length) {
    trim();
    peek(fresh.findLast((card) => card.querySelector(".kind-test")) ?? fresh.at(-1));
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
function peek(card) {
  const entry = [...card.querySelectorAll(":scope > .entry")].at(-1);
  if (entry.matches(".kind-seat, .kind-marker-moved")) return;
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
  link.href = atTable("/entries", { before: all[LONGEST - 1].dataset.entry });
  link.dataset.earlier = "";
}

function noteSeen() {
  if (!document.hidden) stored((storage) => storage.setItem(seenKey, entries().slice(0, 20).map((card) => card.dataset.entry).join(" ")));
}

function markUnseen() {
  const seen = stored((storage) => storage.getItem(seenKey));
  if (seen && !seen.startsWith(newest()) && !document.body.matches(".projector")) {
    feed.querySelector(".last-looked")?.remove();
    const count = entries().findIndex((card) => seen.split(" ").includes(card.dataset.entry));
    const mark = element("li", "last-looked", `↑ ${count < 0 ? "All" : count} new since you last looked`);
    if (count < 0) feed.querySelector("ol").append(mark);
    else entries()[count].before(mark);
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
