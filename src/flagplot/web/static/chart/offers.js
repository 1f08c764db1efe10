/** The choices on offer: their highlights, and what lies under a point. */

import { distance, put, svg } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./pins.js").Pin} Pin */
/** @typedef {import("./places.js").Places} Places */
/** @typedef {{value: unknown, label: string, place?: string, counter?: string, barred?: string, chosen?: boolean}} Option */
/**
 * @typedef {object} Found what is under a point
 * @property {Option[]} options
 * @property {Pin[]} counters
 * @property {string} place
 * @property {string[]} names
 */

const STATES = /** @type {const} */ (["barred", "offered", "chosen"]);
// So few hexes would be lost on a large chart, so each gets a ring while it is small.
const FEW = 80;
const MOST_RINGS = 24;
const SMALL_HEX = 9;

/** @param {Option[]} options */
function stateOf(options) {
  if (options.some((option) => option.chosen)) return "chosen";
  return options.every((option) => option.barred) ? "barred" : "offered";
}

export class Offers {
  /** @type {Option[]} */
  options = [];
  /** @type {string[]} the keys of the counters that the order is about */
  inHand = [];
  /** @type {Option[]} those that are on this chart */
  here = [];
  /** @type {Map<string, Option[]>} */
  #byPlace = new Map();
  /** @type {Map<string, Option[]>} */
  #byCounter = new Map();
  /** @type {(Point & {place: string})[]} offered places that may be too small to see or hit */
  spots = [];
  regions = svg("g", { class: "offers" });
  rings = svg("g", { class: "offers rings" });

  /** @param {Places} places @param {import("./pins.js").Pins} pins */
  constructor(places, pins) {
    this.places = places;
    this.pins = pins;
  }

  /** Match the options to the places and counters that are now on the chart. */
  mark() {
    const { places } = this;
    const counters = this.pins.counters;
    this.#byCounter = new Map(counters.filter(({ key }) => key).map(({ key }) => [key, []]));
    this.#byPlace = new Map();
    this.here = this.options.filter((option) => {
      const { place = "", counter = "" } = option;
      this.#byCounter.get(counter)?.push(option);
      if (places.point(place)) this.#byPlace.set(place, [...(this.#byPlace.get(place) ?? []), option]);
      return this.#byCounter.has(counter) || this.#byPlace.has(place);
    });
    for (const counter of counters) {
      const options = this.#byCounter.get(counter.key) ?? [];
      const state = options.length ? stateOf(options) : this.inHand.includes(counter.key) ? "chosen" : "";
      // A counter covers its hex, so it shows the highlight of a hex that can be picked.
      const beneath = stateOf(counter.inHex ? this.#bare(counter.place) : []);
      const shown = state || (beneath === "barred" ? "" : beneath);
      for (const each of STATES) counter.element.classList.toggle(each, each === shown);
      const urgent = counter.element.dataset.alert !== undefined;
      counter.weight =
        { offered: 16, chosen: 8, barred: 4, "": 0 }[state] + (urgent ? 2 : 0) + (counter.draft ? 1 : 0);
    }
    // A counter's own highlight is enough, and a whole sea lit up for it would mislead.
    const lit = [...this.#byPlace].filter(([, options]) =>
      options.some((option) => !this.#onCounter(option)),
    );
    this.regions.classList.toggle("broad", lit.length > FEW);
    this.regions.replaceChildren(
      ...STATES.map((state) => {
        const keys = lit.filter(([, options]) => stateOf(options) === state).map(([place]) => place);
        return svg("path", { class: state, d: places.outline(keys) });
      }),
    );
    this.spots = lit.flatMap(([place]) => {
      const point = places.point(place);
      const small = places.isHex(place) ? lit.length <= FEW : !places.named.get(place)?.outline;
      return point && small ? [{ x: point.x, y: point.y, place }] : [];
    });
  }

  /** @param {Option} option */
  #onCounter(option) {
    return this.#byCounter.has(option.counter ?? "");
  }

  /** The options that point at a place and at no counter. @param {string} place */
  #bare(place) {
    return (this.#byPlace.get(place) ?? []).filter((option) => !this.#onCounter(option));
  }

  /** @param {number} scale */
  #ringed(scale) {
    const tiny = (this.places.hexes?.radius ?? 0) / scale < SMALL_HEX;
    return this.spots.filter(({ place }) => tiny || !this.places.isHex(place));
  }

  /** @param {number} scale */
  rescale(scale) {
    put(this.rings, "transform", `scale(${scale})`);
    const ringed = this.#ringed(scale);
    // Rings on many hexes together would run into a blot.
    const drawn = ringed.filter(
      ({ place }) => ringed.length <= MOST_RINGS || !this.places.isHex(place) || stateOf(this.#byPlace.get(place) ?? []) === "chosen",
    );
    this.rings.replaceChildren(
      ...drawn.map(({ x, y, place }) => {
        const state = stateOf(this.#byPlace.get(place) ?? []);
        return svg("circle", {
          class: state,
          cx: x / scale,
          cy: y / scale,
          r: this.places.isHex(place) ? 9 : 12,
        });
      }),
    );
  }

  /** @param {Option} option @returns {Point | null} */
  whereIs(option) {
    const counter = this.#onCounter(option) && this.pins.counters.find(({ key }) => key === option.counter);
    return counter ? this.pins.whereIs(counter) : this.places.point(option.place ?? "");
  }

  /** @param {Point} point on the chart @param {number} reach pixels @returns {Found} */
  find(point, reach) {
    const { places, pins } = this;
    const counters = pins.pileAt(point)?.counters ?? [];
    const under = places.under(point, reach * pins.scale);
    const near = this.#ringed(pins.scale)
      .filter((spot) => distance(spot, point) <= reach * pins.scale)
      .sort((one, other) => distance(one, point) - distance(other, point));
    /** A click on one counter never picks another. @param {string} place */
    const offeredAt = (place) => (counters.length ? this.#bare(place) : (this.#byPlace.get(place) ?? []));
    const layers = [
      counters.flatMap(({ key }) => this.#byCounter.get(key) ?? []),
      counters.flatMap(({ place }) => offeredAt(place)),
      ...near.map(({ place }) => offeredAt(place)),
      ...under.map(offeredAt),
    ];
    // A fanned counter can lie over the next hex, so an open choice beats a barred one above it.
    const options =
      layers.find((found) => found.some(({ barred }) => !barred)) ?? layers.find((found) => found.length);
    const place = counters[0]?.place || (under[0] ?? "");
    const symbol = pins.symbolAt(counters[0] ?? point, counters.length ? 1 : reach)?.name ?? "";
    const where = places.name(place);
    const names = [...counters.map(({ name }) => name), where.includes(symbol) ? "" : symbol, where];
    return { options: [...new Set(options)], counters, place, names: names.filter(Boolean) };
  }
}
