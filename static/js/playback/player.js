// Plays a phase's steps over the board, and goes on to later phases if asked to.

import { captionOf, cardsOf, timing } from "./caption.js";
import { isCalm } from "./dom.js";
import { Stage } from "./stage.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {{ phase: number, start: number }} Place */

const SPEEDS = [1, 2, 4];
const LEAST_HEIGHT = 380;
const PATIENCE = 20_000;

/** @type {Player | undefined} */
let player;

/** @param {Element} host @param {Place} place
 * @param {boolean} goesOn Whether to play up to the present. */
export function play(host, place, goesOn) {
  player ??= new Player();
  player.open(host, place, goesOn);
}

class Player {
  /** @type {Part[]} */
  #parts = [];
  #place = { phase: 1, start: 0 };
  #goesOn = false;
  #partAt = 0;
  #stepAt = 0;
  #isPlaying = false;
  #speed = 1;
  #timer = 0;
  /** Changes with every command, so that an answer that comes late is dropped. */
  #command = 0;
  /** @type {Stage | undefined} */
  #stage;
  /** @type {Element | null} */
  #opener = null;

  constructor() {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById("playback"));
    this.root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    this.range = /** @type {HTMLInputElement} */ (this.#get("input"));
    /** @type {Record<string, () => void>} */
    const actions = {
      back: () => this.#step(-1),
      forward: () => this.#step(1),
      toggle: () => this.#toggle(),
      skip: () => this.#skip(),
      speed: () => this.#changeSpeed(),
      close: () => this.close(),
    };
    this.root.addEventListener("click", ({ target }) => {
      actions[/** @type {Element} */ (target).closest("button")?.value ?? ""]?.();
    });
    this.root.addEventListener("keydown", (event) => {
      const name = { ArrowLeft: "back", ArrowRight: "forward", Escape: "close" }[event.key];
      if (!name || (event.target === this.range && name !== "close")) return;
      event.preventDefault();
      event.stopPropagation();
      actions[name]();
    });
    this.range.addEventListener("input", () => {
      this.#isPlaying = false;
      this.#show(this.#partAt, this.range.valueAsNumber);
    });
    // On a phone, a raised sheet leaves no room for the player.
    document.addEventListener("warpost:pane-shown", () => {
      const isRaised = !this.root.closest("[data-size=peek]");
      if (isRaised && this.root.isConnected && this.root.offsetHeight < LEAST_HEIGHT) this.close();
    });
    document.addEventListener("warpost:compose", () => this.close());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#isPlaying) this.#toggle();
    });
  }

  /** @param {Element} host @param {Place} place @param {boolean} goesOn */
  open(host, place, goesOn) {
    this.#opener = document.activeElement;
    this.#parts = [];
    this.#place = place;
    this.#goesOn = goesOn;
    this.#isPlaying = !isCalm();
    this.#get(".playback-map").replaceChildren();
    host.append(this.root);
    this.root.scrollIntoView({ block: "nearest" });
    this.#get("[value=toggle]").focus({ preventScroll: true });
    this.#show(0, 0);
  }

  close() {
    this.#interrupt();
    this.#isPlaying = false;
    const hadFocus = this.root.contains(document.activeElement);
    this.root.remove();
    if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /** @param {string} selector */
  #get(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  #interrupt() {
    clearTimeout(this.#timer);
    this.#command += 1;
    return this.#command;
  }

  /** @param {Part} part @returns {Place | null} */
  #after({ phase, next_start, next_phase }) {
    if (next_start !== null) return { phase, start: next_start };
    return this.#goesOn && next_phase !== null ? { phase: next_phase, start: 0 } : null;
  }

  /** @param {Place} place @returns {Promise<Part | null>} */
  async #fetch({ phase, start }) {
    const query = new URLSearchParams({ start: String(start) });
    // In a sandbox, the address says whose seat is being played.
    const seat = new URLSearchParams(location.search).get("seat");
    if (seat) query.set("seat", seat);
    const address = `/api/v1/games/${this.root.dataset.game}/phases/${phase}/playback?${query}`;
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      const answer = await fetch(address, { cache: "no-store", signal });
      return answer.ok ? { ...(await answer.json()), start } : null;
    } catch {
      return null;
    }
  }

  /** Shows a step. One past the last is the next part's first, or else the end.
   * @param {number} partAt @param {number} stepAt @returns {Promise<void>} */
  async #show(partAt, stepAt) {
    const command = this.#interrupt();
    this.#partAt = partAt;
    this.#stepAt = stepAt;
    if (!this.#parts[partAt]) {
      this.#setState("loading");
      const place = partAt ? this.#after(this.#parts[partAt - 1]) : this.#place;
      const fetched = place && (await this.#fetch(place));
      if (command !== this.#command) return;
      if (!fetched) {
        this.#isPlaying = false;
        return this.#setState("failed");
      }
      this.#parts[partAt] = fetched;
    }
    const part = this.#parts[partAt];
    const step = part.steps[stepAt];
    if (!step && this.#after(part)) return this.#show(partAt + 1, 0);
    this.#stage ??= new Stage(this.#get(".playback-map"), part);
    const stage = this.#stage;
    if (stage.part !== part || this.root.dataset.state !== "step") stage.load(part);
    this.#isPlaying &&= Boolean(step);
    this.#setState(step ? "step" : "ended");
    this.#label(part, stepAt);
    if (!step) return stage.finish();
    stage.set(stepAt);
    stage.aim(step);
    if (!this.#isPlaying) return stage.resolve(stepAt);
    const { lead, rest } = timing(step);
    this.#timer = setTimeout(() => {
      stage.resolve(stepAt);
      this.#timer = setTimeout(() => this.#show(partAt, stepAt + 1), rest / this.#speed);
    }, lead / this.#speed);
  }

  /** @param {Part} part @param {number} stepAt */
  #label(part, stepAt) {
    const step = part.steps[stepAt];
    const count = `${Math.min(part.start + stepAt + 1, part.total)}/${part.total}`;
    this.#get("h2").textContent = [part.title, step?.section].filter(Boolean).join(" · ");
    this.#get(".playback-count").textContent = count;
    this.#get(".playback-caption").replaceChildren(...(step ? captionOf(part, step) : []));
    this.#get(".playback-cards").replaceChildren(...(step ? cardsOf(part, step) : []));
    this.range.max = String(part.steps.length - (this.#after(part) ? 1 : 0));
    this.range.value = String(stepAt);
    this.range.setAttribute("aria-valuetext", count);
  }

  /** @param {"loading" | "failed" | "step" | "ended"} state */
  #setState(state) {
    const toggle = this.#get("[value=toggle]");
    this.root.dataset.state = state;
    this.root.classList.toggle("playing", this.#isPlaying);
    toggle.ariaLabel = toggle.dataset[this.#isPlaying ? "pause" : "play"] ?? "";
    // A screen reader cannot keep up with steps that follow by themselves.
    this.#get(".playback-caption").ariaLive = this.#isPlaying ? "off" : "polite";
  }

  /** @param {1 | -1} by */
  #step(by) {
    this.#isPlaying = false;
    const [partAt, stepAt] = [this.#partAt, this.#stepAt + by];
    const earlier = this.#parts.slice(0, partAt).findLastIndex(({ steps }) => steps.length);
    if (stepAt < 0 && earlier >= 0) this.#show(earlier, this.#parts[earlier].steps.length - 1);
    else this.#show(partAt, Math.max(0, Math.min(stepAt, this.#parts[partAt]?.steps.length ?? 0)));
  }

  #toggle() {
    this.#isPlaying = !this.#isPlaying;
    const { state } = this.root.dataset;
    if (state === "ended") this.#show(0, 0);
    // A paused step has been carried out, so playing begins with the next.
    else this.#show(this.#partAt, this.#stepAt + (this.#isPlaying && state === "step" ? 1 : 0));
  }

  #skip() {
    this.#show(this.#partAt, this.#parts[this.#partAt]?.steps.length ?? 0);
  }

  #changeSpeed() {
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    this.root.style.setProperty("--speed", String(this.#speed));
    this.#get("[value=speed] span").textContent = `${this.#speed}×`;
  }
}
