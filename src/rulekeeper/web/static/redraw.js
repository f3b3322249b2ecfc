// Fetching again the part of a page that is in no region, and merging it in.
import { merge, mergeAttributes } from "./merge.js";
import { MERGE as headers, announce, page, parse, pause, request } from "./page.js";

const LONGEST_REST = 250;
let posted = null;
let turn = Promise.resolve();
let waiting = null;

/** Requests go one at a time, so that an old reply never overwrites a newer one. */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

function show(html) {
  const fresh = parse(html);
  const root = fresh.getElementById("page");
  document.title = fresh.title;
  mergeAttributes(page, root);
  merge(page, root);
  announce("redrawn");
}

/** Calls that come while one is waiting share it. A slow server is given a rest in proportion. */
export function redraw() {
  if (waiting) return waiting;
  let took = 0;
  waiting = inTurn(async () => {
    waiting = null;
    const began = Date.now();
    const body = posted?.isConnected ? new FormData(posted) : undefined;
    const html = await request(page.dataset.here, { headers, body, method: body ? "POST" : "GET" }, 30);
    took = Date.now() - began;
    show(html);
  });
  inTurn(() => pause(Math.min(took, LONGEST_REST)));
  return waiting;
}

/**
 * Post a form to its screen, which is redrawn from that form until `forgetPosted`.
 * False if the reply was a file to save.
 */
export function post(form, url, body) {
  return inTurn(async () => {
    const html = await request(url, { headers, body, method: "POST" }, 60);
    if (!html) return false;
    const sheet = form.closest("#sheet .sheet-body");
    if (sheet) {
      merge(sheet, parse(html).getElementById("content"));
    } else {
      posted = form;
      show(html);
    }
    return true;
  });
}

/** True if the page was being drawn from one. */
export function forgetPosted() {
  const was = posted;
  posted = null;
  return Boolean(was);
}
