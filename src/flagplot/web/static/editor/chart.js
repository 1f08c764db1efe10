/** The editor's chart: what part of it shows, and the land of the world's chart for that part. */

import { clamp, numbers } from "../chart/dom.js";
import { spreadNames } from "./names.js";
import { element, main } from "./requests.js";

/** @typedef {import("../chart/dom.js").Point} Point */

// Left, top, right and bottom. From 130° west once round and on to 70° west, so that every ocean is whole.
const WHOLE_WORLD = [425, 65, 825, 260];
const MARGIN = 24; // pixels
const REST = 200; // milliseconds

export class Chart {
  stage = element("stage");
  svg = element("chart");
  x = 0;
  y = 0;
  /** Chart units to a pixel. */
  scale = 1;
  #sheet = "";
  /** @type {number[] | null} what to keep in view, until the reader moves the chart */
  #framed = null;
  #fetched = [0, 0, 0, 0];
  #timer = 0;

  constructor() {
    new ResizeObserver(() => (this.#framed ? this.frame(this.#framed) : this.#draw())).observe(this.stage);
  }

  get #isWorld() {
    return this.svg.dataset.sheet === "world";
  }

  get size() {
    return numbers(this.svg.dataset.size);
  }

  get box() {
    return numbers(this.svg.dataset.box);
  }

  /** Take in a redrawn page. A new sheet or a new box is shown whole. */
  refresh() {
    const sheet = `${this.svg.dataset.sheet} ${this.svg.dataset.box}`;
    if (!element("ground").querySelector(".land[d]")) this.#fetched = [0, 0, 0, 0];
    if (sheet === this.#sheet) {
      this.#draw();
      return spreadNames(this.svg);
    }
    this.#sheet = sheet;
    if (!this.box.length) return this.showWhole();
    const [left, top, right, bottom] = this.box;
    const room = Math.max(right - left, bottom - top) / 4;
    this.frame([left - room, top - room, right + room, bottom + room]);
  }

  showWhole() {
    this.frame(this.#isWorld ? WHOLE_WORLD : [0, 0, ...this.size]);
  }

  /** @param {number[]} edges */
  #scaleFor([left, top, right, bottom]) {
    const [width, height] = [this.stage.clientWidth, this.stage.clientHeight].map((pixels) => Math.max(pixels - MARGIN, 1));
    return Math.max((right - left) / width, (bottom - top) / height);
  }

  /** @param {number[]} edges */
  frame(edges) {
    [this.x, this.y] = [(edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2];
    [this.scale, this.#framed] = [this.#scaleFor(edges), edges];
    this.#draw();
  }

  /** @param {Point} point in the window @returns {Point} */
  toChart({ x, y }) {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    return { x: this.x + (x - left - width / 2) * this.scale, y: this.y + (y - top - height / 2) * this.scale };
  }

  /** The middle of the stage, in the window. */
  get middle() {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  /**
   * Zoom in by `factor`, and carry what was under one point of the window to another.
   * @param {Point} from
   * @param {Point} to
   */
  move(from, to, factor = 1) {
    const held = this.toChart(from);
    const farthest = this.#scaleFor(this.#isWorld ? WHOLE_WORLD : [0, 0, ...this.size]) * 1.2;
    this.scale = clamp(this.scale / factor, farthest / (this.#isWorld ? 400 : 60), Math.max(farthest, this.scale));
    const now = this.toChart(to);
    const [width, height] = this.size;
    this.x = clamp(this.x + held.x - now.x, this.#isWorld ? width / 4 : 0, this.#isWorld ? (width * 3) / 4 : width);
    this.y = clamp(this.y + held.y - now.y, 0, height);
    this.#framed = null;
    this.#draw();
  }

  /** @param {Point} point on the chart @returns {string} its latitude and longitude, if it has any */
  positionOf({ x, y }) {
    const [west, east, , north, width] = numbers(this.svg.dataset.mercator);
    if (!width) return "";
    const degrees = (east - west + (west > east ? 360 : 0)) / width;
    const radian = Math.PI / 180;
    const latitude = Math.atan(Math.sinh(Math.asinh(Math.tan(north * radian)) - y * degrees * radian)) / radian;
    /** @param {number} angle @param {string} letters */
    const written = (angle, letters) => {
      const minutes = Math.round(Math.abs(angle) * 60);
      return `${Math.floor(minutes / 60)}°${String(minutes % 60).padStart(2, "0")}′${letters[angle < 0 ? 1 : 0]}`;
    };
    return `${written(latitude, "NS")} ${written(((west + x * degrees + 1260) % 360) - 180, "EW")}`;
  }

  #draw() {
    const [width, height] = [this.stage.clientWidth * this.scale, this.stage.clientHeight * this.scale];
    if (!width || !height) return;
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.svg.style.setProperty("--pixel", String(this.scale));
    clearTimeout(this.#timer);
    if (this.#isWorld) this.#timer = setTimeout(() => this.#fetchLand(width, height), this.#fetched[2] ? REST : 0);
    else this.#timer = setTimeout(() => spreadNames(this.svg), REST);
  }

  /** @param {number} width @param {number} height of the view, in chart units */
  async #fetchLand(width, height) {
    const [left, top, right, bottom] = this.#fetched;
    const covered = left <= this.x - width / 2 && right >= this.x + width / 2 && top <= this.y - height / 2 && bottom >= this.y + height / 2;
    if (covered && right - left < 4 * width + 4) return;
    const wanted = [this.x - width, this.y - height].map(Math.floor).concat([this.x + width, this.y + height].map(Math.ceil));
    this.#fetched = wanted;
    const query = ["left", "top", "right", "bottom"].map((edge, at) => `${edge}=${wanted[at]}`).join("&");
    const response = await fetch(`${main.dataset.world}?${query}`).catch(() => null);
    const land = response?.ok ? await response.text() : null;
    if (this.#fetched !== wanted || !this.#isWorld) return;
    if (land === null) this.#fetched = [0, 0, 0, 0];
    else element("ground").querySelector(".land")?.setAttribute("d", land);
  }
}
