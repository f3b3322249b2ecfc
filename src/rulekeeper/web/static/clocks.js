// Times in the reader's own zone, and countdowns that go by the server's clock.
import { page, whenDrawn } from "./page.js";

const clock = { hour: "numeric", minute: "2-digit" };
const day = { day: "numeric", month: "short" };
const FORMS = {
  time: new Intl.DateTimeFormat(undefined, clock),
  earlier: new Intl.DateTimeFormat(undefined, { ...day, ...clock }),
  date: new Intl.DateTimeFormat(undefined, { ...day, year: "numeric" }),
  full: new Intl.DateTimeFormat(undefined, { weekday: "short", ...day, ...clock, timeZoneName: "short" }),
};
let drawnAt = "";
let skew = 0;

/** By the server's clock, in milliseconds. */
export const now = () => Date.now() + skew;

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function spell(seconds) {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return hours ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  for (const countdown of document.querySelectorAll("[data-due]")) {
    const seconds = Math.max(0, Math.ceil((Date.parse(countdown.dataset.due) - Date.now() - skew) / 1000));
    write(countdown, spell(seconds));
    countdown.classList.toggle("urgent", seconds <= 10);
  }
}

whenDrawn(() => {
  if (page.dataset.now !== drawnAt) skew = Date.parse((drawnAt = page.dataset.now)) - Date.now();
  for (const time of document.querySelectorAll("time[data-form]")) {
    const when = new Date(time.dateTime);
    const earlier = time.dataset.form === "time" && when.toDateString() !== new Date().toDateString();
    write(time, FORMS[earlier ? "earlier" : time.dataset.form].format(when));
  }
  tick();
});
setInterval(tick, 250);
