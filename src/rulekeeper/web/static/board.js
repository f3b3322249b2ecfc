// The board: moving a marker by mouse, touch or keyboard, and zooming. The browser does the panning.
import { send } from "./outbox.js";
import { Refusal, on, toast } from "./page.js";

const MOVABLE = ".board [data-movable]";
const SLIP = 6; // A press that strays by fewer pixels is a tap.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RESTING = 600; // Keys that follow one another are one move.
let drag = null;
let pinch = 0;
const resting = new WeakMap();

const placeOf = (marker) => ["x", "y"].map((axis) => parseFloat(marker.getAttribute(axis)));
const within = (least, value, most) => Math.max(least, Math.min(value, most));

/** While it is in hand, a drawing from the server leaves it where it is. */
function lift(marker, [x, y]) {
  marker.dataset.keep ??= placeOf(marker).join(" ");
  marker.setAttribute("x", `${within(0, x, 100)}%`);
  marker.setAttribute("y", `${within(0, y, 100)}%`);
}

function putBack(marker, origin = marker.dataset.keep) {
  if (origin) lift(marker, origin.split(" ").map(Number));
  delete marker.dataset.keep;
}

async function setDown(marker) {
  const [form, origin] = [marker.closest(".board")?.querySelector("form.moving"), marker.dataset.keep];
  delete marker.dataset.keep;
  if (!form) return;
  const data = new FormData(form);
  data.set("marker", marker.dataset.key);
  placeOf(marker).forEach((percent, axis) => data.set("xy"[axis], Math.round(percent * 10)));
  try {
    await send(form.getAttribute("action"), data, `Move ${marker.getAttribute("aria-label")}`, "");
  } catch (error) {
    putBack(marker, origin);
    toast(error instanceof Refusal ? `${error.message}.` : "The table cannot be reached just now.");
  }
}

function open(marker) {
  const link = marker.closest(".board").querySelector("[data-opens-marker]");
  if (marker.dataset.movable) Object.assign(link, { href: marker.dataset.movable }).click();
}

on("pointerdown", MOVABLE, (marker, { clientX, clientY, pointerId, button }) => {
  if (!button) drag = { marker, clientX, clientY, pointerId, from: placeOf(marker), moved: false };
});
document.addEventListener("pointermove", (event) => {
  if (drag?.pointerId !== event.pointerId || !drag.marker.isConnected) return;
  const [across, down] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
  const map = drag.marker.closest(".map").getBoundingClientRect();
  drag.moved ||= Math.hypot(across, down) > SLIP;
  if (drag.moved) lift(drag.marker, [drag.from[0] + (100 * across) / map.width, drag.from[1] + (100 * down) / map.height]);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (drag?.pointerId !== event.pointerId) return;
    const { marker, moved } = drag;
    drag = null;
    (type === "pointercancel" ? putBack : moved ? setDown : open)(marker);
  });
}

on("keydown", MOVABLE, (marker, event) => {
  if (event.key === "Enter") open(marker);
  if (!STEPS[event.key]) return;
  event.preventDefault();
  lift(marker, placeOf(marker).map((percent, axis) => percent + STEPS[event.key][axis] * (event.shiftKey ? 10 : 2)));
  clearTimeout(resting.get(marker));
  resting.set(marker, setTimeout(() => setDown(marker), RESTING));
});

/** What is in the middle of the viewport stays there. */
function zoom(board, factor) {
  const viewport = board.querySelector(".viewport");
  const before = Number(viewport.style.getPropertyValue("--zoom") || 1);
  const after = within(1, before * factor, 6);
  if (before === 1) viewport.style.setProperty("--tallest", `${Math.max(viewport.clientHeight, innerHeight * 0.5)}px`);
  const [x, y] = [viewport.scrollLeft + viewport.clientWidth / 2, viewport.scrollTop + viewport.clientHeight / 2];
  viewport.style.setProperty("--zoom", after);
  viewport.scrollTo((x * after) / before - viewport.clientWidth / 2, (y * after) / before - viewport.clientHeight / 2);
}

on("click", "[data-zoom]", (button) => zoom(button.closest(".board"), Number(button.dataset.zoom)));

function touched(event) {
  const [one, other] = event.touches;
  const apart = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
  if (apart && pinch && event.type === "touchmove") zoom(event.currentTarget, apart / pinch);
  pinch = apart;
  if (event.cancelable && event.type === "touchmove" && (apart || drag)) event.preventDefault();
}

// Only a listener that is not passive can keep a finger from scrolling, and one on the document would slow every scroll.
on("pointerover", ".board", (board) => {
  for (const type of ["touchstart", "touchmove"]) board.addEventListener(type, touched, { passive: false });
});
