/** The guided first turn: one tip at a time, which gives way when the player has done what it says. */

import { charts, showPlaces, turnToPlaces } from "./charts.js";
import { store, stored } from "./storage.js";

/** @type {Record<string, string>} what is on the page once each thing has been done */
const DONE = {
  picked: "#order[data-begun], #sheet .line",
  counter: '#order [data-in-hand]:not([data-in-hand="[]"]), #sheet .line',
  ordered: "#sheet .line, #order[data-compose=order][data-begun][data-ready]",
  sent: "#actions [data-sent]",
};

const tips = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#guide li")]);
const nameOf = () => `guide ${tips()[0]?.textContent}`;

/** @type {Element | undefined} */
let showing;
/** Whether the tip's task was done already when it came up. */
let doneBefore = false;

/** @param {HTMLElement | undefined} tip */
function isDone(tip) {
  const { until, points } = tip?.dataset ?? {};
  const task = until === "picked" && points !== "[]" && charts().length ? "counter" : until;
  return Boolean(task && document.querySelector(DONE[task]));
}

/** @param {number} by */
function advance(by) {
  store(nameOf(), Math.max(0, (stored(nameOf()) ?? 0) + by));
  draw();
}

function draw() {
  const tip = stored("guide skipped") ? undefined : tips()[stored(nameOf()) ?? 0];
  document.getElementById("latest")?.classList.toggle("guiding", Boolean(tip));
  for (const each of tips()) each.hidden = each !== tip;
  if (tip !== showing) {
    [showing, doneBefore] = [tip, isDone(tip)];
    const places = JSON.parse(tip?.dataset.points ?? "[]");
    // The chart opens on the player's own forces, and stays there until the guide asks for something.
    if (places.length && (stored(nameOf()) || tip?.dataset.until)) showPlaces(places, "", false);
    else turnToPlaces(places);
  }
  for (const chart of charts()) chart.markTask(tip?.dataset.until ? JSON.parse(tip.dataset.points ?? "[]") : []);
  doneBefore &&= isDone(tip);
  if (isDone(tip) && !doneBefore) advance(1);
}

/** A player who gets ahead of a tip that only explains is not held back by it. */
function catchUp() {
  const [at, next] = [stored(nameOf()) ?? 0, tips().findIndex((tip, index) => index >= (stored(nameOf()) ?? 0) && tip.dataset.until)];
  const firstTask = !tips().some((tip, index) => index < at && tip.dataset.until);
  if (showing && firstTask && next > at && isDone(tips()[next])) advance(next + 1 - at);
}

export function watchGuide() {
  document.addEventListener("redrawn", draw);
  document.addEventListener("stepped", catchUp);
  document.addEventListener("taken", (event) => {
    const sending = /^(send|pass)/.test(/** @type {CustomEvent} */ (event).detail.do ?? "");
    if (sending && showing instanceof HTMLElement && showing.dataset.until === "sent") advance(1);
  });
  document.addEventListener("click", ({ target }) => {
    const act = target instanceof Element ? target.closest("button")?.dataset.guide : "";
    if (act === "next") advance(1);
    if (act === "skip" || act === "again") {
      store("guide skipped", act === "skip" || null);
      store(nameOf(), null);
      document.getElementById("menu")?.removeAttribute("open");
      draw();
    }
  });
}
