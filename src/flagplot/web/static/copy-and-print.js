/** The buttons that copy some text, and print the page. */

/**
 * The clipboard's own interface needs HTTPS, which a hall's Wi-Fi does not have.
 * @param {HTMLElement} button
 */
function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (source instanceof HTMLTextAreaElement) source.select();
  else if (source) getSelection()?.selectAllChildren(source);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

export function watchCopyAndPrint() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.copy) copy(button);
    else if (button?.hasAttribute("data-print")) print();
  });
}
