/** Mouse, pen and fingers: drag, pinch, wheel, hover and tap. */

import { clamp, distance } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */
/**
 * @typedef {object} Listener
 * @property {(point: Point, reach: number) => void} tap
 * @property {(point: Point | null) => void} hover
 * @property {() => void} move
 * @property {() => boolean} drags whether a drag is for an instrument, and not to pan
 * @property {(from: Point, to: Point, done: boolean) => void} drag
 */

/** How near a click must come to a small thing, in pixels. */
export const REACH = { mouse: 12, touch: 20 };

/** @param {import("./camera.js").Camera} camera @param {Listener} listener */
export function followGestures(camera, listener) {
  const { stage } = camera;
  /** @type {Map<number, Point>} */
  const held = new Map();
  let dragged = false;
  /** @type {Point | null} where an instrument's drag began */
  let drawnFrom = null;
  /** @type {{point: Point, reach: number} | null} */
  let tapped = null;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const { x, y } = camera.corner;
    return { x: event.clientX - x, y: event.clientY - y };
  };
  /** @param {Event} event */
  const inChooser = (event) => event.target instanceof Element && event.target.closest(".chart-chooser");

  stage.addEventListener("pointerdown", (event) => {
    if (event.button || inChooser(event)) return;
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, pointOf(event));
    dragged = held.size > 1;
    drawnFrom = !dragged && listener.drags() ? pointOf(event) : null;
    tapped = null;
  });

  stage.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (!event.buttons) held.delete(event.pointerId);
    const last = held.get(event.pointerId);
    if (!last) {
      if (event.pointerType !== "touch") listener.hover(inChooser(event) ? null : point);
      return;
    }
    if (!dragged && distance(last, point) < (event.pointerType === "mouse" ? 4 : 9)) return;
    if (!stage.classList.contains("dragging")) {
      dragged = true;
      stage.classList.add("dragging");
      stage.setPointerCapture(event.pointerId);
      listener.move();
    }
    held.set(event.pointerId, point);
    if (drawnFrom) return listener.drag(drawnFrom, point, false);
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.move(other, other, (distance(point, other) || 1) / (distance(last, other) || 1));
    const share = other ? 0.5 : 1;
    camera.move(last, { x: last.x + (point.x - last.x) * share, y: last.y + (point.y - last.y) * share });
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!held.delete(event.pointerId) || held.size) return;
    stage.classList.remove("dragging");
    camera.settle();
    if (dragged && drawnFrom && event.type === "pointerup") listener.drag(drawnFrom, pointOf(event), true);
    if (dragged || event.type === "pointercancel") return;
    tapped = { point: pointOf(event), reach: event.pointerType === "touch" ? REACH.touch : REACH.mouse };
  };
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);

  // Acting on pointerup would open a chooser under the finger, in time for this click to press it.
  stage.addEventListener("click", () => {
    if (tapped) listener.tap(tapped.point, tapped.reach);
    tapped = null;
  });

  stage.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") listener.hover(null);
  });

  stage.addEventListener(
    "wheel",
    (event) => {
      // With the whole sheet in view, the wheel goes on down the page.
      const spent = event.deltaY > 0 && camera.scale >= camera.farthest && !event.ctrlKey;
      if (spent || inChooser(event)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      const point = pointOf(event);
      listener.move();
      camera.move(point, point, Math.exp(-clamp(pixels, -240, 240) / 400));
      camera.settleSoon();
    },
    { passive: false },
  );
}
