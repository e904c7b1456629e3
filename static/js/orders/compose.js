// How other scripts read the offers, and begin an order. It imports nothing of the desk.

/**
 * @typedef {object} Offer As `GET /offers` describes it.
 * @property {string} verb
 * @property {string} title
 * @property {"live" | "sealed" | "standing"} mode
 * @property {boolean} ends Whether it ends the turn or step at once.
 * @property {{ name: string, label: string, shape: string, kind: string | null }[]} fields
 * @property {Record<string, any>[]} branches
 * @property {Record<string, Record<string, string>>} labels
 *
 * @typedef {object} Wish The detail of `warpost:compose`.
 * @property {string} [mode] Left out: the open list if it offers the order, else the first that does.
 * @property {string} verb
 * @property {Record<string, unknown>} [values]
 * @property {boolean} [review] Opens the form even if nothing remains to choose.
 */

/** @type {Offer[]} */
let offers = [];

/** The offers of every mode. `warpost:offers` is fired on the document when they change. */
export const currentOffers = () => offers;

/** Opens the order's form, or gives the order if nothing remains to choose.
 * @param {Wish} detail */
export function compose(detail) {
  document.dispatchEvent(new CustomEvent("warpost:compose", { detail }));
}

/** The odds of an order if it were added to this phase's list.
 * @type {(order: object) => Promise<{ text: string } | undefined>} */
export let oddsOf = async () => undefined;

/** @param {typeof oddsOf} source */
export function shareOdds(source) {
  oddsOf = source;
}

/** @param {{ offers: Offer[] }[]} pads */
export function announceOffers(pads) {
  offers = pads.flatMap((pad) => pad.offers);
  document.dispatchEvent(new CustomEvent("warpost:offers", { detail: offers }));
}
