// Bottom sheets: those that are in the page, and the one into which a link's page is fetched.
import { isEdited, merge } from "./merge.js";
import { showInstead } from "./offline.js";
import { isOffline } from "./outbox.js";
import { Refusal, announce, on, parse, request, toast } from "./page.js";

const sheet = document.getElementById("sheet");
const body = sheet.querySelector(".sheet-body");
let shown = "";

// Without scripts these are popovers. As modal dialogs they also hold the focus, and work on older phones.
on("click", "[popovertarget]", (button, event) => {
  event.preventDefault();
  const dialog = document.getElementById(button.getAttribute("popovertarget"));
  if (dialog.open) dialog.close();
  else dialog.showModal();
});

on("mousedown", "dialog:not([data-stays])", (dialog, event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.clientY < box.top || event.clientY > box.bottom || event.clientX < box.left || event.clientX > box.right;
  if (event.target === dialog && outside) dialog.close();
});

on("click", "a[data-sheet]", async (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A sheet that was closed half filled in opens again as it was left.
  const again = link.href === shown && isEdited(body);
  link.setAttribute("aria-busy", "true");
  try {
    fill(parse(await request(link.href, {}, isOffline() ? 1 : 10)), again);
    shown = link.href;
  } catch (error) {
    if (!again) return error instanceof Refusal ? toast(`${error.message}.`) : showInstead(link);
  } finally {
    link.removeAttribute("aria-busy");
  }
  const from = link.closest("dialog");
  if (from !== sheet) from?.close();
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  offerToType(body);
});

on("click", ".fold.boxed > summary", (summary) => setTimeout(() => offerToType(summary.parentElement)));

/** Saves a tap, where a form begins with words that it must have. */
function offerToType(root) {
  const first = root.querySelector("input:not([type=hidden]), textarea, select");
  const searching = first?.type === "search" && matchMedia("(pointer: fine)").matches;
  if (searching || (/^text/.test(first?.type) && first.required && !first.value)) first.focus();
}

function fill(fetched, keepingEdits) {
  const content = fetched.getElementById("content");
  // A sheet is not kept live, so what were regions in it are plain content.
  for (const region of content.querySelectorAll("[data-region]")) delete region.dataset.region;
  document.getElementById("sheet-title").textContent = fetched.querySelector("main h1").textContent;
  if (keepingEdits) return merge(body, content);
  body.replaceChildren(...content.childNodes);
  announce("drawn");
}
