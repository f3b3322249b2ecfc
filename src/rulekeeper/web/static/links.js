// With no signal, a link or a plain form would put the browser's error page in place of the game. So ask first.
import { signOut } from "./kept.js";
import { showInstead } from "./offline.js";
import { flush, isOffline } from "./outbox.js";
import { page, pause } from "./page.js";
import { park, reach } from "./shell.js";

const DOWNLOAD = 2000;
let allowed = null;

async function leaveBy(control, event, go) {
  if (event.defaultPrevented || !page.dataset.livePage) return;
  event.preventDefault();
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  if (await reach(isOffline() ? 1 : 4)) {
    await go();
    await pause(DOWNLOAD); // If the page is still here by then, the link was to a file.
    park();
  } else showInstead(control);
  control.removeAttribute("aria-busy");
}

// The window hears of these last, once any other script has had its turn.
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([download], [target], [href^='#'])");
  if (link?.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  leaveBy(link, event, () => {
    park(true);
    location.assign(link.href);
  });
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form === allowed) return (allowed = null);
  leaveBy(form, event, async () => {
    if (form.matches("[action$='/leave']") && !(await flush().then(signOut))) return;
    (allowed = form).requestSubmit(event.submitter);
  });
});
