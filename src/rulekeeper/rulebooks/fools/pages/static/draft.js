// Keeps a half-built character in this browser, so that a reload or a visit to the table loses nothing.
import { on, stored } from "/static/page.js";

const notice = document.querySelector("[data-draft]");

if (notice) {
  const form = notice.closest("form");
  const key = `rulekeeper-fools-draft/${notice.dataset.draft}`;
  const { basedOn } = notice.dataset;
  const discard = () => stored((storage) => storage.removeItem(key));

  // A draft of a sheet that has changed since would undo that change.
  const draft = stored((storage) => JSON.parse(storage.getItem(key)));
  if (draft?.basedOn === basedOn) {
    restore(form, draft.values);
    notice.hidden = false;
  }

  form.addEventListener("input", () => {
    const values = [...new FormData(form)].filter(([name]) => name !== "step");
    stored((storage) => storage.setItem(key, JSON.stringify({ basedOn, values })));
  });
  on("submit", "form[data-move=import-roster], form[data-move=save-sheet]", discard);
  on("click", "[data-discard]", () => {
    discard();
    location.reload();
  });
}

/** A value whose control is not drawn yet goes in a hidden one, which the server's reply replaces. */
function restore(form, values) {
  for (const [name, value] of values) {
    const controls = [...form.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
    const control = controls.find((each) => each.type !== "radio" || (each.value === value && !each.disabled));
    if (!control) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    else if (control.type === "radio") control.checked = true;
    else control.value = value;
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}
