// An argument that is half typed goes with its writer when they choose to keep it secret.
import { on } from "/static/page.js";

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
