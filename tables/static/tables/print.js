// Makes a page's Print button print it.

document.querySelector("[data-prints]").addEventListener("click", () => print());
