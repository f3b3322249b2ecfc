// Pages that are needed just when the table cannot be reached, fetched ahead of time: the menu, and some of its forms.
import { parse, pause, request } from "./page.js";

const LULL = 1000;
const spares = new Map();

/** The page that a link led to when it was last fetched, if it is one that is kept. */
export const spareFor = (link) => spares.get(link.href);

async function keep(root) {
  for (const link of root.querySelectorAll("a[data-spare]")) {
    const url = new URL(link.getAttribute("href"), location.href).href;
    if (spares.has(url)) continue;
    await pause(LULL);
    spares.set(url, await request(url, {}, 30));
    await keep(parse(spares.get(url)).getElementById("content"));
  }
}

if (!document.body.matches(".projector")) keep(document).catch(() => {});
