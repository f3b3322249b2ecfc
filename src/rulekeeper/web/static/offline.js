// The page that a seat keeps for when there is no signal. It comes with the table's page, and follows the table.
import { now } from "./clocks.js";
import { isShell, keep, recall } from "./kept.js";
import { merge, mergeRegions } from "./merge.js";
import { isOffline, offerOf, waiting } from "./outbox.js";
import { atTable, on, page, parse, request, toast } from "./page.js";
import { cacheShell } from "./shell.js";
import { isWalking, resume } from "./walker.js";

const REMEMBERED = 12 * 3600 * 1000;
const source = document.getElementById("to-keep");
const dialog = document.getElementById("offline");
const place = document.getElementById("kept");
/** Held here too, for a browser whose storage is switched off or full. */
let kept = place && recall("page");
let routine = place && recall("routine");
let fetching = false;
let shown = "";

export const graph = () => routine?.graph;

/** Call it whenever the table is heard from. A test that is under way goes on with the steps that it began with. */
export async function keepUp(regions) {
  if (!source) return;
  cacheShell(dialog.dataset.shell);
  if (regions?.size) mergeRegions(source.content, regions);
  if (fetching || isWalking()) return;
  const { routine: version, name } = source.content.querySelector("[data-routine]").dataset;
  if (version && version !== routine?.version) return fetchRoutine(version);
  const html = source.innerHTML.replace(/ data-region="\w+"/g, "");
  const before = recall("page");
  kept = { html, name, version, skew: now() - Date.now() };
  if (version !== before?.version) keep("routine", routine);
  if (html !== before?.html) keep("page", kept);
  if (!html.includes(recall("pick")?.key)) keep("pick", null);
  document.documentElement.dataset.hasKept = "";
  if (dialog.open) draw();
}

async function fetchRoutine(version) {
  fetching = true;
  const graph = await request(atTable("/routine"), {}, 60).then(JSON.parse).catch(() => null);
  fetching = false;
  if (!graph || isWalking()) return;
  routine = { version, graph };
  keepUp();
}

export function draw() {
  if (!kept?.html || shown === kept.html) return kept;
  merge(place, parse((shown = kept.html)).body);
  const pick = recall("pick");
  const select = place.querySelector("select[data-remember]");
  if (select && select.dataset.key === pick?.key && Date.now() - pick.at < REMEMBERED) select.value = pick.value;
  hideWhatIsDone();
  return kept;
}

// It stands until the table gives that control another key.
on("input", "select[data-remember]", (select) => keep("pick", { key: select.dataset.key, value: select.value, at: Date.now() }));

function hideWhatIsDone() {
  const sent = waiting().map(offerOf);
  for (const form of place?.querySelectorAll("form.once") ?? []) form.hidden = sent.includes(form.elements._offer.value);
}
document.addEventListener("rulekeeper:waiting", hideWhatIsDone);

/** The ids of the offers that need the table, and that a form here can stand in for. */
export const replacedBy = (root) => [...root.querySelectorAll("[data-replaces]")].flatMap((each) => each.dataset.replaces.split(" "));

// Someone who has just asked for a throw is waiting for it, so they are shown how to have it without the table.
on("rulekeeper:taken", "form", () => {
  const last = waiting().at(-1);
  if (source && last && isOffline() && replacedBy(source.content).includes(offerOf(last))) show();
});

function show() {
  if (!draw()?.html) return false;
  for (const other of document.querySelectorAll("dialog[open]:not(#offline)")) other.close();
  if (dialog && !dialog.open) dialog.showModal();
  return true;
}

/** In place of a page that cannot be reached. The part that stands for that page, if there is one, is opened. */
export function showInstead(link) {
  if (!show()) return toast("That needs the table, which cannot be reached just now.");
  const part = [...place.querySelectorAll("details[data-for]")].find((each) => each.dataset.for === link.pathname);
  if (part) Object.assign(part, { open: true }).scrollIntoView();
}

on("click", "[data-open-kept]", () => show() || toast("This phone is still fetching the tests. Try again in a moment."));
dialog?.addEventListener("close", () => (document.getElementById("outcome").hidden = true));

/** Once every script has run. */
export function begin() {
  if (kept) document.documentElement.dataset.hasKept = "";
  if (kept && isWalking() && (isShell ? draw() : show())) resume();
  if (page.dataset.livePage) keepUp();
}
