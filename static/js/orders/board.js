// The picture as a thing to tap, or to walk with the keyboard.

import { h, icon, say } from "./dom.js";
import { anchorOf, clearOverlay, outline, previewArmies, sketchArrow } from "./overlay.js";
import { Viewport } from "./viewport.js";

const FINGER = 16, BUTTONS_HEIGHT = 52, BADGE_ON_A_PHONE = 9.5, READABLE_BADGE = 7.5, SMALLEST_BADGE = 6.5, ZOOM_STEP = 1.5;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function marksOf(element) {
  const found = element?.closest("[data-kind]");
  return found ? [...marksOf(found.parentElement), { kind: found.dataset.kind, id: found.dataset.id }] : [];
}

function screenPlace(element) {
  const anchor = anchorOf(element), box = element.getBoundingClientRect();
  return anchor
    ? new DOMPoint(anchor.x, anchor.y).matrixTransform(element.getScreenCTM())
    : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function placeOf(marker) {
  const { e: x, f: y } = marker.transform.baseVal.consolidate().matrix;
  return { x, y };
}

function least(elements, cost) {
  const costs = elements.map(cost), lowest = Math.min(...costs);
  return lowest < Infinity ? elements[costs.indexOf(lowest)] : null;
}

export class Board {
  #marks = { lit: [], chosen: [] };
  #cursor = null;
  #painted = null;
  #said = "";
  #isInviting = false;
  /** Whether the last picture had lands of the player's. Null before the first. */
  #hadLands = null;

  /** `onTap` gets the marks of what was tapped, and says whether they meant anything. */
  constructor(figure, { seat, preview }, onTap) {
    const picture = figure.querySelector("svg");
    this.figure = figure;
    this.seat = seat;
    this.onTap = onTap;
    this.frame = h("div", { class: "frame", tabindex: 0, role: "application", "aria-label": say("keysHelp") });
    this.frame.addEventListener("keydown", (event) => this.#key(event));
    this.frame.addEventListener("blur", () => this.#point(null));
    this.viewport = new Viewport(this.frame, (event) => this.#tap(this.#under(event)));
    this.caption = h("figcaption", { "aria-live": "polite" });
    this.buttons = h("div", { class: "zoom" },
      icon("+", say("zoomIn"), () => this.viewport.zoomBy(ZOOM_STEP)),
      icon("−", say("zoomOut"), () => this.viewport.zoomBy(1 / ZOOM_STEP)),
      icon("", say("zoomAll"), () => this.viewport.zoomBy(0), { class: "icon whole" }),
      icon("", figure.dataset.ring, () => this.#findRing(), { class: "icon ring" }));
    figure.replaceChildren(this.frame, this.buttons, this.caption);
    // A rising sheet must not cover what was just tapped.
    new ResizeObserver(() => this.#scrollToChosen()).observe(this.frame);
    this.show(picture, preview);
  }

  show(picture, preview) {
    this.picture = picture;
    this.frame.replaceChildren(picture);
    this.viewport.hold(picture);
    this.buttons.hidden = !this.viewport.isMovable;
    this.buttons.lastChild.hidden = !picture.querySelector(".marker-ring");
    this.note = previewArmies(picture, preview) ? say("previewHelp") : "";
    this.#said = "";
    this.#painted = null;
    this.#cursor &&= this.#matching(marksOf(this.#cursor).slice(-1))[0];
    const hasLands = this.#mine().length > 0;
    if (this.#hadLands === null || (hasLands && !this.#hadLands)) this.#comeHome();
    this.#hadLands = hasLands;
  }

  /** Whether to invite a first tap. */
  hint(isInviting) {
    this.#isInviting = isInviting;
    this.#tell(this.#said);
  }

  #tell(words) {
    this.#said = words;
    const text = words || [this.#isInviting && say("firstTap"), this.note].filter(Boolean).join(" ");
    if (this.caption.textContent !== text) this.caption.textContent = text;
  }

  has(kind) {
    return this.#all().some(({ dataset }) => dataset.kind === kind);
  }

  onlyDrawn(marks) {
    return marks.filter((mark) => this.#matching([mark]).length === 1);
  }

  /** `routes` are the marks of orders that the server has not drawn yet. */
  mark(marks, routes) {
    const painted = JSON.stringify([marks, routes]);
    if (painted === this.#painted) return;
    const isNew = JSON.stringify(marks) !== JSON.stringify(this.#marks);
    const earlier = this.#matching(this.#marks.chosen);
    this.#painted = painted;
    this.#marks = marks;
    clearOverlay(this.picture);
    const chosen = this.#matching(marks.chosen), targets = this.#matching(marks.lit);
    // Lighting up the whole map says nothing.
    const isAll = this.viewport.isMovable && targets.length === this.#all().length;
    const lit = isAll ? [] : targets.filter((each) => !chosen.includes(each));
    for (const each of lit) outline(each, "lit");
    for (const each of chosen) outline(each, "chosen");
    this.picture.classList.toggle("aiming", lit.length > 0);
    for (const route of [marks.way ?? marks.route, ...routes]) {
      const stops = (route ?? []).flatMap((mark) => this.#matching([mark]));
      for (let at = 1; at < stops.length; at++) sketchArrow(this.picture, stops[at - 1], stops[at]);
    }
    if (this.#cursor) outline(this.#cursor, "cursor");
    if (isNew) this.#scrollToChosen();
    // A long list of places, such as claims, would shrink the map with every tap.
    const latest = chosen.length > 2 ? chosen.filter((each) => !earlier.includes(each)) : chosen;
    const way = marks.way ? this.#matching(marks.way).map(anchorOf).filter(Boolean) : [];
    if (isNew && way.length) this.#follow(way);
    else if (isNew && (latest.length || !chosen.length)) this.#reveal(...[latest, lit].map((all) => all.map(anchorOf).filter(Boolean)));
  }

  /** Comes close enough to read the numbers on a way, and keeps all of it in sight. */
  #follow(way) {
    this.viewport.approach(way.at(-1), BADGE_ON_A_PHONE / this.picture.dataset.badgeRadius);
    this.viewport.reveal(way);
  }

  #scrollToChosen() {
    const innermost = (each) => -marksOf(each).length;
    const chosen = !this.viewport.isMovable && least(this.#matching(this.#marks.chosen), innermost);
    if (!chosen) return;
    const box = chosen.getBoundingClientRect(), frame = this.frame.getBoundingClientRect();
    const below = box.bottom + BUTTONS_HEIGHT - frame.bottom;
    this.frame.scrollTop += Math.min(box.top - frame.top, Math.max(0, below));
  }

  /** Far targets stay out of sight rather than make the map too small to tap. */
  #reveal(chosen, lit) {
    const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
    const middle = chosen.at(-1) ?? least(lit, (each) => distance(each, this.viewport));
    const reach = this.frame.clientWidth / 2.5 * this.picture.dataset.badgeRadius / SMALLEST_BADGE;
    this.viewport.reveal([...chosen, ...lit.filter((each) => distance(each, middle) < reach)]);
  }

  #all() {
    return [...this.picture.querySelectorAll("[data-kind]")];
  }

  /** An inner mark, such as a space, counts only inside an outer one that is marked too. */
  #matching(marks) {
    const { chosen, lit } = this.#marks, outer = [...chosen, ...lit];
    const among = (list, { kind, id }) => list.some((mark) => mark.kind === kind && String(mark.id) === id);
    const allows = (mark) => {
      const peers = chosen.some(({ kind }) => kind === mark.kind) ? chosen : outer;
      return among(peers, mark) || !peers.some(({ kind }) => kind === mark.kind);
    };
    return this.#all().filter((each) => among(marks, each.dataset) && marksOf(each.parentElement).every(allows));
  }

  #mine() {
    return this.#all().filter(({ dataset }) => dataset.seat === String(this.seat));
  }

  /** Where the whole map would be too small to read, starts among the player's own lands or pieces. */
  #comeHome() {
    const { viewport, picture } = this, radius = +picture.dataset.badgeRadius;
    if (!radius || viewport.scale * radius > READABLE_BADGE) return;
    const pieces = [...picture.querySelectorAll(`.marker[data-owner="${this.seat}"]`)].map(placeOf);
    const lands = this.#mine().map(anchorOf).filter(Boolean), homes = lands.length ? lands : pieces;
    const distance = (from) => homes.reduce((sum, to) => sum + Math.sqrt(Math.hypot(to.x - from.x, to.y - from.y)), 0);
    if (homes.length) viewport.approach(least(homes, distance), BADGE_ON_A_PHONE / radius);
    else if (viewport.scale * radius < SMALLEST_BADGE) viewport.approach(viewport, viewport.filling);
  }

  #findRing() {
    const ring = this.picture.querySelector(".marker-ring");
    this.viewport.approach(placeOf(ring), BADGE_ON_A_PHONE / this.picture.dataset.badgeRadius);
    this.#tell(this.#nameOf(ring));
  }

  /** A finger on a badge means its territory, and one in the sea means a badge close by. */
  #under({ target, clientX, clientY }) {
    const hit = target.closest("[data-kind]");
    const reach = hit ? this.picture.dataset.badgeRadius * this.viewport.scale : FINGER * 2;
    return least(this.#all().filter(anchorOf), (each) => {
      const { x, y } = screenPlace(each), distance = Math.hypot(x - clientX, y - clientY);
      return distance < reach ? distance : Infinity;
    }) ?? hit;
  }

  #nameOf(element) {
    return element.querySelector(":scope > title")?.textContent ?? "";
  }

  #tap(element) {
    if (!element) return;
    const name = this.#nameOf(element);
    this.#tell(this.onTap(marksOf(element)) ? name : [name, say("noOrderHere")].filter(Boolean).join(" · "));
  }

  #point(element) {
    this.#cursor = element;
    this.picture.querySelector(".outline-cursor")?.remove();
    if (!element) return;
    outline(element, "cursor");
    this.#tell(this.#nameOf(element));
    this.viewport.reveal([anchorOf(element)].filter(Boolean));
    if (!this.viewport.isMovable) element.scrollIntoView({ block: "nearest" });
  }

  #walk([across, down]) {
    const leaves = this.#all().filter((each) => !each.querySelector("[data-kind]"));
    if (!this.#cursor) return this.#matching(this.#marks.chosen).at(-1) ?? this.#mine()[0] ?? leaves[0];
    const from = screenPlace(this.#cursor);
    const effort = (each) => {
      const { x, y } = screenPlace(each), ahead = (x - from.x) * across + (y - from.y) * down;
      return ahead > 1 ? ahead + 2 * Math.abs((x - from.x) * down + (y - from.y) * across) : Infinity;
    };
    const targets = leaves.filter((each) => each.matches(".lit, .chosen"));
    return least(targets, effort) ?? least(leaves, effort) ?? this.#cursor;
  }

  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in DIRECTIONS) this.#point(this.#walk(DIRECTIONS[key]));
    else if (key === "Enter" || key === " ") this.#tap(this.#cursor);
    else if (key === "+" || key === "=") this.viewport.zoomBy(ZOOM_STEP);
    else if (key === "-") this.viewport.zoomBy(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }
}
