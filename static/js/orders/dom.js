// Builds elements, and brings a part of the page up to date without disturbing its focus.

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "ontoggle"];
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

export const say = (key, value) => words[key].replace("{}", () => value);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Strings among the children are text, never markup. */
export function h(tag, attributes = {}, ...children) {
  const element = filled(document.createElement(tag), attributes, children);
  if ("value" in attributes && tag !== "button") element.value = attributes.value ?? "";
  return element;
}

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, children);

export const icon = (sign, label, onclick, attributes = {}) =>
  button({ class: "icon", "aria-label": label, title: label, onclick, ...attributes }, sign);

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  const value = fresh.value;
  show(old, [...fresh.childNodes]);
  if (old.matches("input, select, textarea") && old.value !== value) old.value = value;
  if (old.type === "checkbox") old.checked = fresh.checked;
}

/** Makes these the parent's children. An old child of the same tag and `data-key` is reused. */
export function show(parent, children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((fresh) => {
    const at = spare.findIndex((old) => identity(old) === identity(fresh));
    if (at < 0) return fresh;
    const [old] = spare.splice(at, 1);
    update(old, fresh);
    return old;
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}
