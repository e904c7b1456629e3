// Keeps an open page current.

import { call } from "./server.js";

const regionsOf = (page) => [...page.querySelectorAll("[data-region]:not(svg *)")];
const served = new WeakMap();

function isBeingFilled(region) {
  return [...region.querySelectorAll("input:not([type=hidden]), textarea, select")].some((field) => {
    if (field === document.activeElement) return true;
    if (field.options) return [...field.options].some((each, at) => at && each.selected && !each.defaultSelected);
    return field.type === "checkbox" || field.type === "radio"
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue;
  });
}

/** Takes the regions that have changed. False if one had to wait for someone's typing. */
export function takeRegions(page) {
  let complete = true;
  for (const fresh of regionsOf(page)) {
    const name = fresh.dataset.region, html = fresh.innerHTML;
    const region = regionsOf(document).find((each) => each.dataset.region === name);
    if (!region || html === (served.get(region) ?? region.innerHTML)) continue;
    if (isBeingFilled(region)) {
      complete = false;
      continue;
    }
    const opened = [...region.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
    for (const summary of fresh.querySelectorAll("summary")) {
      summary.parentElement.open ||= opened.includes(summary.textContent);
    }
    served.set(region, html);
    region.replaceChildren(...fresh.childNodes);
  }
  document.dispatchEvent(new Event("warpost:updated"));
  return complete;
}

/** Polls while the page is in sight, and at once when the player or the connection returns. */
export function watch(game, onPulse, seconds) {
  let timer, busy, wanted;
  async function beat() {
    clearTimeout(timer);
    wanted = busy;
    if (busy) return;
    busy = true;
    try {
      if (!document.hidden) await onPulse(await call("GET", game, "pulse"));
    } finally {
      busy = false;
      timer = setTimeout(beat, wanted ? 0 : seconds() * 1000);
    }
  }
  document.addEventListener("visibilitychange", beat);
  addEventListener("online", beat);
  addEventListener("focus", beat);
  // Back and Forward show the page as it was: frozen in memory, or loaded from the cache.
  addEventListener("pageshow", ({ persisted }) => persisted && beat());
  const isRestored = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  timer = setTimeout(beat, isRestored || document.wasDiscarded ? 0 : seconds() * 1000);
  /** Call this when the pace may have changed. */
  return () => {
    if (busy) return;
    clearTimeout(timer);
    timer = setTimeout(beat, seconds() * 1000);
  };
}
