// The chance of meeting a Rate, beside it as it is typed.
import { atTable, element, on, request, whenDrawn } from "/static/page.js";

const RATES = '.sc-rate > input, form:is([data-move="draft"], [data-move="set-terms"]) input[name="rate"][type="number"]';
const chances = new Map();
let opener = null;

/** The server knows the house rules. Each answer is kept until the page is next drawn. */
function chanceOf(rate, efficiency) {
  const body = new URLSearchParams({ rate, efficiency });
  const key = body.toString();
  if (!chances.has(key)) {
    const odds = request(atTable("/odds/act"), { method: "POST", body });
    chances.set(key, odds.then((text) => `${JSON.parse(text).odds.split(" ")[0]} chance`, () => ""));
  }
  return chances.get(key);
}

async function show(input) {
  const field = input.closest(".sc-rate, .field");
  let output = field.querySelector("output");
  if (!output) {
    output = field.appendChild(element("output", "odds"));
    output.dataset.added = "";
  }
  const rate = input.value;
  const efficiency = (input.closest("[data-efficiency]") ?? opener)?.dataset.efficiency ?? "";
  const words = !input.validity.valid ? "0 to 100" : rate === "" ? "no throw" : await chanceOf(rate, efficiency);
  if (input.value === rate) output.textContent = words;
}

on("click", "a[data-sheet]", (link) => (opener = link.closest("[data-efficiency]")));
on("input", RATES, show);

// A Rate that has been sent comes with its chance, so only one that is typed over it needs asking about.
whenDrawn(() => {
  chances.clear();
  for (const input of document.querySelectorAll(RATES)) {
    if (input.value !== input.defaultValue || input.closest("dialog")) show(input);
  }
});
