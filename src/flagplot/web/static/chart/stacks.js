/**
 * Where the counters go, in pixels. Those on one spot are fanned out where there is room, and piled
 * by side where there is not. One side's counters never hide another's.
 */

import { Crowd } from "./crowd.js";
import { around, clamp, distance } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./dom.js").Box} Box */
/** @typedef {import("./pins.js").Pin} Pin */
/** @typedef {Point & {counters: Pin[]}} Pile the first counter is on top */
/** @typedef {Point & {spot: Point, piles: Pile[], loose: boolean, merged: boolean, box: Box}} Stack */

const LARGEST_FAN = 12;
// Sideways and upward first, since names go best below.
const WAYS = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** @template T @param {T[]} items @param {(item: T) => unknown} keyOf @returns {T[][]} */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** @param {number} count */
function columnsFor(count) {
  return count < 4 ? count : Math.ceil(Math.sqrt(count));
}

/** @param {Point} centre @param {number} count @param {number} size */
function block(centre, count, size) {
  const columns = columnsFor(count);
  return around(centre, columns * size - 2, Math.ceil(count / columns) * size - 2);
}

/**
 * The size of a counter: that of a hex, or else the largest at which most spots stay apart.
 * @param {Point[]} spots
 * @param {number} hex a hex's radius, or 0
 * @param {boolean} narrow whether the stage is a phone's
 */
function sizeFor(spots, hex, narrow) {
  // Columns are one and a half radii apart, and counters in neighbouring hexes must not jostle.
  const fitted = Math.min(hex * 1.5 + 1.5, 48);
  const sizes = [...(hex || narrow ? [] : [38]), 33, 28, 24, 20].filter((size) => size > fitted);
  const roomy = sizes.find((size) => {
    const crowd = new Crowd();
    const apart = spots
      .map((spot) => around(spot, size - 2))
      .filter((box) => crowd.free(box) && (crowd.take(box), true));
    return spots.length - apart.length <= (hex >= 15 ? 0 : Math.max(2, spots.length / 4));
  });
  return roomy ?? Math.max(fitted, hex ? 20 : narrow ? 26 : 28);
}

export class Stacks {
  /** @type {Stack[]} */
  stacks = [];
  #crowd = new Crowd();

  /**
   * @param {Pin[]} counters most important first
   * @param {{scale: number, hex: number, narrow: boolean, sheet: Box, signs: Crowd, ashore: (point: Point) => boolean}} room
   */
  constructor(counters, room) {
    this.room = room;
    const spots = grouped(counters, ({ x, y }) => `${x} ${y}`).map((here) => ({
      here,
      spot: { x: here[0].x / room.scale, y: here[0].y / room.scale },
    }));
    this.size = sizeFor(
      spots.map(({ spot }) => spot),
      room.hex,
      room.narrow,
    );
    // Counters in hexes have the first claim, since they must stay in them. A shared hex needs more room.
    /** @param {Pin[]} here */
    const claim = (here) => (!here[0].inHex ? 0 : here.every(({ side }) => side === here[0].side) ? 2 : 1);
    spots.sort((one, other) => claim(other.here) - claim(one.here));
    for (const { here, spot } of spots) this.#pile(here, spot);
    for (const stack of this.stacks) this.#fan(stack);
    for (const stack of this.stacks) this.#arrange(stack);
    this.piles = this.stacks.flatMap((stack) => stack.piles);
  }

  /** @param {Pin[]} here @param {Point} spot */
  #pile(here, spot) {
    const loose = !here[0].inHex;
    // From so far off that a counter covers many hexes, a few piles say more than a heap of them.
    const swamped = this.size < 24 && this.room.hex < 7;
    let sides = grouped(here, (counter) => counter.side);
    if (swamped || !this.#crowd.free(block(spot, sides.length, this.size))) {
      sides = sides.filter(
        (side) => !this.#join(side, spot, this.size * (loose ? 0.5 : swamped ? 1.6 : 0.95)),
      );
    }
    let centre = sides.length ? this.#berth(spot, sides.length, loose, 2) : null;
    if (!centre) sides = sides.filter((side) => !this.#join(side, spot, this.size * 2.5));
    if (!sides.length) return;
    centre ??= this.#berth(spot, sides.length, false, 5) ?? spot;
    const box = block(centre, sides.length, this.size);
    this.#crowd.take(box);
    const piles = sides.map((counters) => ({ ...centre, counters }));
    this.stacks.push({ ...centre, spot, piles, loose, merged: false, box });
  }

  /** Add counters to their side's nearest pile. @param {Pin[]} counters @param {Point} spot @param {number} reach */
  #join(counters, spot, reach) {
    let found = null;
    for (const stack of this.stacks) {
      const away = distance(stack.spot, spot);
      const pile = away <= reach && stack.piles.find((pile) => pile.counters[0].side === counters[0].side);
      if (pile) [found, reach] = [{ stack, pile }, away];
    }
    if (!found) return false;
    found.pile.counters.push(...counters);
    found.pile.counters.sort((one, other) => other.weight - one.weight);
    found.stack.merged = true;
    return true;
  }

  /**
   * The nearest free centre for a block of counters. A loose one keeps clear of ports, and to the sea.
   * @param {Point} spot @param {number} count @param {boolean} loose @param {number} steps how far to look
   */
  #berth(spot, count, loose, steps) {
    const { right: wide, bottom: high } = block({ x: 0, y: 0 }, count, this.size);
    const { sheet, signs, ashore } = this.room;
    const tries = [spot];
    const ways = this.#waysFrom(spot);
    for (let step = 0; step < steps; step++) {
      const gap = (loose ? 15 : 6) + step * this.size * 0.55;
      const ring = ways.map(([x, y]) => {
        const out = x && y ? gap * 0.6 : gap;
        return { x: spot.x + x * (wide + out), y: spot.y + y * (high + out) };
      });
      const afloat = loose ? ring.filter((centre) => !ashore(centre)) : [];
      tries.push(...afloat, ...ring);
    }
    return tries
      .map(({ x, y }) => ({
        x: clamp(x, wide - 6, sheet.right - wide + 6),
        y: clamp(y, high - 6, sheet.bottom - high + 6),
      }))
      .find((centre) => {
        const box = block(centre, count, this.size);
        return this.#crowd.free(box) && (!loose || signs.free(box));
      });
  }

  /** A counter that gives way to another stays on its true side of it. @param {Point} spot */
  #waysFrom(spot) {
    const near = this.stacks.find((stack) => distance(stack.spot, spot) > 0 && distance(stack.spot, spot) < this.size / 2);
    if (!near) return WAYS;
    /** @param {number[]} way */
    const along = ([x, y]) => (x * (spot.x - near.spot.x) + y * (spot.y - near.spot.y)) / Math.hypot(x, y);
    return [...WAYS].sort((one, other) => along(other) - along(one));
  }

  /** @param {Stack} stack */
  #fan(stack) {
    const counters = stack.piles.flatMap((pile) => pile.counters);
    const count = counters.length;
    if (stack.merged || count === stack.piles.length || count > LARGEST_FAN) return;
    // A fan must leave the middles of the hexes round it free to be clicked.
    const rows = Math.ceil(count / columnsFor(count));
    if (!stack.loose && rows > 1 && rows * this.size > this.room.hex * 1.75) return;
    this.#crowd.release(stack.box);
    const centre = this.#berth(stack.spot, count, stack.loose, stack.loose ? 1 : 0);
    if (centre) {
      stack.piles = counters.map((counter) => ({ ...centre, counters: [counter] }));
      Object.assign(stack, centre, { box: block(centre, count, this.size) });
    }
    this.#crowd.take(stack.box);
  }

  /** Piles keep the order they were given in, so that none moves when it is offered. @param {Stack} stack */
  #arrange({ x, y, piles }) {
    const columns = columnsFor(piles.length);
    const rows = Math.ceil(piles.length / columns);
    /** @param {Pile} pile */
    const first = (pile) => Math.min(...pile.counters.map((counter) => counter.order));
    piles.sort((one, other) => first(one) - first(other));
    piles.forEach((pile, index) => {
      pile.counters.sort((one, other) => other.weight - one.weight);
      pile.x = x + ((index % columns) - (columns - 1) / 2) * this.size;
      pile.y = y + (Math.floor(index / columns) - (rows - 1) / 2) * this.size;
    });
  }
}
