// Building elements. Strings become text nodes and never markup, so names and notes stay text.

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export function button(label, onclick, classes = "", attributes = {}) {
  return el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);
}

/** Replace a node's children. The keyboard's focus stays on the control with the same words. */
export function fill(node, ...children) {
  const name = (control) => control.dataset.key ?? control.textContent;
  const focused = node.contains(document.activeElement) && name(document.activeElement);
  node.replaceChildren(...present(children));
  if (focused === false) return;
  const controls = [...node.querySelectorAll("button, a, input")];
  controls.find((control) => name(control) === focused)?.focus({ preventScroll: true });
}

/** Gives a function that draws into a node only when `key` changes, to spare what is being typed. */
export function drawer(node) {
  let drawn;
  return (key, draw) => {
    const text = JSON.stringify(key);
    if (text !== drawn) fill(node, draw());
    drawn = text;
  };
}

export const range = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => least + n);
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function present(children) {
  return children.flat(Infinity).filter((child) => child instanceof Node || (typeof child === "string" && child));
}
