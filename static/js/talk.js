// A conversation, on its own page or in the game's sheet. New messages appear, Ctrl+Enter sends,
// and a draft stays on this device until the server has it.

import { takeRegions, watch } from "./orders/updates.js";

const PATIENCE = 20_000;
const home = /** @type {HTMLElement} */ (document.querySelector("[data-talk]"));
const isPane = home.dataset.talk === "pane";
let address = isPane ? (home.querySelector("a")?.href ?? "") : location.href;
let readings = 0;
let isSending = false;
/** A message that was sent with no connection, and so cannot have arrived. */
let waiting = "";

const shown = () => /** @type {HTMLElement | null} */ (home.querySelector("#talk"));
const box = () => /** @type {HTMLTextAreaElement | null} */ (home.querySelector("#write textarea"));
/** Fetching a thread marks it as read, so it must be in sight. */
const isInSight = () => home.offsetHeight > 0 && !home.closest("[data-size=peek]");

/** Reads the draft, or writes it. A browser may refuse storage.
 * @param {string} key @param {string} [text] */
function draft(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else if (text === "") localStorage.removeItem(key);
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} url @param {RequestInit} [options] */
async function request(url, options) {
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const answer = await fetch(url, { ...options, cache: "no-store", signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return { ok: answer.ok, page, talk: page.getElementById("talk") };
  } catch {
    return null;
  }
}

/** @param {string | null | undefined} words */
function warn(words) {
  home.querySelector("[role=alert]")?.remove();
  if (!words) return;
  const alert = Object.assign(document.createElement("p"), { className: "alert bad" });
  alert.setAttribute("role", "alert");
  alert.textContent = words;
  const form = home.querySelector("#write");
  if (form) form.before(alert);
  else home.prepend(alert);
}

function restoreDraft() {
  const field = box();
  const key = shown()?.dataset.draft ?? "";
  // On a slow connection, typing may begin before this script has loaded.
  if (field) field.value = draft(key, field.value || undefined) || field.value;
}

/** @param {HTMLElement} fresh */
function take(fresh) {
  const old = shown();
  const isSame = old?.dataset.thread === fresh.dataset.thread;
  if (old && isSame && !box() === !fresh.querySelector("#write")) {
    if (takeRegions(fresh)) old.dataset.mark = fresh.dataset.mark;
    return;
  }
  const hadFocus = home.contains(document.activeElement);
  home.replaceChildren(document.importNode(fresh, true));
  takeRegions(fresh);
  restoreDraft();
  if (hadFocus) /** @type {HTMLElement | null} */ (home.querySelector(".messages"))?.focus();
}

/** @param {string} url */
async function read(url) {
  readings += 1;
  const reading = readings;
  const answer = await request(url);
  if (reading !== readings) return true;
  if (!answer?.talk) return false;
  address = answer.talk.dataset.thread + new URL(url, location.href).search;
  take(answer.talk);
  // The heading and tabs of the conversation's own page.
  answer.talk.remove();
  if (!isPane) takeRegions(answer.page);
  return true;
}

/** @param {HTMLFormElement} form @param {HTMLTextAreaElement} field */
async function send(form, field) {
  const { draft: key = "", thread = "", refused } = shown()?.dataset ?? {};
  const text = field.value;
  const csrf = document.querySelector("meta[name=csrf]")?.getAttribute("content") ?? "";
  waiting = navigator.onLine ? "" : text;
  isSending = true;
  form.ariaBusy = "true";
  const answer = await request(thread, {
    method: "POST",
    body: new URLSearchParams({ csrf, text }),
  });
  isSending = false;
  form.ariaBusy = "false";
  if (!answer) return warn(document.body.dataset.notSent);
  waiting = "";
  if (!answer.ok || !answer.talk) {
    return warn(answer.talk?.querySelector("[role=alert]")?.textContent ?? refused);
  }
  // What was typed meanwhile is the next message.
  if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  draft(key, field.value);
  if (shown()?.dataset.thread !== thread) return;
  readings += 1;
  address = thread;
  warn(null);
  take(answer.talk);
  home.querySelector(".messages")?.scrollTo(0, 0);
}

home.addEventListener("input", ({ target }) => {
  if (target === box()) draft(shown()?.dataset.draft ?? "", box()?.value);
});
home.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) box()?.form?.requestSubmit();
});
home.addEventListener("submit", (event) => {
  const field = box();
  if (!field?.form || event.target !== field.form) return;
  event.preventDefault();
  if (!isSending) send(field.form, field);
});

/** @param {string} url */
async function open(url) {
  if (!(await read(url))) warn(home.dataset.offline);
}

addEventListener("online", () => {
  const field = box();
  warn(null);
  if (field?.form && waiting && field.value === waiting && !isSending) send(field.form, field);
  else if (!shown() && isInSight()) open(address);
});

if (isPane) {
  home.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || link.matches(".report-link")) return;
    if (!shown() || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(link.href);
  });
  document.addEventListener("warpost:pane-shown", () => isInSight() && open(address));
  if (isInSight()) open(address);
}
restoreDraft();
watch(
  home.dataset.game,
  /** @param {{ ok: boolean, body: { mark: string } }} pulse */
  async ({ ok, body }) => ok && isInSight() && body.mark !== shown()?.dataset.mark && read(address),
  () => (isInSight() ? 5 : 15),
);
