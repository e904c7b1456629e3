// The player's coming battles, and the cards that can be named for each.

import { currentOffers, oddsOf } from "../orders/compose.js";
import { h, icon, say } from "../orders/dom.js";
import { branchesFor } from "../orders/offers.js";

/**
 * @typedef {Record<string, unknown>} Values
 * @typedef {import("../orders/compose.js").Offer} Offer
 * @typedef {{ kind: string, id: string }} Mark
 *
 * @typedef {object} Fight
 * @property {string} title
 * @property {string} [odds] With no card, in words.
 * @property {string} source
 * @property {string} target
 * @property {Record<string, Values>} orders By verb, the fields that name this battle.
 */

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {HTMLElement} chip
 * @returns {Fight} */
export const fightOf = (chip) => ({
  ...JSON.parse(chip.dataset.fight ?? ""),
  title: chip.firstChild?.textContent?.trim(),
  odds: chip.dataset.odds,
});

export const myFights = () => all("[data-fight]").map(fightOf);

/** The order's values once it names the battle, or null if it cannot.
 * @param {Offer | undefined} offer
 * @param {Values} given
 * @param {Fight} fight */
function naming(offer, given, fight) {
  const own = offer && fight.orders[offer.verb];
  const values = { ...given, ...own };
  return own && branchesFor(offer, values).length ? values : null;
}

/** The battles at a tapped territory. One that is fought there comes before one that starts there.
 * @param {Fight[]} fights
 * @param {Mark[]} marks */
function fightsAt(fights, marks) {
  const place = marks.find(({ kind }) => kind === "territory")?.id;
  const there = fights.filter(({ target }) => target === place);
  return there.length ? there : fights.filter(({ source }) => source === place);
}

/** The battles that an open order could name by a field which the map does not fill by itself.
 * @param {Offer} offer
 * @param {Values} given */
function openTo(offer, given) {
  /** @param {Values} own */
  const isOnMap = (own) => offer.fields.some(({ name, kind }) => kind && name in own);
  return myFights().filter(
    (fight) => naming(offer, given, fight) && !isOnMap(fight.orders[offer.verb]),
  );
}

/** What the map should show of those battles.
 * @param {Offer} offer
 * @param {Values} given */
export function fightMarks(offer, given) {
  /** @param {Fight[]} fights */
  const marks = (fights) => fights.map(({ target }) => ({ kind: "territory", id: target }));
  /** @param {Fight} fight */
  const isNamed = (fight) =>
    Object.entries(fight.orders[offer.verb]).every(([name, value]) => given[name] === value);
  const open = openTo(offer, given);
  return { lit: marks(open), chosen: marks(open.filter(isNamed)) };
}

/** The open order's values after a tap on one of them. Another tap takes the next battle there.
 * @param {Offer} offer
 * @param {Values} given
 * @param {Mark[]} marks */
export function fightOrder(offer, given, marks) {
  const orders = fightsAt(openTo(offer, given), marks).map((each) => naming(offer, given, each));
  const now = orders.findIndex((each) => JSON.stringify(each) === JSON.stringify(given));
  return orders[(now + 1) % orders.length];
}

/** The hand's buttons that can name this battle, each with the order that it would then begin.
 * @param {Fight} fight */
function playsFor(fight) {
  return all("#pane-cards [data-card]").flatMap((button) => {
    const wish = JSON.parse(button.dataset.card ?? "");
    const offer = currentOffers().find(
      ({ mode, verb }) => mode === wish.mode && verb === wish.verb,
    );
    const values = wish.mode === "sealed" && naming(offer, wish.values, fight);
    return values ? [{ button, wish: { ...wish, values, review: false } }] : [];
  });
}

/** A copy of the card, with the odds that it would give, and only the button for this battle.
 * @param {ReturnType<typeof playsFor>[number]} play */
function cardOf({ button, wish }) {
  const card = /** @type {HTMLElement} */ (button.closest("li")?.cloneNode(true));
  const copy = /** @type {HTMLElement} */ (button.cloneNode(true));
  const odds = h("b", { class: "gives" });
  copy.dataset.card = JSON.stringify(wish);
  card.querySelector(".uses")?.replaceChildren(copy);
  copy.parentElement?.before(odds);
  oddsOf({ verb: wish.verb, ...wish.values }).then((found) => odds.append(found?.text ?? ""));
  return card;
}

/** @param {Fight[]} fights */
export function offerCardsFor(fights) {
  const none = document.getElementById("fights")?.dataset.none;
  const sections = fights.map((fight) => {
    const cards = playsFor(fight).map(cardOf);
    return [
      h("h2", {}, fight.title),
      fight.odds && h("p", { class: "muted" }, fight.odds),
      cards.length ? h("ul", { class: "hand" }, cards) : h("p", {}, none),
    ];
  });
  const dialog = h(
    "dialog",
    { class: "fight-cards", "aria-label": fights[0].title },
    h(
      "div",
      {},
      icon("×", say("close"), () => dialog.close()),
      sections,
    ),
  );
  // It waits for the press, so that the end of the tap which opened it cannot act inside it.
  let isPressed = false;
  dialog.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  dialog.addEventListener(
    "click",
    (/** @type {MouseEvent} */ event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.detail && (!isPressed || event.detail > 1)) event.stopPropagation();
      else if (target === dialog || target.closest("[data-card]")) dialog.close();
    },
    true,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** False if there is no battle there, or if no card suits it and the tap could be for another order.
 * @param {Mark[]} marks */
export function offerCardsAt(marks) {
  const isWatching = currentOffers().every(({ mode }) => mode === "standing");
  const fights = fightsAt(myFights(), marks).filter((each) => isWatching || playsFor(each).length);
  if (fights.length) offerCardsFor(fights);
  return fights.length > 0;
}
