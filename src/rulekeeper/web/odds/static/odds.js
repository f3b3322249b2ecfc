// Keeps the answer up with the form, and asks again while the work is under way. The page works without it.

import { element, parse } from "/static/page.js";

const TYPING = 250;
const LOST = "The host cannot be reached, so there is no answer yet.";
const form = document.querySelector("form[data-odds-form]");
const answer = () => document.getElementById("answer");
let asking, typing;

async function ask(address) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  answer().setAttribute("aria-busy", "true");
  try {
    do {
      // The server holds each of these for a moment, so this loop is no busy one.
      const reply = await fetch(address, { signal, headers: { Accept: "text/html" } });
      const page = parse(await reply.text());
      if (!page.getElementById("answer")) return location.assign(address);
      show(page);
    } while (answer().hasAttribute("data-waiting"));
  } catch {
    if (signal.aborted) return;
    answer().removeAttribute("aria-busy");
    answer().replaceChildren(element("p", "notice bad", LOST));
    say(LOST);
  }
}

function show(page) {
  // A house rule can change the words that a term takes, and a second test brings controls of its own.
  for (const part of document.querySelectorAll("[data-drawn], [data-follows]")) {
    const now = part.isConnected && page.getElementById(part.id);
    const follows = part.matches("[data-follows]") && !part.contains(document.activeElement);
    if (now && (follows || now.dataset.drawn !== part.dataset.drawn)) part.replaceWith(now);
  }
  answer().replaceWith(page.getElementById("answer"));
  say(answer().querySelector("[data-said]").textContent);
}

function say(words) {
  const status = document.getElementById("odds-said");
  if (status.textContent !== words) status.textContent = words;
}

form?.addEventListener("input", (event) => {
  clearTimeout(typing);
  event.target.closest("[data-follows]")?.removeAttribute("data-follows");
  if (event.target.name === "vs-test") {
    const second = document.getElementById("odds-second");
    second.replaceChildren();
    second.dataset.drawn = "?";
  }
  typing = setTimeout(
    () => {
      const query = new URLSearchParams(new FormData(form));
      for (const suggested of form.querySelectorAll("[data-follows] input")) query.delete(suggested.name);
      const address = `${location.pathname}?${query}`;
      history.replaceState(null, "", address);
      ask(address);
    },
    event.target.type === "text" ? TYPING : 0,
  );
});

if (answer().hasAttribute("data-waiting")) ask(location.pathname + location.search);
