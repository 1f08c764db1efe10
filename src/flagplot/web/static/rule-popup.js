/** A rule's number opens the rule in place. */

import { exchange } from "./requests.js";

/** @param {HTMLAnchorElement} link */
async function explainRule(link) {
  // A campaign's own page of rules has its scenario's figures.
  const address = document.querySelector("main")?.dataset.rules ?? link.pathname;
  const article = (await exchange(address)).page.getElementById(link.hash.slice(1));
  if (!article) return location.assign(link.href);
  const dialog = document.createElement("dialog");
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.setAttribute("aria-label", `Rule ${article.id}`);
  article.removeAttribute("id");
  dialog.append(article, close);
  document.body.append(dialog);
  dialog.showModal();
}

export function watchRules() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a.rule") : null;
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    explainRule(link);
  });
}
