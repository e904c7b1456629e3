// The desk as the player sees it.

import { stateTag } from "./bar.js";
import { textBox } from "./box.js";
import { button, h, say } from "./dom.js";
import { alert, listOf, loginAlert, troubleOf } from "./list.js";

const MOST_VERBS = 9;
let showsAllVerbs = false, showsByHand = false;

/** Beside live play, sealed orders are a plan. */
const nameOf = (desk, mode) => mode === "sealed" && desk.data.live ? "plan" : mode;

/** Some live orders are open to a player whose move it is not. */
const labelOf = (desk, mode) => say(mode === "live" && !desk.data.awaited ? "outOfTurn" : nameOf(desk, mode));

function heading(desk) {
  const { pads } = desk.data;
  const count = (mode) => mode !== desk.mode && desk.drafts[mode]?.lines.length;
  return pads.length > 1 && h("div", { class: "modes", "data-key": "modes" }, pads.map(({ mode }) =>
    button({ "aria-pressed": mode === desk.mode, value: mode, onclick: () => desk.choose(mode) },
      labelOf(desk, mode), count(mode) > 0 && h("b", { class: "count" }, count(mode)))));
}

function title(desk) {
  const hasModes = desk.data.pads.length > 1;
  return [
    h("h2", { class: hasModes && "unseen" }, labelOf(desk, desk.mode)),
    desk.draft && (desk.mode === "standing" || desk.data.live) && h("small", { "data-key": "help" }, say(`${nameOf(desk, desk.mode)}Help`)),
  ];
}

function verbs(desk, canTap) {
  const offers = desk.offers().filter(({ ends }) => !ends), again = desk.repeatable();
  const plain = offers.filter((offer) => !offer.by_hand), byHand = offers.filter((offer) => offer.by_hand);
  const isCut = !showsAllVerbs && plain.length > MOST_VERBS + 1;
  const chip = ({ verb, title }) => button({ class: "chip", "data-verb": verb, onclick: () => desk.composer.start(verb) }, title);
  const ontoggle = ({ target }) => { showsByHand = target.open; };
  const showAll = () => { showsAllVerbs = true; desk.render(); };
  return offers.length > 0 && h("div", { class: "chips offered", "data-key": "verbs" },
    again && button({ class: "primary", "data-key": "again", disabled: desk.isBusy || desk.ending.isResting, onclick: () => desk.give(again) }, say("again", again.phrase)),
    canTap && h("small", {}, say("tapHelp")),
    (isCut ? plain.slice(0, MOST_VERBS) : plain).map(chip),
    isCut && button({ class: "chip", "data-more": true, onclick: showAll }, say("more")),
    byHand.length > 0 && h("details", { "data-key": "by-hand", open: showsByHand, ontoggle },
      h("summary", {}, say("byHand")), h("div", { class: "chips" }, byHand.map(chip))));
}

function problem({ problem: { detail, errors }, state }) {
  const line = ({ line, text, reason }) =>
    h("li", {}, line && `${say("line", line)} `, text && [h("code", {}, text), " "], reason);
  return alert(state === "unsaved" && [stateTag(state), " "], !detail && !errors ? say("unsent") : detail && h("p", {}, detail), errors && h("ul", {}, errors.map(line)));
}

export function padOf(desk, canTap) {
  const drafts = Object.values(desk.drafts), { pad, draft } = desk;
  const isLoggedOut = desk.loggedOut || drafts.some(({ trouble }) => trouble === "loggedOut");
  const composer = pad && desk.composer.view(desk.isBusy), refusal = desk.problem && problem(desk);
  if (composer && refusal) composer.append(refusal);
  const stranded = Object.entries(desk.texts)
    .filter(([mode, typed]) => typed && !desk.data.pads.some((each) => each.mode === mode));
  return [
    composer,
    heading(desk),
    pad && title(desk),
    isLoggedOut && loginAlert(desk.data.game),
    drafts.map(troubleOf),
    stranded.map(([mode, { text }]) => alert(h("p", {}, say("late")), h("pre", {}, text),
      button({ onclick: () => desk.forgetText(mode) }, say("close")))),
    pad && draft && listOf(draft, (at) => desk.edit(at), desk.editedPlace()),
    pad && !composer && verbs(desk, canTap),
    pad && textBox(desk),
    !composer && refusal,
    desk.queued.length > 0 && !isLoggedOut && !drafts.some(({ isWaiting }) => isWaiting) && alert(say("offline")),
  ];
}
