// Turns the links between phases into a slider that changes the page in place.

import { Viewport } from "./orders/viewport.js";

const FRAME = 1200;
const frame = document.querySelector(".frame"), viewport = new Viewport(frame, () => {});
const slider = document.querySelector(".slider");
const range = slider.querySelector("input"), replay = slider.querySelector("[data-play]");
let shown = range.valueAsNumber, loading = null, run = null;

/** The id of the phase at a place on the slider, which leaves out undone phases. */
const phaseAt = (place) => JSON.parse(slider.dataset.skipped).reduce((id, undone) => id + (undone <= id), place);

function take(page) {
  const opened = [...document.querySelectorAll("details[data-seat][open]")].map((each) => each.dataset.seat);
  const focused = document.activeElement.rel;
  for (const fresh of page.querySelectorAll("[data-slid]")) {
    for (const each of fresh.querySelectorAll("details")) each.open = opened.includes(each.dataset.seat);
    document.querySelector(`[data-slid=${fresh.dataset.slid}]`).replaceChildren(...fresh.childNodes);
  }
  viewport.hold(frame.querySelector("svg"));
  const source = page.querySelector(".slider input");
  const skipped = (nav) => JSON.parse(nav.dataset.skipped).length;
  range.max = Number(source.max) + skipped(source.closest(".slider")) - skipped(slider);
  range.setAttribute("aria-valuetext", source.getAttribute("aria-valuetext"));
  if (focused) (slider.querySelector(`[rel=${focused}]`) ?? range).focus({ preventScroll: true });
  document.dispatchEvent(new Event("warpost:updated"));
}

/** One request at a time, always for where the slider is by then. */
async function catchUp() {
  while (shown !== range.valueAsNumber) {
    const number = range.valueAsNumber, address = `?phase=${phaseAt(number)}`;
    const answer = await fetch(address, { headers: { "X-Refresh": "1" }, cache: "no-store" }).catch(() => null);
    // The browser's or the server's own page says best what went wrong.
    if (!answer?.ok) return location.assign(address);
    take(new DOMParser().parseFromString(await answer.text(), "text/html"));
    shown = number;
    slider.dataset.number = phaseAt(number);
  }
}

function show(number) {
  range.value = number;
  return loading ??= catchUp().finally(() => {
    loading = null;
    history.replaceState(null, "", `?phase=${phaseAt(shown)}`);
  });
}

function stop() {
  run = null;
  replay.textContent = replay.dataset.play;
}

async function play() {
  const mine = run = {};
  replay.textContent = replay.dataset.pause;
  for (let next = shown < range.max ? shown + 1 : 1; run === mine && next <= range.max; next += 1) {
    await Promise.all([show(next), new Promise((done) => setTimeout(done, FRAME))]);
  }
  if (run === mine) stop();
}

range.addEventListener("input", () => {
  stop();
  show(range.valueAsNumber);
});
replay.addEventListener("click", () => (run ? stop() : play()));
slider.addEventListener("click", (event) => {
  const link = event.target.closest("a[rel]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stop();
  show(range.valueAsNumber + (link.rel === "next" ? 1 : -1));
});
viewport.hold(frame.querySelector("svg"));
for (const button of document.querySelectorAll(".zoom button")) {
  button.parentElement.hidden = !viewport.isMovable;
  button.addEventListener("click", () => viewport.zoomBy(Number(button.value)));
}
slider.querySelector(".track").hidden = true;
slider.querySelector(".scrubber").hidden = false;
