// Shows what a part of the picture is, on hover, focus or tap.
import { byId } from "./elements.js";

const GAP = 6; // pixels

export function showTips() {
  const follow = (/** @type {Event} */ event) => {
    const isMovedByThePage = event.type === "focusin" && byId("tip").dataset.quiet !== undefined;
    const part = event.target instanceof Element && !isMovedByThePage ? event.target.closest("[data-about]") : null;
    showTip(part);
  };
  for (const kind of ["pointerover", "focusin"]) addEventListener(kind, follow);
  addEventListener("scroll", () => showTip(null), { capture: true });
  addEventListener("keydown", event => event.key === "Escape" && showTip(null));
}

/** Moves the focus without a tip, which would cover what the person is about to choose from. @param {HTMLElement | SVGElement} target */
export function focusQuietly(target) {
  byId("tip").dataset.quiet = "";
  target.focus({ preventScroll: true });
  byId("tip").removeAttribute("data-quiet");
}

/** @param {Element | null} part */
export function showTip(part) {
  const tip = byId("tip");
  tip.hidden = !part;
  if (!part) return;
  tip.textContent = part.getAttribute("data-about");
  const around = part.getBoundingClientRect();
  const above = around.top - tip.offsetHeight - GAP;
  tip.style.top = `${above > 0 ? above : around.bottom + GAP}px`;
  const centered = around.left + (around.width - tip.offsetWidth) / 2;
  tip.style.left = `${Math.max(GAP, Math.min(centered, innerWidth - tip.offsetWidth - GAP))}px`;
}
