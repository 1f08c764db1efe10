/** Ties the order form to the charts: what is highlighted, and what a click there does. */

import { charts, onEveryChart, turnToPlaces } from "./charts.js";
import { send } from "./forms.js";
import { narrow } from "./panes.js";
import { afterReplies } from "./requests.js";

const orderForm = () => /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-compose]"));

/** The name of the question that a click on the chart answers. */
const askingNow = () => orderForm()?.querySelector("[data-on-chart]")?.getAttribute("data-field") ?? "";

/** @param {string} name */
const fromPage = (name) => JSON.parse(document.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "null");

let offeredFor = "";
let held = "";

/** A click is not carried over into a turn that its maker has not seen. @param {() => void} act */
function defer(act) {
  const form = orderForm();
  afterReplies(() => form === orderForm() && act());
}

function offer() {
  const overlays = Object.entries({ pending: fromPage("pending"), preview: fromPage("preview") });
  const open = Boolean(orderForm()?.dataset.compose);
  const orders = { open, lines: fromPage("lines") ?? [], plotting: fromPage("plotting"), sector: fromPage("sector") ?? 0 };
  const [offers, inHand] = [fromPage("offers") ?? [], fromPage("in-hand") ?? []];
  onEveryChart((chart) => {
    let offered = 0;
    chart.batch(() => {
      chart.takeOrders(orders, defer);
      for (const [name, drawn] of overlays) chart.overlay(name, drawn?.[chart.dataset.backdrop ?? ""] ?? "");
      offered = chart.offer(offers, inHand);
    });
    return offered;
  }, offeredFor !== askingNow());
  offeredFor = askingNow();
  // A counter chosen from the form's list may lie on another chart.
  if (String(inHand) !== held) turnToPlaces(inHand);
  held = String(inHand);
}

/** @param {Record<string, string>} more */
function post(more) {
  const form = orderForm();
  if (form) send(form, { click: "chart", ...more });
}

/** @param {Event} event */
function sayWhyNot(event) {
  if (/** @type {CustomEvent} */ (event).detail.do === "refresh") return;
  const reason = document.querySelector("[data-why-not]")?.getAttribute("data-why-not");
  // On a phone the prompt is beside the chart already, and a second copy would cover the counters.
  if (reason && !narrow()) for (const chart of charts()) chart.refuse(reason);
}

/** What each of a chart's events posts, on a seat's own order form. */
const POSTS = /** @type {Record<string, (detail: any) => Record<string, string>>} */ ({
  "chart-draft": ({ draft }) => ({ start: JSON.stringify(draft) }),
  "chart-line": ({ line, lines = [], draft = {} }) => ({ edit: line, lines: JSON.stringify(lines), begins: JSON.stringify(draft) }),
  "chart-drop": () => ({ do: "clear" }),
  "chart-miss": ({ places }) => ({ missed: "yes", places: JSON.stringify(places), field: askingNow() }),
  "chart-enemy": (enemy) => ({ enemy: JSON.stringify(enemy), field: askingNow() }),
});

export function watchChartOrders() {
  document.addEventListener("redrawn", offer);
  document.addEventListener("refused", offer);
  document.addEventListener("stepped", sayWhyNot);
  document.addEventListener("chart-choose", (event) => {
    const { value } = /** @type {CustomEvent} */ (event).detail;
    post({ choose: JSON.stringify(value), changed: value[0] });
  });
  for (const [type, fields] of Object.entries(POSTS))
    document.addEventListener(type, (event) => {
      const idle = type === "chart-miss" && !(askingNow() && orderForm()?.matches("[data-begun]"));
      if (orderForm()?.dataset.compose && !idle) post(fields(/** @type {CustomEvent} */ (event).detail));
      else offer();
    });
  document.addEventListener("keydown", ({ key, target }) => {
    const onChart = target instanceof Element && target.matches(".chart-stage");
    if (key === "Escape" && onChart && orderForm()?.matches("[data-begun]")) post({ do: "clear" });
  });
}
