// Commands that have not been answered. Each keeps its id, so sending it again can never do it twice.
import { Refusal, announce, page, request, stored, toast } from "./page.js";

const PREFIX = `outbox ${page.dataset.seat} `;
const RETRY = 2000;
const STALE = 12 * 3600 * 1000;

const queue = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(storage[key])), []);
queue.sort((one, other) => one.at - other.at);
let flushing = false;
let online = true;
let trouble = "";
let retry;

/** Gives the reply once it is done, or null if it must wait for the connection. A refusal is thrown. */
export function send(url, data, label, words) {
  const id = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const fields = [...data, ["_id", id]].filter(([, value]) => typeof value === "string" || value.name);
  const command = { id, url, fields, label, words, at: Date.now() };
  if (!hasFile(command)) stored((storage) => storage.setItem(PREFIX + id, JSON.stringify(command)));
  return new Promise((resolve, reject) => {
    queue.push({ ...command, sender: { resolve, reject } });
    if (!online) release();
    flush();
  });
}

const hasFile = (command) => command.fields.some(([, value]) => typeof value !== "string");

export async function flush() {
  if (flushing) return;
  flushing = true;
  clearTimeout(retry);
  while (queue.length && (await deliver(queue[0]))) {
    const { id } = queue.shift();
    stored((storage) => storage.removeItem(PREFIX + id));
    announce("sent");
  }
  flushing = false;
  if (queue.length) {
    release();
    retry = setTimeout(flush, RETRY);
  }
  describe();
}

/** Whether it was answered, one way or the other. */
async function deliver(command) {
  const body = hasFile(command) ? new FormData() : new URLSearchParams();
  for (const [name, value] of command.fields) body.append(name, value);
  try {
    if (Date.now() - command.at > STALE) throw new Refusal(0, "it had waited too long");
    const reply = JSON.parse(await request(command.url, { method: "POST", body }, hasFile(command) ? 120 : 6));
    online = true;
    command.sender?.resolve(reply);
  } catch (error) {
    if (error.name === "AbortError") announce("stalled");
    online = error instanceof Refusal;
    if (!online || error.status === 429) return false;
    if (command.sender) command.sender.reject(error);
    else toast(`“${command.label}” was not done. ${error.message}.`, command.words);
  }
  return true;
}

/** Let the forms go: the outbox answers for their commands from here on. */
function release() {
  for (const command of queue) {
    command.sender?.resolve(null);
    delete command.sender;
  }
  describe();
}

export function showConnection(up, why = "") {
  const back = up && !online;
  [online, trouble] = [up, why];
  describe();
  if (back) flush();
}

function describe() {
  const unsent = queue.filter((command) => !command.sender);
  const waiting = unsent.length === 1 ? `“${unsent[0].label}”` : `${unsent.length} moves`;
  const offline = `Offline. ${unsent.length ? `${waiting} will be sent when the table is back.` : "Trying to reach the table…"}`;
  const text = online ? (unsent.length ? `Sending ${waiting}…` : "") : trouble || offline;
  const status = document.getElementById("connection");
  if (status.textContent !== text) status.textContent = text;
}
