// Building the page. Strings only ever become text nodes, so a word is never markup.

/** @import { Show } from "./show.js" */
/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @returns {HTMLElementTagNameMap[NoInfer<Tag>]}
 */
export function element(tag, className = "", children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const box = (className, ...children) => element("div", className, children);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => element("p", "note", [text]);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  element("section", "card", [element("h2", "", [title]), ...children], { ariaLabel: title });

/** @type {(label: Child, onclick: () => void, className?: string) => HTMLButtonElement} */
export const button = (label, onclick, className = "") =>
  element("button", className, [label], { type: "button", onclick });

/** @type {(label: string, type?: string) => HTMLInputElement} */
export const field = (label, type = "text") =>
  element("input", "", [], {
    type,
    placeholder: label,
    ariaLabel: label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });

/**
 * A row in which Enter does what the last button does.
 * @type {(label: string, submit: () => void, ...children: Child[]) => HTMLElement}
 */
export function form(label, submit, ...children) {
  return element("form", "row", [...children, element("button", "primary", [label])], {
    onsubmit: (event) => {
      event.preventDefault();
      submit();
    },
  });
}

/**
 * A box that is filled afresh when any of the addresses changes.
 * @type {(show: Show, className: string, addresses: string[], fill: () => Child[]) => HTMLElement}
 */
export function live(show, className, addresses, fill) {
  const made = box(className);
  return show.watch(made, addresses, () => made.replaceChildren(...fill()));
}

/** @type {(show: Show, target: HTMLElement, addresses: string[], isLit: () => boolean) => HTMLElement} */
export const lit = (show, target, addresses, isLit) =>
  show.watch(target, addresses, () => (target.ariaPressed = String(isLit())));

/**
 * Follows one finger from where it lands on `target` until it lifts.
 * @type {(target: HTMLElement, start: (event: PointerEvent) => (event: PointerEvent) => void) => void}
 */
export function onDrag(target, start) {
  target.onpointerdown = (down) => {
    const move = start(down);
    target.setPointerCapture(down.pointerId);
    target.onpointermove = (event) => {
      if (event.pointerId === down.pointerId) move(event);
    };
    target.onlostpointercapture = () => (target.onpointermove = null);
  };
}

/** @type {(number: number, min?: number, max?: number) => number} */
export const clamp = (number, min = 0, max = 1) => Math.min(Math.max(number, min), max);
