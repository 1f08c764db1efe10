/** The scenario editor. The referee keeps the scenario and draws the page; this sends it each change. */

import { Chart } from "./chart.js";
import { watchPanel } from "./panel.js";
import { main, watchLeaving } from "./requests.js";
import { Tools } from "./tools.js";

document.documentElement.classList.add("scripted-page");
const chart = new Chart();
const tools = new Tools(chart);
watchPanel();
watchLeaving();
main.addEventListener("redrawn", () => {
  chart.refresh();
  tools.refresh();
});
main.dispatchEvent(new Event("redrawn"));
