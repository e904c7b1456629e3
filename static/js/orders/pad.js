// The desk as the player sees it.

import { textBox } from "./box.js";
import { button, h, say } from "./dom.js";
import { alert, listOf, loginAlert, troubleOf } from "./list.js";

const MOST_VERBS = 9;
let showsAllVerbs = false;

/** Beside live play, sealed orders are a plan. */
const nameOf = (desk, mode) => mode === "sealed" && desk.data.live ? "plan" : mode;

function heading(desk) {
  const { pads } = desk.data;
  const count = (mode) => mode !== desk.mode && desk.drafts[mode]?.lines.length;
  return pads.length > 1 && h("div", { class: "modes", "data-key": "modes" }, pads.map(({ mode }) =>
    button({ "aria-pressed": mode === desk.mode, value: mode, onclick: () => desk.choose(mode) },
      say(nameOf(desk, mode)), count(mode) > 0 && h("b", { class: "count" }, count(mode)))));
}

export function stateTag(state, attributes) {
  const tone = { saved: "good", unsaved: "bad" }[state] ?? "";
  return h("span", { class: `tag ${tone}`, "data-state": state, ...attributes }, say(state));
}

function title(desk) {
  const { state } = desk;
  const hasModes = desk.data.pads.length > 1;
  return h("div", { class: "pad-title", "data-key": "title" },
    h("h2", { class: hasModes && "unseen" }, say(nameOf(desk, desk.mode))),
    hasModes && desk.draft && h("small", {}, state !== "unsaved" && say(`${nameOf(desk, desk.mode)}Help`)),
    state && stateTag(state, { id: "saved", role: "status" }));
}

function verbs(desk, canTap) {
  const offers = desk.offers(), again = desk.repeatable();
  const isCut = !showsAllVerbs && offers.length > MOST_VERBS + 1;
  const showAll = () => { showsAllVerbs = true; desk.render(); };
  return offers.length > 0 && h("div", { class: "chips offered", "data-key": "verbs" },
    again && button({ class: "primary", "data-key": "again", disabled: desk.isBusy, onclick: () => desk.give(again) }, say("again", again.phrase)),
    canTap && h("small", {}, say("tapHelp")),
    (isCut ? offers.slice(0, MOST_VERBS) : offers).map(({ verb, title }) =>
      button({ class: "chip", "data-verb": verb, onclick: () => desk.composer.start(verb) }, title)),
    isCut && button({ class: "chip", "data-more": true, onclick: showAll }, say("more")));
}

function readiness(desk) {
  const { ready, mayBeReady, live } = desk.data, draft = desk.drafts.sealed;
  if (!mayBeReady) {
    // Saving no orders at all is not a missed turn.
    return desk.mode === "sealed" && draft.state === "empty"
      && button({ "data-key": "save", onclick: () => draft.change(draft.lines) }, say("save"));
  }
  const isWriting = !ready && Boolean(desk.composer.offer), disabled = desk.isBusy || isWriting;
  return h("div", { class: "readiness", "data-key": "ready" },
    button({ class: ready || live ? null : "primary", name: "ready", value: String(!ready), disabled, onclick: () => desk.setReady(!ready) },
      say(ready ? "unready" : live ? "finished" : "ready")),
    (isWriting || !live) && h("small", {}, say(isWriting ? "finishOrder" : "readyHelp")));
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
  if (composer && refusal) composer.lastChild.before(refusal);
  const stranded = Object.entries(desk.texts)
    .filter(([mode, typed]) => typed && !desk.data.pads.some((each) => each.mode === mode));
  return [
    heading(desk),
    pad && title(desk),
    isLoggedOut && loginAlert(desk.data.game),
    drafts.map(troubleOf),
    stranded.map(([mode, { text }]) => alert(h("p", {}, say("late")), h("pre", {}, text),
      button({ onclick: () => desk.forgetText(mode) }, say("close")))),
    desk.mode === "standing" && desk.data.pads.length === 1 && h("small", {}, say("standingHelp")),
    composer,
    pad && draft && listOf(draft, (at) => desk.edit(at), desk.editedPlace()),
    pad && !composer && verbs(desk, canTap),
    pad && textBox(desk),
    !composer && refusal,
    readiness(desk),
  ];
}
