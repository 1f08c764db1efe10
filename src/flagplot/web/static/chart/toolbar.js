/** The zoom buttons, the ruler's and the layers' switches. */

import { all, html, put, svg } from "./dom.js";
import { ZOOM_STEP } from "./keys.js";

export class Toolbar {
  /** @type {Map<string, boolean>} what the reader has switched, which outlasts updates */
  #switched = new Map();
  #layers = html("div", { class: "chart-layers", role: "group", "aria-label": "Layers" });
  /** More switches than fit in a row fold away behind this. */
  #fold = html("button", { type: "button", class: "chart-fold", "aria-expanded": "false" }, "Layers");

  ruler = this.#signButton("Measure a distance", "M2 13l11-11 5 5-11 11zM6 9l2 2M9 6l2 2");
  home = this.#signButton("Go to my next force", "M10 2v4M10 14v4M2 10h4M14 10h4M10 5a5 5 0 1 0 .01 0");

  /** @param {import("./camera.js").Camera} camera @param {() => void} onSwitch */
  constructor(camera, onSwitch) {
    this.camera = camera;
    this.onSwitch = onSwitch;
    this.closer = this.#zoomButton("Zoom in", "M4 10h12M10 4v12", ZOOM_STEP);
    this.farther = this.#zoomButton("Zoom out", "M4 10h12", 1 / ZOOM_STEP);
    this.whole = this.#zoomButton("Show the whole chart", "M3 8V4h4M13 4h4v4M17 12v4h-4M7 16H3v-4", 1e-9);
    const zoom = html("div", { class: "chart-zoom" }, this.ruler, this.home, this.closer, this.farther, this.whole);
    this.element = html("div", { class: "chart-tools" }, this.#fold, this.#layers, zoom);
    this.#fold.addEventListener("click", () =>
      put(this.#fold, "aria-expanded", String(this.#fold.getAttribute("aria-expanded") !== "true")),
    );
  }

  /** @param {string} label @param {string} d */
  #signButton(label, d) {
    const sign = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d }));
    return html("button", { type: "button", "aria-label": label, title: label }, sign);
  }

  /** @param {string} label @param {string} d @param {number} factor */
  #zoomButton(label, d, factor) {
    const button = this.#signButton(label, d);
    button.addEventListener("click", () => {
      const middle = { x: this.camera.width / 2, y: this.camera.height / 2 };
      this.camera.move(middle, middle, factor);
      this.camera.settle();
    });
    return button;
  }

  showZoom() {
    const { scale, nearest, farthest, stage } = this.camera;
    const whole = scale >= farthest * 0.999;
    put(this.closer, "aria-disabled", String(scale <= nearest * 1.001));
    for (const button of [this.farther, this.whole]) put(button, "aria-disabled", String(whole));
    stage.classList.toggle("whole", whole);
  }

  /** Give each of the picture's layers a switch, and set the layers as the reader left them. */
  showLayers() {
    /** @type {Map<string, boolean>} */
    const layers = new Map();
    for (const group of all(this.camera.picture, "[data-layer]")) {
      const name = group.dataset.layer ?? "";
      layers.set(name, this.#switched.get(name) ?? group.getAttribute("display") !== "none");
      put(group, "display", layers.get(name) ? null : "none");
    }
    // The same switches are kept, so that an update does not take the focus from one.
    if (this.#layers.textContent !== [...layers.keys()].join("")) {
      this.#layers.replaceChildren(...[...layers.keys()].map((name) => this.#switch(name)));
    }
    const shown = [...layers.values()];
    this.#layers.querySelectorAll("input").forEach((box, index) => (box.checked = shown[index]));
    this.#layers.hidden = !layers.size;
    this.#fold.hidden = layers.size <= (innerWidth < 600 ? 1 : 4);
  }

  /** @param {string} name */
  #switch(name) {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      this.#switched.set(name, box.checked);
      this.onSwitch();
    });
    return html("label", {}, box, name);
  }
}
