/** A click acts on the button that the person saw. One that has just been replaced waits a moment. */

const DOUBLE_CLICK = 700;
const TIME_TO_NOTICE = 400;
const TOKENS = ["turn", "token", "batch"];

/** @type {WeakMap<Element, string>} */
const meanings = new WeakMap();
let pointer = { x: -1, y: -1 };
let pressedAt = -Infinity;
/** @type {{button: HTMLButtonElement, meaning: string} | null} */
let begun = null;

/** @param {HTMLButtonElement} button */
function meaningOf(button) {
  const tokens = TOKENS.map((name) => button.form?.querySelector(`[name=${name}]`)?.getAttribute("value"));
  return JSON.stringify([button.value, button.textContent?.trim(), tokens]);
}

/** @param {EventTarget | null} target @returns {HTMLButtonElement | null} */
function submitter(target) {
  const button = target instanceof Element ? target.closest("button") : null;
  return button?.type === "submit" ? button : null;
}

function holdReplaced() {
  const atHand = [submitter(document.elementFromPoint(pointer.x, pointer.y)), submitter(document.activeElement)];
  for (const button of new Set(atHand)) {
    if (!button || meanings.get(button) === meaningOf(button)) continue;
    button.setAttribute("data-held", "");
    button.setAttribute("aria-disabled", "true");
    const release = () => ["data-held", "aria-disabled"].forEach((name) => button.removeAttribute(name));
    setTimeout(release, Math.max(TIME_TO_NOTICE, pressedAt + DOUBLE_CLICK - performance.now()));
  }
  for (const button of document.querySelectorAll("button")) meanings.set(button, meaningOf(button));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = submitter(event.target);
  const changed = begun && begun.button === button && begun.meaning !== meaningOf(begun.button);
  begun = null;
  if (!button) return;
  if (changed || button.hasAttribute("data-held")) event.preventDefault();
  else pressedAt = performance.now();
}

export function watchDoubleClicks() {
  document.addEventListener("pointermove", ({ clientX: x, clientY: y }) => (pointer = { x, y }));
  document.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const button = submitter(target);
    pointer = { x, y };
    begun = button && { button, meaning: meaningOf(button) };
  });
  document.addEventListener("click", onClick, true);
  document.addEventListener("redrawn", holdReplaced);
}
