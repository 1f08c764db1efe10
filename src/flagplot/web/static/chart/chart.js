/**
 * <flagplot-chart> brings the renderer's still chart to life. Its events bubble:
 *
 *   chart-choose {value}  an offered option was picked
 *   chart-draft  {draft}  a counter that starts an order was clicked
 *   chart-line   {line, lines, draft}   an order's arrow was clicked, or a counter that has `lines` and would begin `draft`
 *   chart-drop   {}       the counter in hand was clicked again
 *   chart-enemy  {counter, name, draft, value}  another side's counter was clicked
 *   chart-miss   {places} something else was clicked, with these places under it
 *
 * The reader's own side is the `data-own-side` of an element round it.
 */

import { all, parse, renamePatterns, svg } from "./dom.js";
import { Plot } from "./plot.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./offers.js").Option} Option */

const HEX_TO_CLICK = 18; // pixels from centre to corner
const MOST_FLASHES = 40;

export class FlagplotChart extends HTMLElement {
  /** @type {Plot | null} */
  #started = null;
  /** @type {Map<string, string>} */
  #overlaid = new Map();

  get #plot() {
    if (!this.#started) renamePatterns(this);
    return (this.#started ??= new Plot(this));
  }

  connectedCallback() {
    if (this.querySelector('[data-part="ground"]')) this.#plot.camera.measure();
  }

  /**
   * Take the marks and layers of a fresh `chart_html`. Pan, zoom, switches, overlays and offers stay.
   * @param {string} html with its backdrop or without
   */
  update(html) {
    const plot = this.#plot;
    const fresh = parse(html).querySelector("flagplot-chart");
    const picture = fresh?.querySelector(".chart-picture");
    if (!fresh || !(picture instanceof SVGElement))
      throw new Error("A chart can only be updated from a chart.");
    const another = fresh.getAttribute("data-backdrop") !== this.dataset.backdrop;
    const grounded = Boolean(plot.part("ground", picture));
    if (another && !grounded) throw new Error("A different chart must come with its backdrop.");
    for (const part of all(picture, ":scope > [data-part]"))
      plot.part(part.dataset.part ?? "").replaceWith(part);
    this.querySelector(".chart-explained")?.replaceWith(...all(fresh, ".chart-explained"));
    for (const name of ["data-backdrop", "data-title"])
      this.setAttribute(name, fresh.getAttribute(name) ?? "");
    plot.picture.setAttribute("aria-label", picture.getAttribute("aria-label") ?? "");
    if (grounded) plot.readGround();
    if (another) for (const overlay of all(this, "[data-overlay]")) overlay.remove();
    const followed = picture.dataset.follows && picture.dataset.focus !== plot.focus && !plot.camera.movedByHand;
    if (another || followed || (plot.camera.unplaced && plot.clicks.ownSide)) plot.open(picture.dataset.focus);
    else plot.refresh();
    plot.focus = picture.dataset.focus;
  }

  /**
   * Lay marks over the chart, in place of any under the same name.
   * @param {string} name
   * @param {string} fragment from `marks_svg`, or "" to clear them
   */
  overlay(name, fragment) {
    const plot = this.#plot;
    const old = all(this, "[data-overlay]").filter((group) => group.dataset.overlay === name);
    if (old.length ? this.#overlaid.get(name) === fragment : !fragment) return;
    this.#overlaid.set(name, fragment);
    for (const group of old) group.remove();
    for (const part of all(parse(`<svg>${fragment ?? ""}</svg>`), "svg > *")) {
      const holder = part.dataset.part === "pins" ? plot.pinnedOverlays : plot.flatOverlays;
      holder.append(svg("g", { "data-overlay": name }, part));
    }
    plot.refresh();
  }

  /**
   * Tell the chart of the reader's orders.
   * @param {object} orders
   * @param {boolean} orders.open whether any can be given now
   * @param {import("./clicks.js").Line[]} orders.lines those on the sheet
   * @param {import("./clicks.js").Clicks["plotting"]} orders.plotting
   * @param {number} orders.sector the farthest that the sector being ordered may reach, or 0
   * @param {(act: () => void) => void} defer runs each click, once the page is ready for it
   */
  takeOrders({ open, lines, plotting, sector }, defer) {
    const plot = this.#plot;
    Object.assign(plot.clicks, { open, lines, plotting: plot.places.surface.scaled ? plotting : null });
    plot.instruments.furthest = plot.places.surface.scaled ? sector : 0;
    plot.defer = defer;
    plot.annotate();
  }

  /** @param {() => void} change several calls of these methods */
  batch(change) {
    this.#plot.batch(change);
  }

  /** @param {{text: string, places: string[]}[]} reports unread ones, to ring on the chart */
  markNews(reports) {
    this.#plot.news = reports;
    this.#plot.annotate();
  }

  /** Ring what the guide asks for, until it asks for something else. @param {string[]} places or counters' keys */
  markTask(places) {
    if (String(places) === String(this.#plot.task)) return;
    this.#plot.task = places;
    this.#plot.annotate();
  }

  /** Say, beside the last click, why it came to nothing. @param {string} reason */
  refuse(reason) {
    const plot = this.#plot;
    if (plot.tapped && !this.hidden) plot.say(plot.camera.toStage(plot.tapped), [], [reason]);
  }

  /** @param {string[]} places @returns {number} how many are on this chart */
  has(places) {
    return places.filter((place) => this.#plot.locate(place)).length;
  }

  /**
   * Highlight the choices. If they are new and none is in view, the chart goes to them.
   * @param {Option[]} options
   * @param {string[]} [inHand] the keys of counters chosen earlier, which are marked but not offered
   * @returns {number} how many are on this chart
   */
  offer(options, inHand = []) {
    const plot = this.#plot;
    const { offers, camera } = plot;
    const changed = JSON.stringify([options, inHand]) !== JSON.stringify([offers.options, offers.inHand]);
    if (!changed) return offers.here.length;
    plot.popups.close();
    offers.options = options.map((option) => ({ ...option }));
    offers.inHand = [...inHand];
    offers.mark();
    plot.layOut();
    if (camera.measure()) plot.showChoices();
    return offers.here.length;
  }

  /**
   * Bring places into view, near enough to click, and flash them.
   * @param {string[]} places places, hexes or counters' keys
   * @param {string} [text] said beside the first of them
   * @param {boolean} [zoom] false leaves the reader's zoom as it is
   * @returns {number} how many are on this chart
   */
  show(places, text = "", zoom = true) {
    const plot = this.#plot;
    const { camera, flashes } = plot;
    const locate = () => places.flatMap((place) => this.#plot.locate(place) ?? []);
    const hexes = plot.places.hexes;
    const inHexes = hexes && places.some((place) => !plot.places.named.get(place)?.outline);
    camera.reveal(locate(), inHexes && zoom ? hexes.radius / HEX_TO_CLICK : Infinity, !zoom);
    const points = locate();
    const rings = points
      .slice(0, MOST_FLASHES)
      .map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 26 * camera.scale }));
    const flash = svg("g", {}, svg("path", { d: plot.places.outline(places) }), ...rings);
    flash.addEventListener("animationend", () => flash.remove());
    flashes.replaceChildren(flash);
    plot.tapped = null;
    if (text && points.length) plot.say(camera.toStage(points[0]), [text], []);
    return points.length;
  }

  /**
   * @param {string} place a place, a hex or a counter's key
   * @returns {Point | null} where it is now, in client coordinates
   */
  pointOf(place) {
    const { camera } = this.#plot;
    camera.measure();
    camera.settle();
    const found = this.#plot.locate(place);
    if (!found) return null;
    const [corner, { x, y }] = [camera.corner, camera.toStage(found)];
    return { x: corner.x + x, y: corner.y + y };
  }
}

customElements.define("flagplot-chart", FlagplotChart);
