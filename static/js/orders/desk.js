// The player's desk: what they are ordering, in which way, and what is sent to the server.

import { announceOffers } from "./compose.js";
import { Composer } from "./composer.js";
import { Draft, gist, stored } from "./drafts.js";
import { Ending } from "./ending.js";
import { branchesFor, combined, formOf, isDecided, phraseOf } from "./offers.js";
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

  /** The page gives `render()`, `refresh()`, `showLine(at)`, and `outdate()` for a reading that is under way. */
  constructor(data, page) {
    this.data = data;
    this.render = page.render;
    this.refresh = page.refresh;
    this.showLine = page.showLine;
    this.outdate = page.outdate;
    this.composer = new Composer(this);
    this.ending = new Ending(this);
    this.reading = new Reading(this.render);
    this.drafts = { sealed: new Draft(this, "sealed"), standing: new Draft(this, "standing") };
    this.mode = data.pads[0]?.mode;
    this.textKey = `warpost:${data.account}:${data.game}:${data.seat}:text`;
    /** By mode, what is in a text box and not yet saved: { text, adds, base, phase, sent, isQueued }.
     * Without `adds` it replaces the orders in `base`. `sent` has lists that may have arrived although
     * no answer did. Queued text is saved as soon as the server answers again. */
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

  /** Whether all is saved. With nothing to save, whether this phase's orders have been. */
  get state() {
    const lists = this.data.pads.map(({ mode }) => this.drafts[mode]).filter(Boolean);
    const states = lists.map(({ mode, state }) => this.texts[mode] ? "unsaved" : state);
    const found = ["unsaved", "saving"].find((state) => states.includes(state));
    if (found || this.isLive()) return found ?? states.find((state) => state === "saved");
    return this.draft?.state === "saved" ? "saved" : states[0];
  }

  get typed() {
    return this.texts[this.mode] ?? { text: "", adds: true };
  }

  hasText(mode) {
    return Boolean(this.texts[mode]) && this.data.pads.some((pad) => pad.mode === mode);
  }

  /** The modes whose text waits for the connection. */
  get queued() {
    return Object.keys(this.drafts).filter((mode) => this.hasText(mode) && this.texts[mode].isQueued);
  }

  /** What to ask the server about a text box. */
  question(mode = this.mode) {
    if (!this.hasText(mode)) return null;
    const { data, texts: { [mode]: { text, adds } } } = this;
    return { game: data.game, body: { text, mode, add: Boolean(adds) }, basis: [data.mark, this.drafts[mode]?.revision] };
  }

  /** The list that a text leaves. Orders tapped since it began to replace the list are kept. */
  listAfter(orders, mode = this.mode) {
    const { adds, base } = this.texts[mode] ?? {};
    const tapped = adds || !base ? [] : this.drafts[mode].missingFrom(orders).filter((line) => !base.includes(gist([line])));
    return [...orders, ...tapped.map(({ order }) => order)];
  }

  offers() {
    return this.pad?.offers ?? [];
  }

  isLive() {
    return this.mode === "live";
  }

  take(data) {
    const old = this.data;
    this.data = data;
    const isNew = data.phase !== old.phase || data.pads[0]?.mode !== old.pads[0]?.mode;
    // An order that was begun for the last phase must not be given in this one.
    const isLate = isNew && (this.mode !== "standing" || this.composer.editing);
    const isWriting = (this.composer.intent && !isLate) || this.texts[this.mode];
    if (!this.pad || (isNew && !isWriting)) this.mode = data.pads[0]?.mode;
    if (isNew) this.lastPlayed = null;
    if (isNew || data.ready !== old.ready) this.ending.rest();
    if (!data.waste.length) this.ending.isAsking = false;
    if (!this.composer.offer || isLate) this.composer.close();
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
    const { order } = formOf(offer, values);
    const isHasty = this.isLive() && this.ending.isResting;
    // The form opens only if it must, since it takes the player out of the shop.
    if (review || isHasty || !isDecided(offer, values)) return this.composer.start(verb, values);
    const lines = this.draft?.lines ?? [], both = combined(offer, lines.at(-1)?.order, order);
    if (both) this.draft.change([...lines.slice(0, -1), { order: both, phrase: phraseOf(offer, both) }]);
    else this.give({ order, phrase: phraseOf(offer, order) });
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

  /** The odds of an order if it were added to this phase's list. */
  async oddsOf(order) {
    const lines = [...this.drafts.sealed.lines, { order }];
    return (await this.#trial("odds", { lines, at: lines.length - 1 }, { mode: "sealed" })).body?.odds;
  }

  async edit(at) {
    const { lines } = this.draft, { order } = lines[at], { verb, ...given } = order, { mode } = this;
    const answer = await this.#trial("offers", { lines, at });
    if (mode === this.mode) this.composer.start(verb, given, { at, order, offers: answer.ok ? answer.body : this.offers() });
  }

  async give(line) {
    this.problem = null;
    if (!this.isLive()) {
      const { lines, at } = this.#with(line);
      this.ending.rest();
      this.composer.close();
      const saving = this.draft.change(lines);
      this.showLine(at);
      await saving;
      return;
    }
    const lastOf = (selector) => [...document.querySelectorAll(`.latest ${selector}`)].at(-1);
    const lastRoll = () => lastOf("li:has(.die)")?.textContent, earlier = lastRoll();
    if (await this.play([line.order])) this.lastPlayed = line;
    this.render();
    lastOf(lastRoll() && lastRoll() !== earlier ? ".die" : "li")?.scrollIntoView({ block: "nearest" });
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
    const typed = { phase: this.data.phase, ...this.typed, ...change, isQueued: false };
    if (change.adds === false) typed.base = this.draft.lines.map((line) => gist([line]));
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

  /** Another tab has changed the stored texts. What it has sent must not be sent from here too. */
  followTexts(key) {
    if (key !== this.textKey) return;
    for (const mode of this.queued) if (!stored(key)?.[mode]) this.texts = { ...this.texts, [mode]: undefined };
    this.render();
  }

  /** Sends the orders that the reading shows, so that nothing is read anew on the way. */
  async sendText(mode = this.mode) {
    const { reading } = this, draft = this.drafts[mode];
    if (!this.texts[mode]) return false;
    const { text, phase } = this.texts[mode];
    const seen = mode === this.mode && reading.isCurrent && reading.answer?.ok ? reading.answer : null;
    const sent = () => this.texts[mode]?.text === text && this.#keepText(mode, undefined);
    const note = (change) => this.texts[mode] && this.#keepText(mode, { ...this.texts[mode], ...change });
    if (!draft) return seen?.body.ok ? this.play(seen.body.orders, sent) : this.#hold(mode);
    const question = this.question(mode), wasSaving = Boolean(draft.unsaved) && draft.trouble !== "late";
    const save = async () => {
      await draft.save();
      // Tapped orders that the server lacks would be lost.
      if (draft.state === "unsaved") return draft.isWaiting ? { status: 0 } : null;
      const { revision } = draft, isSeen = seen && !wasSaving;
      const answer = isSeen ? seen : await reading.ask(question);
      if (!answer.ok) return answer;
      const orders = this.listAfter(answer.body.orders, mode);
      if (!answer.body.ok || (!isSeen && draft.missingFrom(orders).length)) return this.#hold(mode);
      const list = gist(orders.map((order) => ({ order })));
      if (list !== gist(draft.lines)) note({ sent: [...this.texts[mode]?.sent ?? [], list] });
      const saved = await draft.put({ orders }, revision, phase);
      // Having been told of the clash, the player may send it again on purpose.
      if (saved.status === 409) note({ phase: undefined });
      return saved;
    };
    return this.#send(async () => {
      const answer = await save(), isQueued = answer?.status === 0 || answer?.status === 401;
      note({ isQueued: isQueued && this.texts[mode]?.text === text });
      return answer?.status === 0 ? null : answer;
    }, sent);
  }

  /** Shows a text's reading instead of sending it. */
  #hold(mode) {
    if (mode !== this.mode) this.choose(mode);
    this.isHeld = true;
    this.typing.add(mode);
    this.render();
    return null;
  }

  /** Whether every tapped order is with the server, and the page shows what follows from them. */
  async saveAll() {
    const drafts = Object.values(this.drafts);
    await this.#send(async () => {
      await Promise.all(drafts.map((draft) => draft.save()));
      if (drafts.some(({ isAhead }) => isAhead)) await this.refresh();
    });
    return drafts.every(({ state }) => state !== "unsaved");
  }

  /** Being ready vouches for the list on the screen, so it is refused if that has changed elsewhere. */
  setReady(ready) {
    const draft = this.drafts.sealed;
    const orders = ready && draft.pad ? draft.lines.map(({ order }) => order) : undefined;
    return this.#send(() => draft.put({ orders, ready }, orders ? draft.revision : null));
  }

  play(orders, onDone) {
    const { game, after, phase } = this.data;
    if (this.loggedOut) return false;
    return this.#send(() => call("POST", game, "actions", { orders, after, phase }), (played) => {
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
    if (answer?.ok && this.isLive()) this.ending.rest();
    this.isBusy = false;
    this.render();
    return answer?.ok;
  }
}
