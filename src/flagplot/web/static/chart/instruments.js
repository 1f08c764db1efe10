/** The ruler, and the search sector that is dragged out from a counter. While either is in use, a drag is theirs. */

import { distance, put, svg } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */

const ON_THE_COUNTER = 24; // pixels
const BESIDE_ITS_PLACE = 56; // pixels: a counter may be drawn so far aside, to clear another mark
const NARROWEST_ARC = 10; // degrees

export class Instruments {
  /** Whether the ruler is switched on. */
  measuring = false;
  /** The farthest that the sector being ordered may reach, or 0 if none is. */
  furthest = 0;
  drawn = svg("path", { class: "instrument" });
  /** @type {Point | null} where the ruler was first clicked */
  #anchor = null;

  /** @param {import("./plot.js").Plot} plot */
  constructor(plot) {
    this.plot = plot;
  }

  /** @returns {Point | undefined} */
  get #origin() {
    const { pins, offers } = this.plot;
    return this.furthest ? pins.counters.find(({ key }) => key && offers.inHand.includes(key)) : undefined;
  }

  get inUse() {
    return this.measuring || Boolean(this.#origin);
  }

  /** @param {boolean} on */
  switchRuler(on) {
    [this.measuring, this.#anchor] = [on, null];
    put(this.drawn, "d", null);
  }

  /** @param {Point} point on the chart @returns {boolean} whether the click was theirs */
  click(point) {
    if (!this.inUse) return false;
    const from = this.measuring ? this.#anchor : this.#origin;
    this.drag(from ?? point, point, true);
    this.#anchor = from ? null : point;
    return true;
  }

  /** @param {Point} point on the chart @returns {boolean} whether the ruler follows it */
  hover(point) {
    if (this.measuring && this.#anchor) this.drag(this.#anchor, point, false);
    return this.measuring;
  }

  /** @param {Point} from @param {Point} to on the chart @param {boolean} done */
  drag(from, to, done) {
    const origin = this.#origin;
    const words = this.measuring || !origin ? this.#measure(from, to) : this.#sweep(origin, from, to, done);
    this.plot.say(this.plot.camera.toStage(to), [words], []);
  }

  /** @param {Point} from @param {Point} to */
  #measure(from, to) {
    const { miles, bearing } = this.plot.places.surface.leg(from, to);
    put(this.drawn, "d", `M${from.x} ${from.y}L${to.x} ${to.y}`);
    return from === to ? "Now click the other end" : `${Math.round(miles).toLocaleString("en")} miles, bearing ${bearing}°`;
  }

  /**
   * A drag from the counter gives the sector's middle, and a drag across it gives its two edges.
   * @param {Point} origin @param {Point} from @param {Point} to @param {boolean} done
   */
  #sweep(origin, from, to, done) {
    const { places, camera, clicks } = this.plot;
    const [start, end] = [from, to].map((point) => distance(origin, point) / camera.scale);
    const across = start > (end > 2 * start ? BESIDE_ITS_PLACE : ON_THE_COUNTER);
    const [first, last] = [across ? from : to, to].map((point) => places.surface.leg(origin, point));
    const turn = ((last.bearing - first.bearing + 540) % 360) - 180;
    const range = Math.max(1, Math.min(this.furthest, Math.round(Math.max(first.miles, last.miles))));
    const bearing = Math.round(first.bearing + turn / 2 + 360) % 360 || 360;
    const arc = Math.max(NARROWEST_ARC, Math.abs(turn));
    put(this.drawn, "d", done ? null : `M${across ? `${from.x} ${from.y}L` : ""}${origin.x} ${origin.y}L${to.x} ${to.y}`);
    const answers = ["bearing", bearing, "range", range, ...(across ? ["arc", arc] : [])].map(String);
    if (done) this.plot.defer(() => clicks.send("chart-choose", { value: answers }));
    return `Bearing ${bearing}°, ${across ? `${arc}° wide, ` : ""}${range} miles out`;
  }
}
