// The builder is long, and its review takes its place: begin at the top of that.
import { whenDrawn } from "/static/page.js";

let shown = null;
whenDrawn(() => {
  const review = document.querySelector("#page:has(.fools-tally) .fools-review");
  if (review && review !== shown) review.scrollIntoView();
  shown = review;
});
