// Keeping up with the table: by a stream while the page is in view and one gets through, and otherwise by polling.
import { addCards, feed, newest, reloadFeed } from "./feed.js";
import { mergeRegions } from "./merge.js";
import { keepUp } from "./offline.js";
import { flush, showConnection } from "./outbox.js";
import { Refusal, atTable, page, pause, request } from "./page.js";
import { redraw } from "./redraw.js";

const FIRST_WORD = 4000; // The server speaks at once, so silence means that something holds streams back.
const SILENCE = 40000; // It sends a heartbeat every 15 seconds.
const ECHO = 2000; // The news of one's own move comes with its reply.
const STREAM_AGAIN = 60000;
const POLL = { seen: 2500, hidden: 12000 };

/** What the server said of this page as it drew it: its regions, what the rest of it read, and a stamp of each. */
const drawn = () => JSON.parse(page.dataset.livePage);
const regions = new Map();
let stamp = "";
let following = "";
let stream = null;
let streamAfter = 0;
let heardAt = 0;
let wake = () => {};

export async function goLive() {
  stamp = drawn().stamp;
  for (const type of ["online", "pageshow"]) addEventListener(type, restart);
  document.addEventListener("visibilitychange", restart);
  document.addEventListener("rulekeeper:sent", () => wake());
  document.addEventListener("rulekeeper:stalled", () => stream?.abort("stalled"));
  document.addEventListener("rulekeeper:redrawn", (event) => {
    mergeRegions(page, regions);
    if (subject() !== following) restart(event);
  });
  addEventListener("pagehide", () => stream?.abort());
  flush();
  for (;;) {
    if (!document.hidden && Date.now() >= streamAfter) await listen();
    const began = Date.now();
    if (!(await poll())) return;
    if (document.hidden || Date.now() < streamAfter) await rest(began);
  }
}

/** Wait for the page to show what was done since then. A stream that stays silent is dead, and is begun again. */
export async function heardSince(time) {
  for (let waited = 0; heardAt < time && waited < 2 * ECHO; waited += 20) {
    if (waited === ECHO) stream?.abort();
    await pause(20);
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

const subject = () => JSON.stringify([drawn().regions, drawn().reads]);

function address(path) {
  following = subject();
  const { regions, reads } = drawn();
  return atTable(path, { after: newest(), cards: Boolean(feed), page: JSON.stringify({ regions, reads, stamp }) });
}

/** Read the stream until it ends. It is read by hand because EventSource hides the heartbeat. */
async function listen() {
  const own = (stream = new AbortController());
  let watchdog = setTimeout(() => own.abort("stalled"), FIRST_WORD);
  streamAfter = Date.now() + 1000;
  try {
    const reply = await fetch(address("/stream"), { signal: own.signal });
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
  const came = Date.now();
  showConnection(true);
  if (news.regions) {
    for (const [id, html] of Object.entries(news.regions)) regions.set(id, html);
    stamp = news.stamp;
    mergeRegions(page, regions);
  }
  keepUp(regions);
  if (feed && news.reset) await reloadFeed();
  else if (feed && news.cards) addCards(news.cards, news.amended);
  // A failed redraw ends the stream, and is made good by the poll that follows.
  if (news.root && news.root !== drawn().root) await redraw().catch((error) => error instanceof Refusal || stream?.abort());
  heardAt = came;
}

/** False once the seat has been shut out. */
async function poll() {
  try {
    await hear(JSON.parse(await request(address("/news"))));
    document.documentElement.dataset.live = "polling";
  } catch (error) {
    if ([401, 404, 422].includes(error.status)) {
      location.reload();
      return false;
    }
    delete document.documentElement.dataset.live;
    showConnection(false, error instanceof Refusal ? error.message : "");
  }
  return true;
}
