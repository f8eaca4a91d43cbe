// Nothing new appears under a finger. A control that has just appeared, moved or been uncovered has the class
// "unsettled" for a moment, and takes no taps: such a tap was meant for whatever was there before.

// Longer than the gap in a double tap, and than it takes to stop a finger that is on its way.
const SETTLE_MS = 600;
// Less than this leaves a finger on the control that it was aimed at.
const SLACK_PX = 12;
const CONTROLS = "button, a[href], label, summary, select, dialog";
const COVERS = "dialog, .covers";

const places = new WeakMap();
const timers = new WeakMap();

export function unsettle(node) {
  node.classList.add("unsettled");
  clearTimeout(timers.get(node));
  timers.set(
    node,
    setTimeout(() => node.classList.remove("unsettled"), SETTLE_MS),
  );
}

export const isSettled = (node) => !node.classList.contains("unsettled");

const isNear = (was, now) => ["top", "right", "bottom", "left"].every((at) => Math.abs(was[at] - now[at]) < SLACK_PX);

/** Notes where every control is, and returns each with whether it has stayed there since the last look. */
function look() {
  return [...document.querySelectorAll(CONTROLS)].map((node) => {
    const [was, now] = [places.get(node), node.hidden ? null : node.getBoundingClientRect()];
    places.set(node, now);
    return { node, stayed: !now || Boolean(was && isNear(was, now)) };
  });
}

new MutationObserver((changes) => {
  const uncovered = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.matches?.(COVERS)));
  for (const { node, stayed } of look()) if (uncovered || !stayed) unsettle(node);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });

// The person made these movements, or has watched them.
for (const name of ["scroll", "resize", "animationend", "transitionend", "load"]) {
  (name === "load" ? document : window).addEventListener(name, look, { capture: true, passive: true });
}
