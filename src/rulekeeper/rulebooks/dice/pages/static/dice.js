// Tapping dice writes the expression. After a roll it stays, to be rolled again, until the next die begins a new one.
import { on } from "/static/page.js";

const rolled = new WeakSet();
// A comparison ends the sum, unless it belongs to `cs`, `df`, `ro` or `rr`.
const SUM = /^((?:(?:cs|df|r[or])\s*[<>=≤≥]+|[^<>=≤≥#])*?)(\s*(?:[<>=≤≥#].*)?)$/is;

function write(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function change(button, edit) {
  const box = button.form.elements.expression;
  const [, sum, rest] = box.value.match(SUM);
  const bonus = sum.match(/\s*([+-])\s*(\d+)$|^(\d+)$/);
  const before = bonus ? Number(bonus[3] ?? bonus[1] + bonus[2]) : 0;
  const [dice, after] = edit(bonus ? sum.slice(0, bonus.index) : sum, before);
  write(box, dice + (after > 0 ? `+${after}` : after || "") + rest);
}

on("click", "[data-die]", (button) => {
  const { die } = button.dataset;
  if (rolled.has(button.form)) button.form.elements.expression.value = "";
  change(button, (dice, bonus) => {
    const same = new RegExp(`(^|\\+\\s*)(\\d*)${die}(?=\\s*([+-]|$))`, "i");
    if (same.test(dice)) return [dice.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`), bonus];
    return [dice ? `${dice}+${die}` : die, bonus];
  });
});

on("click", "[data-bonus]", (button) => change(button, (dice, bonus) => [dice, bonus + Number(button.dataset.bonus)]));
on("click", "[data-clear-dice]", (button) => write(button.form.elements.expression, ""));
on("input", ".dice-tray [name=expression]", (box) => rolled.delete(box.form));

on("rulekeeper:taken", ".dice-tray", (form) => {
  const { value } = form.elements.expression;
  queueMicrotask(() => {
    write(form.elements.expression, value);
    rolled.add(form);
  });
});
