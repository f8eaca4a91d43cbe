// Builds elements. Strings always become text nodes, so a name can never become markup.

import { unsettle } from "./steady.js";

/** While the promise that a handler returns is pending, its element is busy and further taps do nothing. */
const oneAtATime = (node, handle) => async (event) => {
  if (event.type === "submit") event.preventDefault();
  if (node.hasAttribute("aria-busy")) return;
  const work = handle(event);
  if (!(work instanceof Promise)) return;
  node.setAttribute("aria-busy", true);
  await work.finally(() => {
    node.removeAttribute("aria-busy");
    unsettle(node);
  });
};

function fill(node, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (name === "onclick" || name === "onsubmit") node.addEventListener(name.slice(2), oneAtATime(node, value));
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "vars") Object.entries(value).forEach(([key, v]) => node.style.setProperty(`--${key}`, v));
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, children);
}

/** Replaces a node's children. Arrays are flattened; null and false are left out. */
export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

/** h("button", {class: ["a", on && "b"], onclick, vars: {n: 3}}, "text", child) */
export const h = (tag, props, ...children) => fill(document.createElement(tag), props, children);

export const svg = (tag, props, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

export const byId = (id) => document.getElementById(id);

export const button = (label, onclick, kind = "", props = {}) =>
  h("button", { type: "button", class: ["button", kind], onclick, ...props }, label);

const painted = new WeakMap();

/** Rebuilds a node's children only when `data` has changed, which keeps focus, taps and animations alive. */
export function paint(node, data, build) {
  const key = JSON.stringify(data ?? null);
  if (painted.get(node) === key) return;
  painted.set(node, key);
  put(node, build());
}
