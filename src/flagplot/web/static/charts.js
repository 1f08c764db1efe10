/** The page's charts, of which one shows at a time. */

/** @typedef {import("./chart/chart.js").FlagplotChart} Chart */

export const charts = () => /** @type {Chart[]} */ ([...document.querySelectorAll("#charts flagplot-chart")]);

let openTab = "";

/** @param {string} [backdrop] */
function showTab(backdrop = openTab) {
  const names = charts().map((chart) => chart.dataset.backdrop);
  openTab = names.includes(backdrop) ? backdrop : (names[0] ?? "");
  for (const chart of charts()) chart.hidden = chart.dataset.backdrop !== openTab;
  for (const tab of document.querySelectorAll("[data-tab]"))
    tab.setAttribute("aria-pressed", String(tab.getAttribute("data-tab") === openTab));
}

/**
 * Do something on every chart, and turn to one where it found anything.
 * @param {(chart: Chart) => number} act
 * @param {boolean} turn
 */
export function onEveryChart(act, turn) {
  const found = charts().filter((chart) => act(chart) > 0);
  if (turn && found.length && found.every((chart) => chart.hidden)) showTab(found[0].dataset.backdrop);
}

/** Turn to a chart that has some places, unless the open one has. @param {string[]} places */
export const turnToPlaces = (places) => onEveryChart((chart) => chart.has(places), true);

/**
 * Bring places into view and flash them, with a sentence beside them if one is given.
 * @param {string[]} places
 * @param {string} [text]
 * @param {boolean} [zoom]
 */
export function showPlaces(places, text = "", zoom = true) {
  turnToPlaces(places);
  charts()
    .find((chart) => !chart.hidden)
    ?.show(places, text, zoom);
}

export function watchChartTabs() {
  document.addEventListener("redrawn", () => showTab());
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.tab) showTab(button.dataset.tab);
    if (button?.dataset.places) {
      document.dispatchEvent(new Event("chart-wanted"));
      showPlaces(JSON.parse(button.dataset.places));
    }
  });
}
