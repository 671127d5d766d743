// Nobody can scroll a television, so rows that do not fit take turns.

/** Hide all of a box's rows but the page whose `turn` it is, and say in its heading which it is. */
export function showPage(box, turn) {
  const pages = [];
  let pageTop = -Infinity;
  for (const row of box.children) {
    const { top, bottom } = row.getBoundingClientRect();
    if (bottom - pageTop > box.clientHeight + 1) {
      pages.push([]);
      pageTop = top;
    }
    pages.at(-1).push(row);
  }
  if (pages.length < 2) return;
  const shown = turn % pages.length;
  for (const row of box.children) row.hidden = !pages[shown].includes(row);
  box.parentElement.querySelector(".page").textContent = `${shown + 1} of ${pages.length}`;
}
