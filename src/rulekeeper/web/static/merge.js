// Making what is shown match a fresh copy, without disturbing the person who is using it.
import { announce, toast } from "./page.js";

const edited = new WeakSet();
export const controlsOf = (root) => [...root.querySelectorAll("input, select, textarea")];
export const wasEdited = (control) => edited.has(control);
export const isEdited = (root) => controlsOf(root).some(wasEdited);

document.addEventListener("input", ({ target }) => {
  edited.add(target);
  // An edit's other fields follow the table. In any other form, nobody else's words may get in among one's own.
  if (!target.form?.matches("[data-offer]:not(:has([name^='_was:']))")) return;
  for (const area of [...target.form.querySelectorAll("textarea")].filter((each) => !edited.has(each))) {
    edited.add(area);
    area.value = `${area.value}`; // Once set, a value no longer follows its default.
  }
}, true);
document.addEventListener("reset", (event) => controlsOf(event.target).forEach((each) => edited.delete(each)), true);

/** The words that were typed into a form. */
export function wordsIn(form) {
  const typed = controlsOf(form).filter((each) => edited.has(each) && /^text/.test(each.type));
  return typed.map((each) => each.value.trim()).filter(Boolean).join("\n");
}

export const merge = (shown, fresh) => keepingForms(shown, () => mergeChildren(shown, fresh));

/** `regions` holds the HTML of each by its id. One that is in another is filled once its place has been drawn. */
export function mergeRegions(root, regions) {
  keepingForms(root, () => {
    for (let slots; (slots = [...root.querySelectorAll("[data-region]")].filter(isStale)).length; ) {
      for (const slot of slots) {
        const html = regions.get(slot.dataset.region);
        filled.set(slot, html);
        mergeChildren(slot, Object.assign(document.createElement("template"), { innerHTML: html }).content);
      }
    }
  });
  function isStale(slot) {
    return regions.has(slot.dataset.region) && filled.get(slot) !== regions.get(slot.dataset.region);
  }
}
const filled = new WeakMap();

function keepingForms(shown, change) {
  const focus = document.activeElement;
  const inUse = [...shown.querySelectorAll("form[data-key]")].filter((form) => isEdited(form) || form.contains(focus));
  const pickAgain = picksIn(shown);
  change();
  inUse.filter((form) => !form.isConnected).forEach((form) => rescue(form, shown));
  pickAgain.forEach((pick) => pick());
  if (focus !== document.activeElement && focus.isConnected) focus.focus({ preventScroll: true });
  announce("drawn");
}

/**
 * Only defaults are merged, and a browser keeps what was typed or ticked when its default changes.
 * It does not do so for one of a set, whose neighbour has become the default.
 */
function picksIn(root) {
  const changed = controlsOf(root).filter((each) => edited.has(each));
  const radios = changed.filter((each) => each.type === "radio" && each.checked);
  const options = changed.flatMap((each) => [...(each.selectedOptions ?? [])]);
  return [...radios.map((each) => () => (each.checked = true)), ...options.map((each) => () => (each.selected = true))];
}

/** A form that has moved keeps what was typed in it; one that has gone gives it back. */
function rescue(form, root) {
  const moved = root.querySelector(`form[data-key="${CSS.escape(form.getAttribute("data-key"))}"]`);
  if (moved) {
    moved.replaceWith(form);
    mergeElement(form, moved);
  } else if (wordsIn(form) && !form.hasAttribute("aria-busy")) {
    toast("The game moved on before you sent this:", wordsIn(form));
  }
}

// Attributes are read by name, since a form's field called "id" would hide the form's own.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const has = (name) => node.getAttribute(name) ?? "";
  const kind = node.matches("input, button") ? `${has("type")} ${has("name")}` : has("class").split(" ")[0];
  const ticked = node.matches("[type=radio], [type=checkbox], option") ? has("value") : "";
  return `${node.nodeName} ${has("id") || has("data-key") || has("data-region") || `${kind} ${ticked}`}`;
}

function mergeChildren(shown, fresh) {
  const spare = new Map();
  for (const child of shown.childNodes) {
    if (child.matches?.("[data-added]")) continue;
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const left of spare.values()) left.forEach((child) => child.remove());

  // An element that is moved loses its focus and its scroll, so only text is moved to make way.
  let next = shown.firstChild;
  for (const [old, child] of pairs) {
    const node = old ?? child;
    if (old?.nodeType === Node.ELEMENT_NODE) {
      while (next !== old && (next.nodeType !== Node.ELEMENT_NODE || next.matches("[data-added]"))) next = next.nextSibling;
    }
    if (node === next) next = next.nextSibling;
    else shown.insertBefore(node, next);
    if (old?.nodeType === Node.ELEMENT_NODE) mergeElement(old, child);
    else if (old && old.data !== child.data) old.data = child.data;
  }
}

function mergeElement(shown, fresh) {
  if (shown.matches("[data-keep], [data-region], [name=_once]") || shown.isEqualNode(fresh)) return;
  // What an edited field was when its user began is what tells the server of a clash.
  const field = shown.matches("[name^='_was:']") && shown.getAttribute("name").replace("_was:", "");
  if (field && controlsOf(shown.form).some((each) => each.name === field && edited.has(each))) return;
  mergeAttributes(shown, fresh);
  mergeChildren(shown, fresh);
}

export function mergeAttributes(shown, fresh) {
  const theirs = ["aria-busy", "data-arriving", "style"];
  if (shown.matches("details, dialog")) theirs.push("open");
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (theirs.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
