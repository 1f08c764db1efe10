/** News on the play screen: new results marked on the chart, "Show what happened", and what has been read. */

import { charts, showPlaces, turnToPlaces } from "./charts.js";
import { narrow, needsPanel, pull, showPane } from "./panes.js";
import { exchange } from "./requests.js";

/** @typedef {{number: number, text: string, places: string[], alert: boolean}} Item */

const FEW = 5;

let newest = -1;
/** @type {Item[]} */
let steps = [];
let at = -1;
/** Whether news has come that the pane has not been scrolled to, since a hidden pane cannot be. */
let behind = false;
let hasOrdered = false;

const pane = () => document.getElementById("news");

/** @param {string} selector @returns {Item[]} in the order that they happened */
function items(selector) {
  return [...(pane()?.querySelectorAll(selector) ?? [])]
    .map((each) => ({
      number: Number(each.getAttribute("data-key")),
      text: each.querySelector(".told")?.textContent ?? "",
      places: JSON.parse(each.querySelector("[data-places]")?.getAttribute("data-places") ?? "[]"),
      alert: each.matches(".alert, .leading"),
    }))
    .sort((one, other) => one.number - other.number);
}

const unread = () => items("li.unread:not(.other)");

function markRead() {
  const { lookedUrl, upto = "" } = pane()?.dataset ?? {};
  if (!lookedUrl || !pane()?.querySelector("li.unread")) return;
  delete pane()?.dataset.lookedUrl;
  for (const count of document.querySelectorAll("[data-unread-news]")) count.textContent = "";
  exchange(lookedUrl, new URLSearchParams({ upto }));
}

function drawStep() {
  const caption = document.getElementById("caption");
  const item = steps[at];
  document.getElementById("latest")?.classList.toggle("stepping", Boolean(item));
  for (const each of document.querySelectorAll("#news [aria-current]")) each.removeAttribute("aria-current");
  if (!item || !caption) return;
  caption.textContent = `${at + 1} of ${steps.length}. ${item.text}`;
  pane()?.querySelector(`li[data-key="${item.number}"]`)?.setAttribute("aria-current", "true");
}

/** @param {number} by 0 ends it */
function step(by) {
  if (at < 0) steps = unread().length ? unread() : items(".batch:first-of-type li[data-key]:not(.other, .rest)");
  at = by && at + by < steps.length ? Math.max(0, at + by) : -1;
  drawStep();
  if (at < 0) return markRead();
  if (charts().length) pull("shut");
  showPane("news");
  if (!narrow()) pane()?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  showPlaces(steps[at].places, narrow() ? "" : steps[at].text);
}

/** New results come up in the panel, unless the player is in the middle of an order, or is the umpire. */
function bringForward() {
  const fresh = unread().filter(({ number }) => number > newest);
  const arriving = newest >= 0;
  newest = Number(pane()?.dataset.upto ?? 0);
  if (!fresh.length) return;
  [at, behind] = [-1, true];
  if (document.querySelector("#order[data-begun], #orders #roll-call") || needsPanel()) return;
  // A phone has room for the result of one order, but a whole turn's, or the enemy's opening, is better seen on the chart.
  showPane("news", arriving && (hasOrdered || !charts().length) && fresh.length <= FEW && !document.querySelector("[data-compose=line]"));
  const placed = fresh.filter(({ places }) => places.length);
  const alerts = placed.filter(({ alert }) => alert);
  const open = charts().find((chart) => !chart.hidden);
  // Only an alert or leading news is worth turning to another chart for.
  const shown = alerts.length ? alerts : placed.filter(({ places }) => open?.has(places));
  if (arriving && shown.length && shown.length <= FEW) showPlaces(shown.flatMap(({ places }) => places), "", false);
  else turnToPlaces(alerts.at(-1)?.places ?? []);
}

function scrollToNewest() {
  if (!behind || !pane()?.clientHeight) return;
  behind = false;
  pane()?.scrollTo(0, 0);
}

function onRedraw() {
  bringForward();
  scrollToNewest();
  drawStep();
  for (const chart of charts()) chart.markNews(unread());
}

export function watchNews() {
  if (!pane()) return;
  document.addEventListener("redrawn", onRedraw);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    scrollToNewest();
    if (button?.dataset.step) step(Number(button.dataset.step));
    else if (button?.dataset.pane === "news") markRead();
  });
  // News counts as read when somebody touches the page while it shows, not merely when it shows.
  for (const type of ["pointerdown", "keydown"])
    document.addEventListener(type, () => pane()?.clientHeight && markRead(), true);
  document.addEventListener("taken", (event) => {
    hasOrdered ||= /^(send|pass)/.test(/** @type {CustomEvent} */ (event).detail.do ?? "");
    at = -1;
    drawStep();
  });
}
