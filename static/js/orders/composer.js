// The order being written: its fields, its odds, and the other things that the taps could mean.

import { fightMarks, fightOrder, offerCardsAt } from "../cards/fights.js";
import { Trial } from "../cards/trial.js";
import { button, h, icon, say } from "./dom.js";
import { chip, control } from "./fields.js";
import { named, readings, tapped, targets } from "./intent.js";
import { agreeing, formOf, labelOf, phraseOf } from "./offers.js";

const ODDS_DELAY = 120;

export class Composer {
  intent = null;
  /** While a line of the list is being changed: { line, offers }. */
  editing = null;
  #trial;
  #question = null;
  #answer = null;
  #timer;
  #showsAll = false;

  /** The desk gives `offers()`, `isLive()`, `ask(order, cards)`, `give(line)` and `render()`. */
  constructor(desk) {
    this.desk = desk;
    this.#reset();
  }

  get offers() {
    return this.editing?.offers ?? this.desk.offers();
  }

  get offer() {
    return this.offers.find(({ verb }) => verb === this.intent?.verb);
  }

  /** The order, once it is legal. */
  get order() {
    return this.offer ? formOf(this.offer, this.intent.given).order : null;
  }

  start(verb, given = {}, editing = null) {
    this.#reset();
    this.editing = editing;
    this.#intend({ verb, given, taps: [], free: false });
  }

  close() {
    this.#reset();
    this.#intend(null);
  }

  /** False if the tap means nothing. */
  tap(marks) {
    if (!this.intent && offerCardsAt(marks)) return true;
    const given = this.offer && fightOrder(this.offer, this.intent.given, marks);
    const intent = given ? { ...this.intent, given } : tapped(this.offers, this.intent, marks);
    if (intent === null) this.close();
    else if (intent) this.#intend(intent);
    return intent !== undefined;
  }

  /** What the board should show. */
  marks() {
    const { offer, intent } = this;
    if (!offer) return { chosen: [], lit: [] };
    const { chosen, lit } = fightMarks(offer, intent.given);
    return { chosen: [...named(offer, intent.given), ...chosen], lit: [...targets(this.offers, intent), ...lit] };
  }

  /** The way that the order would take, once the server has worked it out. */
  get way() {
    const isCurrent = this.offer && this.#answer?.question === this.#question;
    return isCurrent ? this.#answer.route?.map((id) => ({ kind: "territory", id })) : undefined;
  }

  #reset() {
    clearTimeout(this.#timer);
    this.#showsAll = false;
    this.editing = this.#question = this.#answer = null;
    this.#trial = new Trial((order, cards) => this.desk.ask(order, cards), () => this.desk.render());
  }

  #intend(intent) {
    this.intent = intent;
    this.desk.render();
  }

  #set({ field, likely }, value) {
    const { offer, intent } = this, { name } = field;
    if (likely[0]?.type !== "one_of") {
      // Kept even when it is out of range, since it may be half typed.
      return this.#intend({ ...intent, given: { ...intent.given, [name]: value }, free: false });
    }
    const { [name]: old, ...others } = intent.given;
    const taps = old === undefined ? intent.taps : [];
    this.#intend({ ...intent, given: agreeing(offer, { [name]: value, ...others }), taps, free: false });
  }

  #askOdds(order) {
    const question = order && JSON.stringify([order, this.desk.data.mark]);
    if (question === this.#question) return;
    this.#question = question;
    clearTimeout(this.#timer);
    if (!order) return void (this.#answer = null);
    this.#timer = setTimeout(async () => {
      const answer = await this.desk.ask(order, []);
      if (question !== this.#question) return;
      this.#answer = { question, ...answer.body };
      this.desk.render();
    }, ODDS_DELAY);
  }

  #forecast(order) {
    const { odds, remark, price, obstacle, errors, question } = this.#answer ?? {};
    const isOld = Boolean(question) && question !== this.#question;
    return h("div", { class: "forecast", "data-key": "forecast", "aria-live": "polite", "aria-busy": isOld },
      odds && h("p", { class: "odds" }, h("meter", { value: odds.chance, "aria-hidden": true }), odds.text),
      price && h("small", { class: "price" }, price),
      (obstacle || (order && errors)) && h("small", { class: "fault" }, obstacle ?? errors[0].reason),
      remark && h("small", {}, remark),
      this.#trial.view(order, odds, this.desk.data.mark));
  }

  #heading(offer, folded) {
    const rivals = this.intent.taps.length ? readings(this.offers, this.intent.taps) : [];
    const choose = (rival) => () => this.#intend({ ...this.intent, verb: rival.offer.verb, given: rival.given, free: false });
    const places = folded.filter(({ field }) => field.kind).map(({ field, value }) => labelOf(offer, field.name, value));
    const unfold = () => {
      this.#showsAll = true;
      this.desk.render();
    };
    return h("header", {},
      rivals.length > 1
        ? h("div", { class: "chips verbs" }, rivals.map((rival) =>
          chip(rival.offer.title, rival.offer === offer, choose(rival), { "data-verb": rival.offer.verb })))
        : h("h3", {}, offer.title),
      folded.length > 0 && button({ class: "folded", "aria-expanded": false, title: say("options"), onclick: unfold },
        h("span", {}, places.join(" → ") || say("options"))),
      icon("×", say("cancel"), () => this.close()));
  }

  /** Rows that wait behind one button: what was tapped on the board, and numbers seldom given. */
  #folded(rows) {
    if (this.#showsAll || this.editing) return [];
    const { given, taps } = this.intent, seldom = rows.filter(({ field, optional }) => optional && field.shape === "number");
    const wasTapped = ({ field, value }) => field.shape === "name" && field.name in given
      && taps.flat().some(({ kind, id }) => kind === field.kind && id === String(value));
    return rows.filter((row) => wasTapped(row) || (seldom.length > 1 && seldom.includes(row) && row.value == null));
  }

  view(isBusy) {
    const { offer } = this;
    if (!offer) return null;
    const { rows, values, order } = formOf(offer, this.intent.given);
    // For a number out of range, the server has the game's own reason.
    const isFilled = rows.every(({ optional, value }) => optional || value != null);
    const isMiscounted = !order && isFilled && rows.some(({ field, value }) => field.shape === "number" && value != null);
    this.#askOdds(isMiscounted ? { verb: offer.verb, ...values } : order);
    const reason = this.#answer?.question === this.#question ? this.#answer?.errors?.[0].reason : undefined;
    const onsubmit = (event) => {
      event.preventDefault();
      if (order && !isBusy) this.desk.give({ order, phrase: phraseOf(offer, order) });
    };
    // A flag that cannot be set is no choice.
    const isFixed = ({ field, choices }) => field.shape === "flag" && choices.every(({ values }) => !values.includes(true));
    const shown = rows.filter((row) => !row.isHidden && !isFixed(row)), folded = this.#folded(shown);
    return h("form", { id: "composer", class: "composer", novalidate: true, "data-key": "composer", "data-verb": offer.verb, "aria-label": offer.title, tabindex: -1, onsubmit },
      this.#heading(offer, folded),
      h("div", { class: "controls", "data-key": "controls" },
        shown.filter((row) => !folded.includes(row)).map((row) => control(offer, { ...row, reason }, (value) => this.#set(row, value)))),
      this.#forecast(order));
  }
}
