/** Where a pin's words go. A name that would stray from its owner is hidden instead. */

import { around, numbers, put } from "./dom.js";

/** @typedef {import("./dom.js").Box} Box */
/** @typedef {import("./pins.js").Pin} Pin */
/** @typedef {{x: number, y: number, anchor: keyof typeof SHARE}} Try pixels from the pin */

const SHARE = { start: 0, middle: 0.5, end: 1 };
const NUDGES = [7, 15, 24, 34, 46, 60].flatMap((y) => [-y, y]);

/**
 * @param {Pin} pin
 * @param {Box} owner what the words must stand clear of
 * @param {number} height
 * @param {number} leeway how far a name with no owner may move
 * @returns {Try[]}
 */
function tries({ kind, seat, occupied }, owner, height, leeway) {
  const [left, right] = [owner.left - seat.x - 2, owner.right - seat.x + 2];
  const [above, below] = [owner.top - seat.y - 1 - height / 2, owner.bottom - seat.y + 1 + height / 2];
  /** @param {number[]} ys @returns {Try[]} */
  const centred = (...ys) => ys.map((y) => ({ x: 0, y, anchor: "middle" }));
  /** @param {number[]} ys @returns {Try[]} */
  const beside = (...ys) =>
    ys.flatMap((y) => [
      { x: right, y, anchor: "start" },
      { x: left, y, anchor: "end" },
    ]);
  if (kind === "label") return centred(0, ...NUDGES.filter((y) => Math.abs(y) <= leeway));
  if (kind === "symbol") {
    // Under another spot's counter, the name goes on the side where the symbol really is.
    const [middle, level] = occupied ? [(left + right) / 2, (above + below) / 2] : [0, 0];
    const round = [...beside(level), ...centred(below, above).map((each) => ({ ...each, x: middle }))];
    const askew = !occupied && Math.abs(left + right) + Math.abs(above + below) > 4;
    if (askew) round.sort((one, other) => Math.hypot(one.x, one.y) - Math.hypot(other.x, other.y));
    return [...round, ...beside(level - 8, level + 8)];
  }
  return [...centred(below, above), ...beside(0, -8, 8)];
}

/**
 * @param {Pin} pin
 * @param {Box} owner
 * @param {number} size of the lettering, where 1 is as drawn
 * @param {import("./crowd.js").Crowd} crowd
 * @param {Box} sheet
 */
export function letter(pin, owner, size, crowd, sheet) {
  const { words, seat } = pin;
  if (!words) return;
  const [width, height] = numbers(words.dataset.size).map((length) => length * size);
  for (const { x, y, anchor } of tries(pin, owner, height, Math.max(8, sheet.right / 32))) {
    const box = around({ x: seat.x + x + width * (0.5 - SHARE[anchor]), y: seat.y + y }, width, height);
    const inside = Math.min(box.left, box.top, sheet.right - box.right, sheet.bottom - box.bottom) > 3;
    if (!inside || !crowd.free(box)) continue;
    crowd.take(box);
    put(words, "transform", `translate(${x} ${y}) scale(${size})`);
    put(words, "text-anchor", anchor);
    put(words, "display", null);
    return;
  }
  put(words, "display", "none");
}
