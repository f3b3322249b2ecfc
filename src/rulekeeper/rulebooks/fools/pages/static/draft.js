// Keeps a half-built character in this browser, so that a reload or a visit to the table loses nothing.
import { on, stored, whenDrawn } from "/static/page.js";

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

/** A value whose control is not drawn yet waits in a hidden one, until the server's reply has drawn it. */
function restore(form, values) {
  const standIns = new Set(values.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
  for (const standIn of standIns) standIn.dataset.added = "";
  form.append(...standIns);
  whenDrawn(() => {
    for (const standIn of standIns) {
      const controls = [...form.querySelectorAll(`[name="${CSS.escape(standIn.name)}"]:not([data-added], :disabled)`)];
      const control = controls.find((each) => each.type !== "radio" || each.value === standIn.value);
      if (!control) continue;
      if (control.type === "radio") control.checked = true;
      else control.value = standIn.value;
      standIn.remove();
      standIns.delete(standIn);
    }
  });
  form.dispatchEvent(new Event("input", { bubbles: true }));
}
