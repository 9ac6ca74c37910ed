// Makes a double click count as one. Its second half would land on whatever the first has put under the pointer.
const WITHIN = 450; // milliseconds
const NEAR = 8; // pixels

export function ignoreDoubleClicks() {
  let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  const onClick = (/** @type {MouseEvent} */ event) => {
    const isByPointer = event.detail > 0;
    if (!isByPointer || !(event.target instanceof Element)) return;
    // Some buttons are made to be pressed again and again.
    if (event.target.closest("[data-repeats], input, select, label, summary")) return;
    if (event.timeStamp - last.time < WITHIN && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat && event.key === "Enter") {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
