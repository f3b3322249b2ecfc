// A phone that has the table in view is here tonight. If this does not get through, the next drawing tries again.
import { request, whenDrawn } from "/static/page.js";

let sending = false;
whenDrawn(async () => {
  const form = document.querySelector("form[data-move=check-in]:has(.no-script)");
  if (!form || sending || document.hidden) return;
  sending = true;
  const body = new URLSearchParams({ _offer: form.elements._offer.value });
  await request(form.getAttribute("action"), { method: "POST", body }).catch(() => {});
  sending = false;
});
