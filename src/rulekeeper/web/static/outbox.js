// Commands that have not been answered. Each keeps its id, so sending it again can never do it twice.
import { now } from "./clocks.js";
import { Refusal, announce, element, page, request, stored, toast } from "./page.js";

const PREFIX = `outbox ${page.dataset.seat} `;
const RETRY = 2000;
const STALE = 12 * 3600 * 1000;
const PASSING = [429, 503, 507];

const queue = new Map();
const senders = new Map();
let flushing = false;
let online = true;
let trouble = "";
let retry;

export const waiting = () => [...queue.values()].sort((one, other) => one.at - other.at);
export const isOffline = () => !online && !trouble;
const next = () => waiting().find((command) => !command.problem);
const hasFile = (command) => command.fields.some(([, value]) => typeof value !== "string");

function load(key, text) {
  if (!key?.startsWith(PREFIX)) return;
  if (text) queue.set(key.slice(PREFIX.length), JSON.parse(text));
  else queue.delete(key.slice(PREFIX.length));
}
stored((storage) => Object.keys(storage).forEach((key) => load(key, storage[key])));

// The tab that made a command may be closed before there is a signal.
addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  load(key, newValue);
  rest();
});

function save(command) {
  queue.set(command.id, command);
  command.unsaved = hasFile(command) || stored((storage) => storage.setItem(PREFIX + command.id, JSON.stringify(command)), true);
}

function remove({ id }) {
  queue.delete(id);
  stored((storage) => storage.removeItem(PREFIX + id));
}

export const newId = () => [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const offerOf = (command) => new URLSearchParams(command.fields).getAll("_offer").pop();

/** Call off the waiting moves that take any of these offers, since they are being thrown by hand instead. */
export function withdraw(offers) {
  for (const command of waiting().filter((each) => !senders.has(each.id) && offers.includes(offerOf(each)))) {
    remove(command);
    toast(`“${command.label}” will not be sent, since you are throwing by hand.`);
  }
  describe();
}

/**
 * Gives the reply once it is done, or null if it must wait. A refusal is thrown.
 * A `result` has happened whatever the table says: it never goes stale, and if it is refused it is kept.
 */
export function send(url, data, label, words, { result = false, id = newId() } = {}) {
  const fields = [...data, ["_id", id]].filter(([, value]) => typeof value === "string" || value.name);
  const at = Math.max(Date.now(), ...waiting().map((command) => command.at + 1));
  save({ id, url, fields, label, words, result, at, played: now() });
  return new Promise((resolve, reject) => {
    senders.set(id, { resolve, reject });
    if (!online) release();
    flush();
  });
}

export async function flush() {
  if (flushing) return;
  flushing = true;
  clearTimeout(retry);
  while (next() && (await deliver(next()))) announce("sent");
  flushing = false;
  release();
  rest();
}

function rest() {
  clearTimeout(retry);
  if (next()) retry = setTimeout(flush, RETRY);
  describe();
}

/** Whether it was answered, one way or the other. */
async function deliver(command) {
  const body = hasFile(command) ? new FormData() : new URLSearchParams();
  for (const [name, value] of command.fields) body.append(name, value);
  if (!senders.has(command.id)) body.append("_played", command.played);
  try {
    if (!command.result && Date.now() - command.at > STALE) throw new Refusal(0, "it had waited for more than 12 hours");
    const reply = JSON.parse(await request(command.url, { method: "POST", body }, hasFile(command) ? 120 : 6));
    online = true;
    remove(command);
    senders.get(command.id)?.resolve(reply);
  } catch (error) {
    if (error.name === "AbortError") announce("stalled");
    online = error instanceof Refusal;
    const sender = !command.result && senders.get(command.id);
    if (!online || (sender ? error.status === 429 : PASSING.includes(error.status))) return false;
    if (sender) {
      remove(command);
      sender.reject(error);
    } else if (queue.has(command.id)) save({ ...command, problem: error.message });
  }
  return true;
}

/** Let the forms go: the outbox answers for their commands from here on. */
function release() {
  for (const sender of senders.values()) sender.resolve(null);
  senders.clear();
  describe();
}

export function showConnection(up, why = "") {
  const back = up && !online;
  [online, trouble] = [up, why];
  describe();
  if (back) flush();
}

let described = "";
function describe() {
  const left = waiting().filter((command) => !senders.has(command.id));
  const unsent = left.filter((command) => !command.problem);
  const named = unsent.length === 1 ? `“${unsent[0].label}”` : `${unsent.length} moves`;
  const frail = unsent.some((command) => command.unsaved) ? " Keep this page open." : "";
  const offline = `Offline. ${unsent.length ? `${named} will be sent when the table is back.${frail}` : "Trying to reach the table…"}`;
  const text = online ? (unsent.length ? `Sending ${named}…` : "") : trouble || offline;
  document.documentElement.toggleAttribute("data-offline", isOffline());
  if (described === (described = JSON.stringify([text, left]))) return;
  document.getElementById("connection").textContent = text;
  for (const list of document.querySelectorAll("[data-waiting]")) {
    list.replaceChildren(...left.filter((command) => command.problem || !list.dataset.waiting).map(drawn));
  }
  announce("waiting");
}

function drawn(command) {
  const item = element("li", `notice stack tight ${command.problem ? "bad" : ""}`);
  const time = new Date(command.played ?? command.at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  if (!command.problem) {
    item.append(element("p", "spread"));
    item.firstChild.append(element("span", "grow prose", `${time} · ${command.label}`), element("span", "tag warn", "Waiting"));
    return item;
  }
  const [row, again, drop] = [element("div", "row tight"), element("button", "button small", "Send it again"), element("button", "button small", "Discard it")];
  again.onclick = () => (save({ ...command, problem: "", at: Date.now() }), flush());
  drop.onclick = () => (remove(command), describe());
  row.append(again, drop);
  item.append(element("p", "prose", `“${command.label}” (${time}) was not done. ${command.problem}.\n${command.words}`), row);
  return item;
}
