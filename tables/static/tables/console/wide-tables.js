// Lets a table that is wider than the screen scroll by itself, so that the page never does.

/** Return the text of the last heading before an element. */
function headingOf(element) {
  const isBefore = (heading) =>
    heading.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...document.querySelectorAll("h1, h2")].findLast(isBefore)?.textContent ?? "Table";
}

/** Make a frame a named stop for the keyboard, but only while it has something to scroll. */
function offerToKeyboard(frame) {
  const attributes = { tabindex: "0", role: "region", "aria-label": headingOf(frame) };
  for (const [name, value] of Object.entries(attributes)) {
    if (frame.scrollWidth > frame.clientWidth) frame.setAttribute(name, value);
    else frame.removeAttribute(name);
  }
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.isConnected) offerToKeyboard(target.closest(".scrolls"));
    else sizes.unobserve(target);
  }
});

function newFrame(table) {
  const frame = document.createElement("div");
  frame.className = "scrolls";
  table.replaceWith(frame);
  frame.append(table);
  return frame;
}

/** Put each table within `part` in a frame that scrolls. One that has a name is left as it is. */
export function frameTables(part) {
  for (const table of part.querySelectorAll("main table")) {
    const frame = table.closest(".scrolls") ?? newFrame(table);
    if (frame.hasAttribute("aria-label")) continue;
    offerToKeyboard(frame);
    sizes.observe(frame);
    sizes.observe(table);
  }
}
