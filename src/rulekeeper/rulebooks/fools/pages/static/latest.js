// On a phone the record is a long way down, so the latest test and what came of it are shown again where the thumb is.
import { whenDrawn } from "/static/page.js";

const TESTS = ".kind-test, .kind-hidden-test";
const part = (kinds) => `:scope > :is(${kinds}):not(.voided)`;

whenDrawn(() => {
  const card = [...document.querySelectorAll("#feed .action")].find((each) => each.querySelector(part(`${TESTS}, .kind-fight, .kind-chapter, .kind-void`)));
  const shown = card?.querySelector(part(TESTS)) ? [...card.querySelectorAll(part(`${TESTS}, .kind-wound, .kind-botch, .kind-ritual`))] : [];
  const lines = shown.map((entry) => [...entry.querySelectorAll(".text, .fools-pool")].map((each) => each.outerHTML).join(""));
  document.querySelectorAll(".fools-latest").forEach((slot, place) => {
    slot.innerHTML = place ? "" : lines.map((each) => `<li>${each}</li>`).join("");
  });
});
