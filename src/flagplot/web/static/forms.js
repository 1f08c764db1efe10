/**
 * Forms, by their attributes:
 *
 *   data-send       is sent without leaving the page; with data-on-change, as soon as it is changed
 *   data-compose    an order in the making, which the referee draws again after each answer
 *   data-browse     shows another page of the same kind as it is changed
 */

import { afterReplies, exchange, failure, inTurn, redraw } from "./requests.js";

/** @typedef {import("./morph.js").Control} Control */
/** @typedef {[string, FormDataEntryValue][]} Entries */

const TYPING_PAUSE = 300;
const DOUBLE_CLICK = 1000;

/** Controls with changes that the referee has not seen, each with the count of edits at its last. */
const unsent = /** @type {Map<Element, number>} */ (new Map());
/** The presses of buttons that have not been answered yet. */
const pressing = /** @type {Set<string>} */ (new Set());
/** The part of a reply, such as a preview, that was last scrolled to. @type {Element | null} */
let revealed = null;
let edits = 0;
let typing = 0;
let updates = 0;

/** Count a change that came from somebody else. */
export const countUpdate = () => void updates++;

/**
 * What a redraw leaves alone: changes not yet sent, and the plain forms that hold them.
 * @param {Element} element
 */
export function isUnsent(element) {
  if (!element.matches("form[data-send]")) return unsent.has(element);
  return [...unsent.keys()].some((control) => element.contains(control));
}

/**
 * Show a page that knows nothing of a half-written line of a sheet, or of a question put to its writer.
 * @param {Document} page
 */
export async function redrawAroundOrder(page) {
  const begun = /** @type {HTMLFormElement | null} */ (document.querySelector("[data-compose=line][data-begun]"));
  const asking = document.querySelector("#actions .asking");
  const sameTurn = (begun || asking) && page.getElementById(document.querySelector("[id^=turn-]")?.id ?? "");
  await redraw(page, (element) => Boolean(sameTurn && element.matches("[data-writing]")) || isUnsent(element));
  const whyNot = document.querySelector("[data-why-not]")?.getAttribute("data-why-not") ?? "";
  if (sameTurn && begun && !asking) send(begun, { do: "refresh", "why-not": whyNot });
}

/** @param {Control} control */
export function markUnsent(control) {
  const group = control.type === "radio" ? [...(control.form?.elements ?? [])] : [control];
  for (const each of group) if (each.getAttribute("name") === control.name) unsent.set(each, ++edits);
}

/**
 * Show a refusal at the field that it names, or else under its form. The play screen has a place for it.
 * @param {HTMLFormElement} form
 * @param {Element | null} [problem] from the referee's reply; without one, the last refusal is cleared
 */
function complain(form, problem) {
  document.querySelector(".refused")?.remove();
  for (const marked of document.querySelectorAll("[data-refused-field]"))
    for (const name of ["data-refused-field", "aria-invalid"]) marked.removeAttribute(name);
  if (!problem) return;
  const shown = Object.assign(document.createElement("p"), { className: "problem refused", textContent: problem.textContent });
  shown.setAttribute("role", "alert");
  const field = form.querySelector(`[name="${CSS.escape(problem.getAttribute("data-field") ?? "")}"]:not([type=hidden])`);
  const inSight = form.isConnected && form.id !== "order" && !form.closest("#latest, #actions");
  if (field) {
    for (const name of ["data-refused-field", "aria-invalid"]) field.setAttribute(name, "true");
    (field.closest("fieldset, p, label") ?? field).after(shown);
  } else if (!inSight && document.getElementById("refusals")) document.getElementById("refusals")?.append(shown);
  else (form.isConnected ? form : document.querySelector("main"))?.append(shown);
  shown.scrollIntoView({ block: "nearest" });
}

/**
 * A browser cannot read a file that has changed since it was chosen, however often it tries.
 * @param {HTMLFormElement} form
 * @param {FormData} data whose files are replaced by copies in memory
 * @returns {Promise<string>} what is wrong, if anything
 */
async function readFiles(form, data) {
  for (const [name, file] of [...data]) {
    if (typeof file === "string" || !file.name) continue;
    try {
      data.set(name, new File([await file.arrayBuffer()], file.name));
    } catch {
      const chooser = form.elements.namedItem(name);
      if (chooser instanceof HTMLInputElement) chooser.value = "";
      return `“${file.name}” has changed since you chose it. Choose it again: everything else here is kept.`;
    }
  }
  return "";
}

/**
 * Post a form when its turn comes, as it then stands, and show the answer.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} more
 * @param {Entries} [entries] in place of the form's own
 */
export function send(form, more, entries) {
  return inTurn(async () => {
    if (!form.isConnected) return;
    const sentAt = edits;
    const data = new FormData();
    for (const [name, value] of entries ?? new FormData(form)) data.append(name, value);
    for (const [name, value] of Object.entries(more)) data.set(name, value);
    const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams([...data].map(asText));
    const unreadable = await readFiles(form, data);
    const reply = unreadable ? failure(unreadable) : await exchange(form.getAttribute("action") ?? "", body);
    if (!reply.ok) {
      complain(form, reply.page.getElementById("problem") ?? failure("That failed.").page.body);
      return void form.dispatchEvent(new Event("refused", { bubbles: true }));
    }
    if (more.do !== "refresh") complain(form);
    for (const [control, at] of unsent) if (at <= sentAt && form.contains(control)) unsent.delete(control);
    form.dispatchEvent(new CustomEvent("taken", { bubbles: true, detail: { ...more, later: edits > sentAt } }));
    if (reply.redirected && reply.url !== location.href.split("#")[0]) return location.assign(reply.url);
    const focused = document.activeElement;
    const question = focused?.closest("[data-field]");
    await (form.closest("#orders") ? redraw(reply.page, isUnsent) : redrawAroundOrder(reply.page));
    // A row of choices may have shrunk to a list.
    if (!focused?.isConnected) question?.querySelector("select")?.focus({ preventScroll: true });
    if (form.matches("[data-compose]")) form.dispatchEvent(new CustomEvent("stepped", { bubbles: true, detail: more }));
  });
}

/**
 * @param {[string, FormDataEntryValue]} entry
 * @returns {[string, string]}
 */
export const asText = ([name, value]) => [name, String(value)];

/** @param {HTMLFormElement} form */
function browse(form) {
  const at = edits;
  inTurn(async () => {
    if (edits !== at) return;
    const url = `${form.getAttribute("action")}?${new URLSearchParams([...new FormData(form)].map(asText))}`;
    const reply = await exchange(url);
    if (!reply.ok) return complain(form, reply.page.getElementById("problem"));
    if (edits === at) unsent.clear();
    reply.page.querySelector("main")?.setAttribute("data-refresh", url);
    history.replaceState(null, "", url);
    await redraw(reply.page, isUnsent);
    document.querySelector("main")?.removeAttribute("data-refresh");
  });
}

/** @param {Event} event */
function onEdit(event) {
  const control = /** @type {Control} */ (event.target);
  const form = control.form;
  if (!form || !control.name) return;
  const typed = control.matches("[type=text], textarea");
  if (event.type === "input") markUnsent(control);
  if (form.matches("[data-browse]")) return event.type === "input" && browse(form);
  if (form.matches("[data-on-change]")) return event.type === "change" && send(form, {});
  if (!form.matches("[data-compose]")) return;
  const changed = /** @type {HTMLElement | null} */ (control.closest("[data-field]"))?.dataset.field ?? "";
  const step = () => send(form, { changed });
  clearTimeout(typing);
  if (event.type === "change" && unsent.has(control)) step();
  // A name is looked up only when it is whole.
  else if (typed && !control.matches("[data-whole]")) typing = setTimeout(step, TYPING_PAUSE);
}

function hasUnaddedText() {
  const box = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#as-text textarea"));
  return Boolean(box?.value.trim() && box.value !== box.defaultValue);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const pressed = [...new FormData(form)];
  const composing = form.matches("[data-compose]");
  // The answer to a second click would replace the first's, which may hold new links or refused lines.
  const press = JSON.stringify([form.getAttribute("action"), button?.name, button?.value, composing || pressed.map(asText)]);
  if (pressing.has(press)) return event.preventDefault();
  if (!form.matches("[data-send], [data-compose], [data-browse]")) {
    pressing.add(press);
    return setTimeout(() => pressing.delete(press), DOUBLE_CLICK);
  }
  event.preventDefault();
  clearTimeout(typing);
  const leftOut = button?.matches("[data-sends-sheet]") && hasUnaddedText();
  if (leftOut && !confirm("The orders that you typed are not on the sheet yet. Send the sheet without them?")) return;
  if (form.matches("[data-browse]")) return;
  pressing.add(press);
  const [seen, more] = [updates, button?.name ? { [button.name]: button.value } : {}];
  // An order goes with the person's own last clicks in it, but never with a change of another's that they have not seen.
  afterReplies(() => send(form, more, composing && seen === updates ? undefined : pressed)).finally(() => pressing.delete(press));
}

export function watchForms() {
  document.addEventListener("input", onEdit);
  document.addEventListener("change", onEdit);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("redrawn", () => {
    const answer = document.querySelector("[data-reveal]");
    // A pane cannot be scrolled until the later listeners have shown it again.
    if (answer && answer !== revealed) queueMicrotask(() => answer.scrollIntoView({ block: "start" }));
    revealed = answer;
    for (const control of unsent.keys()) if (!control.isConnected) unsent.delete(control);
    if (document.activeElement === document.body)
      /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"))?.focus();
  });
}
