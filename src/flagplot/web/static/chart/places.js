/** The backdrop's places: where each is, and which lie under a point. */

import { all, distance, numbers } from "./dom.js";
import { Hexes } from "./hexes.js";
import { Surface } from "./surface.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {Point & {name: string, outline: string, shape?: Path2D}} Place */

const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {Path2D | undefined} shape @param {Point} point */
function within(shape, { x, y }) {
  return shape !== undefined && probe.isPointInPath(shape, x, y, "evenodd");
}

export class Places {
  width = 0;
  height = 0;
  /** @type {Map<string, Place>} */
  named = new Map();

  /** @param {SVGElement} ground */
  constructor(ground) {
    [this.width, this.height] = numbers(ground.dataset.size);
    const [columns, rows, radius] = numbers(ground.dataset.grid);
    this.hexes = columns ? new Hexes(columns, rows, radius) : null;
    for (const [key, [x, y, name, outline]] of Object.entries(JSON.parse(ground.dataset.places ?? "{}"))) {
      this.named.set(key, { x, y, name, outline, shape: outline ? new Path2D(outline) : undefined });
    }
    this.surface = new Surface(ground);
    this.hexesAtSea = ground.dataset.hexesAtSea !== undefined;
    this.land = all(ground, "path.land").map((land) => new Path2D(land.getAttribute("d") ?? ""));
  }

  /** @param {Point} point */
  ashore(point) {
    return this.land.some((shape) => within(shape, point));
  }

  /** @param {string} place a place's key, a hex, or on a chart with a scale a point as "x,y" @returns {Point | null} */
  point(place) {
    const bare = /^(-?[\d.]+),(-?[\d.]+)$/.exec(place);
    if (bare && this.surface.scaled) return { x: Number(bare[1]), y: Number(bare[2]) };
    return this.named.get(place) ?? this.hexes?.centre(place) ?? null;
  }

  /** @param {string} place */
  isHex(place) {
    return Boolean(this.hexes?.centre(place)) && !this.named.get(place)?.outline;
  }

  /** @param {string} place */
  name(place) {
    const name = this.named.get(place)?.name ?? "";
    if (!this.isHex(place) || name.includes(place)) return name;
    return name ? `${name}, hex ${place}` : `hex ${place}`;
  }

  /** @param {string[]} places @returns {string} path data round those that are hexes or regions */
  outline(places) {
    const regions = [...new Set(places)].map((place) => this.named.get(place)?.outline ?? "");
    return regions.join("") + (this.hexes?.outline(places.filter((place) => this.isHex(place))) ?? "");
  }

  /**
   * The places under a point, smallest first: ports within reach, the hex, then regions.
   * @param {Point} point
   * @param {number} reach
   */
  under(point, reach) {
    const near = [...this.named]
      .filter(([key, place]) => !place.shape && distance(place, point) <= reach && !this.isHex(key))
      .sort(([, one], [, other]) => distance(one, point) - distance(other, point))
      .map(([key]) => key);
    const regions = [...this.named].filter(([, place]) => within(place.shape, point)).map(([key]) => key);
    const hex = this.hexes?.at(point) ?? "";
    const centre = this.hexes?.centre(hex);
    if (!centre) return [...near, ...regions];
    if (this.hexesAtSea) return [...near, hex, ...regions];
    if (this.ashore(point)) return [...near, hex];
    return [...near, ...regions, hex];
  }
}
