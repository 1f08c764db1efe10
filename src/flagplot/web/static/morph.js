/** Bring part of the page into line with fresh HTML, keeping focus, scrolling, open folds and typing. */

/** @typedef {import("./chart/chart.js").FlagplotChart} Chart */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {(element: Element) => boolean} Keep whether an element is to be left as it is */

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = ["id", "data-key", "data-backdrop", "name"].map((name) => node.getAttribute(name) ?? "");
  return [node.nodeName, ...key].join("|");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {Keep} keep
 */
export function morph(old, fresh, keep) {
  if (keep(old)) return;
  if (old.localName === "flagplot-chart") return redrawChart(/** @type {Chart} */ (old), fresh);
  // Read before the fresh element's children are moved out of it.
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  copyAttributes(old, fresh);
  morphChildren(old, fresh, keep);
  if (old instanceof HTMLInputElement && ["radio", "checkbox"].includes(old.type)) {
    if (old.name) old.checked = checked;
  } else if (old.matches("input:not([type=file]), select, textarea")) {
    const control = /** @type {Control} */ (old);
    if (control.value !== value) control.value = value;
  }
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @param {Chart} chart
 * @param {Element} fresh
 */
function redrawChart(chart, fresh) {
  if (drawn.get(chart) === fresh.outerHTML) return;
  drawn.set(chart, fresh.outerHTML);
  chart.update(fresh.outerHTML);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes])
    if (!fresh.hasAttribute(name) && name !== "open" && !old.hasAttribute("data-held")) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {Keep} keep
 */
function morphChildren(old, fresh, keep) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) {
    const id = identity(child);
    if (!spare.get(id)?.push(child)) spare.set(id, [child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = spare.get(identity(child))?.shift();
    if (match instanceof Element && child instanceof Element) morph(match, child, keep);
    else if (match && match.nodeValue !== child.nodeValue) match.nodeValue = child.nodeValue;
    return match ?? child;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  // Elements stay put where they can, since moving one takes the focus out of it.
  let next = old.firstChild;
  for (const child of wanted) {
    while (child instanceof Element && next && !(next instanceof Element)) next = next.nextSibling;
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}
