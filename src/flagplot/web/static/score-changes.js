/** Beside each score, how much it has changed since the player last sent orders. */

import { store, stored } from "./storage.js";

const NAME = "scores";

const figures = () => [...document.querySelectorAll("#aim .scores b")];
/** @param {Element} figure */
const sideOf = (figure) => figure.parentElement?.title ?? "";
/** @param {Element} figure a number, or a sum such as “5+8” */
const valueOf = (figure) =>
  (figure.textContent?.replaceAll("−", "-").match(/^-?[\d.]+|[+-][\d.]+/g) ?? ["none"]).reduce((sum, part) => sum + Number(part), 0);
const now = () => Object.fromEntries(figures().map((each) => [sideOf(each), valueOf(each)]));

function draw() {
  if (!stored(NAME)) store(NAME, now());
  const [before, after] = [stored(NAME) ?? {}, now()];
  for (const figure of figures()) {
    const change = Math.round(after[sideOf(figure)] - (before[sideOf(figure)] ?? NaN));
    if (change) figure.setAttribute("data-change", `${change > 0 ? "▲" : "▼"}${Math.abs(change)}`);
  }
}

export function watchScores() {
  if (!document.querySelector("#news[data-looked-url]") || document.getElementById("roll-call")) return;
  document.addEventListener("redrawn", draw);
  document.addEventListener("taken", (event) => {
    if (/^(send|pass)/.test(/** @type {CustomEvent} */ (event).detail.do ?? "")) store(NAME, now());
  });
}
