/** A live chart: it keeps the picture in step with the camera, and turns clicks into events. */

import { Camera } from "./camera.js";
import { Clicks } from "./clicks.js";
import { all, clamp, distance, html, numbers, put, svg } from "./dom.js";
import { followGestures, REACH } from "./gestures.js";
import { Instruments } from "./instruments.js";
import { followKeys, HELP } from "./keys.js";
import { Offers } from "./offers.js";
import { Pins } from "./pins.js";
import { Places } from "./places.js";
import { Popups } from "./popups.js";
import { rulers } from "./rulers.js";
import { Toolbar } from "./toolbar.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./offers.js").Found} Found */

const DOUBLE_CLICK = 350; // milliseconds
const MOST_NEWS_MARKS = 40;

let plots = 0;

export class Plot {
  pins = new Pins();
  flatOverlays = svg("g");
  pinnedOverlays = svg("g");
  flashes = svg("g", { class: "flashes" });
  #rulers = svg("svg", { class: "chart-rulers", "aria-hidden": "true" });
  #hovered = svg("path", { class: "hovered" });
  #ticks = svg("g", { class: "ticks" });
  #newsMarks = svg("g", { class: "news-marks" });
  /** @type {{text: string, places: string[]}[]} unread reports, whose places are ringed */
  news = [];
  /** @type {string[]} what the guide asks to be clicked */
  task = [];
  /** @type {string | undefined} the part of the sheet to open on */
  focus;
  /** @type {Point | null} the last click, on the chart */
  tapped = null;
  #tappedAt = 0;
  /** The key of the counter that was last gone to. */
  #visited = "";
  /** @type {Point | null} */
  #pointer = null;
  /** @type {Point | null} */
  #saidAt = null;
  /** @type {{needsLayout: boolean} | null} */
  #batched = null;
  /** When to act on a click. @type {(act: () => void) => void} */
  defer = (act) => act();

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    this.stage = /** @type {HTMLElement} */ (host.querySelector(".chart-stage"));
    this.picture = /** @type {SVGSVGElement} */ (host.querySelector(".chart-picture"));
    this.places = new Places(this.part("ground"));
    this.offers = new Offers(this.places, this.pins);
    this.clicks = new Clicks(host, this.offers, () => this.offers.mark());
    this.instruments = new Instruments(this);
    this.stage.append(this.#rulers);
    this.popups = new Popups(this.stage);
    this.camera = new Camera(this.stage, this.picture, this.places, (rescaled) => {
      this.toolbar.showZoom();
      put(this.#rulers, "viewBox", `0 0 ${this.camera.width} ${this.camera.height}`);
      this.#rulers.replaceChildren(...rulers(this.camera));
      if (rescaled) this.layOut();
    });
    this.toolbar = new Toolbar(this.camera, () => this.refresh());
    const [flat, pinned] = [this.part("flat"), this.part("pins")];
    flat.after(this.offers.regions, this.#hovered, this.flatOverlays);
    this.part("names").before(this.#newsMarks, this.pins.trays, this.offers.rings);
    pinned.after(this.pinnedOverlays, this.pins.tallies, this.#ticks, this.instruments.drawn, this.flashes);

    const help = html("p", { class: "chart-help", id: `chart-help-${++plots}` }, HELP);
    this.stage.append(help);
    this.stage.before(this.toolbar.element);
    this.toolbar.element.addEventListener("click", () => this.popups.close());
    this.toolbar.home.addEventListener("click", () => this.#goToNextForce());
    this.toolbar.ruler.addEventListener("click", () => {
      this.instruments.switchRuler(!this.instruments.measuring);
      put(this.toolbar.ruler, "aria-pressed", String(this.instruments.measuring));
    });
    this.stage.classList.add("live");
    this.stage.tabIndex = 0;
    put(this.stage, "role", "application");
    put(this.stage, "aria-describedby", help.id);
    const listener = {
      tap: this.#tap.bind(this),
      hover: this.#hover.bind(this),
      move: () => (this.#hover(null), this.popups.close()),
      drags: () => this.instruments.inUse,
      /** @param {Point} from @param {Point} to @param {boolean} done */
      drag: (from, to, done) => this.instruments.drag(this.camera.toChart(from), this.camera.toChart(to), done),
      stops: this.#stops.bind(this),
    };
    followGestures(this.camera, listener);
    followKeys(this.camera, listener);
    this.open(this.picture.dataset.focus);
    new ResizeObserver(() => this.camera.measure() && this.keepOrderInView()).observe(this.stage);
  }

  /** @param {string} name @param {ParentNode} [picture] */
  part(name, picture = this.picture) {
    return /** @type {SVGElement} */ (picture.querySelector(`:scope > [data-part="${name}"]`));
  }

  readGround() {
    this.places = this.offers.places = this.camera.sheet = new Places(this.part("ground"));
  }

  /** @param {string | undefined} focus the part of the sheet to open on */
  open(focus) {
    this.focus = focus;
    put(this.stage, "aria-label", this.host.dataset.title ?? "Chart");
    this.stage.style.setProperty("--shape", String(clamp(this.places.width / this.places.height, 0.8, 1.6)));
    this.stage.classList.toggle("focused", Boolean(focus));
    this.refresh();
    this.#frame();
  }

  #frame() {
    const [left = 0, top = 0, width = this.places.width, height = this.places.height] = numbers(this.focus);
    const own = this.pins.counters.filter(({ side }) => side && side === this.clicks.ownSide);
    // A pile counts once, or a crowded harbour would outweigh a whole front.
    const able = [...new Map(own.filter(({ draft }) => draft).map((pin) => [`${pin.x} ${pin.y}`, pin])).values()];
    this.camera.frame({ left, top, right: left + width, bottom: top + height }, able.length ? able : own);
    this.camera.measure();
  }

  /** Pan to the next of the reader's counters that is out of view and has no orders, or else open afresh. */
  #goToNextForce() {
    const { pins, clicks, camera } = this;
    const able = pins.counters.filter((pin) => pin.draft && pin.side === clicks.ownSide && !clicks.lineOf(pin));
    const after = able.findIndex(({ key }) => key === this.#visited) + 1;
    const next = [...able.slice(after), ...able.slice(0, after)].find((pin) => !camera.sees(pins.whereIs(pin), 12));
    if (!next) return this.#frame();
    this.#visited = next.key;
    camera.centre(pins.whereIs(next));
  }

  /** A phone's panel takes room from the chart as it comes up. */
  keepOrderInView() {
    const { offers, pins, camera } = this;
    const held = pins.counters.filter(({ key }) => key && offers.inHand.includes(key)).map((counter) => pins.whereIs(counter));
    const chosen = offers.here.flatMap((option) => (option.chosen ? (offers.whereIs(option) ?? []) : []));
    const points = chosen.length ? chosen : held.length ? held : this.clicks.open && this.tapped ? [this.tapped] : [];
    if (!points.every((point) => camera.sees(point, 12))) camera.centre(points[points.length - 1]);
    if (!chosen.length) this.showChoices();
  }

  /** Go to the choices if none is in view. If only some are, pan to the rest where all fit with the counter in hand. */
  showChoices() {
    const { offers, pins, camera } = this;
    const open = offers.here.flatMap((option) => (option.barred ? [] : (offers.whereIs(option) ?? [])));
    const held = pins.counters.filter(({ key }) => key && offers.inHand.includes(key)).map((counter) => pins.whereIs(counter));
    if (!open.some((point) => camera.sees(point, 0))) camera.reveal([...open, ...(open.length ? held : [])]);
    else if (!open.every((point) => camera.sees(point, 0))) camera.reveal([...open, ...held], Infinity, true);
  }

  /** Tick the counters that have orders, and ring the places in the news and the guide. */
  annotate() {
    const { pins, places, clicks } = this;
    const { scale } = this.camera;
    const ticked = pins.piles.filter(({ counters }) => counters.every((counter) => clicks.lineOf(counter)));
    for (const counter of pins.counters) counter.element.classList.toggle("ordered", Boolean(clicks.lineOf(counter)));
    for (const pile of pins.piles) pile.counters[0].element.classList.toggle("done", ticked.includes(pile));
    this.#ticks.replaceChildren(
      ...ticked.map(({ x, y }) => {
        const transform = `translate(${x - pins.size * 0.38} ${y + pins.size * 0.38})`;
        return svg("g", { transform }, svg("circle", { r: 6.5 }), svg("path", { d: "M-3.3 0l2.4 2.6 4.2-5" }));
      }),
    );
    const spots = [...new Set(this.news.flatMap((item) => item.places))].flatMap((place) => places.point(place) ?? []);
    const wanted = this.task.flatMap((place) => this.locate(place) ?? []);
    this.#newsMarks.replaceChildren(
      ...spots.slice(-MOST_NEWS_MARKS).map(({ x, y }) => svg("circle", { cx: x / scale, cy: y / scale, r: pins.size * 0.72 })),
      ...wanted.map(({ x, y }) => svg("circle", { class: "task", cx: x / scale, cy: y / scale, r: Math.max(19, pins.size * 0.85) })),
    );
    for (const group of [this.#ticks, this.#newsMarks]) put(group, "transform", `scale(${scale})`);
  }

  /** @param {string} place a place, a hex or a counter's key */
  locate(place) {
    const point = this.places.point(place);
    const counter = !point && place && this.pins.counters.find(({ key }) => key === place);
    return counter ? this.pins.whereIs(counter) : point;
  }

  /** Take in whatever is now in the picture. */
  refresh() {
    this.toolbar.showLayers();
    this.toolbar.ruler.hidden = !this.places.surface.scaled;
    this.toolbar.home.hidden = !this.clicks.ownSide;
    this.pins.read(this.picture);
    this.offers.mark();
    this.layOut();
  }

  /** Make several changes, and lay the chart out once. @param {() => void} change */
  batch(change) {
    this.#batched = { needsLayout: false };
    try {
      change();
    } finally {
      const { needsLayout } = this.#batched;
      this.#batched = null;
      if (needsLayout) this.layOut();
    }
  }

  layOut() {
    const { scale, width } = this.camera;
    if (this.#batched) return void (this.#batched.needsLayout = true);
    if (!width) return;
    this.pins.layOut(this.camera, this.offers.spots);
    this.offers.rescale(scale);
    this.annotate();
    for (const hatch of all(this.picture, "pattern.hatch")) put(hatch, "patternTransform", `scale(${scale})`);
    // Lines are finer on a small sheet.
    const weight = clamp(0.35 + Math.max(this.places.width, this.places.height) / scale / 1900, 0.6, 1.15);
    for (const line of all(this.picture, "[data-weight]"))
      put(line, "stroke-width", String(Number(line.dataset.weight) * weight));
    // The hexes fade out as they grow too small to tell apart.
    const strength = clamp(((this.places.hexes?.radius ?? 0) / scale - 3.5) / 40, 0, 0.22);
    for (const hexes of all(this.picture, "pattern.hexes path")) {
      put(hexes, "stroke-width", String(0.8 * scale));
      put(hexes, "stroke-opacity", String(strength));
    }
  }

  /** Where the keyboard can jump to: the choices, or else the counters. */
  #stops() {
    const points = this.offers.here.length
      ? this.offers.here.flatMap((option) => this.offers.whereIs(option) ?? [])
      : this.pins.counters.map((counter) => this.pins.whereIs(counter));
    return [...new Map(points.map((point) => [`${point.x} ${point.y}`, point])).values()];
  }

  /** @param {Point} point @param {Found} found */
  #tell(point, { options, names, counters, place }) {
    const labels = options
      .map(({ label }) => label)
      .filter((label) => label && !names.some((name) => name.includes(label)));
    const reasons = options.flatMap(({ barred }) => barred || []);
    const orders = counters.flatMap((counter) => this.clicks.lineOf(counter)?.label ?? []);
    const news = this.news.filter(({ places }) => place && places.includes(place)).map(({ text }) => text);
    this.popups.tell(point, [...labels, ...names, ...orders, ...news.slice(-2)], [...new Set(reasons)]);
  }

  /** Say something at a point, and keep saying it until the pointer has moved on. @param {Point} point @param {string[]} lines @param {string[]} reasons */
  say(point, lines, reasons) {
    this.popups.tell(point, lines, reasons);
    this.#saidAt = this.#pointer ?? point;
  }

  /** @param {Point | null} point on the stage */
  #hover(point) {
    this.#pointer = point;
    if (point && this.instruments.hover(this.camera.toChart(point))) return;
    if (this.#saidAt && point && distance(point, this.#saidAt) < 2 * REACH.mouse) return;
    this.#saidAt = null;
    const found = point && !this.popups.choosing && this.offers.find(this.camera.toChart(point), REACH.mouse);
    const open = found ? found.options.filter(({ barred }) => !barred) : [];
    this.stage.classList.toggle(
      "pointing",
      Boolean(open.length || (found && found.counters.some(({ draft }) => draft))),
    );
    put(
      this.#hovered,
      "d",
      this.places.outline(open.flatMap(({ place, counter }) => (counter ? [] : (place ?? [])))),
    );
    if (point && found) this.#tell(point, found);
    else this.popups.hush();
  }

  /** @param {Point} point on the stage @param {number} reach */
  #tap(point, reach) {
    if (this.popups.choosing) return this.popups.close();
    const [onChart, now] = [this.camera.toChart(point), performance.now()];
    const again = this.tapped && now - this.#tappedAt < DOUBLE_CLICK && distance(this.camera.toStage(this.tapped), point) < 6;
    [this.tapped, this.#tappedAt] = [onChart, now];
    if (this.instruments.click(onChart)) return;
    // The second half of a double click would put down what the first took up.
    if (!(again && this.clicks.open)) this.defer(() => this.#act(onChart, reach));
  }

  /** @param {Point} onChart @param {number} reach pixels */
  #act(onChart, reach) {
    const { clicks, camera, offers } = this;
    const [point, found] = [camera.toStage(onChart), offers.find(onChart, reach)];
    const choices = clicks.choicesAt(clicks.withWaypoint(found, onChart));
    if (choices.length > 1) return this.popups.choose(point, choices);
    if (choices.length && !choices[0].barred) {
      this.popups.hush();
      return choices[0].pick();
    }
    this.#tell(point, found);
    if (choices.length) return;
    const arrow = !offers.inHand.length && clicks.arrowAt(onChart, (reach * camera.scale) / 2);
    const places = [...new Set([found.place, ...this.places.under(onChart, reach * camera.scale)])].filter(Boolean);
    if (arrow) clicks.send("chart-line", { line: arrow.id });
    else if (places.length) clicks.send("chart-miss", { places });
  }
}
