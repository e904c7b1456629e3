// A double tap counts once when its first half changes what is under the finger.

const LONGEST_GAP = 500;
const WIDEST_SLIP = 30;

/** @param {Element} control */
const meaningOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** Ignores the second tap unless it lands on the same control, as on a stepper's "+".
 * @param {HTMLElement[]} parts Taps that neither begin nor end in one are left alone. */
export function guardDoubleTaps(parts) {
  let last = { x: 0, y: 0, time: -Infinity, inDesk: false, control: document.body, meaning: "" };
  let isTouch = false;

  /** @param {MouseEvent} event */
  function guard(event) {
    const { target, clientX: x, clientY: y, timeStamp: time, detail } = event;
    // A click with no count comes from the keyboard, a label or a script.
    if (!detail || !(target instanceof Element) || time === last.time) return;
    const control = /** @type {HTMLElement} */ (target.closest("button, a, summary") ?? target);
    const inDesk = parts.some((part) => part.contains(control));
    const meaning = meaningOf(control) ?? "";
    // Safari does not count taps.
    const isNear = Math.hypot(x - last.x, y - last.y) < WIDEST_SLIP;
    const isSecond = detail > 1 || (isTouch && isNear && time - last.time < LONGEST_GAP);
    const isOther = control !== last.control || meaning !== last.meaning;
    if (isSecond && isOther && (inDesk || last.inDesk)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { x, y, time, inDesk, control, meaning };
    }
  }

  addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      isTouch = pointerType === "touch";
    },
    true,
  );
  addEventListener("click", guard, true);
}
