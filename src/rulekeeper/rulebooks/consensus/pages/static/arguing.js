// The forms of an argument: its words go with it into a secret, a draft can replace them, and a weighing adds itself up.
import { on, whenDrawn } from "/static/page.js";

const LODGE = 'form[data-move="lodge"]';
let typedIn = null;
let carried = false;

on("click", '.mx-arguing a[data-move="lodge"]', (link) => {
  typedIn = link.closest(".mx-arguing").querySelector("form");
  carried = false;
});
on("focusin", LODGE, (form) => {
  if (carried || !typedIn) return;
  carried = true;
  for (const name of ["text", "reasons"]) form.elements[name].value = typedIn.elements[name].value;
});
on("submit", LODGE, () => typedIn?.reset());

on("click", "[data-take-draft]", (button) => button.closest(".mx-arguing").querySelector("form").reset());

function addUp() {
  for (const output of document.querySelectorAll("[data-tallies]")) {
    const weights = [...output.form.querySelectorAll("[data-weight]:checked")].map((box) => Number(box.dataset.weight));
    output.textContent = JSON.parse(output.dataset.tallies)[weights.reduce((sum, each) => sum + each, 0)];
  }
}
on("input", ".mx-weighing", addUp);
whenDrawn(addUp);
