/** Tells a picture's land from its sea, by which of two clicked colours each part is nearer to. */

import { clamp, html } from "../chart/dom.js";

/** @typedef {import("../chart/dom.js").Point} Point */

const CELLS = 400; // along the longer side

/** @param {number[]} one @param {number[]} other */
const apart = (one, other) => Math.hypot(...one.map((part, at) => part - other[at]));

/**
 * @param {SVGImageElement} picture
 * @param {Point[]} clicks on the sea and on the land
 * @returns {Promise<Point[]>} two corners for each run of land along a row of cells
 */
export async function landRuns(picture, clicks) {
  const size = [picture.width.baseVal.value, picture.height.baseVal.value];
  const [width, height] = size.map((pixels) => Math.ceil((pixels * CELLS) / Math.max(...size)));
  const [across, down] = [size[0] / width, size[1] / height];
  const image = html("img", { src: picture.href.baseVal });
  await image.decode();
  const pen = /** @type {CanvasRenderingContext2D} */ (html("canvas", { width, height }).getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  /** @param {number} x @param {number} y */
  const colour = (x, y) => [0, 1, 2].map((part) => data[4 * (y * width + x) + part]);
  const [sea, land] = clicks.map(({ x, y }) => colour(clamp(Math.floor(x / across), 0, width - 1), clamp(Math.floor(y / down), 0, height - 1)));
  const contrast = apart(sea, land);
  if (contrast < 15) throw new Error("Those two spots are the same colour. Try two others, or outline the land by hand.");

  const runs = [];
  for (let y = 0; y < height; y++) {
    let start = -1;
    for (let x = 0; x <= width; x++) {
      const [toSea, toLand] = x < width ? [sea, land].map((each) => apart(colour(x, y), each)) : [0, 1];
      // Lettering and grid lines are like neither, and go with what is beside them.
      const isLand = Math.min(toSea, toLand) > contrast ? start >= 0 : toLand < toSea;
      if (isLand && start < 0) start = x;
      if (isLand || start < 0) continue;
      runs.push({ x: start * across, y: y * down }, { x: x * across, y: (y + 1) * down });
      start = -1;
    }
  }
  return runs;
}
