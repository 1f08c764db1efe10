/** Where orders stand, "Carry on" is the usual answer, so a player may do without being asked to confirm it. */

import { store, stored } from "./storage.js";

const NAME = "carry on unasked";

export function watchCarryOn() {
  document.addEventListener("redrawn", () => {
    if (stored(NAME)) document.querySelector("[data-carries-on]")?.setAttribute("value", "pass");
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("#never-ask")) return;
    store(NAME, true);
    const yes = /** @type {HTMLButtonElement | null} */ (document.querySelector('#actions [value="pass"]'));
    // This was no second half of a double click, so the button need not wait.
    yes?.removeAttribute("data-held");
    yes?.click();
  });
}
