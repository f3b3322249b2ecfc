// Making a request noticed: a buzz, a word for a screen reader, and a button if it is out of sight.
import { page, whenDrawn } from "./page.js";

const wanted = () => page.querySelector("[data-wanted]")?.dataset.wanted.split(" ") ?? [];
const BELL = "● Your move · ";

export function watchForRequests() {
  const beckon = document.getElementById("beckon");
  const target = () => page.querySelector(".wanted");
  let known = wanted();
  let unnoticed = false;

  function offerTheWay() {
    const box = target()?.getBoundingClientRect();
    unnoticed &&= Boolean(box) && (box.bottom < 120 || box.top > innerHeight - 60);
    beckon.hidden = !unnoticed;
  }

  whenDrawn(() => {
    if (wanted().some((each) => !known.includes(each))) {
      unnoticed = true;
      // A browser complains of a buzz on a page that has not been touched.
      if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.([120, 60, 120]);
      const what = target()?.querySelector("h2, h3, button")?.textContent ?? "";
      document.getElementById("announcer").textContent = `Your move. ${what}`;
    }
    known = wanted();
    document.title = (known.length ? BELL : "") + document.title.replace(BELL, "");
    offerTheWay();
  });
  addEventListener("scroll", () => unnoticed && offerTheWay(), { passive: true });
  beckon.onclick = () => target()?.scrollIntoView({ behavior: "smooth" });
}
