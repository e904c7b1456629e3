// The panes beside the board. On a phone they are a sheet with three heights.
// Any script opens one with the document event "warpost:pane", whose detail is { name, size }.

const SIZES = ["peek", "half", "full"];
const SLOP = 8;
const FLICK = 40;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const table = byId("table");
const sheet = byId("sheet");
const sizer = byId("sheet-size");
const head = /** @type {HTMLElement} */ (sizer.parentElement);
const tabs = /** @type {HTMLButtonElement[]} */ ([...head.querySelectorAll("[role=tab]")]);

/** @param {string} size */
function resize(size) {
  table.dataset.size = size;
  sizer.ariaLabel = sizer.dataset[size === "full" ? "less" : "more"] ?? "";
}

/** @param {{ name?: string, size?: string }} wanted */
function open({ name, size }) {
  if (tabs.some((tab) => tab.value === name)) {
    table.dataset.pane = name;
    for (const tab of tabs) {
      const isOpen = tab.value === name;
      tab.setAttribute("aria-selected", String(isOpen));
      tab.tabIndex = isOpen ? 0 : -1;
      byId(`pane-${tab.value}`).classList.toggle("open", isOpen);
    }
  }
  if (size && SIZES.includes(size)) resize(size);
  document.dispatchEvent(new Event("warpost:pane-shown"));
}

/** Follows a finger on the sheet's head, and settles on the nearest height in its direction.
 * @param {PointerEvent} press */
function drag(press) {
  if (!sizer.offsetWidth || press.button) return;
  const from = sheet.offsetHeight;
  const ended = new AbortController();
  let rise = 0;
  /** @param {PointerEvent} event */
  const follow = ({ clientY }) => {
    if (!rise && Math.abs(press.clientY - clientY) < SLOP) return;
    // Capturing keeps the release from clicking a tab.
    head.setPointerCapture(press.pointerId);
    rise = press.clientY - clientY;
    sheet.style.height = `${from + rise}px`;
  };
  const settle = () => {
    ended.abort();
    sheet.style.height = "";
    if (Math.abs(rise) < FLICK) return;
    const misses = SIZES.map((size) => {
      table.dataset.size = size;
      const height = sheet.offsetHeight;
      return (height - from) * rise > 0 ? Math.abs(height - from - rise) : Infinity;
    });
    const least = Math.min(...misses);
    open({ size: SIZES[least < Infinity ? misses.indexOf(least) : rise > 0 ? 2 : 0] });
  };
  addEventListener("pointermove", follow, ended);
  addEventListener("pointerup", settle, ended);
  addEventListener("pointercancel", settle, ended);
}

for (const tab of tabs) {
  const pane = byId(`pane-${tab.value}`);
  pane.setAttribute("role", "tabpanel");
  pane.setAttribute("aria-labelledby", tab.id);
  pane.tabIndex = 0;
  // A pane that only peeks opens when it is tapped, or when the Tab key enters it.
  const raise = () => table.dataset.size === "peek" && open({ size: "half" });
  pane.addEventListener("click", raise, { capture: true });
  pane.addEventListener("keyup", ({ key }) => key === "Tab" && raise());
  tab.addEventListener("click", () => {
    const { pane: shown, size } = table.dataset;
    const next = size === "peek" ? "half" : shown === tab.value ? "peek" : size;
    open({ name: tab.value, size: next });
  });
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const shown = tabs.filter((each) => each.offsetWidth);
    const next = shown.at((shown.indexOf(tab) + step) % shown.length);
    next?.focus();
    open({ name: next?.value, size: table.dataset.size === "peek" ? "half" : undefined });
  });
}
sizer.addEventListener("click", () => {
  open({ size: SIZES[(SIZES.indexOf(table.dataset.size ?? "") + 1) % SIZES.length] });
});
head.addEventListener("pointerdown", drag);
document.addEventListener("warpost:pane", (event) => {
  open(/** @type {CustomEvent} */ (event).detail);
});
open({ name: "orders", size: table.dataset.size });
