/** Column letters along the top and row numbers down the side, to read a hex's name from. Or else a scale bar. */

import { svg } from "./dom.js";
import { letters } from "./hexes.js";

/** Pixels wide. */
export const RULER = 16;
const SMALLEST_HEX = 5;
const LONGEST_BAR = 130; // pixels

/** @param {import("./places.js").Places} sheet @param {number} scale */
export function isRuled({ hexes }, scale) {
  return hexes !== null && hexes.radius / scale >= SMALLEST_HEX;
}

/** A round number of miles, true at the middle of the view. @param {import("./camera.js").Camera} camera */
function scaleBar({ sheet, x, y, scale, height }) {
  const { miles: most } = sheet.surface.leg({ x, y }, { x: x + LONGEST_BAR * scale, y });
  const power = 10 ** Math.floor(Math.log10(most));
  const miles = power * ([5, 2].find((times) => times * power <= most) ?? 1);
  const length = (LONGEST_BAR * miles) / most;
  return [
    svg("path", { class: "scale-bar", d: `M12 ${height - 14}v5h${length}v-5` }),
    svg("text", { x: 12 + length / 2, y: height - 14 }, `${miles.toLocaleString("en")} ${miles === 1 ? "mile" : "miles"}`),
  ];
}

/** @param {import("./camera.js").Camera} camera @returns {SVGElement[]} */
export function rulers(camera) {
  const { hexes, surface, width, height } = camera.sheet;
  if (!hexes && surface.scaled) return scaleBar(camera);
  if (!hexes || !isRuled(camera.sheet, camera.scale)) return [];
  const [start, end] = [camera.toStage({ x: 0, y: 0 }), camera.toStage({ x: width, y: height })];
  const [left, top] = [Math.max(0, start.x - RULER - 4), Math.max(0, start.y - RULER - 4)];
  const [right, bottom] = [Math.min(camera.width, end.x), Math.min(camera.height, end.y)];
  /** @type {SVGElement[]} */
  const marks = [svg("path", { d: `M${left} ${top}H${right}v${RULER}H${left + RULER}V${bottom}H${left}z` })];
  const everyColumn = Math.ceil((19 * camera.scale) / (3 * hexes.across));
  for (let column = 0; column < hexes.columns; column += everyColumn) {
    const x = start.x + ((3 * column + 2) * hexes.across) / camera.scale;
    if (x > left + RULER + 6 && x < right) marks.push(svg("text", { x, y: top + 12 }, letters(column)));
  }
  // A row zigzags, so its number stands between its high hexes and its low ones.
  const everyRow = Math.ceil((14 * camera.scale) / (2 * hexes.down));
  for (let row = 0; row < hexes.rows; row += everyRow) {
    const y = start.y + ((2 * row + 1.5) * hexes.down) / camera.scale + 3.5;
    if (y > top + RULER + 8 && y < bottom)
      marks.push(svg("text", { x: left + RULER / 2, y }, String(row + 1)));
  }
  return marks;
}
