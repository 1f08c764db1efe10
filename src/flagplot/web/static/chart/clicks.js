/** What a click on the chart may mean: a highlighted choice, an attack, a new order, or an order to change. */

import { distance } from "./dom.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./offers.js").Found} Found */
/** @typedef {import("./pins.js").Pin} Pin */
/** @typedef {import("./popups.js").Choice} Choice */
/** @typedef {{id: string, label: string, counters: string[], routes: Record<string, (string | [number, number])[][]>}} Line */

/** @param {Point} point @param {Point} from @param {Point} to */
function distanceToLeg(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

export class Clicks {
  /** Whether the reader has orders to give. */
  open = false;
  /** @type {Line[]} the orders on the sheet */
  lines = [];
  /** @type {{field: string, before: string} | null} a question that takes a position, and the text to put before it */
  plotting = null;

  /** @param {HTMLElement} host @param {import("./offers.js").Offers} offers @param {() => void} redraw */
  constructor(host, offers, redraw) {
    this.host = host;
    this.offers = offers;
    this.redraw = redraw;
  }

  get ownSide() {
    return this.host.closest("[data-own-side]")?.getAttribute("data-own-side") ?? "";
  }

  /** @param {Pin} counter */
  isEnemy(counter) {
    return Boolean(this.ownSide && counter.side && counter.side !== this.ownSide);
  }

  /** @param {Pin} counter @returns {Line | undefined} its orders, if it has any */
  lineOf(counter) {
    return this.isEnemy(counter) ? undefined : this.lines.findLast(({ counters }) => counters.includes(counter.key));
  }

  /** @param {string} type @param {object} detail */
  send(type, detail) {
    this.host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  /** While a position is wanted, every point is on offer. @param {Found} found @param {Point} point @returns {Found} */
  withWaypoint(found, point) {
    const { places, inHand } = this.offers;
    const next = !inHand.length && found.counters.some((counter) => counter.draft || this.lineOf(counter));
    if (!this.plotting || next) return found;
    const named = places.named.get(found.place);
    const label = named && !named.outline ? named.name : places.surface.write(point);
    return { ...found, options: [{ label, value: [this.plotting.field, this.plotting.before + label] }] };
  }

  /** @param {Found} found @returns {Choice[]} */
  choicesAt({ options, counters }) {
    const { inHand } = this.offers;
    const picks = options.map((option) => ({ ...option, pick: () => this.#choose(option) }));
    if (options.some((option) => counters.some(({ key }) => key && key === option.counter))) return picks;
    const open = picks.filter(({ barred }) => !barred);
    const enemies = counters.filter((counter) => this.open && this.isEnemy(counter));
    const named = enemies.filter(({ key, draft }) => key || draft);
    const attacks = (named.length ? named : enemies.slice(0, 1)).map((enemy) => this.#attack(enemy, open[0]?.value));
    const others = counters
      .filter((counter) => !enemies.includes(counter) && !inHand.includes(counter.key) && (counter.draft || this.lineOf(counter)))
      .map((counter) => ({
        label: open.length ? `Instead, order ${counter.name}` : counter.name,
        chosen: Boolean(this.lineOf(counter)),
        pick: () => this.#takeUp(counter),
      }));
    const choices = [...(attacks.length ? attacks : open.length ? picks : []), ...(open.length && !inHand.length ? [] : others)];
    if (choices.length) return choices;
    const held = counters.find(({ key }) => key && inHand.includes(key));
    return held ? [{ label: held.name, pick: () => this.send("chart-drop", {}) }] : picks;
  }

  /** The click shows at once, before the referee has answered. @param {import("./offers.js").Option} option */
  #choose(option) {
    option.chosen = true;
    this.redraw();
    this.send("chart-choose", { value: option.value });
  }

  /** @param {Pin} counter */
  #takeUp(counter) {
    Object.assign(this.offers, { options: [], inHand: [counter.key] });
    this.redraw();
    const [line, draft] = [this.lineOf(counter), JSON.parse(counter.draft ?? "{}")];
    const lines = this.lines.filter(({ counters }) => counters.includes(counter.key)).map(({ id }) => id);
    if (line) this.send("chart-line", { line: line.id, lines, draft });
    else this.send("chart-draft", { draft });
  }

  /** @param {Pin} enemy @param {unknown} value the choice on offer beneath it */
  #attack({ key, name, draft }, value) {
    return { label: name, pick: () => this.send("chart-enemy", { counter: key, name, draft: draft && JSON.parse(draft), value }) };
  }

  /** @param {Point} point @param {number} reach in chart units @returns {Line | undefined} the order whose arrow is there */
  arrowAt(point, reach) {
    /** @param {string | [number, number]} spot */
    const pointOf = (spot) => (typeof spot === "string" ? (this.offers.places.point(spot) ?? []) : { x: spot[0], y: spot[1] });
    return this.lines.findLast(({ routes }) =>
      (routes[this.host.dataset.backdrop ?? ""] ?? []).some((route) =>
        route.flatMap(pointOf).some((to, index, points) => index && distanceToLeg(point, points[index - 1], to) <= reach),
      ),
    );
  }
}
