// On a phone the record is a long way down, so the newest result is shown again where the thumb is.
import { whenDrawn } from "/static/page.js";

const RESULTS = ":scope > :is(.kind-test, .kind-hidden-test, .kind-wound, .kind-botch):not(.voided)";
const LOOK_BACK = 3;

whenDrawn(() => {
  const cards = [...document.querySelectorAll("#feed .action")].slice(0, LOOK_BACK);
  const card = cards.find((each) => each.querySelector(`${RESULTS}, :scope > .kind-fight, :scope > .kind-chapter`));
  const shown = card?.querySelector(RESULTS) ? [...card.querySelectorAll(`${RESULTS}, :scope > .kind-ritual`)] : [];
  const html = shown.map((entry) => [...entry.querySelectorAll(".text, .fools-pool")].map((each) => each.outerHTML).join(""));
  document.querySelectorAll(".fools-latest").forEach((slot, place) => {
    slot.innerHTML = place ? "" : html.map((each) => `<li>${each}</li>`).join("");
  });
});
