// Keeping up with the table: by a stream while the page is in view and one gets through, and otherwise by polling.
import { addEntries, feed, newest, reloadFeed } from "./feed.js";
import { flush, showConnection } from "./outbox.js";
import { Refusal, page, parse, request } from "./page.js";
import { redraw } from "./redraw.js";

const FIRST_WORD = 4000; // The server speaks at once, so silence means that something holds streams back.
const SILENCE = 40000; // It sends a heartbeat every 15 seconds.
const STREAM_AGAIN = 60000;
const PRESENCE = 20000;
const SPREAD = 40; // For each seat.
const POLL = { seen: 2500, hidden: 12000 };

let stream = null;
let streamAfter = 0;
let soon = null;
let stamp = "";
let wake = () => {};

export async function goLive() {
  for (const type of ["online", "pageshow"]) addEventListener(type, restart);
  document.addEventListener("visibilitychange", restart);
  document.addEventListener("rulekeeper:sent", () => wake());
  document.addEventListener("rulekeeper:stalled", () => stream?.abort("stalled"));
  addEventListener("pagehide", () => stream?.abort());
  // A phone that is polling comes and goes without a word on the stream.
  if ("presence" in page.dataset) setInterval(() => document.hidden || redraw().catch(() => {}), PRESENCE);
  flush();
  for (;;) {
    if (!document.hidden && Date.now() >= streamAfter) await listen();
    const began = Date.now();
    if (!(await poll())) return;
    if (document.hidden || Date.now() < streamAfter) await rest(began);
  }
}

function restart(event) {
  if (event.type === "pageshow" && !event.persisted) return;
  streamAfter = 0;
  stream?.abort();
  wake();
}

function rest(since) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, since + (document.hidden ? POLL.hidden : POLL.seen) - Date.now());
  });
}

function address(base, more = {}) {
  const url = new URL(base, location.href);
  for (const [name, value] of Object.entries({ after: newest(), ...more })) url.searchParams.set(name, value);
  return url;
}

/** Read the stream until it ends. It is read by hand because EventSource hides the heartbeat. */
async function listen() {
  const own = (stream = new AbortController());
  let watchdog = setTimeout(() => own.abort("stalled"), FIRST_WORD);
  streamAfter = Date.now() + 1000;
  try {
    const reply = await fetch(address(page.dataset.stream, { feed: Boolean(feed) }), { signal: own.signal });
    if (!reply.ok) return own.abort("stalled");
    const reader = reply.body.getReader();
    const decoder = new TextDecoder();
    for (let text = "", part; !(part = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), SILENCE);
      document.documentElement.dataset.live = "stream";
      const lines = (text + decoder.decode(part.value, { stream: true })).split("\n");
      text = lines.pop();
      for (const line of lines) if (line.startsWith("data: ")) await hear(JSON.parse(line.slice(6)));
    }
  } catch {
    // Polling finds out what is wrong.
  } finally {
    clearTimeout(watchdog);
    if (own.signal.reason === "stalled") streamAfter = Date.now() + STREAM_AGAIN;
    own.abort();
  }
}

async function hear(news) {
  showConnection(true);
  if (news.ask && feed) return hear(JSON.parse(await request(address(page.dataset.news))));
  if (feed && news.reset) await reloadFeed();
  else if (feed) addEntries(news.entries, news.amended);
  if (news.ask || news.reset) catchUp();
  else if (news.changed) (onlyArrivals(news) ? catchUpSoon : catchUp)();
}

/** A failed redraw ends the stream, and is made good by the poll that follows. */
function catchUp() {
  clearTimeout(soon);
  soon = null;
  redraw().catch((error) => {
    stamp = "";
    if (!(error instanceof Refusal)) stream?.abort();
  });
}

/** While a crowd is arriving, its phones must not all ask again at every newcomer. */
function catchUpSoon() {
  soon ??= setTimeout(catchUp, Math.random() * SPREAD * (page.dataset.crowd ?? 0));
}

const onlyArrivals = (news) => news.entries.length && news.entries.every((html) => parse(html).querySelector(".kind-seat"));

/** False once the seat has been shut out. */
async function poll() {
  try {
    const news = JSON.parse(await request(address(page.dataset.news, { stamp })));
    stamp = news.stamp;
    await hear(news);
    document.documentElement.dataset.live = "polling";
  } catch (error) {
    if (error.status === 401 || error.status === 404) {
      location.reload();
      return false;
    }
    stamp = "";
    delete document.documentElement.dataset.live;
    showConnection(false, error instanceof Refusal ? error.message : "");
  }
  return true;
}
