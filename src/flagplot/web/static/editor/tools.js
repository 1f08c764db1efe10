/** What a click or a drag on the chart does: the tool in hand, or else selecting and moving. */

import { distance, numbers, put, svg } from "../chart/dom.js";
import { followGestures } from "./gestures.js";
import { landRuns } from "./land.js";
import { element, main, send } from "./requests.js";

/** @typedef {import("../chart/dom.js").Point} Point */
/** @typedef {import("./gestures.js").Drag} Drag */

const CLOSING = 12; // pixels from an outline's first point
const TRACED = 14; // pixels between the points of an outline that is dragged

/** @param {Point[]} points */
const encoded = (points) => JSON.stringify(points.map(({ x, y }) => [x, y]));
/** @param {Point[]} points */
const line = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
/** @param {Point} one @param {Point} other */
const rectangle = (one, other) => `M${one.x} ${one.y}H${other.x}V${other.y}H${one.x}z`;
/** @param {Point} centre @param {number} radius */
const circle = ({ x, y }, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.001z`;
/** @param {DOMStringMap} tool */
const nameOf = ({ tool, value, path, name }) => `${tool} ${value} ${path} ${name}`;

/** @param {Element | null | undefined} mark @returns {Point} */
function placeOf(mark) {
  const [x, y] = numbers(mark?.getAttribute("data-at") ?? "");
  return { x, y };
}

/** @param {Point} point in the window @param {string} selector */
function markAt({ x, y }, selector) {
  const found = document.elementsFromPoint(x, y).map((each) => each.closest(`#marks :is(${selector})`));
  return /** @type {SVGElement | undefined} */ (found.find(Boolean));
}

/** @param {Point} point in the window */
const portOrArea = (point) => (markAt(point, ".ports") ?? markAt(point, ".marker.areas"))?.dataset.path;

export class Tools {
  /** @type {DOMStringMap | null} the data of the button that chose it */
  #tool = null;
  /** @type {Point[]} */
  #points = [];
  /** The tool that the page last offered unasked, which is not offered again once it is put down. */
  #offered = "";
  #step = "";

  /** @param {import("./chart.js").Chart} chart */
  constructor(chart) {
    this.chart = chart;
    followGestures(chart, {
      tap: (point) => this.#tap(point),
      hover: (point) => this.#hover(point),
      drag: (point, target) => this.#drag(point, target),
      abandon: () => this.#sketch(),
    });
    main.addEventListener("click", (event) => {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      if (button?.id === "finish") this.#finish();
      else if (button?.id === "cancel") this.#take(null);
      else if (button?.dataset.tool) this.#take({ ...button.dataset });
    });
    chart.svg.addEventListener("pointerleave", () => element("readout").replaceChildren());
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Take in a redrawn page. */
  refresh() {
    const offer = /** @type {HTMLElement | null} */ (main.querySelector("[data-armed]"));
    const offered = offer ? `${main.dataset.step} ${nameOf(offer.dataset)}` : "";
    const stays = this.#step === main.dataset.step && this.#buttons().length;
    if (offer && offered !== this.#offered) this.#take({ ...offer.dataset });
    else if (this.#tool && !stays) this.#take(null);
    [this.#offered, this.#step] = [offered, main.dataset.step ?? ""];
    this.#showTool();
    if (!document.querySelector("#scale:not([hidden])")) this.#sketch();
  }

  #buttons() {
    const buttons = /** @type {HTMLElement[]} */ ([...main.querySelectorAll("[data-tool]")]);
    return buttons.filter((each) => this.#tool && nameOf(each.dataset) === nameOf(this.#tool));
  }

  /** @param {DOMStringMap | null} tool */
  #take(tool) {
    [this.#tool, this.#points] = [tool, []];
    this.#showTool();
    this.#sketch();
  }

  #showTool() {
    const inHand = this.#buttons();
    for (const button of main.querySelectorAll("[data-tool]")) put(button, "aria-pressed", String(inHand.some((each) => each === button)));
    element("tool").hidden = !this.#tool;
    element("finish").hidden = this.#tool?.tool !== "outline";
    element("cancel").textContent = this.#tool?.tool === "box" ? "Move the map" : "Cancel";
    /** @type {HTMLElement} */ (element("tool").firstElementChild).textContent = this.#tool?.prompt ?? "";
  }

  /** Draw what is being dragged out, and the points clicked so far. */
  #sketch(shape = this.#points.length ? line(this.#points) : "") {
    const dots = this.#points.map(({ x, y }, at) =>
      svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { class: "steady", r: at ? 3 : 7 })),
    );
    element("sketch").replaceChildren(...(shape ? [svg("path", { d: shape })] : []), ...dots);
  }

  /** @param {import("./requests.js").Fields} fields @param {Point[]} points */
  #send(fields, points) {
    const { value, path, name, side: given } = this.#tool ?? {};
    const side = given ?? main.querySelector(".item.open [data-set$='/side']:checked")?.getAttribute("value") ?? "";
    [this.#tool, this.#points, this.#offered] = [null, [], ""];
    this.#showTool();
    send({ value, path, name, side, ...fields, points: encoded(points) });
  }

  /** @param {Point} point */
  #hover(point) {
    const at = this.chart.toChart(point);
    element("readout").textContent = this.chart.positionOf(at);
    if (this.#points.length) this.#sketch(this.#tool?.tool === "box" ? rectangle(this.#points[0], at) : line([...this.#points, at]));
  }

  /** @param {Point} point */
  #tap(point) {
    const at = this.chart.toChart(point);
    const kind = this.#tool?.tool;
    if (!kind) {
      const { select: selected = "", step } = markAt(point, "[data-select]")?.dataset ?? {};
      if (selected || main.dataset.selected) send({ do: "show", selected, ...(step && { step }) });
    } else if (kind === "put") this.#move(this.#tool?.path ?? "", point, at);
    else if (kind === "point" || kind === "circle") this.#send({ do: "place", onto: portOrArea(point) }, [at]);
    else if (kind === "outline" && this.#closes(at)) this.#finish();
    else {
      this.#points.push(at);
      this.#sketch();
      if (kind !== "outline" && this.#points.length > 1) this.#finish();
    }
  }

  /** A click on an outline's first point closes it, and so does a second on its last. @param {Point} at */
  #closes(at) {
    const [first, last] = [this.#points[0], this.#points[this.#points.length - 1]];
    return this.#points.length > 2 && (distance(first, at) < CLOSING * this.chart.scale || distance(last, at) < 3 * this.chart.scale);
  }

  #finish() {
    const kind = this.#tool?.tool;
    if (kind === "colours") return this.#findLand();
    if (kind !== "line") return this.#send({ do: kind }, this.#points);
    const form = /** @type {HTMLFormElement} */ (element("scale"));
    const [length, points] = form.querySelectorAll("input");
    points.value = encoded(this.#points);
    [this.#tool, this.#points, form.hidden] = [null, [], false];
    this.#showTool();
    form.addEventListener("sent", () => ((form.hidden = true), this.#sketch()), { once: true });
    form.scrollIntoView({ block: "nearest" });
    length.focus();
  }

  #findLand() {
    const runs = landRuns(/** @type {SVGImageElement} */ (element("ground").querySelector("image")), this.#points);
    this.#take(null);
    send(runs.then((points) => ({ do: "find-land", points: encoded(points) })));
  }

  /** @param {string} path @param {Point} point in the window @param {Point} at */
  #move(path, point, at) {
    const mark = document.querySelector(`.marker[data-path="${path}"]`);
    const shown = mark && !this.#tool ? { selected: path, step: mark.getAttribute("data-step") ?? "" } : {};
    this.#send({ do: "move", path, onto: portOrArea(point), ...shown }, [at]);
  }

  /** @param {Point} start in the window @param {Element} target @returns {Drag | null} */
  #drag(start, target) {
    const from = this.chart.toChart(start);
    const mark = /** @type {SVGElement | null} */ (target.closest("[data-drag]"));
    const kind = this.#tool?.tool;
    if (kind === "outline") return this.#trace(from);
    if (kind === "box" || kind === "line" || kind === "circle") return this.#stretch(kind, from);
    if (!mark) return null;
    const { drag, path = "" } = mark.dataset;
    const was = placeOf(mark);
    if (drag === "box") {
      const [left, top, right, bottom] = this.chart.box;
      return this.#stretch("box", { x: left + right - was.x, y: top + bottom - was.y });
    }
    return (point, done) => {
      const to = this.chart.toChart(point);
      // A force drawn below its port goes where the pointer is. All else keeps the grip that it was taken by.
      const at = mark.querySelector(".beside") ? to : { x: was.x + to.x - from.x, y: was.y + to.y - from.y };
      mark.setAttribute("transform", `translate(${at.x} ${at.y})`);
      mark.classList.add("dragged");
      element("readout").textContent = this.chart.positionOf(at);
      const centre = placeOf(document.querySelector(".marker.selected"));
      if (drag === "resize") this.#sketch(circle(centre, distance(centre, at)));
      if (!done) return;
      this.#take(null);
      if (drag === "resize") this.#send({ do: "resize", path }, [at]);
      else this.#move(path, point, at);
    };
  }

  /** @param {string} kind @param {Point} from @returns {Drag} */
  #stretch(kind, from) {
    return (point, done) => {
      const to = this.chart.toChart(point);
      this.#points = kind === "line" ? [from, to] : [];
      this.#sketch(kind === "box" ? rectangle(from, to) : kind === "line" ? line([from, to]) : circle(from, distance(from, to)));
      element("readout").textContent = this.chart.positionOf(to);
      if (done && kind === "line") this.#finish();
      else if (done) this.#send({ do: kind === "box" ? "box" : "place" }, [from, to]);
    };
  }

  /** An outline can be traced as well as clicked. @param {Point} from @returns {Drag} */
  #trace(from) {
    let last = from;
    return (point, done) => {
      const at = this.chart.toChart(point);
      if (last === from && !this.#points.includes(from)) this.#points.push(from);
      if (done && this.#points.length > 3 && distance(this.#points[0], at) < 2 * CLOSING * this.chart.scale) return this.#finish();
      if (done || distance(last, at) > TRACED * this.chart.scale) this.#points.push((last = at));
      this.#sketch();
    };
  }

  /** @param {KeyboardEvent} event */
  #press({ key, target }) {
    if (key === "Escape") this.#take(null);
    if (!["Delete", "Backspace"].includes(key) || (target instanceof Element && target.closest("input, textarea, select"))) return;
    if (this.#points.pop()) this.#sketch();
    else if (document.querySelector("#marks .selected")) send({ do: "remove", path: main.dataset.selected });
  }
}
