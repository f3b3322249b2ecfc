// What the other scripts share: the page's root, requests, storage and messages.

export const page = document.getElementById("page");

/** Asks for a page without its record. */
export const MERGE = { "Rulekeeper-Merge": "1" };

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(status, message, word = "") {
    super(message[0].toUpperCase() + message.slice(1));
    Object.assign(this, { status, word });
  }
}

/**
 * Like fetch, but gives the reply's text, or saves it if it is a file.
 * It throws a Refusal; any other error means that no answer came.
 */
export async function request(url, options = {}, seconds = 10) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  try {
    const reply = await fetch(url, { ...options, signal: patience.signal });
    const saveAs = reply.headers.get("Content-Disposition")?.split("''")[1];
    if (saveAs) return save(await reply.blob(), decodeURIComponent(saveAs));
    const text = await reply.text();
    if (reply.ok) return text;
    if (reply.status === 500) throw new Refusal(500, "rulekeeper met a fault of its own: its console says more");
    // A proxy's complaint is not our JSON, and so counts as no answer.
    const problem = JSON.parse(text);
    throw new Refusal(reply.status, problem.message, problem.error);
  } finally {
    clearTimeout(timer);
  }
}

function save(content, name) {
  Object.assign(element("a", ""), { href: URL.createObjectURL(content), download: name }).click();
  return "";
}

/** The address of one of this table's pages. */
export function atTable(path, query = {}) {
  const url = new URL(page.dataset.table, location.href);
  url.pathname += path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url;
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const announce = (name) => document.dispatchEvent(new Event(`rulekeeper:${name}`));

/** Listen on the document, so that elements may come and go. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Call now, and whenever something new has been put on the page. */
export function whenDrawn(handle) {
  document.addEventListener("rulekeeper:drawn", handle);
  handle();
}

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Storage may be switched off or full. Play goes on without it. */
export function stored(use, otherwise = null) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

/** One that holds someone's words stays until it is dismissed. */
export function toast(message, words = "") {
  const note = element("div", "toast notice warn");
  const dismiss = element("button", "button small", "OK");
  note.append(element("p", "grow prose", words ? `${message}\n\n${words}` : message), dismiss);
  dismiss.onclick = () => note.remove();
  document.getElementById("toasts").append(note);
  if (!words) setTimeout(() => note.remove(), 7000);
}
