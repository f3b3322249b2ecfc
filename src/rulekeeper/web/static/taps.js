// A control that has just come under a finger must not take its tap. Phones do not say which taps are second ones.
import { element, on, whenDrawn } from "./page.js";

export const settling = () => Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--settling"));

// Whatever takes a tapped button's place lies under a shield for a moment.
on("click", "form[data-offer] button:not([type=button], .repeats)", (_, event) => {
  if (!event.detail || !settling()) return; // By keyboard.
  const shield = document.body.appendChild(element("div", "shield"));
  Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  setTimeout(() => shield.remove(), settling());
});

// So it is with an offer that another's move has brought.
const offers = new WeakMap();
let first = true;
whenDrawn(() => {
  for (const form of document.querySelectorAll("#page form[data-offer]")) {
    const offer = form.querySelector("[name=_offer]")?.value;
    if (!first && offers.get(form) !== offer && settling()) {
      form.dataset.arriving = "";
      setTimeout(() => delete form.dataset.arriving, settling());
    }
    offers.set(form, offer);
  }
  first = false;
});
