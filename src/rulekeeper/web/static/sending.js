// Sending forms without leaving the page: offers, previews, and the odds of a test that is being set.
import { heardSince } from "./live.js";
import { controlsOf, wasEdited, wordsIn } from "./merge.js";
import { send } from "./outbox.js";
import { Refusal, element, on, page, request, toast, whenDrawn } from "./page.js";
import { forgetPosted, post, redraw } from "./redraw.js";

const SETTLE = 150;

on("submit", "form[data-offer]:not(.by-hand), form[data-screen]", async (form, event) => {
  event.preventDefault();
  const button = event.submitter;
  if (form.hasAttribute("aria-busy") && !button?.matches(".repeats")) return;
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  form.setAttribute("aria-busy", "true");
  form.querySelector(".problem[data-added]")?.remove();
  try {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    await (form.matches("[data-screen]") || button?.matches("[data-screen]") ? preview : offer)(form, url, data);
  } catch (error) {
    complain(form, error);
  } finally {
    form.removeAttribute("aria-busy");
  }
});

async function offer(form, url, data) {
  const sentAt = Date.now();
  const done = await send(url, data, form.getAttribute("data-offer"), wordsIn(form), { result: Boolean(form.closest("#kept")) });
  form.dispatchEvent(new Event("rulekeeper:taken", { bubbles: true }));
  const onward = done && (done.onward || page.dataset.onward);
  if (onward && onward !== page.dataset.here) return location.assign(onward);
  reset(form);
  form.closest("dialog")?.close();
  if (forgetPosted() && done) await redraw().catch(() => {});
  if (done && page.dataset.livePage) await heardSince(sentAt);
}

export function reset(form) {
  const sticky = form.querySelectorAll("[data-sticky] :checked");
  HTMLFormElement.prototype.reset.call(form);
  for (const control of sticky) {
    control[control.matches("option") ? "selected" : "checked"] = true;
    (control.closest("select") ?? control).dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** The reply's values replace what was typed, since a button such as "Remove this row" moves them about. */
export async function preview(form, url, data) {
  if (!(await post(form, url, data))) return;
  for (const control of form.querySelectorAll("input:not([type=file]), textarea, option")) {
    if (control.matches("option")) control.selected = control.defaultSelected;
    else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
    else if (control.type !== "hidden") control.value = control.defaultValue;
  }
}

function complain(form, error) {
  // The clash has been shown, so the next sending means it.
  for (const control of error.word === "clash" ? controlsOf(form).filter(wasEdited) : []) {
    form.querySelector(`[name="_was:${CSS.escape(control.name)}"]`)?.remove();
  }
  const message = error instanceof Refusal ? `${error.message}.` : "The table cannot be reached just now.";
  const roomy = form.querySelector("input:not([type=hidden]), textarea, select") || form.closest("dialog");
  if (!(roomy && form.isConnected)) return toast(message, wordsIn(form));
  const problem = element("p", "notice bad problem prose", message);
  problem.dataset.added = "";
  problem.setAttribute("role", "alert");
  form.querySelector(".problem[data-added]")?.remove();
  const beside = form.querySelector(".sending");
  if (beside) beside.prepend(problem);
  else form.append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

const timers = new WeakMap();
on("input", "form", (form) => {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(() => recalculate(form), SETTLE));
});

function recalculate(form) {
  form.querySelectorAll("[data-odds]").forEach(showOdds);
  const screen = form.getAttribute("data-live");
  if (screen && form.isConnected && !form.hasAttribute("aria-busy")) {
    form.querySelector(".problem[data-added]")?.remove();
    post(form, screen, new FormData(form)).catch((error) => complain(form, error));
  }
}

const asked = new WeakMap();
async function showOdds(output) {
  const terms = [...new FormData(output.form)].filter(([, value]) => typeof value === "string");
  const body = new URLSearchParams(terms);
  asked.set(output, body);
  const odds = await request(output.dataset.odds, { method: "POST", body }).then((text) => JSON.parse(text).odds, () => "");
  if (asked.get(output) === body) output.textContent = odds;
}

whenDrawn(() => document.querySelectorAll("[data-odds]").forEach((output) => asked.has(output) || showOdds(output)));
document.addEventListener("reset", (event) => setTimeout(() => event.target.querySelectorAll("[data-odds]").forEach(showOdds)));
