/** Live updates: ask each second whether anything has changed, and if so fetch the page again. */

import { countUpdate, redrawAroundOrder } from "./forms.js";
import { LOST, alarm, exchange, fetchWithin, inTurn } from "./requests.js";
import { setServerTime } from "./times.js";

const INTERVAL = 1000;
const INTERVALS_WHEN_HIDDEN = 10;

const main = () => /** @type {HTMLElement} */ (document.querySelector("main"));

/** Counts redraws, to tell a pulse that was asked for before the last one. */
let redraws = 0;

/**
 * If the pulse differs only in its second half, nothing but the sheet has changed, and the orders are enough.
 * @param {string} pulse
 */
async function refresh(pulse) {
  const { pulse: shown, refresh: whole, refreshOrders } = main().dataset;
  const onlySheet = pulse.split(".")[0] === shown?.split(".")[0];
  const reply = await exchange((onlySheet && refreshOrders) || whole || "");
  if (!reply.ok) return;
  const refusal = document.querySelector(".refused");
  const refusedIn = refusal?.parentElement;
  countUpdate();
  await redrawAroundOrder(reply.page);
  if (refusal && refusedIn?.isConnected && !refusal.isConnected) refusedIn.append(refusal);
  else if (refusal && !refusal.isConnected) (document.getElementById("refusals") ?? main()).prepend(refusal);
}

async function listen() {
  const asked = redraws;
  const response = await fetchWithin(main().dataset.pulseUrl ?? "", {}, 10 * INTERVAL);
  if (response.status === 404) return alarm("This link has been replaced. Ask for the new one.");
  if (!response.ok) return alarm(LOST);
  alarm("");
  const { pulse, now } = await response.json();
  setServerTime(now);
  const behind = () => asked === redraws && main().dataset.refresh && pulse !== main().dataset.pulse;
  if (behind()) await inTurn(async () => void (behind() && (await refresh(pulse))));
}

/** A reply with only the orders in it brings the second half of the pulse, which is the sheet's. */
function takeSheetPulse() {
  redraws++;
  const marker = document.querySelector("[data-sheet-pulse]");
  if (!marker) return;
  main().dataset.pulse = `${main().dataset.pulse?.split(".")[0]}.${marker.getAttribute("data-sheet-pulse")}`;
  marker.removeAttribute("data-sheet-pulse");
}

export async function watchPulse() {
  document.addEventListener("redrawn", takeSheetPulse);
  for (let count = 0; main().dataset.pulseUrl; count++) {
    if (!document.hidden || count % INTERVALS_WHEN_HIDDEN === 0) await listen().catch(() => alarm(LOST));
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
  }
}
