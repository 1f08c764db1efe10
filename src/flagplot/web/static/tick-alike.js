/** A button that ticks several boxes of a question at once, such as every Fleet. */

export function watchTickAlike() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button[data-ticks]") : null;
    if (!button) return;
    const values = JSON.parse(button.getAttribute("data-ticks") ?? "[]");
    const boxes = [...(button.closest("fieldset")?.querySelectorAll("input") ?? [])].filter((box) => values.includes(box.value));
    for (const box of boxes) {
      box.checked = true;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    boxes.at(-1)?.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
