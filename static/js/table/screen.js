// Turns the game page into one screen.

import "./back.js";
import "./menu.js";
import "./sheet.js";
import "./turning.js";

const table = /** @type {HTMLElement} */ (document.getElementById("table"));
const key = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".map-key"));
let isNewPhase = true;
let wasRaised = false;

/** @param {string} size */
function openOrders(size) {
  document.dispatchEvent(new CustomEvent("warpost:pane", { detail: { name: "orders", size } }));
}

// A phone's keyboard covers the page without resizing it, so the page takes the height that is left.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  const isCovered = visualViewport.height < document.documentElement.clientHeight - 1;
  document.body.style.height = isCovered ? `${visualViewport.height}px` : "";
  table.classList.toggle("keyboard", isCovered);
  scrollTo(0, 0);
  if (isCovered) document.activeElement?.scrollIntoView({ block: "nearest" });
});

/** A browser remembers a failed import, so each new try needs a new address. */
let talk = "../talk.js";
function loadTalk() {
  const tried = talk;
  if (table.dataset.pane !== "talk") return;
  import(tried).catch(() => {
    talk = `${tried}?`;
  });
}
document.addEventListener("warpost:pane-shown", loadTalk);
addEventListener("online", loadTalk);

document.addEventListener("warpost:turned", () => {
  isNewPhase = true;
});
// Orders that cannot be begun on the board must not wait unseen in a closed sheet. When they can be
// again, the board gets its room back.
document.addEventListener("warpost:offers", (event) => {
  /** @type {import("../orders/compose.js").Offer[]} */
  const all = /** @type {CustomEvent} */ (event).detail;
  const offers = all.filter(({ mode }) => mode !== "standing");
  const isOnBoard = offers.some(({ fields }) =>
    fields.some(({ kind }) => document.querySelector(`#board [data-kind="${kind}"], .tile`)),
  );
  const isNeeded = (offers.length && !isOnBoard) || document.querySelector(".victory, .guide");
  const { pane, size } = table.dataset;
  if (isNewPhase && isNeeded && size === "peek") {
    openOrders("half");
    wasRaised = true;
  } else if (isNewPhase && !isNeeded && wasRaised) {
    const isInUse = document.activeElement?.matches("textarea");
    if (pane === "orders" && size === "half" && !isInUse) openOrders("peek");
    wasRaised = false;
  }
  isNewPhase = false;
});

addEventListener("pointerdown", ({ target }) => {
  if (key && !key.contains(/** @type {Node} */ (target))) key.open = false;
});
addEventListener("keydown", (event) => {
  if (key && event.key === "Escape") key.open = false;
});
