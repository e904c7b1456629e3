// Pan and pinch for a map. Only a press that neither moved nor met a second finger is a tap.

const CLOSEST = 8, SLOP = 8;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Viewport {
  zoom = 1;
  #pointers = new Map();
  #isGesture = false;

  /** `frame` holds the SVG. `onTap` gets the click. */
  constructor(frame, onTap) {
    this.frame = frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    frame.addEventListener("click", (event) => this.#isGesture || onTap(event));
    frame.addEventListener("wheel", (event) => {
      // A plain wheel scrolls the page; a trackpad's pinch comes with the Control key.
      if (!this.isMovable || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), event.clientX, event.clientY);
    }, { passive: false });
    new ResizeObserver(() => this.#apply()).observe(frame);
  }

  /** Shows a new picture from the same point of view. */
  hold(svg) {
    const { width, height } = svg.viewBox.baseVal;
    if (width !== this.width || height !== this.height) {
      Object.assign(this, { width, height, x: width / 2, y: height / 2, zoom: 1 });
    }
    this.svg = svg;
    this.isMovable = !svg.classList.contains("upright");
    this.#apply();
  }

  /** Screen pixels for one unit of the map. */
  get scale() {
    const box = this.svg.getBoundingClientRect();
    return this.zoom * Math.min(box.width / this.width, box.height / this.height);
  }

  zoomBy(factor, clientX, clientY) {
    const box = this.svg.getBoundingClientRect(), before = this.scale;
    const across = clientX === undefined ? 0 : clientX - box.left - box.width / 2;
    const down = clientY === undefined ? 0 : clientY - box.top - box.height / 2;
    this.zoom = clamp(this.zoom * factor, 1, CLOSEST);
    this.x += across / before - across / this.scale;
    this.y += down / before - down / this.scale;
    this.#apply();
  }

  /** Moves no more than it must to bring these points into sight. */
  reveal(points, margin = 36) {
    if (!points.length || !this.isMovable) return;
    const box = this.svg.getBoundingClientRect();
    const spans = [["x", box.width], ["y", box.height]].map(([axis, size]) => {
      const all = points.map((point) => point[axis]);
      return { axis, room: size - 2 * margin, low: Math.min(...all), high: Math.max(...all) };
    });
    const fitting = Math.min(...spans.map(({ room, low, high }) => room / (high - low) / this.scale));
    this.zoom = clamp(this.zoom * Math.min(1, fitting), 1, CLOSEST);
    for (const { axis, room, low, high } of spans) {
      this[axis] = clamp(this[axis], high - room / 2 / this.scale, low + room / 2 / this.scale);
    }
    this.#apply();
  }

  /** Comes at least as close as `scale`, with the point in the middle. */
  approach({ x, y }, scale) {
    if (!this.isMovable || this.scale >= scale) return;
    Object.assign(this, { x, y, zoom: clamp(this.zoom * scale / this.scale, 1, CLOSEST) });
    this.#apply();
  }

  #press({ pointerId, clientX: x, clientY: y, button, isPrimary }) {
    if (button) return;
    if (isPrimary) this.#pointers.clear();
    this.#pointers.set(pointerId, { x, y });
    this.#isGesture = this.#pointers.size > 1;
  }

  #move({ pointerId, clientX: x, clientY: y }) {
    const last = this.#pointers.get(pointerId);
    if (!last || (!this.#isGesture && Math.hypot(x - last.x, y - last.y) < SLOP)) return;
    this.#isGesture = true;
    this.#pointers.set(pointerId, { x, y });
    if (!this.isMovable) return;
    const share = this.scale * this.#pointers.size;
    this.x -= (x - last.x) / share;
    this.y -= (y - last.y) / share;
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#apply();
    const reach = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.zoomBy(reach({ x, y }) / reach(last), (x + other.x) / 2, (y + other.y) / 2);
  }

  #apply() {
    const box = this.svg?.getBoundingClientRect();
    if (!this.isMovable || !box.width) return;
    const inside = (middle, seen, whole) =>
      seen >= whole ? whole / 2 : clamp(middle, seen / 2, whole - seen / 2);
    this.x = inside(this.x, box.width / this.scale, this.width);
    this.y = inside(this.y, box.height / this.scale, this.height);
    const width = this.width / this.zoom, height = this.height / this.zoom;
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.frame.classList.toggle("zoomed", this.zoom > 1);
  }
}
