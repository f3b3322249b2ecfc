// Everything here is an extra: every page works without it.
import { isShell } from "./kept.js"; // First, since it tells the shell whose seat it shows.
import "./controls.js";
import "./sheets.js";
import "./sending.js";
import "./clocks.js";
import "./drafts.js";
import "./taps.js";
import "./board.js";
import "./links.js";
import { page } from "./page.js";
import { goLive } from "./live.js";
import { watchForRequests } from "./attention.js";
import { begin } from "./offline.js";
import { standIn } from "./shell.js";

if (page.dataset.livePage) {
  watchForRequests();
  goLive();
}
if (isShell) standIn();
begin();

// A knock's page waits until its address leads somewhere else.
if (document.querySelector("[data-until-moved]")) {
  setInterval(async () => {
    const reply = await fetch(location.href).catch(() => null);
    if (reply && (reply.redirected || reply.status === 403)) location.replace(reply.url);
  }, 1500);
}

document.documentElement.dataset.ready = "";
