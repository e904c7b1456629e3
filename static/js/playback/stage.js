// The player's own copy of the table, on which it shows one step at a time.

import { Viewport } from "../orders/viewport.js";
import { Camera } from "./camera.js";
import { isCalm, lookOf, parsed, shape } from "./dom.js";
import { arrows, floating, legsOf, outline } from "./marks.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Step} Step */

/** @param {ParentNode} root @param {string} selector @param {string} attribute */
const indexed = (root, selector, attribute) =>
  new Map([...root.querySelectorAll(selector)].map((each) => [each.getAttribute(attribute), each]));

export class Stage {
  /** @type {Map<string, string>} What is drawn for each territory and spot. */
  #drawn = new Map();
  #marks = shape("g", { class: "playback-marks" });

  /** @param {HTMLElement} frame @param {Part} part */
  constructor(frame, part) {
    this.frame = frame;
    this.viewport = new Viewport(frame, () => {});
    this.camera = new Camera(this.viewport);
    this.part = part;
    this.svg = parsed(part.before);
    this.before = this.after = this.svg;
  }

  /** @param {Part} part */
  load(part) {
    this.part = part;
    this.before = parsed(part.before);
    this.after = parsed(part.after);
    this.#hold(parsed(part.before));
    for (const each of this.svg.querySelectorAll(".arrows, .arrow-labels, title")) each.remove();
    const defs = shape("defs", {});
    defs.innerHTML = part.looks.map(({ pattern }) => pattern).join("");
    this.svg.append(defs);
    (this.svg.querySelector(".pieces") ?? defs).before(this.#marks);
  }

  /** Shows the table as the phase left it. */
  finish() {
    this.#hold(parsed(this.part.after));
    this.camera.show(this.svg, [], true);
  }

  /** @param {SVGSVGElement} svg */
  #hold(svg) {
    const { scrollTop } = this.frame;
    this.svg = svg;
    this.#drawn.clear();
    svg.setAttribute("aria-hidden", "true");
    this.frame.replaceChildren(svg);
    this.frame.scrollTop = scrollTop;
    this.viewport.hold(svg);
  }

  /** Shows the table after that many of the part's steps.
   * @param {number} count */
  set(count) {
    const { holdings, spots, steps } = this.part;
    const done = steps.slice(0, count);
    /** @type {import("./types.js").Holdings} */
    const now = Object.assign({}, holdings, ...done.map((step) => step.holdings));
    for (const [name, land] of Object.entries(now)) this.#paint(name, land.owner, land.armies);
    // Markers have no steps, so they change with the last step that names their territory.
    const last = new Map(steps.flatMap((step, at) => step.route.map((name) => [name, at])));
    for (const [name, at] of last) this.#placeMarkers(name, at < count ? "after" : "before");
    const spotted = (/** @type {Step[]} */ some) => some.flatMap(({ spot }) => spot ?? []);
    const blank = spotted(steps).map((spot) => ({ ...spot, svg: null }));
    const latest = [...blank, ...spots, ...spotted(done)];
    for (const spot of new Map(latest.map((each) => [each.kind + each.id, each])).values()) {
      const markup = spot.svg ?? this.#find(spot.kind, spot.id, this.before)?.outerHTML;
      if (!markup || !this.#changes(`spot ${spot.kind} ${spot.id}`, markup)) continue;
      this.#find(spot.kind, spot.id)?.replaceWith(parsed(markup));
    }
  }

  /** Points at the step's places, and brings them into sight.
   * @param {Step} step */
  aim(step) {
    const { route, spot } = step;
    const names = route.length ? route : Object.keys(step.holdings);
    const lands = names.flatMap((name) => this.#find("territory", name) ?? []);
    const points = lands.map(pointOf);
    const legs = route.length ? legsOf(points, this.viewport.width) : [];
    this.#marks.replaceChildren(
      ...lands.flatMap(outline),
      ...arrows(legs, step, lookOf(this.part, step.seat), this.#radius),
    );
    for (const each of this.svg.querySelectorAll(".floating")) each.remove();
    const isWrapped = legs.length >= points.length;
    if (points.length) this.camera.show(this.svg, isWrapped ? points.slice(-1) : points, true);
    const element = spot && this.#find(spot.kind, spot.id);
    if (!element) return;
    const { top, height } = element.getBoundingClientRect();
    const box = this.frame.getBoundingClientRect();
    const by = top + height / 2 - box.top - box.height / 2;
    this.frame.scrollBy({ top: by, behavior: isCalm() ? "instant" : "smooth" });
  }

  /** Carries out the step at that place in the part, and shows what it changed.
   * @param {number} at */
  resolve(at) {
    const { holdings, steps } = this.part;
    const step = steps[at];
    const was = Object.assign({}, holdings, ...steps.slice(0, at).map((each) => each.holdings));
    this.set(at + 1);
    for (const [name, { owner, armies }] of Object.entries(step.holdings)) {
      const land = this.#find("territory", name);
      if (!land || !was[name] || owner === was[name].owner) continue;
      const d = land.querySelector(".land")?.getAttribute("d") ?? "";
      const { fill } = lookOf(this.part, was[name].owner);
      if (armies) land.append(shape("path", { class: "floating fading", d, fill }));
    }
    const gains =
      step.kind === "battle"
        ? step.route.map((name, side) => ({ name, gain: -step.losses[side] }))
        : Object.entries(step.holdings)
            .filter(([name, { owner }]) => was[name]?.owner === owner)
            .map(([name, { armies }]) => ({ name, gain: armies - was[name].armies }));
    const ends = step.route.flatMap((name) => this.#find("territory", name) ?? []).map(pointOf);
    for (const { name, gain } of gains) {
      const land = this.#find("territory", name);
      if (!land || !gain) continue;
      const point = pointOf(land);
      // The tag keeps to the side on which the arrow is not.
      const legs = legsOf(ends, this.viewport.width).filter((leg) =>
        leg.some((end) => end.x === point.x && end.y === point.y),
      );
      const isLeft = legs.flat().some(({ x }) => x > point.x);
      this.svg.append(floating(point, gain, this.#radius, isLeft));
    }
  }

  get #radius() {
    return Number(this.svg.dataset.badgeRadius ?? 12);
  }

  /** @param {string} kind @param {string} id @param {ParentNode} root */
  #find(kind, id, root = this.svg) {
    return root.querySelector(`[data-kind="${CSS.escape(kind)}"][data-id="${CSS.escape(id)}"]`);
  }

  /** @param {string} key @param {string} value */
  #changes(key, value) {
    const differs = this.#drawn.get(key) !== value;
    this.#drawn.set(key, value);
    return differs;
  }

  /** @param {string} name @param {number | null} owner @param {number} armies */
  #paint(name, owner, armies) {
    if (!this.#changes(`land ${name}`, `${owner} ${armies}`)) return;
    const land = this.#find("territory", name);
    if (!land) return;
    if (!land.querySelector(".land")) return this.#swap(land, name, owner, armies);
    const { fill, emblem, colour } = lookOf(this.part, owner);
    const first = this.#find("territory", name, this.before)?.querySelector(".land");
    const isBare = owner === null && !armies;
    const paint = isBare ? (first?.getAttribute("fill") ?? fill) : fill;
    land.querySelector(".land")?.setAttribute("fill", paint);
    land.setAttribute("data-seat", String(owner ?? ""));
    indexed(this.svg, ".badge", "data-for").get(name)?.remove();
    if (isBare) return;
    const { x, y } = pointOf(land);
    const size = 14 * Math.min(1, 1.9 / String(armies).length) ** 0.8;
    const number = { class: "armies", "data-armies-of": name, y: size * 0.35, "font-size": size };
    const transform = `translate(${x} ${y}) scale(${this.#radius / 12})`;
    const badge = shape(
      "g",
      { class: "badge", "data-for": name, transform },
      shape("path", { d: emblem, fill: colour, stroke: "#fff", "stroke-width": 1.3 }),
      shape("text", number, String(armies)),
    );
    this.svg.querySelector(".pieces")?.prepend(badge);
  }

  /** A game's own drawing cannot be painted, so the territory is taken from its two pictures.
   * @param {Element} land @param {string} name @param {number | null} owner @param {number} armies */
  #swap(land, name, owner, armies) {
    const first = this.part.holdings[name];
    const isSame = first?.owner === owner && first.armies === armies;
    const drawn = this.#find("territory", name, isSame ? this.before : this.after);
    if (drawn) land.replaceWith(drawn.cloneNode(true));
  }

  /** @param {string} name @param {"before" | "after"} when */
  #placeMarkers(name, when) {
    if (!this.#changes(`markers ${name}`, when)) return;
    const selector = `[data-markers-of="${CSS.escape(name)}"]`;
    const markers = this[when].querySelector(selector)?.cloneNode(true);
    this.svg.querySelector(selector)?.remove();
    if (markers) this.svg.querySelector(".pieces")?.append(markers);
  }
}

/** A territory's anchor, or else its middle.
 * @param {Element} land */
function pointOf(land) {
  const element = /** @type {SVGGraphicsElement} */ (land);
  const { x, y } = element.dataset;
  if (x && y) return { x: Number(x), y: Number(y) };
  const box = element.getBBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
