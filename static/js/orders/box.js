// The box for typed orders, with what was understood and what saving would do.

import { button, h, say } from "./dom.js";
import { rewritten } from "./reading.js";
import { readPage } from "./server.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./reading.js").Clause} Clause
 * @typedef {import("./reading.js").Understood} Understood
 */

/** @param {Desk} desk @param {Clause} clause */
function clauseItem(desk, clause) {
  const { status, text, understood, reason, example, readings } = clause;
  const choices = readings.length ? readings : example ? [example] : [];
  /** @param {string} sentence */
  const choice = (sentence) => {
    const onclick = () => {
      document.getElementById("understood")?.focus({ preventScroll: true });
      desk.type({ text: rewritten(desk.typed.text, clause, sentence) });
    };
    return button({ class: "chip long", onclick }, sentence);
  };
  const isRead = understood && status !== "refused" && status !== "question";
  return h(
    "li",
    { "data-status": status },
    h("span", { class: "unseen" }, say(`${status}Clause`), " "),
    isRead ? h("b", {}, understood) : h("q", {}, text),
    reason && h("small", {}, reason),
    choices.length > 0 &&
      h(
        "div",
        { class: "chips" },
        h("small", {}, say(readings.length ? "whichReading" : "wouldWork")),
        choices.map(choice),
      ),
  );
}

/** @param {Desk} desk @param {Understood} understood */
function outcome(desk, understood) {
  if (!understood.ok) return h("p", {}, say(desk.isLive() ? "cannotPlay" : "cannotSave"));
  if (desk.isLive()) return h("p", {}, say("playedAtOnce"));
  const removed = desk.draft.missingFrom(desk.listAfter(understood.orders));
  if (!removed.length) return desk.draft.lines.length > 0 && h("p", {}, say("keepsSaved"));
  return h(
    "div",
    { class: "removed" },
    h("p", {}, say("removesSaved")),
    h(
      "ul",
      {},
      removed.map((/** @type {{ phrase: string }} */ { phrase }) => h("li", {}, phrase)),
    ),
  );
}

/** Always present, since a screen reader announces only changes to a region that it knows.
 * @param {Desk} desk */
function readingOf(desk) {
  const { answer, isCurrent } = desk.reading;
  const understood = answer?.ok && answer.body;
  return h(
    "div",
    {
      id: "understood",
      class: desk.isHeld ? "understood held" : "understood",
      "data-key": "reading",
      role: "status",
      "aria-busy": !isCurrent,
      tabindex: -1,
    },
    answer && !answer.ok && h("p", {}, answer.body?.detail ?? say("unread")),
    understood && [
      h(
        "ul",
        { class: "clauses" },
        understood.clauses.map((clause) => clauseItem(desk, clause)),
      ),
      outcome(desk, understood),
    ],
  );
}

/** @param {Desk} desk */
function replaceOption(desk) {
  const { text, adds } = desk.typed;
  // An empty box gets the saved list, to be edited as text.
  const onchange = () => {
    const filled = adds ? text || desk.pad.text : text === desk.pad.text ? "" : text;
    desk.type({ adds: !adds, text: filled });
  };
  const box = h("input", { type: "checkbox", name: "replace", checked: !adds, onchange });
  return h("label", { class: "check", "data-key": "replace" }, box, say("replace"));
}

/** @param {Desk} desk */
function buttons(desk) {
  const { answer, isCurrent } = desk.reading;
  const isPlayable = isCurrent && answer?.body?.ok;
  const disabled = desk.isBusy || !desk.texts[desk.mode] || (desk.isLive() && !isPlayable);
  return h(
    "div",
    { class: "row", "data-key": "buttons" },
    h("button", { class: "primary", disabled }, say(desk.isLive() ? "act" : "save")),
    desk.texts[desk.mode] && button({ onclick: () => desk.forgetText(desk.mode) }, say("clear")),
  );
}

/** A details element that stays as the player left it when the desk is drawn again.
 * @param {Set<string>} opened @param {string} key @param {string} name @param {string} title
 * @param {unknown} content @param {() => void} [whenOpen] */
function foldable(opened, key, name, title, content, whenOpen) {
  if (opened.has(key)) whenOpen?.();
  /** @param {boolean} isOpen */
  const keep = (isOpen) => (isOpen ? opened.add(key) : opened.delete(key));
  /** @param {{ target: HTMLDetailsElement }} event */
  const ontoggle = ({ target }) => {
    keep(target.open);
    if (target.open) whenOpen?.();
  };
  // The browser tells of a toggle late, so a redrawing in between must see it too.
  /** @param {{ target: { parentElement: HTMLDetailsElement } }} event */
  const onclick = ({ target }) => keep(!target.parentElement.open);
  const attributes = { class: name, "data-key": key, open: opened.has(key), ontoggle };
  return h("details", attributes, h("summary", { onclick }, title), content);
}

/** The page holds only the first example. After a failure, the next redrawing asks again.
 * @param {Desk} desk */
async function loadExamples(desk) {
  const { data, mode, pad } = desk;
  if (!pad?.more_examples) return;
  pad.more_examples = false;
  const page = await readPage(data.game, `/examples/${mode}`);
  const items = [...(page?.querySelectorAll(".examples li") ?? [])];
  pad.more_examples = !items.length;
  if (!items.length) return;
  pad.examples = items.map((each) => each.textContent);
  desk.render();
}

/** @param {Desk} desk */
export function textBox(desk) {
  const { mode, pad, typing, typed } = desk;
  /** @type {string[]} */
  const examples = pad.examples;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    desk.sendText();
  };
  const field = h("textarea", {
    name: "text",
    rows: 3,
    spellcheck: "false",
    placeholder: examples[0],
    value: typed.text,
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ { target }) =>
      desk.type({ text: target.value }),
  });
  const list = h(
    "ul",
    { class: "examples" },
    examples.map((each) => h("li", {}, each)),
  );
  const load = () => loadExamples(desk);
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("label", {}, say("ownWords"), field),
    (desk.draft?.lines.length > 0 || !typed.adds) && !desk.isLive() && replaceOption(desk),
    readingOf(desk),
    buttons(desk),
    examples.length > 0 &&
      foldable(typing, `${mode} examples`, "samples", say("examples"), list, load),
  );
  return foldable(typing, mode, "typing", say("type"), form);
}
