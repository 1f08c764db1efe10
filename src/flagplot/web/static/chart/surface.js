/** Positions, distances and bearings on a chart that has a scale: a Mercator sheet, or a flat picture. */

import { distance, numbers } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */

const DEGREE = Math.PI / 180;
const MILES_A_DEGREE = 60;

/** @param {number} degrees @param {string} letters the positive one first */
function angle(degrees, letters) {
  const minutes = Math.round(Math.abs(degrees) * 60);
  return `${Math.floor(minutes / 60)}°${String(minutes % 60).padStart(2, "0")}′${letters[Number(degrees < 0)]}`;
}

export class Surface {
  /** @param {SVGElement} ground */
  constructor(ground) {
    this.mercator = numbers(ground.dataset.mercator);
    this.milesAUnit = Number(ground.dataset.milesAUnit ?? 0);
    this.scaled = Boolean(this.mercator.length || this.milesAUnit);
  }

  /** @param {Point} point @returns {[number, number]} latitude and longitude */
  #position({ x, y }) {
    const [west, east, , north, width] = this.mercator;
    const scale = width / (east - west + (west > east ? 360 : 0));
    const latitude = Math.atan(Math.sinh(Math.asinh(Math.tan(north * DEGREE)) - (y / scale) * DEGREE)) / DEGREE;
    return [latitude, ((west + x / scale + 540) % 360) - 180];
  }

  /** A point as an order gives it. @param {Point} point */
  write(point) {
    if (!this.mercator.length) return `x${Math.round(point.x)} y${Math.round(point.y)}`;
    const [latitude, longitude] = this.#position(point);
    return `${angle(latitude, "NS")} ${angle(longitude, "EW")}`;
  }

  /** The shortest way between two points, and its first bearing. @param {Point} from @param {Point} to */
  leg(from, to) {
    /** @param {number} east @param {number} north */
    const bearing = (east, north) => (Math.round(Math.atan2(east, north) / DEGREE) + 360) % 360;
    if (!this.mercator.length) return { miles: distance(from, to) * this.milesAUnit, bearing: bearing(to.x - from.x, from.y - to.y) };
    const [[a, start], [b, end]] = [from, to].map((point) => this.#position(point).map((each) => each * DEGREE));
    const { sin, cos } = Math;
    const [east, north] = [sin(end - start) * cos(b), cos(a) * sin(b) - sin(a) * cos(b) * cos(end - start)];
    const arc = Math.atan2(Math.hypot(east, north), sin(a) * sin(b) + cos(a) * cos(b) * cos(end - start));
    return { miles: (arc / DEGREE) * MILES_A_DEGREE, bearing: bearing(east, north) };
  }
}
