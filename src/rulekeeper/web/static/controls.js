// Small comforts in forms.
import { on, page, toast } from "./page.js";

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const sum = (input.value.replaceAll(" ", "").match(/[+-]?\d+/g) ?? []).reduce((total, part) => total + Number(part), 0);
  const stepped = sum + Number(button.dataset.step);
  input.value = Math.max(input.min || -Infinity, Math.min(input.max || Infinity, stepped));
  changed(input);
});

on("click", "[data-append]", (button) => {
  const input = button.form.querySelector(`[name="${CSS.escape(button.dataset.append)}"]`);
  input.value = [input.value.trim(), button.value].filter(Boolean).join(", ");
  changed(input);
});

on("click", "[data-tick-all]", (button) => {
  const shown = [...button.parentElement.querySelectorAll(".chip:not([hidden]) input")];
  const boxes = shown.filter((box) => !page.dataset.seat?.endsWith(`/${box.value}`)); // All but oneself.
  const tick = !boxes.every((box) => box.checked);
  for (const box of boxes) {
    box.checked = tick;
    changed(box);
  }
});

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
on("input", "[data-filter]", (input) => {
  for (const item of input.parentElement.querySelectorAll(".chip, [data-findable]")) {
    const text = folded(`${item.textContent} ${item.dataset.findable ?? ""}`);
    item.hidden = !folded(input.value).split(/\s+/).every((word) => text.includes(word));
  }
});

on("keydown", "textarea", (area, event) => {
  const plain = area.matches("[data-enter-sends]") && !event.shiftKey;
  if (event.key === "Enter" && !event.isComposing && (plain || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    area.form?.requestSubmit();
  }
});

// A field that is folded away cannot show what is wrong with it.
document.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);

// A jump within the page should not become a step for the Back button to undo.
on("click", "[data-jump]", (link, event) => {
  if (!event.detail) return; // By keyboard, the focus must follow.
  event.preventDefault();
  document.querySelector(link.hash).scrollIntoView();
});

on("click", "[data-explain]", (term) => toast(`${term.textContent}: ${term.dataset.explain}`));
// The clipboard's newer interface is only for HTTPS.
on("click", "[data-copy]", (button) => {
  const box = Object.assign(document.createElement("input"), { value: button.dataset.copy, readOnly: true, className: "visually-hidden" });
  button.after(box);
  box.select();
  toast(document.execCommand("copy") ? "The link is copied." : `Copy this link: ${box.value}`);
  box.remove();
  button.focus();
});
on("click", "[data-print]", () => print());
on("click", "[data-back]", () => history.back());

on("click", "[data-switch-theme]", () => {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  document.cookie = `rulekeeper-theme=${root.dataset.theme}; path=/; max-age=34560000; samesite=lax`;
});

// Help that opens by itself, if it is still called for by then.
for (const help of document.querySelectorAll("[data-open-after]")) {
  setTimeout(() => {
    if (!help.dataset.openAfter) return;
    help.open = true;
    help.querySelector("summary").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, help.dataset.openAfter * 1000);
}
