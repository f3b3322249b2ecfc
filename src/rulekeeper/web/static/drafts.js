// What someone is typing is kept in this browser until it is sent, through a reload or a closed tab.
import { controlsOf, wasEdited } from "./merge.js";
import { on, page, stored, whenDrawn } from "./page.js";
import { preview } from "./sending.js";

const PREFIX = `draft ${page.dataset.seat} `;
const STALE = 30 * 24 * 3600 * 1000;
const met = new WeakSet();
const begun = new WeakSet();

/** A form is known by its key, and by what it is about. A screen's form is known by its address. */
function keyOf(form) {
  if (form.matches("[data-kept]")) return PREFIX + page.dataset.here;
  const fixed = controlsOf(form).filter((each) => each.type === "hidden" && /^[^_]/.test(each.name) && each.value.length < 99);
  return [PREFIX + page.dataset.table, form.getAttribute("data-key"), ...fixed.map((each) => each.value)].join(" ");
}

function forget(form) {
  begun.delete(form);
  stored((storage) => storage.removeItem(keyOf(form)));
}

function keep(form) {
  const whole = form.matches("[data-kept]");
  if (!(whole || form.querySelector("textarea"))) return;
  const names = new Set(controlsOf(form).filter(wasEdited).flatMap((each) => [each.name, `_was:${each.name}`]));
  const values = [...new FormData(form)].filter(([name, value]) => typeof value === "string" && (whole || names.has(name)));
  stored((storage) => storage.setItem(keyOf(form), JSON.stringify({ at: Date.now(), values })));
}

function restore(form, values) {
  if (form.matches("[data-kept]")) {
    // The server draws a screen's form from whatever is posted, with any rows that were added.
    const body = new FormData();
    for (const [name, value] of [...values, ["restored", "yes"]]) body.append(name, value);
    return preview(form, form.getAttribute("action"), body).catch(() => {});
  }
  const kept = new URLSearchParams(values);
  const controls = controlsOf(form).filter((each) => kept.has(each.name) && (each.type !== "hidden" || each.name[0] === "_"));
  for (const control of controls) {
    if (control.matches("[type=radio], [type=checkbox]")) control.checked = kept.getAll(control.name).includes(control.value);
    else control.value = kept.get(control.name);
  }
  for (const control of controls) control.dispatchEvent(new Event("input", { bubbles: true }));
}

on("input", "form[data-key]", keep);
on("submit", "form[data-kept]", (form) => begun.add(form)); // Its buttons add and remove rows.
on("rulekeeper:taken", "form", (form) => [form, ...document.querySelectorAll("form[data-kept]")].forEach(forget));
on("click", "[data-forget]", () => document.querySelectorAll("form[data-kept]").forEach(forget));

stored((storage) => {
  const isStale = (key) => key.startsWith(PREFIX) && Date.now() - JSON.parse(storage[key]).at > STALE;
  for (const key of Object.keys(storage).filter(isStale)) storage.removeItem(key);
});
whenDrawn(() => {
  for (const form of document.querySelectorAll("form[data-key]:is([data-kept], :has(textarea))")) {
    const draft = !met.has(form) && stored((storage) => JSON.parse(storage.getItem(keyOf(form))));
    if (draft) restore(form, draft.values);
    else if (begun.has(form)) setTimeout(() => keep(form));
    met.add(form);
  }
});
