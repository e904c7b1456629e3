// Ending the player's part in a phase: what is sent first, what is asked, and when a press is ignored.

/** Longer than a double tap, and shorter than reading a new phase. */
const REST = 700;

/** @typedef {import("./desk.js").Desk} Desk */

export class Ending {
  /** Whether the player is being asked about what ending would waste. */
  isAsking = false;
  /** Whether the main button has only just got its meaning, so that a press was not meant for it. */
  isResting = false;
  #timer = 0;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** The live order that ends the turn or step, if one is on offer.
   * @returns {import("./compose.js").Offer | undefined} */
  get offer() {
    /** @type {{ offers: import("./compose.js").Offer[] }[]} */
    const pads = this.#desk.data.pads;
    return pads.flatMap(({ offers }) => offers).find(({ ends }) => ends);
  }

  rest() {
    this.isAsking = false;
    this.isResting = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.isResting = false;
      this.#desk.render();
    }, REST);
  }

  /** Sends all that is typed or tapped, and then ends the phase that the player is looking at.
   * @param {boolean} isSure Whether they have been asked already. */
  async finish(isSure) {
    const desk = this.#desk;
    const { phase } = desk.data;
    if (desk.isBusy || this.isResting) return;
    this.isAsking = false;
    // The open box goes first, while its reading is still the one that the player has seen.
    for (const mode of new Set([desk.mode, "standing", "sealed", "live"])) {
      const isStopped = desk.hasText(mode) && !(await desk.sendText(mode));
      if (isStopped || desk.data.phase !== phase) return;
    }
    if (!(await desk.saveAll()) || desk.data.phase !== phase) return;
    if (desk.data.waste.length && !isSure) {
      this.rest();
      this.isAsking = true;
      desk.render();
    } else if (this.offer) {
      await desk.play([{ verb: this.offer.verb }]);
    } else {
      await desk.setReady(true);
    }
  }
}
