// Says over the board that the phase has turned. It stays until the player shows that they are there.

const SHOWN_FOR = 3500;
const READ_IN = 1000;
const ATTENTION = 10_000;

const banner = /** @type {HTMLElement} */ (document.getElementById("turned"));
const current = () => document.getElementById("phase")?.dataset.window;
let seen = current();
let lastTouch = -ATTENTION;
let shownAt = 0;
let timer = 0;

function hideSoon() {
  timer ||= setTimeout(() => banner.replaceChildren(), SHOWN_FOR);
}

for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => {
    lastTouch = performance.now();
    // A player who has had time to read it, and goes on playing, needs the board.
    if (timer && lastTouch - shownAt > READ_IN) banner.replaceChildren();
    hideSoon();
  });
}

document.addEventListener("warpost:updated", () => {
  if (current() === seen) return;
  seen = current();
  const lines = ["#phase", "#own-state"].map((source) => {
    const line = document.createElement("p");
    line.textContent = document.querySelector(source)?.textContent ?? "";
    return line;
  });
  banner.replaceChildren(...lines.filter((line) => line.textContent));
  shownAt = performance.now();
  clearTimeout(timer);
  timer = 0;
  if (performance.now() - lastTouch < ATTENTION) hideSoon();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  document.dispatchEvent(new Event("warpost:turned"));
});
