// Listings get a button that copies them, and a table that is too wide has its rows stacked.
"use strict";

(() => {
  // Listings

  function textOf(block) {
    if (block.matches("pre")) return `${block.textContent}\n`;
    return [...block.querySelectorAll("div.line")].map((line) => {
      const parts = [...line.childNodes].filter((node) => node.className !== "lineno");
      return `${parts.map((node) => node.textContent).join("").trimEnd()}\n`;
    }).join("");
  }

  for (const block of document.querySelectorAll("pre.block, div.fragment")) {
    const holder = Object.assign(document.createElement("div"), { className: "copyable" });
    const button = Object.assign(document.createElement("button"), { className: "copy" });
    const say = (word) => { button.textContent = word; };
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", () => navigator.clipboard.writeText(textOf(block))
      .then(() => say("Copied"), () => say("Not allowed")));
    button.addEventListener("blur", () => say("Copy"));
    say("Copy");
    block.replaceWith(holder);
    holder.append(button, block);
  }

  // Tables

  const tables = [...document.querySelectorAll("table.markdownTable")];

  /** Starts each cell with its column's heading, which shows only while the rows are stacked. */
  function label(table) {
    const [head, ...rows] = table.rows;
    if (head.cells.length < 3 || table.querySelector(".label")) return;
    for (const cell of rows.flatMap((row) => [...row.cells])) {
      const heading = Object.assign(document.createElement("span"), { className: "label" });
      heading.append(...head.cells[cell.cellIndex].cloneNode(true).childNodes);
      if (cell.textContent.trim() && heading.textContent.trim()) cell.prepend(heading);
    }
  }

  /** A table that overflows is too wide. So is one on a phone whose words stand in thin columns. */
  function isTooWide(table) {
    const body = table.tBodies[0], room = table.parentNode.clientWidth;
    const squeezed = room < 600 && [...table.rows].some((row) => row.offsetHeight > 120);
    return squeezed || body.scrollWidth > body.clientWidth;
  }

  function fitTables() {
    // The page must not shrink while we measure, or the reader's place in it is lost.
    document.body.style.minHeight = `${document.body.offsetHeight}px`;
    for (const table of tables) table.classList.remove("stacked");
    for (const table of tables.filter(isTooWide)) {
      label(table);
      table.classList.add("stacked");
    }
    document.body.style.minHeight = "";
  }

  // A phone's height changes as it scrolls, and that must move nothing.
  let width = document.documentElement.clientWidth;
  addEventListener("resize", () => {
    if (width === document.documentElement.clientWidth) return;
    width = document.documentElement.clientWidth;
    fitTables();
  });
  document.addEventListener("toggle", ({ target }) => {
    if (target.open && target.querySelector("table")) fitTables();
  }, true);
  fitTables();
  document.fonts.ready.then(fitTables);
})();
