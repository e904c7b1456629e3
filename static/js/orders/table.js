// The game page: joins the board, the desk and the server.

import { barOf, purseOf } from "./bar.js";
import { Board } from "./board.js";
import { shareOdds } from "./compose.js";
import { Desk } from "./desk.js";
import { show } from "./dom.js";
import { guardDoubleTaps } from "./taps.js";
import { named } from "./intent.js";
import { isMany } from "./offers.js";
import { padOf } from "./pad.js";
import { readPage } from "./server.js";
import { takeRegions, watch } from "./updates.js";

const dataOf = (page) => JSON.parse(page.getElementById("game-data")?.textContent ?? "null");
const root = document.getElementById("desk"), bar = document.getElementById("action-bar"), pane = root.closest(".pane");
const openPane = (size) => document.dispatchEvent(new CustomEvent("warpost:pane", { detail: { name: "orders", size } }));
const sheetSize = () => document.getElementById("table").dataset.size;
const hasFocus = () => [root, bar].some((part) => part.contains(document.activeElement));
let readings = 0, isReading = false, heldBack = null, lastWritten = "", lastEdited = null, lastAlerts = "", hasRaised = false, wasAsking = false, addedLine = null;

const desk = new Desk(dataOf(document), { render, refresh, showLine, outdate: () => { readings += 1; } });
const drafts = Object.values(desk.drafts);
const board = new Board(document.getElementById("board"), desk.data, (marks) =>
  !desk.offers().length || desk.composer.tap(marks));
const repace = watch(desk.data.game, onPulse, secondsToWait);

function routeOf(offer, given) {
  const ends = offer && !offer.fields.some(isMany) ? board.onlyDrawn(named(offer, given)) : [];
  return ends.length === 2 ? ends : [];
}

function render() {
  const { composer, draft } = desk, hadFocus = hasFocus();
  const canTap = desk.offers().some(({ fields }) => fields.some(({ kind }) => board.has(kind)));
  desk.reading.follow(desk.question());
  show(root, padOf(desk, canTap));
  show(bar, barOf(desk));
  show(document.getElementById("purse"), purseOf(desk));
  board.hint(canTap && desk.mode !== "standing" && !composer.intent && !draft?.lines.length);
  const isSending = drafts.some(({ state }) => state === "saving");
  root.setAttribute("aria-busy", desk.isBusy || isSending || isReading);
  Object.assign(root.dataset, { mode: desk.mode ?? "", mark: desk.data.mark });
  const undrawn = (draft?.lines ?? []).filter((line) => !("bound" in line))
    .map(({ order: { verb, ...given } }) => routeOf(desk.offers().find((offer) => offer.verb === verb), given));
  board.mark({ ...composer.marks(), way: composer.way, route: routeOf(composer.offer, composer.intent?.given) }, undrawn);
  const form = root.querySelector(".composer");
  const isOpened = form && composer.editing !== lastEdited;
  lastEdited = composer.editing;
  if (isOpened || (hadFocus && !hasFocus())) {
    (form ?? root.querySelector(".offered .chip") ?? root.querySelector("summary, button"))?.focus({ preventScroll: true });
  }
  if (desk.ending.isAsking && !wasAsking) bar.querySelector(".question")?.focus();
  wasAsking = desk.ending.isAsking;
  makeRoomFor(form);
  if (form) addedLine = null;
  revealLine();
  revealAlert();
}

/** An order that was just added stays in sight while its price and odds arrive. */
function showLine(at) {
  addedLine = at;
  revealLine();
}

function revealLine() {
  if (addedLine === null) return;
  // A sheet that only peeks keeps the prompt, and the board shows the order.
  if (sheetSize() !== "peek" || !document.getElementById("sheet-size").offsetWidth) {
    root.querySelector(".orders")?.children[addedLine]?.scrollIntoView({ block: "nearest" });
  }
}

/** Brings a new alert into view, and an old one too when the player has tried again. */
function revealAlert() {
  if (desk.isBusy) return;
  const alerts = [...root.querySelectorAll("[role=alert], .understood.held")];
  const shown = alerts.length ? JSON.stringify([desk.attempts, alerts.map((each) => each.matches(".held") || each.textContent)]) : "";
  if (shown === lastAlerts) return;
  lastAlerts = shown;
  if (!alerts.length) return;
  openPane(sheetSize() === "peek" ? "half" : undefined);
  alerts.at(-1).scrollIntoView({ block: "nearest" });
}

/** Raises the sheet only if the form's fields, price and odds do not fit, so that the board seldom moves. */
function makeRoomFor(form) {
  const written = form ? JSON.stringify([form.dataset.verb, form.offsetHeight, desk.composer.marks().chosen]) : "";
  if (written === lastWritten) return;
  const isBegun = !lastWritten || !form?.offsetHeight;
  lastWritten = written;
  if (!form) {
    if (hasRaised && sheetSize() === "half") openPane("peek");
    hasRaised = false;
    return;
  }
  if (isBegun) openPane(sheetSize() === "full" ? "half" : undefined);
  if (isBegun) form.scrollIntoView({ block: "nearest" });
  const last = [...form.querySelectorAll(".controls, .odds, .price, .fault")].at(-1);
  if (sheetSize() !== "peek" || last.getBoundingClientRect().bottom <= pane.getBoundingClientRect().bottom + 1) return;
  hasRaised = true;
  openPane("half");
}

async function refresh() {
  const reading = readings += 1;
  isReading = true;
  render();
  const page = await readPage(desk.data.game);
  // A later reading, or a save, makes this one out of date.
  if (reading !== readings) return;
  isReading = false;
  const data = page && dataOf(page);
  if (data && data.account !== null && desk.data.account === null) return location.reload();
  if (data) desk.loggedOut = data.account !== desk.data.account && desk.data.seat !== null;
  if (data && !desk.loggedOut) {
    heldBack = takeRegions(page) ? null : page;
    board.show(page.querySelector("#board > svg"), data.preview);
    if (data.phase !== desk.data.phase && !desk.typing.size) pane.scrollTop = 0;
    desk.take(data);
    repace();
  }
  render();
  addedLine = null;
}

async function onPulse({ ok, status, body }) {
  if (heldBack && takeRegions(heldBack)) heldBack = null;
  if (!status) return;
  if (!ok && desk.data.seat !== null) desk.loggedOut = true;
  if (!ok) return render();
  if (body.mark !== desk.data.mark || body.seat !== desk.data.seat || desk.loggedOut || isReading) await refresh();
  if (!desk.loggedOut) desk.reading.retry();
  if (desk.loggedOut) return;
  await Promise.all(drafts.filter(({ isWaiting }) => isWaiting).map((draft) => draft.save()));
  for (const mode of desk.queued) await desk.sendText(mode);
}

function secondsToWait() {
  const { over, live, deadline, ready } = desk.data, left = Math.abs(deadline - Date.now() / 1000);
  const isOffline = drafts.some(({ trouble }) => trouble === "offline") || desk.reading.answer?.status === 0 || desk.queued.length;
  if (over) return 120;
  if (left < 30) return 1.5;
  return live || ready || isOffline ? 4 : 15;
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && desk.composer.intent && desk.composer.close());
shareOdds((order) => desk.oddsOf(order));
document.addEventListener("warpost:compose", ({ detail }) => desk.compose(detail));
document.addEventListener("warpost:tap", ({ detail }) => desk.composer.tap(detail));
document.addEventListener("click", (event) => {
  const reply = event.target.closest("[data-reply]");
  if (!reply) return;
  event.preventDefault();
  desk.drafts.sealed.add(JSON.parse(reply.dataset.reply));
});

addEventListener("storage", ({ key }) => desk.followTexts(key));

guardDoubleTaps([root, bar]);
root.replaceChildren();
for (const draft of drafts) {
  draft.reconcile();
  draft.save();
}
render();
