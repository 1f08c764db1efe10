/**
 * The way back from a game begun by "Play a bot now". A seat's page is never told the host's address,
 * so the tab remembers it.
 */

/** @param {Element} element */
const keyOf = (element) => `play again ${element.getAttribute("data-play-again")}`;

function link() {
  const form = document.querySelector("form[data-play-again]");
  try {
    if (form) sessionStorage.setItem(keyOf(form), location.pathname);
    for (const each of document.querySelectorAll("a[data-play-again]")) {
      const address = sessionStorage.getItem(keyOf(each));
      if (address) Object.assign(each, { href: address, hidden: false });
    }
  } catch {
    // With storage switched off, the links stay hidden.
  }
}

export function watchPlayAgain() {
  document.addEventListener("redrawn", link);
}
