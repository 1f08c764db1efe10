/** An order that is carried out at once cannot be sent until each choice that it leaves at a default has been in view. */

import { showPane } from "./panes.js";

/** @type {WeakSet<Element>} */
let seen = new WeakSet();

const defaulted = () => [...document.querySelectorAll("#order[data-compose=order][data-ready] [data-defaulted]")];

/** @param {Element} question */
function isInView(question) {
  const [box, pane] = [question, question.closest(".pane")].map((each) => each?.getBoundingClientRect());
  return Boolean(box?.height && pane && box.top >= pane.top - 8 && Math.min(box.bottom, box.top + 60) <= pane.bottom + 4);
}

function check() {
  for (const question of defaulted().filter(isInView)) seen.add(question);
  const unseen = defaulted().some((question) => !seen.has(question));
  document.getElementById("actions")?.classList.toggle("unseen-choices", unseen);
}

function showNext() {
  showPane("orders", true);
  defaulted()
    .find((question) => !seen.has(question))
    ?.scrollIntoView({ block: "start" });
  check();
}

export function watchUnseenChoices() {
  document.addEventListener("taken", (event) => {
    const { start, enemy } = /** @type {CustomEvent} */ (event).detail;
    if (start || enemy) seen = new WeakSet();
  });
  for (const type of ["redrawn", "stepped", "pointerup"]) document.addEventListener(type, check);
  document.addEventListener("scroll", check, true);
  document.addEventListener("click", ({ target }) => (target instanceof Element && target.closest("#more-choices") ? showNext() : check()));
  addEventListener("resize", check);
}
