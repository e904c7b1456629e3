// Small helpers for building the player's elements.

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Seat} Seat */

const SVG = "http://www.w3.org/2000/svg";

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} markup One element that the server has drawn. */
export function parsed(markup) {
  const holder = shape("svg", {});
  holder.innerHTML = markup;
  return /** @type {SVGSVGElement} */ (holder.firstElementChild);
}

/** @param {Part} part @param {Seat} seat */
export const lookOf = (part, seat) => part.looks[seat ?? part.looks.length - 1];

/** @param {Part} part @param {Seat} seat */
export function swatch(part, seat) {
  const { emblem, colour } = lookOf(part, seat);
  const frame = { class: "swatch", viewBox: "-15 -15 30 30", width: 20, height: 20 };
  const figure = shape("path", { d: emblem, fill: colour, stroke: "#fff", "stroke-width": 1.3 });
  return shape("svg", { ...frame, "aria-hidden": "true" }, figure);
}
