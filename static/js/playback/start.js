// Loads the player when a Play button is pressed, and shows the news since the last visit.

const host = /** @type {Element} */ (document.querySelector("#board-overlay, .history .picture"));
const source = document.getElementById("news");
/** @type {HTMLElement | null} */
let shown = null;
let last = { until: "", phase: "" };
let wasAway = true;

/** Clears the board. The news can still be read and played above the reports. */
function putAside() {
  if (shown?.parentElement === host) document.getElementById("pane-report")?.prepend(shown);
}

function dismiss() {
  shown?.remove();
  shown = null;
}

/** News of the open phase waits while the player watches, and is told when the phase turns. */
function showNews() {
  const card = /** @type {HTMLElement | null | undefined} */ (source?.querySelector(".news"));
  const form = card?.querySelector("form");
  if (!card || !form || document.hidden) return;
  const { csrf, ...seen } = Object.fromEntries(new FormData(form));
  const fresh = { until: JSON.stringify(seen), phase: String(seen.phase) };
  if (fresh.until === last.until) return card.remove();
  if (!wasAway && fresh.phase === last.phase) return;
  dismiss();
  const title = card.querySelector("h2");
  if (title && !wasAway) title.textContent = title.dataset.watched ?? "";
  [shown, last, wasAway] = [card, fresh, false];
  host.prepend(card);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dismiss();
  });
  // If this is lost, the news is only shown once more.
  fetch(`/api/v1${form.getAttribute("action")}`, {
    method: "PUT",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": String(csrf) },
    body: fresh.until,
  }).catch(() => {});
}

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-playback]");
  if (!(button instanceof HTMLElement)) return;
  const { playback, start } = button.dataset;
  const { play } = await import("./player.js");
  document.dispatchEvent(new CustomEvent("warpost:pane", { detail: { size: "peek" } }));
  putAside();
  play(host, { phase: Number(playback), start: Number(start ?? 0) }, start !== undefined);
});

if (source) {
  for (const part of document.querySelectorAll("#board, #card-table")) {
    part.addEventListener("pointerdown", putAside);
  }
  // Any sooner, and the news would push a report's button from under the finger.
  document.getElementById("sheet")?.addEventListener("click", putAside);
  document.addEventListener("warpost:updated", showNews);
  document.addEventListener("visibilitychange", () => {
    wasAway ||= document.hidden;
    showNews();
  });
  showNews();
  wasAway = document.hidden;
  last.phase ||= source.dataset.phase ?? "";
}
