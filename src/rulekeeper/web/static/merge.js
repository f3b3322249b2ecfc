// Making what is shown match a fresh copy, without disturbing the person who is using it.
import { announce, toast } from "./page.js";

const edited = new WeakSet();
document.addEventListener("input", (event) => edited.add(event.target), true);
document.addEventListener("reset", (event) => controlsOf(event.target).forEach((each) => edited.delete(each)), true);

const controlsOf = (root) => [...root.querySelectorAll("input, select, textarea")];
export const isEdited = (root) => controlsOf(root).some((each) => edited.has(each));

/** The words that were typed into a form. */
export function wordsIn(form) {
  const typed = controlsOf(form).filter((each) => edited.has(each) && /^text/.test(each.type));
  return typed.map((each) => each.value.trim()).filter(Boolean).join("\n");
}

export function merge(shown, fresh) {
  const focus = document.activeElement;
  const inUse = [...shown.querySelectorAll("form[data-key]")].filter((form) => isEdited(form) || form.contains(focus));
  const pickAgain = picksIn(shown);
  mergeChildren(shown, fresh);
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
  return `${node.nodeName} ${has("id") || has("data-key") || `${kind} ${ticked}`}`;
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
  if (shown.hasAttribute("data-keep") || shown.isEqualNode(fresh)) return;
  mergeAttributes(shown, fresh);
  mergeChildren(shown, fresh);
}

export function mergeAttributes(shown, fresh) {
  const theirs = ["aria-busy"];
  if (shown.matches("details, dialog")) theirs.push("open");
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (theirs.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
