/** Mouse, fingers and keys on the editor's chart. A drag that no tool takes moves the chart. */

import { clamp, distance } from "../chart/dom.js";

/** @typedef {import("../chart/dom.js").Point} Point */
/** @typedef {(to: Point, done: boolean) => void} Drag */
/**
 * Points are the window's.
 * @typedef {object} Listener
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => void} hover
 * @property {(from: Point, target: Element) => Drag | null} drag
 * @property {() => void} abandon
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.7, "=": 1.7, "-": 0.6 };

/** @param {import("./chart.js").Chart} chart @param {Listener} listener */
export function followGestures(chart, listener) {
  const { stage, svg } = chart;
  /** @type {Map<number, Point>} */
  const held = new Map();
  let moved = false;
  /** @type {Drag | null} */
  let drag = null;

  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, { x: event.x, y: event.y });
    moved = held.size > 1 || event.button > 0;
    if (drag) listener.abandon();
    drag = moved ? null : listener.drag(event, /** @type {Element} */ (event.target));
    svg.setPointerCapture(event.pointerId);
  });

  svg.addEventListener("pointermove", (event) => {
    const point = { x: event.x, y: event.y };
    const last = held.get(event.pointerId);
    if (!last) return listener.hover(point);
    if (!moved && distance(last, point) < (event.pointerType === "mouse" ? 4 : 9)) return;
    moved = true;
    held.set(event.pointerId, point);
    if (drag) return drag(point, false);
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) chart.move(other, other, (distance(point, other) || 1) / (distance(last, other) || 1));
    const share = other ? 0.5 : 1;
    chart.move(last, { x: last.x + (point.x - last.x) * share, y: last.y + (point.y - last.y) * share });
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!held.delete(event.pointerId) || held.size) return;
    if (event.type === "pointercancel") listener.abandon();
    else if (moved) drag?.(event, true);
    else listener.tap(event);
    drag = null;
  };
  svg.addEventListener("pointerup", release);
  svg.addEventListener("pointercancel", release);
  svg.addEventListener("contextmenu", (event) => event.preventDefault());

  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      chart.move(event, event, Math.exp(-clamp(pixels, -240, 240) / 400));
    },
    { passive: false },
  );

  stage.addEventListener("click", ({ target }) => {
    const zoom = target instanceof Element && target.closest("[data-zoom]")?.getAttribute("data-zoom");
    if (zoom === "0") chart.showWhole();
    else if (zoom) chart.move(chart.middle, chart.middle, Number(zoom));
  });

  stage.addEventListener("keydown", (event) => {
    const { middle } = chart;
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    if (event.target !== stage || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") listener.tap(middle);
    else if (across || down || ZOOMS[event.key]) chart.move(middle, { x: middle.x + across, y: middle.y + down }, ZOOMS[event.key]);
    else return;
    event.preventDefault();
  });
}
