// A scenario that is being written is kept in this browser, through a reload or a closed tab, until it is used.
import { on, stored, whenDrawn } from "/static/page.js";

const KEY = `scenario ${location.pathname}`;
const editor = () => document.querySelector("form.mx-editor");
let begun = false;

function keep() {
  if (!(begun && editor())) return;
  const typed = [...new FormData(editor())].filter(([, value]) => typeof value === "string");
  stored((storage) => storage.setItem(KEY, JSON.stringify(typed)));
}

function forget() {
  begun = false;
  stored((storage) => storage.removeItem(KEY));
}

/** The server draws the form from whatever is posted, so post what was kept in place of what is shown. */
function restore(form, typed) {
  const swap = ({ formData }) => {
    for (const name of [...formData.keys()]) formData.delete(name);
    for (const [name, value] of [...typed, ["restored", "yes"]]) formData.append(name, value);
  };
  form.addEventListener("formdata", swap);
  form.requestSubmit();
  form.removeEventListener("formdata", swap);
}

on("input", "form.mx-editor", () => ((begun = true), keep()));
on("submit", "form.mx-editor", () => (begun = true));
on("submit", ".mx-editor form[data-offer]", forget);
on("click", ".mx-editor [data-forget]", forget);
whenDrawn(() => setTimeout(keep));

const kept = stored((storage) => JSON.parse(storage.getItem(KEY)));
if (kept && editor()) restore(editor(), kept);
