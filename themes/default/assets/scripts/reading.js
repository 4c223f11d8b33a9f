// Small helps for reading a page: a body's details open when they are linked to, and wide tables take the keyboard.
"use strict";

{
  const reveal = (hash) => {
    const target = document.getElementById(hash.slice(1));
    if (target?.matches("details")) target.open = true;
  };
  reveal(location.hash);
  addEventListener("hashchange", () => reveal(location.hash));
  // Following the same link twice changes no hash.
  document.querySelector(".orbit-chart")?.addEventListener("click", ({ target }) => {
    reveal(target.closest("a")?.getAttribute("href") ?? "");
  });

  const toggle = document.querySelector(".open-all");
  toggle?.addEventListener("click", () => {
    const opening = toggle.getAttribute("aria-expanded") === "false";
    for (const details of document.querySelectorAll(".star-system details")) details.open = opening;
    toggle.setAttribute("aria-expanded", opening);
    toggle.textContent = opening ? toggle.dataset.close : toggle.dataset.open;
  });

  const widths = new ResizeObserver((changes) => {
    for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const box of document.querySelectorAll(".prose :is(table, pre)")) widths.observe(box);
}
