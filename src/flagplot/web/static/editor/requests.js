/** Sends changes one after another, and brings the page into line with each answer. */

import { html } from "../chart/dom.js";
import { morph } from "../morph.js";

/** @typedef {Record<string, string | Blob | undefined>} Fields */

const RETRY = 2000; // milliseconds

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const main = element("main");
/** @type {Set<Element>} controls whose latest value the referee has not answered yet */
export const unsaved = new Set();
const alarm = html("p", { class: "alarm", role: "alert", hidden: "" });
document.body.append(alarm);
let queue = Promise.resolve(true);
let waiting = 0;

/** @param {string} text */
export function warn(text) {
  alarm.textContent = text;
  alarm.hidden = !text;
}

/** @param {Fields} fields */
async function post(fields) {
  const { changes, step, selected } = main.dataset;
  const body = new FormData();
  const shown = { changes, step, selected, ground: element("ground").dataset.key };
  for (const [name, value] of Object.entries({ ...shown, ...fields })) if (value !== undefined) body.append(name, value);
  for (;;) {
    try {
      return await fetch(main.dataset.address ?? "", { method: "POST", body });
    } catch {
      warn("The referee cannot be reached, so your last change is not saved yet. Trying again.");
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

/** @param {Response} response @returns {Promise<boolean>} whether the change was made */
async function show(response) {
  if (response.headers.get("content-type")?.includes("json")) {
    waiting = 0;
    location.assign((await response.json()).go);
    return new Promise(() => {});
  }
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  warn(response.ok ? "" : `That change is not saved. ${fresh.querySelector("main p")?.textContent ?? ""}`);
  if (!response.ok) return false;
  document.title = fresh.title;
  for (const id of ["masthead", "main"])
    morph(element(id), /** @type {Element} */ (fresh.getElementById(id)), (each) => each.hasAttribute("data-own") || unsaved.has(each));
  const { step = "", selected = "" } = main.dataset;
  history.replaceState(null, "", `?${new URLSearchParams({ step, selected })}`);
  main.dispatchEvent(new Event("redrawn"));
  return !main.hasAttribute("data-refused");
}

/**
 * @param {Fields | Promise<Fields>} fields
 * @param {() => void} [answered] called before the page is redrawn
 */
export function send(fields, answered) {
  waiting++;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(async () => {
      element("saved").textContent = "Saving…";
      const response = await post(await fields);
      answered?.();
      return show(response);
    })
    .catch((error) => {
      warn(error.message);
      return false;
    })
    .finally(() => {
      if (!alarm.hidden) element("saved").textContent = "Not saved";
      if (!--waiting) document.body.removeAttribute("aria-busy");
    });
  return queue;
}

/** A link waits for what is being saved, and closing the window asks first if anything is. */
export function watchLeaving() {
  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a:not([target])");
    if (!(link instanceof HTMLAnchorElement) || !waiting) return;
    event.preventDefault();
    await queue;
    link.click();
  });
  addEventListener("beforeunload", (event) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (waiting) event.preventDefault();
  });
}
