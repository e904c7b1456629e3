// Taps on cards. The server has marked each button with the order that it begins.

import { compose } from "../orders/compose.js";
import { all, fightOf, myFights, offerCardsFor } from "./fights.js";

/**
 * @typedef {object} CardWish
 * @property {string} mode
 * @property {string} verb
 * @property {Record<string, any>} values
 * @property {boolean} review
 * @property {string[][]} [sets] Each set that the card is part of.
 */

const DOUBLE_TAP = 400;
/** The cards picked so far for a set.
 * @type {string[]} */
let picked = [];
let last = { wish: "", time: -Infinity };

/** @param {HTMLElement} button
 * @returns {CardWish} */
const wishOf = (button) => JSON.parse(button.dataset.card ?? "");

/** @param {CardWish} wish
 * @returns {string} */
const cardOf = ({ values }) => Object.values(values)[0][0];

/** @param {CardWish} wish */
const completes = ({ sets }) => sets?.find((set) => picked.every((card) => set.includes(card)));

/** @param {CardWish} wish */
function pick(wish) {
  const card = cardOf(wish);
  const set = completes(wish);
  if (picked.includes(card)) picked = picked.filter((each) => each !== card);
  else picked = set ? [...picked, card] : [card];
  if (picked.length === set?.length) {
    const [field] = Object.keys(wish.values);
    compose({ ...wish, values: { [field]: picked } });
    picked = [];
  }
  show();
}

/** @param {HTMLElement} row */
function fightIn(row) {
  const [from, to] = JSON.parse(row.dataset.route ?? "");
  return myFights().find(({ source, target }) => source === from && target === to);
}

function show() {
  const buttons = all("[data-card][aria-pressed]");
  picked = picked.filter((card) => buttons.some((each) => cardOf(wishOf(each)) === card));
  for (const button of buttons) {
    const wish = wishOf(button);
    button.setAttribute("aria-pressed", String(picked.includes(cardOf(wish))));
    button.closest(".face")?.classList.toggle("unfit", !completes(wish));
  }
  for (const row of all("[data-route]")) row.classList.toggle("my-fight", Boolean(fightIn(row)));
}

/** A double tap must not buy two.
 * @param {HTMLElement} button
 * @param {MouseEvent} event */
function isRepeat(button, { timeStamp: time, detail }) {
  const before = last;
  last = { wish: button.dataset.card ?? "", time };
  return detail > 0 && last.wish === before.wish && time - before.time < DOUBLE_TAP;
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  /** @type {HTMLElement | null} */
  const control = target.closest("[data-card], [data-fight], .my-fight");
  if (!control) return;
  if (!control.dataset.card) {
    const fight = control.dataset.fight ? fightOf(control) : fightIn(control);
    if (fight) offerCardsFor([fight]);
    return;
  }
  const wish = wishOf(control);
  if (wish.sets) pick(wish);
  else if (!isRepeat(control, event)) compose(wish);
});
document.addEventListener("warpost:updated", show);
show();
