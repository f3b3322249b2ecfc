// Tests that are thrown by hand. It knows no rule: it follows the graph of steps that the table gave it.
import { keep, recall } from "./kept.js";
import { graph, keepUp, replacedBy } from "./offline.js";
import { newId, send, withdraw } from "./outbox.js";
import { Refusal, element, on } from "./page.js";
import { reset } from "./sending.js";
import { settling } from "./taps.js";

const dialog = document.getElementById("walker");
const outcome = document.getElementById("outcome");
/** The form as it was sent, and the taps since. It is stored at each one. Two tabs that finish it send the same id. */
let walk = dialog && recall("walk");

export const isWalking = () => Boolean(walk);
const answersOf = ({ fields, taps }) => [new URLSearchParams(fields).get("rolls") ?? "", ...taps].join(",").split(",").filter(Boolean);

/** The tests that the answers reach, each with its faces and the step at which it stands. */
function follow() {
  if (!graph()) throw new Refusal(0, "this phone had no room to keep the tests");
  const { stages, tests } = graph();
  const [values, left, reached] = [new URLSearchParams(walk.fields), answersOf(walk), []];
  for (let stage = stages[0], way; stage; stage = stages[stage.next[way]]) {
    if (stage.refusal) throw new Refusal(0, stage.refusal);
    if (stage.field) {
      way = [...values.getAll(stage.field), ...values.getAll(`_${stage.field}`)].filter(Boolean).pop() ?? "";
    } else {
      const { steps, title } = tests[stage.test];
      const test = { ...tests[stage.test], name: stage.name || title, step: steps[0], faces: [] };
      reached.push(test);
      while (test.step.ask) {
        if (!left.length) return reached;
        const answer = left.shift();
        if (test.step.faces) test.faces.push(answer);
        if (!(test.step = steps[test.step.faces?.[answer] ?? test.step.options?.[answer]?.[0]])) break;
      }
      way = test.step?.result;
    }
    if (!Object.hasOwn(stage.next, way)) throw new Refusal(0, `this phone was not given the steps for that ${stage.field ?? "test"}`);
  }
  return reached;
}

export function resume() {
  try {
    const tests = follow();
    if (tests.at(-1).step.ask) return draw(tests);
    finish(tests);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    end(element("p", "", `${error.message}.`));
  }
}

function within(parent, ...children) {
  parent.append(...children.filter(Boolean));
  return parent;
}

const faceOf = (face) => document.querySelector(`#kept [data-face="${CSS.escape(face)}"] > *`)?.cloneNode(true) ?? element("span", "face", face);
const facesOf = (test) => within(element("div", "faces"), ...test.faces.map(faceOf));
const told = (test) => within(element("div", "row tight done"), within(element("p", "", `${test.name}: `), element("strong", "", test.step.label)), facesOf(test));

function button(className, tap, ...content) {
  return within(Object.assign(element("button", `button ${className}`), { value: tap }), ...content);
}

function faceButtons(step, before = "") {
  const buttons = Object.keys(step.faces).map((face) => button("", before + face, Object.assign(faceOf(face), { ariaHidden: "true" }), face));
  return within(element("div", "choices dice"), ...buttons);
}

/** An answer that leads to a throw is given by making that throw. Those come last, so that the faces stay in place. */
function choices({ steps, step }) {
  const [stops, throws] = [[], []];
  for (const [answer, [next, label, odds]] of Object.entries(step.options)) {
    if (steps[next].faces) throws.push(within(element("p", ""), element("b", "", `${label}: `), odds), faceButtons(steps[next], `${answer},`));
    else stops.push(button("big wide", answer, label, element("small", "", odds)));
  }
  return [...stops, ...throws];
}

function draw(tests) {
  const test = tests.at(-1);
  keep("walk", walk);
  dialog.querySelector("h2").textContent = test.name;
  const terms = element("p", "soft prose", [walk.about, test.terms].filter(Boolean).join(" · "));
  const before = test.faces.length ? facesOf(test) : element("p", "odds", test.odds);
  const asked = [element("p", "question", test.step.ask), ...(test.step.faces ? [faceButtons(test.step)] : choices(test))];
  const focused = [...dialog.querySelectorAll(".choices > button")].indexOf(document.activeElement);
  dialog.querySelector(".sheet-body").replaceChildren(...tests.slice(0, -1).map(told), terms, before, ...asked);
  if (!dialog.open) dialog.showModal();
  dialog.querySelectorAll(".choices > button")[Math.max(0, focused)]?.focus();
  settle(dialog);
}

/** What has just come under the finger does not take a second tap. */
function settle(root) {
  if (!settling()) return;
  root.dataset.arriving = "";
  setTimeout(() => delete root.dataset.arriving, settling());
}

function finish(tests) {
  const fields = new URLSearchParams(walk.fields);
  fields.set("rolls", answersOf(walk).join(", "));
  fields.set("results", tests.map((test) => test.step.result).join(", "));
  const label = [walk.about, ...tests.map((test) => `${test.name}: ${test.step.label}`)].filter(Boolean).join(" · ");
  const words = tests.map((test) => `${test.name}, ${test.terms}: ${test.faces.join(", ")}`).join("\n");
  const note = element("p", "soft small", walk.about);
  send(walk.url, fields, label, words, { result: true, id: walk.id }).then((done) => done && note.append(" ", element("span", "tag good", "In the record")));
  document.querySelectorAll("#kept form.by-hand").forEach(reset);
  end(...tests.map(told), note);
}

function end(...said) {
  keep("walk", (walk = null));
  dialog.close();
  outcome.replaceChildren(...said);
  outcome.hidden = !said.length;
  if (said.length) outcome.scrollIntoView({ block: "center" });
  settle(outcome.parentElement);
  keepUp();
}

on("submit", "form.by-hand", (form, event) => {
  event.preventDefault();
  const fields = [...new FormData(form), ...(event.submitter?.name ? [[event.submitter.name, event.submitter.value]] : [])];
  const shown = [...form.querySelectorAll("[data-about]")].filter((each) => each.offsetParent && each.value !== "");
  const about = shown.map((each) => each.dataset.about + ((each.selectedOptions?.[0] ?? each).textContent.trim() || each.value));
  walk = { id: newId(), url: form.getAttribute("action"), fields, about: about.join(" · "), taps: [] };
  resume();
  if (walk) withdraw(replacedBy(form));
});

on("click", "#walker .sheet-body button", ({ value }) => {
  walk.taps.push(value);
  resume();
});

on("click", "#walk-back", () => (walk.taps.pop() ? resume() : end()));
// A phone's own Back closes a dialog.
dialog?.addEventListener("close", () => walk && resume());
