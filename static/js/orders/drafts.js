// A list of orders and its saving. Changes stay on this device until the server has them.

import { call } from "./server.js";

/** Storage may be switched off or full; the page then remembers only while it is open. */
export function stored(key, value) {
  try {
    if (value === undefined) return JSON.parse(localStorage.getItem(key));
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch { /* nothing is kept */ }
  return null;
}

export const gist = (lines) => JSON.stringify(lines.map(({ order }) =>
  Object.entries(order).filter(([, value]) => value !== false).sort()));

export class Draft {
  /** Why the changes are not saved: offline, loggedOut, refused, stale or late. */
  trouble = null;
  problem = null;
  /** What the server has accepted, until the page has been read again. */
  #accepted = null;
  #sending = null;

  constructor(desk, mode) {
    this.desk = desk;
    this.mode = mode;
    /** { phase, revision, lines, sent }: `sent` may have arrived although no answer did. */
    this.unsaved = stored(this.key);
  }

  /** With the seat, since one account drives them all in a sandbox. */
  get key() {
    const { account, game, seat } = this.desk.data;
    return `warpost:${account}:${game}:${seat}:${this.mode}`;
  }

  get pad() {
    return this.desk.data.pads.find(({ mode }) => mode === this.mode);
  }

  get lines() {
    return ((this.trouble !== "late" && this.unsaved) || this.#accepted || this.pad)?.lines ?? [];
  }

  get revision() {
    return (this.#accepted ?? this.pad)?.revision ?? 0;
  }

  get state() {
    if (this.unsaved && this.trouble !== "late") return this.trouble ? "unsaved" : "saving";
    return this.revision ? "saved" : "empty";
  }

  /** Whether the changes will be sent by themselves, once the server can take them. */
  get isWaiting() {
    return this.trouble === "offline" || this.trouble === "loggedOut";
  }

  /** Whether the server has a later list than the page has read. */
  get isAhead() {
    return Boolean(this.#accepted);
  }

  /** The lines that saving these orders would remove. */
  missingFrom(orders) {
    const left = orders.map((order) => gist([{ order }]));
    return this.lines.filter((line) => {
      const at = left.indexOf(gist([line]));
      return at < 0 || !left.splice(at, 1);
    });
  }

  add(line) {
    if (!this.lines.some((each) => gist([each]) === gist([line]))) this.change([...this.lines, line]);
  }

  change(lines) {
    const begun = this.trouble !== "late" && this.unsaved;
    this.#keep({ phase: this.desk.data.phase, revision: this.revision, ...begun, lines });
    if (this.trouble !== "stale") this.trouble = this.problem = null;
    this.desk.render();
    return this.save();
  }

  discard() {
    this.#keep(null);
    this.trouble = this.problem = null;
    this.desk.render();
  }

  overwrite() {
    this.#keep({ ...this.unsaved, revision: this.revision });
    this.trouble = null;
    return this.change(this.unsaved.lines);
  }

  /** Call this when the page has been read again. */
  reconcile() {
    this.#accepted = null;
    if (!this.unsaved || this.#sending) return;
    const { phase, revision, lines, sent } = this.unsaved, saved = gist(this.pad?.lines ?? []);
    // A page restored by Back may have been the one that was behind.
    if (this.trouble === "late") this.trouble = "offline";
    if (this.mode === "sealed" && phase !== this.desk.data.phase || this.desk.data.over) this.trouble = "late";
    else if (revision === this.revision) return;
    else if (saved === gist(lines)) this.discard();
    else if (sent?.includes(saved)) this.overwrite();
    else this.trouble = "stale";
  }

  /** Resolves once there is nothing more that could be sent. */
  save() {
    if (!this.unsaved || ["stale", "late"].includes(this.trouble)) return this.#sending;
    return this.#sending ??= this.#sendAll();
  }

  /** Saves text or orders, and perhaps `ready`, over the revision that the player has seen. */
  put(body, revision = this.revision, phase = this.desk.data.phase) {
    const { game } = this.desk.data;
    // The browser may by now be logged in as someone else.
    if (this.desk.loggedOut) return Promise.resolve({ ok: false, status: 401 });
    return this.mode === "sealed"
      ? call("PUT", game, "orders", { ...body, revision, phase })
      : call("PUT", game, "standing", { ...body, revision });
  }

  #keep(unsaved) {
    this.unsaved = unsaved;
    stored(this.key, unsaved);
  }

  async #sendAll() {
    let answer;
    do answer = await this.#sendOnce(); while (this.unsaved && !this.trouble);
    this.#sending = null;
    this.desk.render();
    if (answer.ok || answer.status === 409) await this.desk.refresh();
  }

  async #sendOnce() {
    const { lines, revision, phase, sent } = this.unsaved;
    this.#keep({ ...this.unsaved, sent: [...new Set([...sent ?? [], gist(lines)])] });
    const answer = await this.put({ orders: lines.map(({ order }) => order) }, revision, phase);
    const isLatest = !this.unsaved || this.unsaved.lines === lines;
    this.trouble = this.problem = null;
    if (answer.ok) {
      this.desk.outdate();
      this.#accepted = { lines, revision: answer.body.revision };
      this.#keep(isLatest ? null : { ...this.unsaved, revision: answer.body.revision, sent: [] });
    } else if (this.unsaved && (isLatest || answer.status !== 422)) {
      this.trouble = { 0: "offline", 401: "loggedOut" }[answer.status] ?? "refused";
      this.problem = answer.body;
    }
    return answer;
  }
}
