// A control for each kind of field. `set` takes the field's new value, or null for none.

import { button, h, icon, say } from "./dom.js";
import { accepts, costOf, countOf, labelOf, rangeOf, same, valuesOf } from "./offers.js";

const MOST_CHIPS = 6, MOST_CHIPS_OF_A_LIST = 14, LONG_LABEL = 36;

const group = ({ name, label }, ...children) =>
  h("fieldset", { class: "field", "data-key": name, "data-field": name }, h("legend", {}, label), children);

export const chip = (label, pressed, onclick, attributes = {}) =>
  button({ class: label.length > LONG_LABEL ? "chip long" : "chip", "aria-pressed": Boolean(pressed), onclick, ...attributes }, label);

/** A player is known by colour on the board, so the name alone is not enough. */
function withEmblem({ kind }, seat, name) {
  const emblem = kind === "player" && document.getElementById("emblems").content.children[seat];
  return emblem ? [document.importNode(emblem, true), name] : name;
}

function menu(offer, field, values, value, onChoose) {
  const label = (each) => labelOf(offer, field.name, each);
  const sorted = field.kind === "territory"
    ? [...values].sort((one, other) => label(one).localeCompare(label(other))) : values;
  return h("select", {
    "aria-label": field.label,
    value: value ?? "",
    onchange: ({ target }) => onChoose(values.find((each) => same(each, target.value)) ?? null),
  }, h("option", { value: "" }, field.blank ?? "–"), sorted.map((each) => h("option", { value: String(each) }, label(each))));
}

function oneOf(offer, { field, choices, optional, value }, set) {
  const values = valuesOf(choices);
  if (field.shape === "flag" && values.length > 1) {
    return h("div", { class: "field flag", "data-key": field.name, "data-field": field.name },
      h("label", { class: "check" }, h("input", { type: "checkbox", checked: Boolean(value), onchange: () => set(!value) }), field.label));
  }
  if (values.length > MOST_CHIPS || field.kind === "territory") {
    const control = group(field, menu(offer, field, values, value, set));
    control.classList.add("half");
    return control;
  }
  return group(field, h("div", { class: "chips" },
    optional && chip(field.blank ?? say("none"), value == null, () => set(null), { value: "" }),
    values.map((each) => chip(
      withEmblem(field, each, labelOf(offer, field.name, each)), value != null && same(each, value), () => set(each), { value: String(each) }))));
}

/** Why a number cannot be given, or nothing. */
function faultOf(value, { low, high, unlimited }) {
  if (value == null || (Number.isInteger(value) && low <= value && value <= high)) return null;
  if (!Number.isInteger(value)) return say("wholeNumber");
  return value < low ? say("atLeast", low) : unlimited ? say("tooLarge") : say("atMost", high);
}

/** With `blank`, an empty box stands for the usual number, and is what stepping onto that gives. */
function stepper(label, value, range, set) {
  const { low, high, usual = low, optional, unlimited, blank } = range;
  const within = (n) => Math.min(high, Math.max(low, Math.round(n)));
  const after = (by) => {
    if (value == null && !blank) return usual;
    const next = (value ?? usual) + by;
    if (blank) return within(next) === usual ? null : within(next);
    return next < low && optional ? null : within(next);
  };
  const step = (sign, name, by) =>
    icon(sign, say(name, label), () => set(after(by)), { "aria-disabled": after(by) === (value ?? null) });
  return h("div", { class: "stepper" },
    step("−", "fewer", -1),
    h("input", {
      type: "number", inputmode: "numeric", min: low, max: !unlimited && high, placeholder: blank ?? "–", value,
      "aria-label": label, "aria-invalid": Boolean(faultOf(value, range)),
      oninput: ({ target }) => set(target.value === "" ? null : Number(target.value)),
    }),
    step("+", "another", 1));
}

function between(offer, row, set) {
  const { field, optional, value, reason } = row, range = rangeOf(row), { low, high, unlimited } = range;
  if (low > high) return null;
  const fault = faultOf(value, range);
  return h("div", { class: "field amount", "data-key": field.name, "data-field": field.name },
    h("span", { "aria-hidden": true }, field.label),
    stepper(field.label, value, { ...range, optional, blank: optional ? field.blank : undefined }, set),
    !optional && !unlimited && high - low > 1 && h("input", {
      type: "range", min: low, max: high, "aria-label": field.label, tabindex: -1, value: value ?? low,
      oninput: ({ target }) => set(Number(target.value)),
    }),
    fault && h("small", { class: "fault", role: "status" }, reason ?? fault));
}

function someOf(offer, { field, choices, value }, set) {
  const chosen = value ?? [], values = valuesOf(choices);
  const fits = (each) => choices.some((choice) => accepts(choice, [...chosen, each], true));
  const toggle = (each) => {
    const places = chosen.flatMap((one, at) => same(one, each) ? [at + 1] : []);
    return chip(
      [places.length > 0 && h("b", { class: "count" }, places.join(" ")), labelOf(offer, field.name, each)],
      places.length,
      () => set(fits(each) ? [...chosen, each] : chosen.filter((one) => !same(one, each))),
      { value: String(each), "data-key": each, disabled: !places.length && !fits(each) });
  };
  const isLong = values.length > MOST_CHIPS_OF_A_LIST;
  return group(field,
    h("div", { class: "chips" }, (isLong ? values.filter((each) => countOf(chosen, each)) : values).map(toggle)),
    isLong && menu(offer, field, values.filter(fits), null, (each) => each != null && set([...chosen, each])));
}

function spread(offer, { field, choices: [choice], value }, set) {
  if (!choice.values.length) return null;
  const counts = value ?? {}, left = (choice.budget ?? Infinity) - costOf(choice, counts);
  const row = (id) => {
    const label = labelOf(offer, field.name, id), count = counts[id] ?? 0;
    const affordable = choice.costs[id] ? count + Math.floor(left / choice.costs[id]) : Infinity;
    const high = Math.max(0, Math.min(choice.limits[id], affordable));
    const change = (n) => set(Object.fromEntries(Object.entries({ ...counts, [id]: n }).filter(([, each]) => each)));
    const fault = faultOf(count, { low: 0, high });
    return h("div", { class: "share", "data-share": id }, h("span", {}, label), stepper(label, count, { low: 0, high }, change),
      fault && h("small", { class: "fault" }, fault));
  };
  return group(field, choice.values.map(row), choice.budget != null && h("small", {}, say("left", left)));
}

function words(offer, { field, choices: [choice], value }, set) {
  const common = { "aria-label": field.label, maxlength: choice.longest, oninput: ({ target }) => set(target.value) };
  // A text this long is a pasted list, whose line breaks a one-line box would drop.
  const isList = choice.longest > 2000;
  return group(field, isList ? h("textarea", { ...common, rows: 8 }, value ?? "") : h("input", { ...common, value }));
}

const CONTROLS = { one_of: oneOf, between, some_of: someOf, spread, words };

export const control = (offer, row, set) => CONTROLS[(row.likely[0] ?? row.choices[0]).type](offer, row, set);
