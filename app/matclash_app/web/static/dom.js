// Elements are only ever built from text and other elements, so no card's name can become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace an element's children. Null, false and empty text are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

function builder(create) {
  return (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = create(tag || "div");
    if (classes.length) element.classList.add(...classes);
    const attributes = children[0]?.constructor === Object ? children.shift() : null;
    return fill(element, attributes, children);
  };
}

/** `h("button.big", {onclick}, "Play")`: the attributes are optional, and the tag is `div` by default. */
export const h = builder((tag) => document.createElement(tag));
export const svg = builder((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

export const button = (selector, label, onclick, attributes = {}) =>
  h(`button.button${selector}`, { type: "button", onclick, ...attributes }, label);

/**
 * A labelled drop-down of `[value, text]` pairs.
 * @param {(value: string) => unknown} onchange
 */
export function dropDown(label, choices, chosen, onchange = () => {}) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h(
    "label.field",
    h("span", label),
    h("select", { onchange: (event) => onchange(event.target.value) }, options),
  );
}

export const range = (length) => Array.from({ length }, (_, index) => index);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const spaced = (name) => name.replaceAll("_", " ");

/** `[name, copies]` for each different name. */
export function tally(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts];
}

export function showDialog(title, ...content) {
  const close = button(".quiet", "Close", () => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", h("h2", title), close),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Ask before doing something that cannot be taken back. The focus starts on Close. */
export function confirmDialog(title, text, verb, action) {
  const dialog = showDialog(
    title,
    h("p", text),
    button(".primary", verb, () => (dialog.close(), action())),
  );
}

/** A choice that outlives the page, where the browser allows that. */
export function remembered(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`matclash.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`matclash.${key}`, JSON.stringify(value));
  } catch {
    // Storage is turned off, and only a convenience is lost.
  }
}
