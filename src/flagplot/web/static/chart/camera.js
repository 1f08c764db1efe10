/**
 * Pan and zoom. The picture is drawn larger than the stage, and a gesture only slides and stretches
 * it, which costs the same however much is on it. It is redrawn when the gesture rests or runs out.
 */

import { clamp, distance, html } from "./dom.js";
import { isRuled, RULER } from "./rulers.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./dom.js").Box} Box */

const OVERHANG = 0.4; // of the stage, on each side; chart.css has the same figure
const SMALLEST_STAGE = 60; // pixels
const REST = 150; // milliseconds
const LARGEST_HEX = 64; // pixels from centre to corner
const EDGE = 48; // pixels from the stage's edge, at which a counter is well in view
const NARROW = 500; // pixels
// Pixels from centre to corner: the smallest hex that a player's chart opens with.
const SMALLEST_HEX = { crowded: 17, narrow: 12, wide: 8 };
const MOST_COMPARED = 40; // counters
const LARGEST_SHEET = 24000; // pixels across, for a chart with no hexes

/** @param {Point[]} points @returns {Box} */
function boxOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export class Camera {
  x = 0;
  y = 0;
  /** Chart units to a pixel. */
  scale = 1;
  width = 0;
  height = 0;
  movedByHand = false;
  #drawn = { x: 0, y: 0, scale: 0 };
  #timer = 0;
  // Moving the picture itself would make the browser lay all its text out again.
  #slide = html("div", { class: "chart-slide" });
  /** @type {Box | null} what to keep in view, until the reader moves the chart */
  #framed = null;
  /** @type {Point[]} the reader's own counters */
  #own = [];
  /** Until the reader touches the page it may still be settling, and the chart is framed afresh at each size. */
  #touched = false;

  /**
   * @param {HTMLElement} stage
   * @param {SVGSVGElement} picture
   * @param {import("./places.js").Places} sheet
   * @param {(rescaled: boolean) => void} onDraw
   */
  constructor(stage, picture, sheet, onDraw) {
    this.stage = stage;
    this.picture = picture;
    this.sheet = sheet;
    this.onDraw = onDraw;
    this.#slide.append(picture);
    stage.prepend(this.#slide);
    addEventListener("pointerdown", () => (this.#touched = true), { once: true, capture: true });
  }

  /** Pixels of paper round the sheet, with room for the rulers where they show. @param {number} scale */
  #margin(scale) {
    return isRuled(this.sheet, scale) ? RULER + 5 : 6;
  }

  /** @returns {Box} */
  get whole() {
    return { left: 0, top: 0, right: this.sheet.width, bottom: this.sheet.height };
  }

  get farthest() {
    return this.#scaleFor(this.whole);
  }

  get nearest() {
    const { hexes, width, height } = this.sheet;
    return Math.min(
      this.farthest / 2,
      hexes ? hexes.radius / LARGEST_HEX : Math.max(width, height) / LARGEST_SHEET,
    );
  }

  /** @param {Box} box */
  #scaleFor({ left, top, right, bottom }) {
    /** @param {number} margin */
    const fitted = (margin) =>
      Math.max((right - left) / (this.width - 2 * margin), (bottom - top) / (this.height - 2 * margin));
    return fitted(this.#margin(fitted(0)));
  }

  /** Take the stage's size, and say whether it has one: a chart in a closed tab has none. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (Math.min(width, height) < SMALLEST_STAGE) return false;
    if (width !== this.width || height !== this.height) {
      // When a panel or a line of news takes a little room, what is on the chart stays under the pointer.
      const slight = this.#touched && width === this.width && (width < NARROW || (this.#own.length > 0 && Math.abs(height - this.height) < 100));
      if (slight) this.y += ((height - this.height) * this.scale) / 2;
      [this.width, this.height] = [width, height];
      this.stage.style.setProperty("--printed-shape", `${width} / ${height}`);
      const leavesGap = this.sheet.height / this.scale < height - 2 * EDGE;
      if (this.#framed && (!slight || leavesGap)) this.frame(this.#framed, this.#own);
      else this.draw();
    }
    return true;
  }

  /** @param {Point} point on the chart @returns {Point} pixels from the stage's corner */
  toStage({ x, y }) {
    return { x: (x - this.x) / this.scale + this.width / 2, y: (y - this.y) / this.scale + this.height / 2 };
  }

  /** @param {Point} point pixels from the stage's corner @returns {Point} */
  toChart({ x, y }) {
    return { x: this.x + (x - this.width / 2) * this.scale, y: this.y + (y - this.height / 2) * this.scale };
  }

  /** @returns {Point} the stage's corner, in client coordinates */
  get corner() {
    const { left, top } = this.stage.getBoundingClientRect();
    return { x: left + this.stage.clientLeft, y: top + this.stage.clientTop };
  }

  /** @param {Point} point @param {number} inset pixels */
  sees(point, inset) {
    const { x, y } = this.toStage(point);
    return x >= inset && y >= inset && x <= this.width - inset && y <= this.height - inset;
  }

  /**
   * Show a box or, if its hexes would be too small to click, as many of the reader's own counters as fit.
   * @param {Box} box
   * @param {Point[]} own
   */
  frame(box, own = []) {
    [this.#framed, this.#own] = [box, own];
    if (!this.width) return;
    [this.x, this.y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    this.scale = this.#scaleFor(box) * (1 + (2 * RULER) / Math.min(this.width, this.height));
    const scale = own.length ? this.#openingScale(own) : Infinity;
    if (scale < Math.min(this.scale, this.farthest)) this.#closeOn(own, scale);
    this.draw();
  }

  /** The coarsest scale at which the chart fills the stage and its counters can be told apart. @param {Point[]} own */
  #openingScale(own) {
    const radius = this.sheet.hexes?.radius ?? Infinity;
    const sample = own.slice(0, MOST_COMPARED);
    const touching = sample.filter((one) => sample.some((other) => distance(one, other) > 0 && distance(one, other) < 2 * radius));
    const kind = touching.length > Math.max(5, sample.length / 3) ? "crowded" : this.width < NARROW ? "narrow" : "wide";
    const filling = Math.min(this.sheet.width / this.width, this.sheet.height / this.height);
    if (kind === "narrow" && !this.sheet.hexes) return filling;
    return Math.min(radius / SMALLEST_HEX[kind], Math.max(filling, this.#scaleFor(boxOf(own)) * 1.25));
  }

  /** Whether it is still as it opened, with none of the reader's counters to open on. */
  get unplaced() {
    return Boolean(this.#framed) && !this.#own.length;
  }

  /** @param {Point[]} points @param {number} scale */
  #closeOn(points, scale) {
    const [wide, high] = [this.width, this.height].map((pixels) => (pixels - 2 * EDGE) * scale);
    /** @param {number} left @param {number} top */
    const inView = (left, top) => points.filter(({ x, y }) => x >= left && x <= left + wide && y >= top && y <= top + high);
    const corners = points.slice(0, MOST_COMPARED);
    const views = corners.flatMap(({ x }) => corners.map(({ y }) => inView(x, y)));
    const most = views.reduce((best, view) => (view.length > best.length ? view : best));
    const { left, top, right, bottom } = boxOf(most);
    // The room to spare goes towards most of the rest.
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    this.x = clamp(x, right - wide / 2, left + wide / 2);
    this.y = clamp(y, bottom - high / 2, top + high / 2);
    this.scale = scale;
  }

  /**
   * Bring points into view with as little change as will do.
   * @param {Point[]} points
   * @param {number} coarsest the scale to zoom in to, if they all fit at it
   * @param {boolean} gently whether to keep the zoom and pan least, even if only some come into view
   */
  reveal(points, coarsest = Infinity, gently = false) {
    if (!points.length) return;
    const box = boxOf(points);
    if (!this.measure()) {
      const room = Math.max(this.sheet.width, this.sheet.height) / 12;
      this.frame({
        left: box.left - room,
        top: box.top - room,
        right: box.right + room,
        bottom: box.bottom + room,
      });
      return;
    }
    const scale = Math.max(Math.min(this.scale, coarsest), this.#scaleFor(box) * 1.25);
    if (gently && scale > this.scale) {
      if (!points.some((point) => this.sees(point, 24))) this.reveal(points.slice(0, 1), coarsest, true);
      return;
    }
    if (scale >= this.scale && points.every((point) => this.sees(point, 24))) return;
    const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
    const zooming = scale !== this.scale;
    this.scale = scale;
    this.centre(gently && !zooming ? this.#nearestShowing(box, middle) : middle);
  }

  /** The least pan that brings a box well into view. @param {Box} box @param {Point} middle @returns {Point} */
  #nearestShowing({ left, top, right, bottom }, middle) {
    const [wide, high] = [this.width, this.height].map((pixels) => (pixels / 2 - EDGE) * this.scale);
    return {
      x: right - left > 2 * wide ? middle.x : clamp(this.x, right - wide, left + wide),
      y: bottom - top > 2 * high ? middle.y : clamp(this.y, bottom - high, top + high),
    };
  }

  /** @param {Point} point */
  centre({ x, y }) {
    [this.x, this.y, this.#framed] = [x, y, null];
    this.draw();
  }

  /**
   * Zoom in by `factor`, and carry what was under one point of the stage to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  move(from, to, factor = 1) {
    const held = this.toChart(from);
    this.#framed = null;
    this.movedByHand = true;
    this.scale = clamp(this.scale / factor, this.nearest, this.farthest);
    this.x = held.x - (to.x - this.width / 2) * this.scale;
    this.y = held.y - (to.y - this.height / 2) * this.scale;
    this.#confine();
    const stretch = this.#drawn.scale / this.scale;
    const [across, down] = [(this.#drawn.x - this.x) / this.scale, (this.#drawn.y - this.y) / this.scale];
    const spare = stretch * (0.5 + OVERHANG) - 0.5;
    if (stretch > 2.5 || Math.abs(across) > spare * this.width || Math.abs(down) > spare * this.height) {
      this.draw();
      return;
    }
    this.#slide.style.transform = `translate(${across}px, ${down}px) scale(${stretch})`;
  }

  /** Settle once no more moves come: a wheel does not say when it has finished. */
  settleSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), REST);
  }

  /** Finish a gesture's drawing now. */
  settle() {
    if (this.#slide.style.transform) this.draw();
  }

  #confine() {
    this.scale = clamp(this.scale, this.nearest, this.farthest);
    /** @param {number} at @param {number} pixels @param {number} length */
    const within = (at, pixels, length) => {
      const half = Math.min((pixels / 2 - this.#margin(this.scale)) * this.scale, length / 2);
      return clamp(at, half, length - half);
    };
    this.x = within(this.x, this.width, this.sheet.width);
    this.y = within(this.y, this.height, this.sheet.height);
  }

  draw() {
    clearTimeout(this.#timer);
    if (!this.width) return;
    this.#confine();
    const { x, y, scale } = this;
    const [width, height] = [this.width, this.height].map((pixels) => pixels * (1 + 2 * OVERHANG) * scale);
    this.picture.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#slide.style.transform = "";
    const rescaled = scale !== this.#drawn.scale;
    this.#drawn = { x, y, scale };
    this.onDraw(rescaled);
  }
}
