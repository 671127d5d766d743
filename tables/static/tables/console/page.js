// What the console's ordinary pages need: parts that refresh, and forms that send themselves.

import { reportConnection } from "../shared/connection.js";
import { fill, sleep } from "../shared/dom.js";

const REFRESH_MS = 2000;

async function keepFresh(part) {
  for (;;) {
    await sleep(REFRESH_MS);
    try {
      const response = await fetch(location.href, { headers: { "X-Unattended": "1" }, signal: AbortSignal.timeout(5000) });
      if (response.redirected || response.status === 403) return location.reload();
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.querySelector("[data-refreshes]");
      if (fresh.innerHTML !== part.innerHTML) fill(part, [...fresh.childNodes]);
      reportConnection(part, true);
    } catch {
      reportConnection(part, false);
    }
  }
}

document.querySelectorAll("[data-refreshes]").forEach(keepFresh);
document.querySelectorAll("[data-sends-on-change]").forEach((form) => form.addEventListener("change", () => form.submit()));
document.querySelector("form.narrow :is(input:not([type=hidden]), select)")?.focus();

// A form acts once however often it is sent. This spares the second answer from replacing the first.
document.querySelectorAll("form[method=post]").forEach((form) => {
  let sent = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sent < 2000) event.preventDefault();
    else sent = event.timeStamp;
  });
});

document.addEventListener("click", ({ target }) => {
  document.querySelectorAll(".bar details[open]").forEach((menu) => (menu.open = menu.contains(target)));
});
