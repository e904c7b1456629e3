// Moves a map to where something happens, close enough to read.

import { isCalm } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {import("../orders/viewport.js").Viewport} Viewport */

const BADGE_PIXELS = 10;
const MARGIN = 60;
const GLIDE = 450;

/** The scale at which a map's numbers and names can be read.
 * @param {SVGSVGElement} svg */
const readableScale = (svg) => BADGE_PIXELS / Number(svg.dataset.badgeRadius ?? Infinity);

export class Camera {
  #frame = 0;

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
  }

  /** With no points, it shows the whole map.
   * @param {SVGSVGElement} svg @param {Point[]} points @param {boolean} glides */
  show(svg, points, glides) {
    const { viewport } = this;
    const box = svg.getBoundingClientRect();
    cancelAnimationFrame(this.#frame);
    if (!viewport.isMovable || !box.width) return;
    const from = { x: viewport.x, y: viewport.y, scale: viewport.scale };
    const whole = Math.min(box.width / viewport.width, box.height / viewport.height);
    const to = { ...from, scale: whole };
    if (points.length) {
      const xs = points.map(({ x }) => x);
      const ys = points.map(({ y }) => y);
      const [left, right, top, low] = [xs, ys].flatMap((all) => [
        Math.min(...all),
        Math.max(...all),
      ]);
      const scale = Math.min(
        readableScale(svg),
        (box.width - 2 * MARGIN) / (right - left || 1),
        (box.height - 2 * MARGIN) / (low - top || 1),
      );
      to.scale = Math.max(whole, scale);
      Object.assign(to, { x: (left + right) / 2, y: (top + low) / 2 });
    }
    const began = performance.now();
    const move = () => {
      const passed = glides && !isCalm() ? Math.min(1, (performance.now() - began) / GLIDE) : 1;
      const share = passed * passed * (3 - 2 * passed);
      /** @param {"x" | "y" | "scale"} key */
      const now = (key) => from[key] + (to[key] - from[key]) * share;
      Object.assign(viewport, { x: now("x"), y: now("y") });
      viewport.zoomBy(now("scale") / viewport.scale);
      if (passed < 1) this.#frame = requestAnimationFrame(move);
    };
    move();
  }
}
