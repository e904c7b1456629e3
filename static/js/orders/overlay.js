// What the page adds to the server's picture: outlines, a sketched arrow, and armies to come.

import { svg } from "./dom.js";

export const anchorOf = ({ dataset }) => "x" in dataset ? { x: +dataset.x, y: +dataset.y } : null;

export function clearOverlay(picture) {
  for (const each of picture.querySelectorAll(".overlay")) each.remove();
  for (const each of picture.querySelectorAll(".lit, .chosen")) each.classList.remove("lit", "chosen");
}

/** A territory's outline goes above all the land, or its neighbours would cover half of it. */
export function outline(element, role) {
  if (role !== "cursor") element.classList.add(role);
  const land = element.querySelector(".land"), look = { class: `overlay outline-${role}` };
  if (land) return element.parentElement.append(svg("path", { ...look, d: land.getAttribute("d") }));
  const { x, y, width, height } = element.getBBox();
  element.append(svg("rect", { ...look, x, y, width, height, rx: 6 }));
}

/** Bent like the arrow that the server will draw in its place. */
export function sketchArrow(picture, source, target) {
  const from = anchorOf(source), to = anchorOf(target), layer = picture.querySelector(".arrows");
  if (!from || !to || !layer) return;
  const size = +picture.dataset.badgeRadius;
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) / 5, y: (from.y + to.y) / 2 - (to.x - from.x) / 5 };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const back = (by, turn = 0) => `${to.x - Math.cos(angle + turn) * by} ${to.y - Math.sin(angle + turn) * by}`;
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${back(size * 1.2)}M${back(size * 2.1, 0.3)}L${back(size * 1.2)} ${back(size * 2.1, -0.3)}`;
  layer.append(svg("g", { class: "overlay sketch" },
    svg("path", { d, "stroke-width": size * 0.6 }), svg("path", { d, "stroke-width": size * 0.32 })));
}

/** True if any number changed. */
export function previewArmies(picture, preview) {
  const changed = [...picture.querySelectorAll("[data-armies-of]")].filter((text) => text.dataset.armiesOf in preview);
  for (const text of changed) {
    const digits = String(preview[text.dataset.armiesOf].armies);
    const shrink = Math.min(1, Math.max(2, text.textContent.length) / digits.length);
    text.setAttribute("font-size", text.getAttribute("font-size") * shrink);
    text.textContent = digits;
    text.parentElement.classList.add("previewed");
  }
  return changed.length > 0;
}
