// The card table: a tapped card opens in full, and a phone shows either the cards or the map.

import { currentOffers } from "../orders/compose.js";

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const table = one("#card-table");
const dialog = /** @type {HTMLDialogElement} */ (one("#card-shown"));
const holder = one("#card-shown > div");
const switches = [...table.querySelectorAll(".modes button")];
const marker = () => one("#card-table [data-begins]").dataset;
let { phase } = marker();
let lastRolled = table.querySelector(".latest-rolls .report")?.textContent;
/** The small card whose face is open.
 * @type {Element | null} */
let opened = null;

/** @param {string | null | undefined} side */
function turnTo(side) {
  table.dataset.shows = side ?? "cards";
  for (const each of switches) each.ariaPressed = String(each.getAttribute("value") === side);
}

/** @param {Element} tile */
function open(tile) {
  const { content } = /** @type {HTMLTemplateElement} */ (tile.nextElementSibling);
  opened = tile;
  holder.replaceChildren(document.importNode(content, true));
  if (!dialog.open) dialog.showModal();
}

/** @param {string} verb */
const fieldsOf = (verb) => currentOffers().find((offer) => offer.verb === verb)?.fields ?? [];

/** Adds the card to the list of an order that is being written, such as cards to discard.
 * @param {import("../orders/compose.js").Wish} wish */
function addToOpenOrder({ verb, values = {} }) {
  const field = fieldsOf(verb).find(({ name, shape }) => shape === "names" && values[name]);
  if (!field || document.getElementById("composer")?.dataset.verb !== verb) return false;
  const detail = [{ kind: field.kind, id: String(values[field.name]) }];
  document.dispatchEvent(new CustomEvent("warpost:tap", { detail }));
  return true;
}

table.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("button");
  // The second half of a double tap on a card must not press what has opened under it.
  if (event.detail > 1 && dialog.contains(target)) return event.stopPropagation();
  if (target === dialog) dialog.close();
  if (!control) return;
  if (control.matches(".tile")) open(control);
  else if (switches.includes(control)) turnTo(control.value);
  else if (control.dataset.card) {
    dialog.close();
    const wish = JSON.parse(control.dataset.card);
    if (wish.review && addToOpenOrder(wish)) event.stopPropagation();
  }
});

// An order that names regions is written on the map, with room under it for the path and its roll.
// Once any form closes, the sheet drops, since it would hide the hand.
let wasOnMap = false;
let lastVerb = "";
new MutationObserver(() => {
  const verb = document.getElementById("composer")?.dataset.verb ?? "";
  const isOnMap = fieldsOf(verb).some(({ kind }) => kind === "territory");
  const hasClosed = Boolean(lastVerb) && !verb;
  lastVerb = verb;
  if (isOnMap === wasOnMap && !hasClosed) return;
  wasOnMap = isOnMap;
  if (isOnMap) turnTo("map");
  if (!isOnMap && verb) return;
  const detail = { size: isOnMap ? "half" : "peek" };
  document.dispatchEvent(new CustomEvent("warpost:pane", { detail }));
}).observe(one("#desk"), { childList: true, subtree: true, attributeFilter: ["data-verb"] });

document.addEventListener("warpost:updated", () => {
  if (dialog.open && !opened?.isConnected) {
    const name = opened?.querySelector(".name")?.textContent;
    const same = [...table.querySelectorAll(".tile")].filter(
      (tile) => tile.querySelector(".name")?.textContent === name,
    );
    if (same.length === 1 && marker().phase === phase) open(same[0]);
    else dialog.close();
  }
  const rolled = table.querySelector(".latest-rolls .report")?.textContent;
  const hasRolled = Boolean(rolled) && rolled !== lastRolled;
  if (hasRolled) one("#card-table .areas").scrollTop = 0;
  if (hasRolled || marker().phase !== phase) table.toggleAttribute("data-rolled", hasRolled);
  lastRolled = rolled;
  if (marker().phase === phase) return;
  phase = marker().phase;
  turnTo(marker().begins);
  one("#card-table .areas").scrollTop = 0;
  one("#card-table .at-hand").scrollLeft = 0;
});
