// Runs on every console page: it refreshes live parts, and improves forms and menus.

import { reportConnection } from "../shared/connection.js";
import { setChildren, sleep } from "../shared/dom.js";
import { frameTables } from "./wide-tables.js";

const REFRESH_MS = 2000;
const REFRESH_TIMEOUT_MS = 5000;
const DOUBLE_SUBMIT_MS = 2000;

/** Fetch this page again and again, and copy its new content into `part`. */
async function keepRefreshing(part) {
  let shown = part.innerHTML; // As it was sent, before its tables were framed.
  while (true) {
    await sleep(REFRESH_MS);
    try {
      const response = await fetch(location.href, {
        headers: { "X-Unattended": "1" },
        signal: AbortSignal.timeout(REFRESH_TIMEOUT_MS),
      });
      if (response.redirected || response.status === 403) {
        location.reload();
        return;
      }
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const newPart = page.querySelector("[data-refreshes]");
      if (newPart.innerHTML !== shown) {
        shown = newPart.innerHTML;
        setChildren(part, [...newPart.childNodes]);
        frameTables(part);
      }
      reportConnection(part, true);
    } catch {
      reportConnection(part, false);
    }
  }
}

/**
 * Ignore a quick second submit. The server acts once however often a form is sent, but its second
 * answer would replace the first on the screen.
 */
function ignoreDoubleSubmit(formElement) {
  let submittedAt = -Infinity;
  formElement.addEventListener("submit", (event) => {
    if (event.timeStamp - submittedAt < DOUBLE_SUBMIT_MS) event.preventDefault();
    else submittedAt = event.timeStamp;
  });
}

/** Have the server draw a form again, with what was typed, when a choice in `part` changes. */
function redrawOnChange(part) {
  const formElement = part.closest("form");
  part.addEventListener("change", () => formElement.requestSubmit(formElement.elements.redraw));
}

function closeOtherMenus(event) {
  for (const menu of document.querySelectorAll(".bar details[open]")) {
    menu.open = menu.contains(event.target);
  }
}

document.querySelectorAll("[data-refreshes]").forEach(keepRefreshing);
frameTables(document);
document.querySelectorAll("[data-redraws]").forEach(redrawOnChange);
document.querySelectorAll("form[method=post]").forEach(ignoreDoubleSubmit);
document.querySelector("form.narrow :is(input:not([type=hidden]), select)")?.focus();
document.addEventListener("click", closeOtherMenus);
