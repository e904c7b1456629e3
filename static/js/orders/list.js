// A draft as a list that can be changed, with whatever keeps it from being saved.

import { button, h, icon, say } from "./dom.js";

export const alert = (...children) =>
  h("div", { class: "alert bad", role: "alert", "data-key": "alert" }, children);

export const loginAlert = (game) => alert(h("p", {}, say("loggedOut")),
  say("logIn") ? h("a", { class: "button primary", href: `/login?next=/games/${game}` }, say("logIn")) : null);

const summary = (lines) =>
  h("ul", {}, lines.length ? lines.map(({ phrase }) => h("li", {}, phrase)) : h("li", {}, say("noOrders")));

export function troubleOf(draft) {
  const discard = (label) => button({ onclick: () => draft.discard() }, say(label));
  switch (draft.trouble) {
    case "offline": return alert(say("offline"));
    case "late": return alert(h("p", {}, say("late")), summary(draft.unsaved.lines), discard("close"));
    case "refused":
      return alert(h("p", {}, draft.problem.detail), h("div", { class: "row" }, discard("discard"),
        !draft.problem.errors && button({ onclick: () => draft.change(draft.lines) }, say("save"))));
    case "stale":
      return alert(h("p", {}, say("stale")), summary(draft.pad?.lines ?? []),
        h("div", { class: "row" }, discard("discard"), button({ onclick: () => draft.overwrite() }, say("keepMine"))));
    default: return null;
  }
}

export function listOf(draft, onEdit, edited) {
  const { lines } = draft;
  const move = (from, by) => ({ currentTarget }) => {
    const list = currentTarget.closest("ol"), moved = [...lines];
    moved.splice(from + by, 0, ...moved.splice(from, 1));
    draft.change(moved);
    const row = list.children[from + by];
    (row.querySelector(`[data-key="${by}"]:enabled`) ?? row.firstChild).focus();
  };
  const item = (line, at) => {
    const { phrase, odds, remark, price, obstacle, bound } = line;
    const fault = draft.problem?.errors?.find((error) => error.line === at + 1)?.reason;
    return h("li", { class: fault ? "refused" : at === edited ? "edited" : null },
      button({ class: "order", title: say("edit", phrase), disabled: bound, onclick: () => onEdit(at) },
        h("span", {}, phrase),
        !fault && price && h("small", { class: "price" }, price),
        !fault && [odds, remark].map((note) => note && h("small", {}, note)),
        (fault || obstacle) && h("small", { class: "fault" }, fault ?? obstacle)),
      lines.length > 1 && [
        icon("↑", say("raise", phrase), move(at, -1), { "data-key": -1, disabled: at === 0 }),
        icon("↓", say("lower", phrase), move(at, 1), { "data-key": 1, disabled: at === lines.length - 1 }),
      ],
      !bound && icon("×", say("remove", phrase), () => draft.change(lines.filter((each) => each !== line)), { "data-key": "remove" }));
  };
  return lines.length > 0 && h("ol", { class: "orders" }, lines.map(item));
}
