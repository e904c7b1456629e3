// What is always in sight: the purse, whether the orders are saved, and the one main button.

import { button, h, say } from "./dom.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {string} state
 * @param {object} [attributes] */
export function stateTag(state, attributes) {
  const tone = { saved: "good", unsaved: "bad" }[state] ?? "";
  return h("span", { class: `tag ${tone}`, "data-state": state, ...attributes }, say(state));
}

/** @param {Desk} desk */
export function purseOf({ pad, data }) {
  /** @type {{ title: string, left: number }[]} */
  const purse = pad?.purse.length ? pad.purse : data.purse;
  return purse.map(({ title, left }) =>
    h(
      "span",
      { class: left < 0 ? "funds short" : "funds" },
      h("small", {}, title),
      " ",
      h("b", {}, left),
    ),
  );
}

/** "Go back" takes the main button's place, so that no second tap can be the answer yes.
 * @param {Desk} desk */
function question(desk) {
  const { ending } = desk;
  const goBack = () => {
    ending.rest();
    desk.render();
  };
  const disabled = ending.isResting;
  return h(
    "div",
    { class: "question", role: "alertdialog", "aria-labelledby": "waste", tabindex: -1 },
    h("p", { id: "waste" }, desk.data.waste.join(" ")),
    button({ value: "anyway", disabled, onclick: () => ending.finish(true) }, say("anyway")),
    button({ class: "primary", disabled, onclick: goBack }, say("goBack")),
  );
}

/** @param {Desk} desk */
function confirmButton(desk) {
  const { composer, mode, data } = desk;
  const adding = mode === "standing" ? "addStanding" : data.live ? "addToPlan" : "add";
  const label = composer.editing ? "save" : desk.isLive() ? "act" : adding;
  const disabled = !composer.order || desk.isBusy;
  return h(
    "button",
    { class: "primary", id: "confirm", "data-key": "confirm", form: "composer", disabled },
    say(label),
  );
}

/** @param {Desk} desk */
function mainButton(desk) {
  const { ending, data } = desk;
  const { offer } = ending;
  const draft = desk.drafts.sealed;
  const disabled = desk.isBusy || ending.isResting;
  if (!(data.mayBeReady || offer)) {
    // Saving no orders at all is not a missed turn.
    const isEmpty = draft.pad && draft.state === "empty";
    return isEmpty && button({ disabled, onclick: () => draft.change(draft.lines) }, say("save"));
  }
  const shared = { name: "ready", "data-key": "ready", disabled };
  if (data.ready) {
    return button(
      { ...shared, value: "false", onclick: () => desk.setReady(false) },
      say("unready"),
    );
  }
  const live = draft.lines.length ? say("playPlan") : (offer?.title ?? say("finished"));
  const look = data.live && data.waste.length ? null : "primary";
  return button(
    { ...shared, class: look, value: "true", onclick: () => ending.finish(false) },
    data.live ? live : say("ready"),
  );
}

/** @param {Desk} desk */
export function barOf(desk) {
  const { state, composer } = desk;
  if (desk.ending.isAsking && !composer.offer) return [question(desk)];
  return [
    state && stateTag(state, { id: "saved", role: "status" }),
    composer.offer ? confirmButton(desk) : mainButton(desk),
  ];
}
