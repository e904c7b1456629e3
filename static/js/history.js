// Turns the links between phases into a slider that changes the page in place.

import { Viewport } from "./orders/viewport.js";
import { Camera } from "./playback/camera.js";

const NARROW = 600;
const frame = document.querySelector(".frame"), viewport = new Viewport(frame, () => {});
const camera = new Camera(viewport);
const slider = document.querySelector(".slider");
const range = slider.querySelector("input"), replay = slider.querySelector("[data-playback]");
let shown = range.valueAsNumber, loading = null;

/** The id of the phase at a place on the slider, which leaves out undone phases. */
const phaseAt = (place) => JSON.parse(slider.dataset.skipped).reduce((id, undone) => id + (undone <= id), place);

/** On a small screen, comes close enough to read, at the phase's first battle or move. */
function hold(isFirst) {
  const svg = frame.querySelector("svg");
  viewport.hold(svg);
  const name = svg.querySelector(".arrow-attack, .arrow")?.dataset.target;
  const land = name && svg.querySelector(`.territory[data-id="${CSS.escape(name)}"]`);
  const { x, y } = land ? land.dataset : viewport;
  if (frame.clientWidth < NARROW && (isFirst || (land && frame.matches(".zoomed")))) {
    camera.show(svg, [{ x: Number(x), y: Number(y) }], !isFirst);
  }
}

function take(page) {
  document.querySelector(".playback [value=close]")?.click();
  const opened = [...document.querySelectorAll("details[data-seat][open]")].map((each) => each.dataset.seat);
  const focused = document.activeElement.rel;
  for (const fresh of page.querySelectorAll("[data-slid]")) {
    for (const each of fresh.querySelectorAll("details")) each.open = opened.includes(each.dataset.seat);
    document.querySelector(`[data-slid=${fresh.dataset.slid}]`).replaceChildren(...fresh.childNodes);
  }
  hold(false);
  const source = page.querySelector(".slider input");
  const skipped = (nav) => JSON.parse(nav.dataset.skipped).length;
  range.max = Number(source.max) + skipped(source.closest(".slider")) - skipped(slider);
  replay.dataset.playback = page.querySelector(".slider [data-playback]").dataset.playback;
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

range.addEventListener("input", () => show(range.valueAsNumber));
slider.addEventListener("click", (event) => {
  const link = event.target.closest("a[rel]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(range.valueAsNumber + (link.rel === "next" ? 1 : -1));
});
frame.classList.add("held");
hold(true);
for (const button of document.querySelectorAll(".zoom button")) {
  button.parentElement.hidden = !viewport.isMovable;
  button.addEventListener("click", () => viewport.zoomBy(Number(button.value)));
}
slider.querySelector(".track").hidden = true;
slider.querySelector(".scrubber").hidden = false;
