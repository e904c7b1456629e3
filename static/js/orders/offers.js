// What an offer allows, given the values chosen so far. An order is legal if it fits one branch.

export const same = (one, other) => String(one) === String(other);
export const isMany = (field) => field.shape === "names" || field.shape === "spread";
const isBlank = (value) =>
  value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
export const countOf = (values, value) => values.filter((each) => same(each, value)).length;

export const costOf = (choice, spread) =>
  Object.entries(spread).reduce((sum, [name, count]) => sum + count * choice.costs[name], 0);

/** With `partly`, a list that is still too short passes. */
export function accepts(choice, value, partly = false) {
  if (isBlank(value)) return !choice || choice.optional || choice.least === 0;
  switch (choice?.type) {
    case "one_of": return countOf(choice.values, value) > 0;
    case "between": return Number.isInteger(value) && choice.low <= value && value <= choice.high;
    case "some_of":
      return value.length <= choice.most && (partly || value.length >= choice.least)
        && value.every((each) => countOf(value, each) <= countOf(choice.values, each));
    case "spread":
      return Object.entries(value).every(([name, count]) => count > 0 && count <= choice.limits[name])
        && costOf(choice, value) <= (choice.budget ?? Infinity);
    case "words": return [...value].length <= choice.longest;
    default: return false;
  }
}

const keeping = (branches, name, value) =>
  branches.filter((branch) => accepts(branch[name], value, true));

export const branchesFor = (offer, given) => Object.entries(given).reduce(
  (left, [name, value]) => isBlank(value) ? left : keeping(left, name, value), offer.branches);

export const choicesOf = (branches, name) => branches.map((branch) => branch[name]).filter(Boolean);
export const valuesOf = (choices) => [...new Set(choices.flatMap((choice) => choice.values ?? []))];

export function labelOf(offer, name, value) {
  const key = value === true ? "True" : value === false ? "False" : value;
  return offer.labels[name][key] ?? String(value);
}

/** The values that agree with one another. The earlier a key, the surer it is to be kept. */
export function agreeing(offer, given) {
  const kept = {};
  for (const [name, value] of Object.entries(given)) {
    if (!isBlank(value) && branchesFor(offer, { ...kept, [name]: value }).length) kept[name] = value;
  }
  return kept;
}

function obvious(choices) {
  const values = valuesOf(choices), [first] = choices;
  if (first.type === "between") return first.usual;
  if (first.type === "some_of") return choices.length === 1 && first.least === first.values.length ? first.values : undefined;
  if (first.type !== "one_of") return undefined;
  if (values.includes(false)) return false;
  return values.length === 1 ? values[0] : undefined;
}

/**
 * The form as it stands: a row for each field that applies, with its choices after the fields
 * before it, and the order once it is legal. What has only one answer is filled in.
 */
export function formOf(offer, given) {
  const rows = [], values = {};
  let open = offer.branches, likely = branchesFor(offer, agreeing(offer, given)), waiting = false;
  for (const field of offer.fields) {
    const { name } = field, choices = choicesOf(open, name);
    if (!choices.length) continue;
    const optional = keeping(likely, name, null).length > 0;
    const value = name in given ? given[name] : optional ? undefined : obvious(choicesOf(likely, name));
    const isHidden = waiting && !(name in given);
    rows.push({ field, choices, optional, isHidden, isNext: !waiting, likely: choicesOf(likely, name), value });
    if (!isBlank(value)) values[name] = value;
    if (isBlank(value) && !optional) {
      waiting = true;
    } else if (!isHidden && keeping(open, name, value).length) {
      open = keeping(open, name, value);
      if (keeping(likely, name, value).length) likely = keeping(likely, name, value);
    }
  }
  const isLegal = offer.branches.some(
    (branch) => offer.fields.every(({ name }) => accepts(branch[name], values[name])));
  return { rows, values, order: isLegal ? { verb: offer.verb, ...values } : null };
}

/** The range of a row's number, and where it starts. */
export function rangeOf({ choices, likely }) {
  const [spans, likeliest] = [choices, likely].map((all) => all.filter(({ type }) => type === "between"));
  const low = Math.min(...spans.map((span) => span.low)), high = Math.max(...spans.map((span) => span.high));
  return { low, high, usual: (likeliest[0] ?? spans[0])?.usual, unlimited: spans.some((span) => span.unlimited) };
}

/** Whether these values leave nothing to choose. */
export function isDecided(offer, given) {
  const { rows, order } = formOf(offer, given);
  const isForced = ({ likely, optional }) => likely.every((choice) => choice.type === "between"
    ? choice.high - choice.low < (optional ? 0 : 1)
    : choice.type === "one_of" && valuesOf(likely).length < (optional ? 1 : 2));
  return Boolean(order) && rows.every((row) => row.field.name in given || isForced(row));
}

/** Two orders that only count things, such as soldiers to buy, as one. Null for any others. */
export function combined(offer, one, other) {
  const [{ name, shape } = {}, ...rest] = offer.fields;
  if (shape !== "spread" || rest.length || one?.verb !== other.verb) return null;
  const counts = { ...one[name] };
  for (const [id, count] of Object.entries(other[name])) counts[id] = (counts[id] ?? 0) + count;
  return { verb: offer.verb, [name]: counts };
}

/** Stands in for the server's wording until the order has been saved. */
export function phraseOf(offer, order) {
  const parts = offer.fields.filter(({ name }) => name in order).map(({ name, shape }) => {
    const value = order[name], label = (each) => labelOf(offer, name, each);
    if (shape === "spread") return Object.entries(value).map(([id, n]) => `${n} ${label(id)}`).join(", ");
    return shape === "names" ? value.map(label).join(", ") : label(value);
  });
  return [offer.title, ...parts].join(" · ");
}
