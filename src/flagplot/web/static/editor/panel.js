/** The panel's boxes, buttons and forms. Each says in its data attributes what it sends. */

import { pictureFields } from "./pictures.js";
import { element, main, send, unsaved } from "./requests.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @type {Set<HTMLFormElement>} */
const sending = new Set();
/** Rows that could not be read yet, kept while another step is showing. */
let pasted = "";

/** @param {Control} control */
function save(control) {
  const group = control.closest("[data-set-all]");
  const ticked = [...(group?.querySelectorAll("input") ?? [])].filter((each) => each.checked);
  const isTick = control instanceof HTMLInputElement && control.type === "checkbox";
  const sent = control.value;
  const value = group ? ticked.map((each) => each.value).join() : isTick ? String(control.checked) : sent;
  const path = group?.getAttribute("data-set-all") ?? control.dataset.set;
  unsaved.add(control);
  send({ do: "set", path, value }, () => {
    if (control.value === sent) unsaved.delete(control);
  });
}

/** @param {Event} event */
function changed({ target }) {
  const control = /** @type {Control} */ (target);
  if (control.closest("[data-set], [data-set-all]")) save(control);
  else if (control.hasAttribute("data-submits")) {
    if (control.value) control.form?.querySelector("button")?.click();
  } else if (control instanceof HTMLInputElement && control.id === "picture" && control.files?.length) {
    send(pictureFields(control.files[0], control.dataset), () => (control.value = ""));
  } else if (control.dataset.do && control.value) {
    send({ ...control.dataset, [control.dataset.sends ?? "value"]: control.value });
  }
}

/** @param {SubmitEvent} event */
async function submitted(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (sending.has(form)) return;
  sending.add(form);
  const done = await send({ ...form.dataset, ...Object.fromEntries(new FormData(form)) });
  sending.delete(form);
  // The same file can then be chosen again, once it is mended.
  for (const input of form.querySelectorAll("input")) if (input.type === "file") input.value = "";
  for (const control of form.elements) if (done) unsaved.delete(control);
  if (!done) return;
  if (form.querySelector("#pasted")) {
    pasted = "";
    /** @type {Control | null} */ (document.getElementById("pasted"))?.form?.reset();
  }
  form.reset();
  form.dispatchEvent(new Event("sent"));
  form.closest("#more-ships")?.removeAttribute("open");
}

/** @param {MouseEvent} event */
function clicked({ target, detail }) {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!(target instanceof Element && target.closest("#menu > summary"))) element("menu").removeAttribute("open");
  if (!button?.dataset.do) return;
  // The second half of a double click would act on whatever had taken the button's place.
  if (detail < 2 || ["undo", "redo"].includes(button.dataset.do)) send({ ...button.dataset });
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const typing = event.target instanceof Element && event.target.closest("input[type=text], textarea");
  const key = event.key?.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  send({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
}

let lastSelected = "";

/** Bring what is selected into sight, and put the cursor where the referee says. */
function follow() {
  const { focus = "", selected = "" } = main.dataset;
  const found = [...element("panes").querySelectorAll("[data-key]")];
  if (selected !== lastSelected) found.find((each) => each.getAttribute("data-key") === selected)?.scrollIntoView({ block: "nearest" });
  lastSelected = selected;
  const control = /** @type {Control | undefined} */ (found.find((each) => each.getAttribute("data-set") === focus));
  if (!control || unsaved.size) return;
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

export function watchPanel() {
  main.addEventListener("input", (event) => {
    const control = /** @type {Control} */ (event.target);
    if (control.id === "pasted") {
      pasted = control.value;
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") changed(event);
    } else if (control.matches("input[type=text], textarea")) unsaved.add(control);
  });
  // Typing that is undone by hand ends with no change to send.
  main.addEventListener("focusout", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
      if (target.value === target.defaultValue) unsaved.delete(target);
  });
  main.addEventListener("change", changed);
  main.addEventListener("submit", submitted);
  main.addEventListener("redrawn", () => {
    for (const control of unsaved) if (!control.isConnected) unsaved.delete(control);
    const box = /** @type {Control | null} */ (document.getElementById("pasted"));
    if (box && !box.value) box.value = pasted;
    follow();
  });
  document.addEventListener("click", clicked);
  document.addEventListener("keydown", pressed);
}
