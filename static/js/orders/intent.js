// Works out which order a player means from where they tap.
//
// A tap is a list of marks, { kind, id }, outermost first. An intent is { verb, given, taps, free };
// while it is free, no verb was chosen on purpose, and the next tap may change it.

import { agreeing, branchesFor, choicesOf, countOf, formOf, isMany, same, valuesOf } from "./offers.js";

/** The rows that a tap could fill. A field whose kind follows another waits for that one. */
function openRows(offer, given) {
  const branches = branchesFor(offer, agreeing(offer, given));
  return formOf(offer, given).rows
    .filter(({ field, isNext }) => (isMany(field) || !(field.name in given)) && (field.kind || isNext))
    .map((row) => ({ ...row, likely: row.field.kind ? choicesOf(branches, row.field.name) : row.likely }));
}

function withMark(offer, given, { kind, id }) {
  for (const { field: { name, shape }, likely } of openRows(offer, given)) {
    const values = likely.filter((choice) => choice.kind === kind).map((choice) => choice.values);
    const value = values.flat().find((each) => same(each, id));
    if (value === undefined) continue;
    const old = given[name];
    const changed = shape === "names" ? [...old ?? [], value]
      : shape === "spread" ? { ...old, [value]: (old?.[value] ?? 0) + 1 } : value;
    if (name in agreeing(offer, { ...given, [name]: changed })) return { ...given, [name]: changed };
    if (shape === "names" && countOf(old ?? [], value)) {
      return { ...given, [name]: old.filter((each) => !same(each, value)) };
    }
  }
  return null;
}

function withTap(offer, given, tap) {
  let result = null;
  for (const mark of tap) {
    const now = result ?? given, next = withMark(offer, now, mark);
    const fields = offer.fields.filter(({ kind }) => kind === mark.kind);
    // A space inside a House that cannot be chosen must not be taken for another House's.
    if (!next && fields.length && !fields.some(({ name }) => same(now[name], mark.id))) break;
    result = next ?? result;
  }
  return result;
}

/** How many names the taps have jumped over, such as the source when a target is tapped first. */
function skipped(offer, given) {
  const last = offer.fields.findLastIndex(({ name }) => name in given);
  return offer.fields.slice(0, last).filter(({ name, kind }) => kind && !(name in given)).length;
}

/** Every order that these taps could begin, the likeliest first. */
export function readings(offers, taps) {
  return offers
    .map((offer) => ({ offer, given: taps.reduce((given, tap) => given && withTap(offer, given, tap), {}) }))
    .filter(({ given }) => given)
    .map((reading) => ({ ...reading, skipped: skipped(reading.offer, reading.given) }))
    .sort((one, other) => one.skipped - other.skipped);
}

function freely(offers, taps) {
  const [best] = readings(offers, taps);
  return best && { verb: best.offer.verb, given: best.given, taps, free: true };
}

/** Within the chosen verb: fills a field, or else replaces the last name, or else all of them. */
function within(offer, intent, tap) {
  const names = offer.fields
    .filter(({ name, kind }) => name in intent.given && tap.some((mark) => mark.kind === kind))
    .map(({ name }) => name);
  const numbers = offer.fields.filter(({ shape }) => shape === "number").map(({ name }) => name);
  for (const dropped of [[], names.slice(-tap.length), names]) {
    const kept = Object.entries(intent.given).filter(([name]) => !dropped.includes(name));
    const named = kept.filter(([name]) => !numbers.includes(name));
    const given = withTap(offer, Object.fromEntries(named), tap);
    if (given) return { ...intent, given: agreeing(offer, { ...given, ...Object.fromEntries(kept), ...given }), taps: [] };
  }
  return undefined;
}

/** The intent after a tap: null if the tap takes it back, undefined if the tap means nothing. */
export function tapped(offers, intent, tap) {
  const offer = offers.find(({ verb }) => verb === intent?.verb);
  if (!offer) return freely(offers, [tap]);
  if (!intent.free) return within(offer, intent, tap) ?? freely(offers, [tap]);
  const { taps } = intent, longer = freely(offers, [...taps, tap]);
  if (longer) return longer;
  if (JSON.stringify(taps.at(-1)) === JSON.stringify(tap)) return taps.length > 1 ? freely(offers, [tap]) : null;
  return freely(offers, [...taps.slice(0, -1), tap]) ?? freely(offers, [tap]);
}

const marksOf = (choices, values) => choices
  .flatMap((choice) => (values ?? choice.values ?? []).map((id) => ({ kind: choice.kind, id })))
  .filter(({ kind }) => kind);

/** What is worth tapping next. */
export function targets(offers, intent) {
  const all = intent.free ? readings(offers, intent.taps) : [];
  const likeliest = intent.free
    ? all.filter((reading) => reading.skipped === all[0].skipped)
    : offers.filter(({ verb }) => verb === intent.verb).map((offer) => ({ offer, given: intent.given }));
  return likeliest.flatMap(({ offer, given }) => {
    const rows = openRows(offer, given).filter(({ likely }) => valuesOf(likely).length);
    const firsts = rows.filter((row, at) => rows.findIndex(({ field }) => field.kind === row.field.kind) === at);
    return firsts.flatMap(({ likely }) => marksOf(likely));
  });
}

/** What an order names, in the order of its fields. */
export function named(offer, given) {
  return formOf(offer, given).rows.filter(({ value }) => value != null).flatMap(({ field, likely, value }) =>
    marksOf(likely.slice(0, 1), field.shape === "spread" ? Object.keys(value) : [value].flat()));
}
