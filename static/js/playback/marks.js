// What the player draws over the map for one step.

import { shape } from "./dom.js";

/** @typedef {import("./camera.js").Point} Point */

const WRAPS = 0.75;

/** @param {Element} land */
export function outline(land) {
  const d = land.querySelector(".land")?.getAttribute("d");
  return d ? [shape("path", { class: "pointed", d })] : [];
}

/** @param {Point} from @param {Point} to @param {number} distance */
function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The route's legs. One that joins the map's two sides leaves by one edge and enters by the other.
 * @param {Point[]} points @param {number} width @returns {Point[][]} */
export function legsOf(points, width) {
  return points.slice(1).flatMap((end, leg) => {
    const start = points[leg];
    if (Math.abs(end.x - start.x) < width * WRAPS) return [[start, end]];
    const exit = start.x < end.x ? 0 : width;
    return [
      [start, { x: exit, y: start.y }],
      [{ x: width - exit, y: end.y }, end],
    ];
  });
}

/** An arrow for each leg, bent like those that the server draws.
 * @param {Point[][]} legs @param {import("./types.js").Step} step
 * @param {import("./types.js").Look} look @param {number} radius Of a badge. */
export function arrows(legs, step, { colour }, radius) {
  const weight = radius * (step.kind === "move" ? 0.32 : 0.48);
  return legs.map(([start, end]) => {
    const [across, down] = [end.x - start.x, end.y - start.y];
    const bend = { x: start.x + across / 2 + down * 0.2, y: start.y + down / 2 - across * 0.2 };
    const gap = Math.min(radius * 1.15, Math.hypot(across, down) / 4);
    const tail = towards(start, bend, gap);
    const tip = towards(end, bend, gap);
    const neck = towards(tip, bend, weight * 2.4);
    const [dx, dy] = [(tip.y - neck.y) * 0.65, (neck.x - tip.x) * 0.65];
    const d = `M${tail.x} ${tail.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`;
    const line = { class: "shaft", d, pathLength: 1 };
    const head = `M${tip.x} ${tip.y}L${neck.x + dx} ${neck.y + dy} ${neck.x - dx} ${neck.y - dy}z`;
    return shape(
      "g",
      { class: "played-arrow" },
      shape("path", { ...line, stroke: "#fff", "stroke-width": weight + radius / 4 }),
      shape("path", { class: "head", d: head, fill: colour, "stroke-width": radius / 4 }),
      shape("path", { ...line, stroke: colour, "stroke-width": weight }),
    );
  });
}

/** The armies that a territory has gained or lost, on a tag beside its badge.
 * @param {Point} point @param {number} gain @param {number} radius
 * @param {boolean} isLeft */
export function floating({ x, y }, gain, radius, isLeft) {
  const words = gain > 0 ? `+${gain}` : `−${-gain}`;
  const width = 10 * words.length + 6;
  const left = isLeft ? -13 - width : 13;
  return shape(
    "g",
    {
      class: `floating ${gain > 0 ? "gain" : "loss"}`,
      transform: `translate(${x} ${y}) scale(${radius / 12})`,
    },
    shape("rect", { x: left, y: -11, width, height: 22, rx: 11 }),
    shape("text", { x: left + width / 2, y: 6 }, words),
  );
}
