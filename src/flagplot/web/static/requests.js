/** Requests to the referee: one at a time, and repeated only while the fault is the connection's. */

import { morph } from "./morph.js";

/** @typedef {{ok: boolean, url: string, redirected: boolean, page: Document}} Reply */

const TIMEOUT = 30_000;
const LONGEST_PAUSE = 4000;
const TRIES_WHILE_REACHABLE = 3;

let requests = Promise.resolve();
let gestures = Promise.resolve();
let waiting = 0;

/** @param {number} more */
function countWaiting(more) {
  waiting += more;
  document.body.setAttribute("aria-busy", String(waiting > 0));
}

/**
 * Run a task after those before it, so that an old reply never lands on a newer one.
 * @param {() => Promise<void>} task
 */
export function inTurn(task) {
  countWaiting(1);
  requests = requests
    .then(task)
    .catch(reportError)
    .finally(() => countWaiting(-1));
  return requests;
}

/**
 * Act on a click once the clicks before it have been answered, so that a quick hand loses none.
 * @param {() => unknown} act
 */
export function afterReplies(act) {
  countWaiting(1);
  gestures = gestures
    .then(() => requests)
    .then(async () => void (await act()))
    .catch(reportError)
    .finally(() => countWaiting(-1));
  return gestures;
}

/** @param {string} text what is wrong with the connection, or "" once it is mended */
export function alarm(text) {
  const bar = document.querySelector(".alarm") ?? document.createElement("p");
  if (!text) return bar.remove();
  bar.className = "alarm";
  bar.setAttribute("role", "alert");
  if (bar.textContent !== text) bar.textContent = text;
  if (!bar.isConnected) document.body.append(bar);
}

export const LOST = "The referee cannot be reached. Nothing you wrote is lost, and this page keeps trying.";
const UNSENDABLE = "The referee is running, but that could not be sent to it. If it holds a file, the file may be too big.";

/**
 * Safari has no `AbortSignal.timeout` before version 16.
 * @param {string} url
 * @param {RequestInit} options
 * @param {number} timeout milliseconds
 */
export function fetchWithin(url, options, timeout) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  return fetch(url, { ...options, signal: controller.signal }).finally(() => clearTimeout(timer));
}

const isReachable = () =>
  fetchWithin("/static/flag.svg", { cache: "no-store" }, LONGEST_PAUSE).then(
    ({ ok }) => ok,
    () => false,
  );

/** @param {string} text @returns {Reply} */
export function failure(text) {
  const page = document.implementation.createHTMLDocument();
  page.body.append(Object.assign(page.createElement("p"), { id: "problem", textContent: text }));
  return { ok: false, url: "", redirected: false, page };
}

/**
 * Repeating a form is safe, because the referee does each request once.
 * @param {string} url
 * @param {BodyInit} [body]
 * @param {boolean} [whole] ask for the charts' backdrops too
 * @returns {Promise<Reply>}
 */
export async function exchange(url, body, whole = false) {
  /** @type {RequestInit} */
  const options = { method: body ? "POST" : "GET", body, headers: whole ? {} : { "X-Flagplot-Live": "1" } };
  for (let pause = 250, refused = 0; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      const response = await fetchWithin(url, options, TIMEOUT);
      // 502 and 504 come from a proxy whose referee is restarting.
      if (![429, 502, 504].includes(response.status)) {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        alarm("");
        return { ok: response.ok, url: response.url, redirected: response.redirected, page };
      }
    } catch {
      const reachable = await isReachable();
      refused = reachable ? refused + 1 : 0;
      alarm(reachable ? "" : LOST);
      if (refused >= TRIES_WHILE_REACHABLE) return failure(UNSENDABLE);
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * Show a reply, which is a whole page or some parts of one.
 * @param {Document} page
 * @param {import("./morph.js").Keep} keep
 */
export async function redraw(page, keep) {
  /** @param {Document} where */
  const charts = (where) => [...where.querySelectorAll("flagplot-chart")].map((each) => each.getAttribute("data-backdrop"));
  const again = page.querySelector("main")?.dataset.refresh;
  if (again && charts(page).some((name) => !charts(document).includes(name)))
    ({ page } = await exchange(again, undefined, true));
  for (const fresh of page.querySelectorAll("body > [id]")) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, fresh, keep);
  }
  if (page.title) document.title = page.title;
  document.dispatchEvent(new Event("redrawn"));
}
