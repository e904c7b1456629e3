// Pan and pinch for a map. Only a press that neither moved nor met a second finger is a tap.

/** @typedef {{ x: number, y: number }} Point */

const CLOSEST = 10;
const SLOP = 8;
/** How far a zoomed map may be pulled past its edge, from under the buttons that lie on it. */
const SLACK = 44;
const WIDE_FRAME = 720;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Viewport {
  /** The middle of what is shown, in the map's units. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  isMovable = false;
  /** @type {SVGSVGElement | null} */
  svg = null;
  /** The scale that was asked for, which outlasts a change of the frame's size. 0 shows it all. */
  #wanted = 0;
  /** @type {Point[]} What must stay in sight until the player moves the map. */
  #kept = [];
  /** @type {Point | null} What stays in the middle, as far as the map's edges allow, until then. */
  #middle = null;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #isGesture = false;

  /** @param {HTMLElement} frame Holds the SVG.
   * @param {(event: MouseEvent) => void} onTap */
  constructor(frame, onTap) {
    this.frame = frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("click", (event) => this.#isGesture || onTap(event));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() =>
      this.#middle ? this.approach(this.#middle, 0) : this.reveal(this.#kept),
    ).observe(frame);
  }

  /** Shows a new picture from the same point of view.
   * @param {SVGSVGElement} svg */
  hold(svg) {
    const { width, height } = svg.viewBox.baseVal;
    if (width !== this.width || height !== this.height) {
      Object.assign(this, { width, height, x: width / 2, y: height / 2 });
      this.#wanted = 0;
      this.#middle = null;
    }
    this.svg = svg;
    this.isMovable = !svg.classList.contains("upright");
    this.#apply();
  }

  get #box() {
    return (this.svg ?? this.frame).getBoundingClientRect();
  }

  /** The scale that shows the whole map. */
  get #whole() {
    return Math.min(this.#box.width / this.width, this.#box.height / this.height);
  }

  /** The least scale that leaves none of the frame empty. */
  get filling() {
    return Math.max(this.#box.width / this.width, this.#box.height / this.height);
  }

  /** Screen pixels for one unit of the map. */
  get scale() {
    return Math.max(this.#wanted, this.#whole);
  }

  /** @param {number} scale */
  #setScale(scale) {
    this.#wanted = scale > this.#whole ? Math.min(scale, this.filling * CLOSEST) : 0;
  }

  #letGo() {
    this.#kept = [];
    this.#middle = null;
  }

  /** @param {number} factor @param {number} [clientX] @param {number} [clientY] */
  zoomBy(factor, clientX, clientY) {
    const box = this.#box;
    const before = this.scale;
    const across = clientX === undefined ? 0 : clientX - box.left - box.width / 2;
    const down = clientY === undefined ? 0 : clientY - box.top - box.height / 2;
    this.#letGo();
    this.#setScale(before * factor);
    this.x += across / before - across / this.scale;
    this.y += down / before - down / this.scale;
    this.#apply();
  }

  /** Moves no more than it must to bring these points into sight, and again if the frame shrinks.
   * @param {Point[]} points */
  reveal(points, margin = 44) {
    this.#kept = points;
    if (points.length) this.#middle = null;
    const { width, height } = this.#box;
    if (!points.length || !this.isMovable || Math.min(width, height) < 3 * margin) {
      return this.#apply();
    }
    const spans = /** @type {const} */ (["x", "y"]).map((axis) => {
      const all = points.map((point) => point[axis]);
      const room = (axis === "x" ? width : height) - 2 * margin;
      return { axis, room, low: Math.min(...all), high: Math.max(...all) };
    });
    const fitting = Math.min(...spans.map(({ room, low, high }) => room / (high - low)));
    if (fitting < this.scale) this.#setScale(fitting);
    for (const { axis, room, low, high } of spans) {
      const reach = room / 2 / this.scale;
      this[axis] = clamp(this[axis], high - reach, low + reach);
    }
    this.#apply();
  }

  /** Comes at least as close as `scale`, with the point in the middle.
   * @param {Point} point @param {number} scale */
  approach({ x, y }, scale) {
    if (!this.isMovable) return;
    Object.assign(this, { x, y });
    this.#kept = [];
    this.#middle = { x, y };
    if (scale > this.scale) this.#setScale(scale);
    this.#apply(0);
  }

  /** Where the page scrolls, a plain wheel is left to it. A trackpad's pinch comes with Control.
   * @param {WheelEvent} event */
  #wheel(event) {
    const isOurs = event.ctrlKey || event.metaKey || this.frame.closest(".one-screen");
    if (!this.isMovable || !isOurs) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 100), event.clientX, event.clientY);
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, clientX: x, clientY: y, button, isPrimary }) {
    if (button) return;
    if (isPrimary) this.#pointers.clear();
    this.#pointers.set(pointerId, { x, y });
    this.#isGesture = this.#pointers.size > 1;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    const last = this.#pointers.get(pointerId);
    if (!last || (!this.#isGesture && Math.hypot(x - last.x, y - last.y) < SLOP)) return;
    this.#isGesture = true;
    this.#pointers.set(pointerId, { x, y });
    if (!this.isMovable) return;
    this.#letGo();
    const share = this.scale * this.#pointers.size;
    this.x -= (x - last.x) / share;
    this.y -= (y - last.y) / share;
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#apply();
    /** @param {Point} point */
    const reach = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.zoomBy(reach({ x, y }) / reach(last), (x + other.x) / 2, (y + other.y) / 2);
  }

  #apply(slack = SLACK) {
    const { svg, scale } = this;
    if (!svg || !scale) return;
    if (!this.isMovable) return arrange(svg, this.frame.clientWidth >= WIDE_FRAME);
    const zoom = scale / this.#whole;
    /** @param {number} middle @param {number} pixels @param {number} whole */
    const inside = (middle, pixels, whole) => {
      const edge = (pixels / 2 - (zoom > 1 ? slack : 0)) / scale;
      return edge >= whole / 2 ? whole / 2 : clamp(middle, edge, whole - edge);
    };
    this.x = inside(this.x, this.#box.width, this.width);
    this.y = inside(this.y, this.#box.height, this.height);
    const width = this.width / zoom;
    const height = this.height / zoom;
    svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.frame.classList.toggle("zoomed", zoom > 1);
  }
}

/** An upright picture may have a second layout: `data-wide` holds another viewBox or transform.
 * @param {SVGSVGElement} svg @param {boolean} isWide */
function arrange(svg, isWide) {
  if (!svg.dataset.wide || svg.classList.contains("wide") === isWide) return;
  svg.classList.toggle("wide");
  for (const part of [svg, ...svg.querySelectorAll("[data-wide]")]) {
    const name = part === svg ? "viewBox" : "transform";
    const other = part.getAttribute("data-wide") ?? "";
    part.setAttribute("data-wide", part.getAttribute(name) ?? "");
    part.setAttribute(name, other);
  }
}
