// A step in words, cards and dice, under the map.

import { html, lookOf, swatch } from "./dom.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Step} Step */

const MOST_ROUNDS = 3;
const AIMING = 550;
const CARDS = 1100;
const ROUND = 450;

/** How long a step takes to carry out, and how long it then stays, in milliseconds.
 * @param {Step} step */
export function timing(step) {
  const rounds = Math.min(MOST_ROUNDS, Math.ceil(step.rolls.length / 2));
  const cards = step.cards.length ? CARDS : 0;
  const aiming = step.route.length || step.spot ? AIMING : 0;
  const reading = Math.min(3500, 300 + 22 * (step.outcome ?? step.text).length);
  return { lead: aiming + cards + rounds * ROUND, rest: Math.max(900, reading) };
}

/** @template {HTMLElement} T @param {T} element @param {number} delay */
function appearing(element, delay) {
  element.classList.add("appearing");
  element.style.setProperty("--delay", `${delay}ms`);
  return element;
}

/** @param {number[]} values @param {number} delay */
function dice(values, delay) {
  const faces = values.map((value) => appearing(html("b", "die", String(value)), delay));
  return html("span", "roll", ...faces);
}

/** The step's cards, which lie on the map: the actor's on the left, and others' on the right.
 * @param {Part} part @param {Step} step */
export function cardsOf(part, step) {
  return [true, false].map((isActor) => {
    const own = step.cards.filter(({ seat }) => (seat === step.seat) === isActor);
    const faces = own.map(({ seat, name, effect }) => {
      const face = html("div", "played-card", html("b", "", swatch(part, seat), name));
      if (effect && step.cards.length < 3) face.append(html("span", "", effect));
      return appearing(face, step.route.length ? AIMING : 0);
    });
    return html("div", "", ...faces);
  });
}

/** One side of a battle. Of many rolls, the last ones are shown.
 * @param {Part} part @param {Step} step @param {number} side */
function sideOf(part, step, side) {
  const seat = side ? step.others[0] : step.seat;
  const rolls = step.rolls.filter((_, at) => at % 2 === side);
  const first = AIMING + (step.cards.length ? CARDS : 0);
  const rounds = rolls.slice(-MOST_ROUNDS).map((each, at) => dice(each.values, first + at * ROUND));
  const earlier = rolls.length + step.rolls_left_out - rounds.length;
  const loss = step.losses[side];
  return html(
    "div",
    "fighter",
    html("span", "who", swatch(part, seat), html("bdi", "", lookOf(part, seat).name)),
    html("small", "", step.places[side] ?? ""),
    appearing(html("b", loss ? "loss" : "spared", loss ? `−${loss}` : "0"), timing(step).lead),
    html("span", "thrown", ...(earlier ? ["…"] : []), ...rounds),
  );
}

/** @param {Part} part @param {Step} step @returns {Element[]} */
export function captionOf(part, step) {
  if (step.outcome) {
    return [
      html("div", "fighters", sideOf(part, step, 0), sideOf(part, step, 1)),
      appearing(html("p", "outcome", step.outcome), timing(step).lead),
    ];
  }
  const shown = step.rolls.map((each) => dice(each.values, 0));
  return [
    ...(shown.length ? [html("p", "thrown", ...shown)] : []),
    html("p", "", ...(step.seat === null ? [] : [swatch(part, step.seat), " "]), step.text),
  ];
}
