// Forms that are needed just when the table cannot be reached, fetched ahead of time.
import { MERGE, pause, request, whenDrawn } from "./page.js";

const LULL = 1000;
const spares = new Map();
let fetching = false;

/** The page that a link led to when it was last fetched, if it is one that is kept. */
export const spareFor = (link) => spares.get(link.href)?.html;

const stale = () => [...document.querySelectorAll("a[data-spare]")].filter((link) => spares.get(link.href)?.print !== link.dataset.spare);

whenDrawn(async () => {
  if (fetching || !stale().length) return;
  fetching = true;
  try {
    do {
      await pause(LULL);
      for (const link of stale()) {
        const print = link.dataset.spare;
        spares.set(link.href, { print, html: await request(link.href, { headers: MERGE }, 30) });
      }
    } while (stale().length);
  } catch {
    // The next drawing tries again.
  }
  fetching = false;
});
