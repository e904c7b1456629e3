// The player's desk: what they are ordering, in which way, and what is sent to the server.

import { announceOffers } from "./compose.js";
import { Composer } from "./composer.js";
import { Draft, gist, stored } from "./drafts.js";
import { branchesFor, formOf, isDecided, phraseOf } from "./offers.js";
import { Reading } from "./reading.js";
import { call } from "./server.js";

export class Desk {
  /** The last refusal of something other than a draft: { detail, errors }. */
  problem = null;
  loggedOut = false;
  isBusy = false;
  /** How many times the player has asked for something to be sent. */
  attempts = 0;
  lastPlayed = null;
  /** Whether the text was not sent, because its reading must be looked at first. */
  isHeld = false;
  /** The text boxes, and their lists of examples, that are open. */
  typing = new Set();

  /** The page gives `render()`, `refresh()`, and `outdate()` for a reading that is under way. */
  constructor(data, page) {
    Object.assign(this, page, { data });
    this.composer = new Composer(this);
    this.reading = new Reading(this.render);
    this.drafts = { sealed: new Draft(this, "sealed"), standing: new Draft(this, "standing") };
    this.mode = data.pads[0]?.mode;
    this.textKey = `warpost:${data.account}:${data.game}:${data.seat}:text`;
    /** By mode, what is in a text box and not yet saved: { text, adds, phase, sent }.
     * Without `adds` it replaces the list. `sent` has lists that may have arrived although no answer did. */
    this.texts = stored(this.textKey) ?? {};
    for (const [mode, form] of Object.entries(data.sent)) {
      if (form.text) this.texts[mode] = { text: form.text.at(-1), adds: "adds" in form && !form.replace, phase: data.phase };
    }
    const unsent = data.pads.map(({ mode }) => mode).filter((mode) => this.texts[mode]);
    this.typing = new Set(unsent);
    this.mode = unsent[0] ?? this.mode;
    this.#forgetArrived();
    announceOffers(data.pads);
  }

  get pad() {
    return this.data.pads.find(({ mode }) => mode === this.mode);
  }

  get draft() {
    return this.drafts[this.mode];
  }

  /** Whether the open list is saved. Any other list that is not saved counts against it. */
  get state() {
    const { drafts, texts } = this;
    const isUnsaved = this.data.pads.some(({ mode }) => drafts[mode] && (texts[mode] || drafts[mode].state === "unsaved"));
    return isUnsaved ? "unsaved" : this.draft?.state;
  }

  get typed() {
    return this.texts[this.mode] ?? { text: "", adds: true };
  }

  /** What to ask the server about the open text box. */
  get question() {
    const { mode, data, typed: { text, adds } } = this;
    if (!this.pad || !this.texts[mode]) return null;
    return { game: data.game, body: { text, mode, add: Boolean(adds) }, basis: [data.mark, this.draft?.revision] };
  }

  offers() {
    return this.pad?.offers ?? [];
  }

  isLive() {
    return this.mode === "live";
  }

  take(data) {
    const old = this.data, isWriting = this.composer.intent || this.texts[this.mode];
    this.data = data;
    const isNew = data.phase !== old.phase || data.pads[0]?.mode !== old.pads[0]?.mode;
    if (!this.pad || (isNew && !isWriting)) this.mode = data.pads[0]?.mode;
    if (isNew) this.lastPlayed = null;
    if (!this.composer.offer || (isNew && this.composer.editing)) this.composer.close();
    for (const draft of Object.values(this.drafts)) draft.reconcile();
    this.#forgetArrived();
    announceOffers(data.pads);
  }

  /** Begins the order that another script asks for, if it is on offer. See compose.js. */
  compose({ mode, verb, values = {}, review = false }) {
    const fitting = this.data.pads.flatMap(({ offers }) => offers).filter((offer) =>
      offer.verb === verb && offer.mode === (mode ?? offer.mode) && branchesFor(offer, values).length);
    const offer = fitting.find((each) => each.mode === this.mode) ?? fitting[0];
    if (!offer || this.isBusy) return;
    this.choose(offer.mode);
    this.composer.start(verb, values);
    const { order } = formOf(offer, values);
    if (!review && isDecided(offer, values)) this.give({ order, phrase: phraseOf(offer, order) });
  }

  /** Text that was saved although the answer was lost must not be added again. */
  #forgetArrived() {
    for (const { mode, lines } of this.data.pads) {
      if (!this.texts[mode]?.sent?.includes(gist(lines))) continue;
      this.#keepText(mode, undefined);
      this.problem = null;
    }
  }

  choose(mode) {
    this.mode = mode;
    this.problem = null;
    this.isHeld = false;
    this.composer.close();
  }

  /** The list as it would be with this line added, or in the place of the one being changed. */
  #with(line) {
    const lines = [...this.draft?.lines ?? []], at = this.editedPlace();
    lines[at ?? lines.length] = line;
    return { lines, at: at ?? lines.length - 1 };
  }

  /** Found anew each time, since the list may be changed while one of its lines is open. */
  editedPlace() {
    const { editing } = this.composer, lines = this.draft?.lines ?? [];
    const isIt = (line) => line && Object.entries(editing.order)
      .every(([name, value]) => JSON.stringify(line.order[name] ?? false) === JSON.stringify(value));
    const at = !editing ? -1 : isIt(lines[editing.at]) ? editing.at : lines.findIndex(isIt);
    return at < 0 ? null : at;
  }

  #trial(path, { lines, at }, more) {
    const orders = lines.map(({ order }) => order);
    return call("POST", this.data.game, path, { mode: this.mode, orders, line: at + 1, ...more });
  }

  ask(order, cards) {
    return this.#trial("odds", this.#with({ order }), { cards });
  }

  async edit(at) {
    const { lines } = this.draft, { order } = lines[at], { verb, ...given } = order, { mode } = this;
    const answer = await this.#trial("offers", { lines, at });
    if (mode === this.mode) this.composer.start(verb, given, { at, order, offers: answer.ok ? answer.body : this.offers() });
  }

  async give(line) {
    this.problem = null;
    if (!this.isLive()) {
      const { lines } = this.#with(line);
      this.composer.close();
      return this.draft.change(lines);
    }
    if (await this.#play({ orders: [line.order] })) this.lastPlayed = line;
    this.render();
    document.querySelector(".latest li:last-child")?.scrollIntoView({ block: "nearest" });
  }

  /** The live action just played, if it could be played again. */
  repeatable() {
    const { verb, ...given } = this.lastPlayed?.order ?? {};
    const offer = this.isLive() && this.offers().find((each) => each.verb === verb);
    const order = offer && formOf(offer, given).order;
    return order && Object.keys(given).length && Object.keys(given).every((name) => name in order) ? this.lastPlayed : null;
  }

  /** Changes the open box's `text`, or whether it `adds`. */
  type(change) {
    const typed = { phase: this.data.phase, ...this.typed, ...change };
    this.isHeld = false;
    this.#keepText(this.mode, typed.text.trim() || !typed.adds ? typed : undefined);
    this.render();
  }

  forgetText(mode) {
    this.isHeld = false;
    this.#keepText(mode, undefined);
    this.render();
  }

  #keepText(mode, typed) {
    this.texts = { ...this.texts, [mode]: typed };
    stored(this.textKey, Object.values(this.texts).some(Boolean) ? this.texts : null);
  }

  /** Sends the orders that the reading shows, so that nothing is read anew on the way. */
  sendText(more = {}) {
    const { mode, draft, reading, typed: { text, phase } } = this;
    if (!this.texts[mode]) return false;
    const seen = reading.isCurrent && reading.answer?.ok ? reading.answer : null;
    const sent = () => this.texts[mode]?.text === text && this.#keepText(mode, undefined);
    if (!draft) return seen?.body.ok && this.#play({ orders: seen.body.orders }, sent);
    const { question } = this, wasSaving = Boolean(draft.unsaved) && draft.trouble !== "late";
    return this.#send(async () => {
      await draft.save();
      // Tapped orders that the server lacks would be lost.
      if (draft.state === "unsaved") return null;
      const { revision } = draft, isSeen = seen && !wasSaving;
      const answer = isSeen ? seen : await reading.ask(question);
      if (!answer.ok) return answer;
      const { ok, orders } = answer.body;
      this.isHeld = !ok || (!isSeen && draft.missingFrom(orders).length > 0);
      if (this.isHeld) return void this.typing.add(mode);
      const typed = this.texts[mode], list = gist(orders.map((order) => ({ order })));
      if (typed && list !== gist(draft.lines)) this.#keepText(mode, { ...typed, sent: [...typed.sent ?? [], list] });
      const saved = await draft.put({ orders, ...more }, revision, phase);
      // Having been told of the clash, the player may send it again on purpose.
      if (saved.status === 409 && this.texts[mode]) this.#keepText(mode, { ...this.texts[mode], phase: undefined });
      return saved;
    }, sent);
  }

  setReady(ready) {
    const draft = this.drafts.sealed;
    if (ready && draft.pad && this.texts.sealed) {
      this.choose("sealed");
      return this.sendText({ ready });
    }
    const { phase } = this.data;
    return this.#send(async () => {
      await draft.save();
      if (ready && draft.state === "unsaved") return null;
      const orders = ready && draft.pad ? draft.lines.map(({ order }) => order) : undefined;
      return draft.put({ orders, ready }, orders ? draft.revision : null, phase);
    });
  }

  #play(body, onDone) {
    const { game, after } = this.data;
    if (this.loggedOut) return false;
    return this.#send(() => call("POST", game, "actions", { ...body, after }), (played) => {
      if (played.refused.length) this.problem = { errors: played.refused };
      this.composer.close();
      onDone?.();
    });
  }

  async #send(request, onDone) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.attempts += 1;
    this.problem = null;
    this.render();
    const answer = await request();
    if (answer?.ok) onDone?.(answer.body);
    else if (answer?.status === 401) this.loggedOut = true;
    else if (answer) this.problem = answer.body ?? {};
    if (answer?.ok || answer?.status === 409) await this.refresh();
    this.isBusy = false;
    this.render();
    return answer?.ok;
  }
}
