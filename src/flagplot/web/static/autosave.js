/** Typing that the referee does not have yet is kept in the browser, so that a reload loses none. */

import { asText, markUnsent, send } from "./forms.js";
import { store, stored } from "./storage.js";

const ORDER = "[data-compose=line], [data-compose=order]";

/** @param {HTMLFormElement} form */
const saveOrder = (form) => store("order", [...new FormData(form)].map(asText));

const savedBoxes = () => /** @type {NodeListOf<HTMLTextAreaElement>} */ (document.querySelectorAll("[data-keep]"));

/** @param {HTMLTextAreaElement} box @returns {string} the turn that its text is for, if it is for one */
const turnOf = (box) => box.form?.querySelector("[name=turn]")?.getAttribute("value") ?? "";

/** @param {HTMLTextAreaElement} box */
const saveText = (box) => store(box.dataset.keep ?? "", { turn: turnOf(box), text: box.value });

function restore() {
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector(ORDER));
  const entries = /** @type {[string, string][] | null} */ (stored("order"));
  if (form && entries && new Map(entries).get("turn") === new FormData(form).get("turn")) send(form, {}, entries);
  for (const box of savedBoxes()) {
    const { turn, text } = stored(box.dataset.keep ?? "") ?? {};
    if (text && turn === turnOf(box) && text !== box.value) {
      box.value = text;
      box.closest("details")?.setAttribute("open", "");
      markUnsent(box);
    }
  }
}

export function watchAutosave() {
  document.addEventListener("input", (event) => {
    const control = /** @type {import("./morph.js").Control} */ (event.target);
    if (control instanceof HTMLTextAreaElement && control.dataset.keep) saveText(control);
    else if (control.form?.matches(ORDER)) saveOrder(control.form);
  });
  document.addEventListener("taken", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (/** @type {CustomEvent} */ (event).detail.later) return;
    if (form.matches(ORDER)) store("order", null);
    for (const box of form.querySelectorAll("[data-keep]")) store(box.getAttribute("data-keep") ?? "", null);
  });
  // The referee keeps a half-written single order, but not the next line of a sheet.
  document.addEventListener("stepped", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.matches("[data-compose=line][data-begun]:not([data-line])")) saveOrder(form);
  });
  // Refused lines come back in their box, and the referee keeps no copy of them.
  document.addEventListener("redrawn", () => {
    for (const box of savedBoxes()) {
      if (!box.matches("[data-refused]")) continue;
      saveText(box);
      markUnsent(box);
    }
  });
  restore();
}
