/** The count of messages that have come since this browser last showed them. */

import { store, stored } from "./storage.js";

export function watchMessages() {
  document.addEventListener("redrawn", () => {
    for (const badge of document.querySelectorAll("[data-messages]")) {
      const count = Number(badge.getAttribute("data-messages"));
      if (document.getElementById("messages")) store("read", count);
      const unread = count - (stored("read") ?? 0);
      badge.textContent = unread > 0 ? String(unread) : "";
    }
  });
}
