// Builds and replaces elements. Strings become text and never markup, so names and notes are safe.

/**
 * Build an element, as in `el("p.note.bad", { role: "alert" }, "Too late")`.
 *
 * `selector` is a tag, `div` if it is left out, and then any classes. An attribute named `on…` is
 * an event handler, and one named `--…` is a CSS variable. `children` are nodes, strings or nested
 * lists of them. Anything else is skipped, so `condition && child` is an optional child.
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...flattenChildren(children));
  return node;
}

/** Build a button that does not submit its form. */
export function button(label, onclick, classes = "", attributes = {}) {
  return el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);
}

/** Build a row with a heading that says what to do, and any controls beside it. */
export function promptRow(heading, ...controls) {
  return el(".prompt", {}, el("h2", {}, heading), controls);
}

/** Replace a node's children. The focus stays on the control with the same `data-key` or text. */
export function setChildren(node, ...children) {
  const keyOf = (control) => control.dataset.key ?? control.textContent;
  const focusedKey = node.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  node.replaceChildren(...flattenChildren(children));
  if (focusedKey === null) return;
  const controls = [...node.querySelectorAll("button, a, input")];
  controls.find((control) => keyOf(control) === focusedKey)?.focus({ preventScroll: true });
}

/**
 * Return a function `(key, draw)` that redraws `node` only if `key` has changed since its last
 * call. A needless redraw would lose what is being typed.
 */
export function redrawOnChange(node) {
  let lastKey;
  return (key, draw) => {
    const newKey = JSON.stringify(key);
    if (newKey !== lastKey) setChildren(node, draw());
    lastKey = newKey;
  };
}

/** List the integers from `first` to `last`, both included. */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function flattenChildren(children) {
  const isText = (child) => typeof child === "string" && child !== "";
  return children.flat(Infinity).filter((child) => child instanceof Node || isText(child));
}
