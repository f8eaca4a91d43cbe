// Draws smaller what would not fit: a long name on a phone, and a full column on a television, which cannot scroll.

import { h } from "./dom.js";

const STEP = 0.04;
const SMALLEST_BOX = 0.3;
const SMALLEST_NAME = 0.66;

function shrinkUntil(fits, node, smallest) {
  for (let scale = 1; scale >= smallest; scale -= STEP) {
    node.style.setProperty("--fit", scale);
    if (fits(scale)) return;
  }
}

function fitName(node) {
  const text = document.createRange();
  text.selectNodeContents(node);
  // scrollWidth is rounded, and half a pixel too much already costs two letters.
  shrinkUntil(() => text.getBoundingClientRect().width < node.getBoundingClientRect().width + 0.05, node, SMALLEST_NAME);
}

/** A name on one line. It shrinks before it is cut short, and never breaks. */
export function wholeName(name) {
  const node = h("span", { class: "whole" }, name);
  requestAnimationFrame(() => fitName(node));
  return node;
}

addEventListener("resize", () => document.querySelectorAll(".whole").forEach(fitName));

/** Returns a box around `content`, which stays inside whatever height the style sheet gives the box. */
export function fitted(kind, content) {
  const box = h("div", { class: ["fitted", kind] }, content);
  const fit = () => shrinkUntil((scale) => content.offsetHeight * scale <= box.clientHeight, box, SMALLEST_BOX);
  new MutationObserver(fit).observe(content, { subtree: true, childList: true });
  new ResizeObserver(fit).observe(box);
  return box;
}
