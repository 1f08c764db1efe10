/**
 * The play screen's panel: which pane shows and, on a phone, how far the panel is pulled up.
 * Both are kept on the root element, where no redraw touches them.
 */

const SWIPE = 24;
const root = document.documentElement;
const tabs = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#pane-tabs [data-pane]")]);

/** Whether the page has a phone's layout. */
export const narrow = () => matchMedia("(max-width: 55.99rem)").matches;

let turn = "";

/** @param {"shut" | "half" | "full"} height */
export function pull(height) {
  root.dataset.panel = height;
  document.getElementById("pull")?.setAttribute("aria-expanded", String(height !== "shut"));
}

/** @param {string} [name] @param {boolean} [open] whether a phone's panel comes up to show it */
export function showPane(name = root.dataset.pane, open = false) {
  const names = tabs().map((tab) => tab.dataset.pane);
  root.dataset.pane = names.includes(name) ? name : (names[0] ?? "");
  for (const tab of tabs()) tab.setAttribute("aria-pressed", String(tab.dataset.pane === root.dataset.pane));
  for (const pane of document.querySelectorAll(".pane")) pane.classList.toggle("showing", pane.id === root.dataset.pane);
  const height = /** @type {"shut" | "half" | "full"} */ (root.dataset.panel ?? "shut");
  pull(open && height === "shut" ? "half" : height);
}

/** Whether the next thing to do is in the panel rather than on the chart. */
export const needsPanel = () => Boolean(document.querySelector("#prompt [data-needs-panel]"));

/** Bring into view the part of the order that comes next. */
function scrollToNext() {
  const pane = document.getElementById("orders");
  const next = pane?.querySelector("[data-next], .lines [aria-current]");
  if (!pane || pane.querySelector(".grid")) return;
  if (!next) return void (pane.querySelector("[data-begun]") || pane.scrollTo(0, 0));
  if (next.matches("li")) return next.scrollIntoView({ block: "nearest" });
  const [top, box] = [next.getBoundingClientRect().top, pane.getBoundingClientRect()];
  const end = next.closest("form")?.getBoundingClientRect().bottom ?? top;
  if (top < box.top || end > box.bottom) pane.scrollBy(0, Math.min(top - box.top - 4, end - box.bottom));
}

/** @param {Event} event */
function onStep(event) {
  const { click, changed, do: button } = /** @type {CustomEvent} */ (event).detail;
  if (button === "refresh" || document.querySelector("#actions .asking")) return;
  if (click) pull(needsPanel() ? "half" : "shut");
  showPane("orders", needsPanel());
  // On a phone the chart comes back when the next answer is a place on it, but not from under a typist.
  const typing = !click && document.activeElement?.matches("#order [type=text]");
  if (!typing && !needsPanel() && document.querySelector("#order[data-begun] [data-on-chart][data-next]")) pull("shut");
  // A list stays where it is while it is being ticked, or the next click would land on another line.
  const ticking = !click && changed && document.querySelector(`#order [data-field="${CSS.escape(changed)}"] [type=checkbox]`);
  if (!ticking && button !== "hint" && !document.activeElement?.matches("#order [type=text]")) scrollToNext();
}

function onRedraw() {
  const now = document.querySelector("#orders > [id^=turn-]")?.id ?? "";
  if (now === turn) return showPane();
  turn = now;
  pull(needsPanel() ? "half" : "shut");
  showPane("orders");
  document.getElementById("orders")?.scrollTo(0, 0);
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  if (!(target instanceof Element)) return;
  for (const open of document.querySelectorAll("#menu[open], .screen .chart-legend[open]"))
    if (!open.contains(target)) open.removeAttribute("open");
  if (target.closest(".refused") && target.closest("#refusals")) target.remove();
  const name = target.closest("#aim") ? "status" : target.closest("button")?.dataset.pane;
  const again = target.closest("#pane-tabs") && name === root.dataset.pane && root.dataset.panel !== "shut";
  if (target.closest("#pull")) pull(root.dataset.panel === "shut" ? "half" : "shut");
  else if (again) pull("shut");
  else if (name) showPane(name, true);
}

function watchSwipes() {
  /** @type {number | null} */
  let from = null;
  document.addEventListener("pointerdown", ({ target, clientY }) => {
    from = target instanceof Element && target.closest("#pane-tabs") ? clientY : null;
  });
  document.addEventListener("pointerup", ({ clientY }) => {
    if (from === null || Math.abs(clientY - from) < SWIPE) return;
    const height = root.dataset.panel;
    if (clientY < from) pull(height === "shut" ? "half" : "full");
    else pull(height === "full" ? "half" : "shut");
  });
}

export function watchPanes() {
  if (!document.getElementById("panel")) return;
  document.addEventListener("redrawn", onRedraw);
  document.addEventListener("stepped", onStep);
  document.addEventListener("click", onClick);
  document.addEventListener("chart-wanted", () => {
    // These two panes take all of a phone's height.
    if (["forces", "status"].includes(root.dataset.pane ?? "")) pull("shut");
    else if (root.dataset.panel === "full") pull("half");
  });
  watchSwipes();
}
