// "What if": the odds of an order with some of the player's cards, none of which is played.

import { h, say } from "../orders/dom.js";

/**
 * @typedef {{ text: string, chance: number, cards: Record<string, string> }} Odds
 * @typedef {(order: object, cards: string[]) => Promise<{ body?: { odds?: Odds } }>} Ask
 */

export class Trial {
  /** @type {string[]} */
  #cards = [];
  #isOpen = false;
  #asked = "";
  /** @type {{ question: string, odds?: Odds } | null} */
  #answer = null;
  #ask;
  #render;

  /** @param {Ask} ask
   * @param {() => void} render */
  constructor(ask, render) {
    this.#ask = ask;
    this.#render = render;
  }

  /** The order's own odds stay outside this box, so that a tick never seems to change them.
   * @param {object | null} order
   * @param {Odds | undefined} odds The order's own, which name the cards worth trying.
   * @param {unknown} basis Changes when the same order could have other odds. */
  view(order, odds, basis) {
    const offered = Object.entries(odds?.cards ?? {});
    if (!order || !offered.length) return null;
    const tried = this.#cards.filter((card) => offered.some(([id]) => id === card));
    const question = JSON.stringify([order, tried, basis]);
    if (tried.length) this.#follow(question, order, tried);
    const result = tried.length && this.#answer?.question === question && this.#answer.odds;
    /** @param {{ target: HTMLDetailsElement }} event */
    const ontoggle = ({ target }) => {
      this.#isOpen = target.open;
    };
    return h(
      "details",
      { class: "trial", "data-key": "trial", open: this.#isOpen, ontoggle },
      h("summary", {}, say("suppose")),
      offered.map(([card, name]) => this.#tick(card, name)),
      h("output", {}, result ? say("supposed", result.text) : null),
      h("small", {}, say("onlySupposed")),
    );
  }

  /** @param {string} card
   * @param {string} name */
  #tick(card, name) {
    const checked = this.#cards.includes(card);
    const onchange = () => {
      this.#cards = checked ? this.#cards.filter((each) => each !== card) : [...this.#cards, card];
      this.#isOpen = true;
      this.#render();
    };
    const box = h("input", { type: "checkbox", checked, onchange });
    return h("label", { class: "check", "data-key": card }, box, name);
  }

  /** @param {string} question
   * @param {object} order
   * @param {string[]} cards */
  async #follow(question, order, cards) {
    if (question === this.#asked) return;
    this.#asked = question;
    const { body } = await this.#ask(order, cards);
    if (question !== this.#asked) return;
    this.#answer = { question, odds: body?.odds };
    this.#render();
  }
}
