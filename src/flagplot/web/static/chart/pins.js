/** Counters, symbols, names and arrowheads keep their size on the page, and are laid out afresh at each zoom. */

import { Crowd } from "./crowd.js";
import { all, around, clamp, distance, holds, numbers, put, svg } from "./dom.js";
import { letter } from "./names.js";
import { Stacks } from "./stacks.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./dom.js").Box} Box */

const COUNTER = 38; // pixels, at the size that counters are drawn
const TOO_SMALL_FOR_FIGURES = 24;

export class Pin {
  /** Its spot, in chart units. */
  x = 0;
  y = 0;
  /** Which counter of a pile goes on top. */
  weight = 0;
  /** Where it is drawn, in pixels from the sheet's corner. */
  seat = { x: 0, y: 0 };
  size = 1;
  /** Degrees by which an arrowhead is turned from its line. */
  turn = 0;
  /** Whether a place has counters of its own, which its name keeps beside. */
  occupied = false;
  shown = true;

  /** @param {SVGElement} element @param {number} order */
  constructor(element, order) {
    const data = element.dataset;
    this.element = element;
    this.order = order;
    this.kind = element.classList[1];
    [this.x, this.y] = numbers(data.at);
    this.radius = Number(data.radius);
    this.rank = Number(data.rank);
    this.name = data.name ?? "";
    this.side = data.side ?? "";
    this.place = data.place ?? "";
    this.draft = data.draft;
    this.inHex = data.inHex !== undefined;
    this.key = element.querySelector("[data-key]")?.getAttribute("data-key") ?? "";
    this.body = element.querySelector(".body");
    this.words = /** @type {SVGElement | null} */ (element.querySelector(".words"));
    this.layer = element.closest("[data-layer]");
    // These serve the still chart: the live one has its own tips and its own stems.
    for (const still of all(element, "title, .stem")) still.remove();
  }
}

export class Pins {
  /** @type {Pin[]} */
  #pins = [];
  /** @type {import("./stacks.js").Pile[]} */
  piles = [];
  size = COUNTER;
  scale = 1;
  /** The trays under fans, and the lines from moved counters to their spots. */
  trays = svg("g", { class: "trays" });
  /** How many counters each pile has. */
  tallies = svg("g");

  /** @param {SVGSVGElement} picture */
  read(picture) {
    this.#pins = all(picture, ".pin").map((element, order) => new Pin(element, order));
  }

  get visible() {
    return this.#pins.filter((pin) => pin.layer?.getAttribute("display") !== "none");
  }

  get counters() {
    return this.visible.filter((pin) => pin.kind === "counter");
  }

  /** @param {Point} point on the chart */
  pileAt({ x, y }) {
    const reach = this.size / 2;
    return this.piles.findLast(
      (pile) => Math.abs(pile.x - x / this.scale) <= reach && Math.abs(pile.y - y / this.scale) <= reach,
    );
  }

  /** @param {Point} point on the chart @param {number} reach pixels */
  symbolAt({ x, y }, reach) {
    const point = { x: x / this.scale, y: y / this.scale };
    return this.visible
      .filter((pin) => pin.kind === "symbol" && pin.shown && distance(pin.seat, point) <= reach)
      .sort((one, other) => distance(one.seat, point) - distance(other.seat, point))[0];
  }

  /** @param {Pin} counter @returns {Point} where it, or the pile that it is in, is drawn */
  whereIs(counter) {
    const pile = this.piles.find((pile) => pile.counters.includes(counter));
    return pile ? { x: pile.x * this.scale, y: pile.y * this.scale } : counter;
  }

  /** @param {import("./camera.js").Camera} camera @param {Point[]} wanted spots whose names come first */
  layOut({ scale, sheet: places, width: stage }, wanted) {
    const { hexes, width, height } = places;
    this.scale = scale;
    const hex = (hexes?.radius ?? 0) / scale;
    const sheet = { left: 0, top: 0, right: width / scale, bottom: height / scale };
    const first = new Set(wanted.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`));
    /** @param {Pin} pin */
    const isWanted = (pin) => pin.kind === "symbol" && first.has(`${Math.round(pin.x)} ${Math.round(pin.y)}`);
    /** @param {Pin} pin */
    const rank = (pin) => pin.rank + (isWanted(pin) ? 4 : 0);
    const pins = this.visible.sort((one, other) => rank(other) - rank(one));
    for (const pin of pins)
      Object.assign(pin, { seat: { x: pin.x / scale, y: pin.y / scale }, size: 1, turn: 0, shown: true });

    const [signs, crowd] = [new Crowd(), new Crowd()];
    const signSize = clamp(hex ? 0.55 + hex / 38 : sheet.right / 1400, hex ? 0.62 : 0.75, hex ? 1.4 : 1.1);
    for (const pin of pins.filter(({ kind }) => kind === "symbol")) {
      pin.size = pin.rank > 10 ? 1 : signSize;
      const box = around(pin.seat, pin.radius * pin.size * 1.8);
      // Battles and the wind go over everything, and put nothing out.
      pin.shown = pin.rank > 10 || signs.free(box);
      if (pin.shown && pin.rank <= 10) signs.take(box);
      if (pin.shown) crowd.take(box);
    }

    const counters = this.counters;
    /** @param {Point} point */
    const ashore = ({ x, y }) => places.ashore({ x: x * scale, y: y * scale });
    const stacks = new Stacks(counters, { scale, hex, narrow: stage < 500, sheet, signs, ashore });
    this.#seatCounters(stacks, counters, crowd);
    for (const pin of pins.filter(({ kind }) => kind === "arrow")) {
      if (!this.#bridge(pin, stacks)) this.#stopShort(pin, crowd);
    }

    for (const pin of pins) {
      put(pin.element, "display", pin.shown ? null : "none");
      if (!pin.shown) continue;
      put(pin.element, "transform", `translate(${pin.seat.x * scale} ${pin.seat.y * scale}) scale(${scale})`);
      if (pin.body) put(pin.body, "transform", `scale(${pin.size})${pin.turn ? ` rotate(${pin.turn})` : ""}`);
      if (!pin.words) continue;
      // A place's name stays with its own counters, even where they have had to give way to another's.
      const own = pin.kind === "symbol" && stacks.stacks.find(({ spot, loose }) => !loose && distance(spot, pin.seat) < 1);
      pin.occupied = Boolean(own);
      const cover = own || (pin.kind !== "counter" && stacks.stacks.find(({ box }) => holds(box, pin.seat)));
      const across = Math.max(2 * pin.radius * pin.size, isWanted(pin) ? 24 : 0);
      // The names of seas and countries swell and shrink with the sheet more than others do.
      const [least, most] = pin.kind === "label" ? [0.75, 1.25] : [0.9, 1.08];
      letter(
        pin,
        cover ? cover.box : around(pin.seat, across),
        clamp(0.6 + sheet.right / 3000, least, most),
        crowd,
        sheet,
      );
    }
  }

  /** @param {Stacks} stacks @param {Pin[]} counters @param {Crowd} crowd */
  #seatCounters({ stacks, piles, size }, counters, crowd) {
    [this.piles, this.size] = [piles, size];
    for (const { box } of stacks) crowd.take(box);
    for (const counter of counters) {
      counter.shown = false;
      counter.element.classList.toggle("small", size < TOO_SMALL_FOR_FIGURES);
    }
    for (const { x, y, counters } of piles) {
      const [top] = counters;
      Object.assign(top, { seat: { x, y }, size: size / COUNTER, shown: true });
    }
    const tallies = piles
      .filter(({ counters }) => counters.length > 1)
      .map(({ x, y, counters }) => {
        const corner = { x: x + size * 0.4, y: y - size * 0.4 };
        crowd.take(around(corner, 9));
        const transform = `translate(${corner.x} ${corner.y}) scale(${clamp(size / 28, 0.8, 1.15)})`;
        const count = svg("text", { y: 3.5 }, String(counters.length));
        return svg("g", { class: "tally", transform }, svg("circle", { r: 6.8 }), count);
      });
    this.tallies.replaceChildren(...tallies);
    const marks = stacks.flatMap(({ x, y, spot, box, piles }) => {
      const leader = [
        svg("path", { d: `M${spot.x} ${spot.y}L${x} ${y}` }),
        svg("circle", { cx: spot.x, cy: spot.y, r: 2 }),
      ];
      const [width, height] = [box.right - box.left + 4, box.bottom - box.top + 4];
      const tray = svg("rect", { x: box.left - 2, y: box.top - 2, width, height, rx: 4 });
      return [...(distance({ x, y }, spot) > size / 3 ? leader : []), ...(piles.length > 1 ? [tray] : [])];
    });
    this.trays.replaceChildren(...marks);
    for (const group of [this.trays, this.tallies]) put(group, "transform", `scale(${this.scale})`);
  }

  /**
   * Between close counters that have had to leave their spots, an arrowhead points from the one to the other.
   * @param {Pin} arrow @param {Stacks} stacks @returns {boolean} whether this is such an arrow
   */
  #bridge(arrow, { stacks }) {
    const { leg, bearing } = arrow.element.dataset;
    const [length, angle] = [Number(leg) / this.scale, (Number(bearing) * Math.PI) / 180];
    const start = { x: arrow.seat.x - Math.sin(angle) * length, y: arrow.seat.y + Math.cos(angle) * length };
    const [from, to] = [start, arrow.seat].map((point) => stacks.find(({ spot }) => distance(spot, point) < 3));
    if (!from || !to || from === to || length > 2 * this.size) return false;
    if ([from, to].every((stack) => distance(stack, stack.spot) < 3)) return false;
    const tail = { x: clamp(to.x, from.box.left, from.box.right), y: clamp(to.y, from.box.top, from.box.bottom) };
    const tip = { x: clamp(tail.x, to.box.left, to.box.right), y: clamp(tail.y, to.box.top, to.box.bottom) };
    const heading = Math.atan2(to.x - tail.x, tail.y - to.y);
    const into = this.size * 0.12;
    arrow.seat = { x: tip.x + Math.sin(heading) * into, y: tip.y - Math.cos(heading) * into };
    arrow.turn = Math.round(((heading - angle) * 180) / Math.PI);
    arrow.size = clamp(this.size / 44, 0.6, 1);
    return true;
  }

  /** Draw an arrowhead back along its line, so that it does not cover what it points at. @param {Pin} arrow @param {Crowd} crowd */
  #stopShort(arrow, crowd) {
    const covered = this.piles.some((pile) => distance(pile, arrow.seat) < this.size * 0.75);
    const back = covered ? this.size * 0.42 : crowd.free(around(arrow.seat, 2)) ? 0 : 10;
    const leg = Number(arrow.element.dataset.leg) / this.scale;
    const angle = (Number(arrow.element.dataset.bearing) * Math.PI) / 180;
    arrow.seat.x -= Math.sin(angle) * Math.min(back, leg);
    arrow.seat.y += Math.cos(angle) * Math.min(back, leg);
    arrow.shown = !this.piles.some((pile) => distance(pile, arrow.seat) < this.size * 0.3);
    arrow.size = clamp(this.size / 32, 0.7, 1.1);
    crowd.take(around({ x: arrow.seat.x - Math.sin(angle) * 4, y: arrow.seat.y + Math.cos(angle) * 4 }, 13));
  }
}
