/** Puts each name on a side of its marker that is clear. One with no room is left off until the chart is zoomed. */

import { all, put } from "../chart/dom.js";

/** @param {DOMRect} one @param {DOMRect} other */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top + 2 < other.bottom && other.top + 2 < one.bottom;

/** @param {Element} chart */
export function spreadNames(chart) {
  const markers = [...all(chart, ".marker.selected"), ...all(chart, ".marker:not(.selected)").reverse()];
  const sheet = chart.getBoundingClientRect();
  const signs = markers.map((each) => /** @type {Element} */ (each.querySelector(".reach")).getBoundingClientRect());
  const names = markers.map((each) => /** @type {SVGTextElement} */ (each.querySelector("text")));
  const sizes = names.map((each) => each.getBBox());
  const taken = signs.map(({ x, y, width, height }) => new DOMRect(x + 4, y + 4, width - 8, height - 8));
  names.forEach((name, at) => {
    const [{ width, height }, sign] = [sizes[at], signs[at]];
    const gap = sign.width / 2;
    const corners = [
      [gap, -height / 2],
      [-gap - width, -height / 2],
      [-width / 2, -gap - height + 3],
      [-width / 2, gap - 3],
    ];
    /** @param {number[]} corner */
    const room = ([x, y]) => new DOMRect(sign.x + gap + x, sign.y + gap + y, width, height);
    const clear = corners.map(room).map((box) => box.left > sheet.left && box.right < sheet.right && !taken.some((each) => overlap(box, each)));
    const corner = corners[clear.indexOf(true)] ?? (at ? null : corners[0]);
    put(name, "visibility", corner ? null : "hidden");
    if (!corner) return;
    taken.push(room(corner));
    put(name, "x", String(corner[0]));
    put(name, "y", String(corner[1] + height * 0.78));
  });
}
