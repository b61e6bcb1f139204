// The book's frame: light and dark, the side bar, and what changes on paper.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const root = document.documentElement;

  // Light and dark follow the system until the reader chooses. A browser may forbid storage.
  function setTheme(theme) {
    root.classList.toggle("dark-mode", theme === "dark");
    root.classList.toggle("light-mode", theme === "light");
  }

  function switchTheme() {
    const theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    setTheme(theme);
    try {
      localStorage.setItem("theme", theme);
    } catch {}
  }

  try {
    setTheme(localStorage.getItem("theme"));
  } catch {}

  function showContents(open) {
    root.classList.toggle("contents-open", open);
    byId("menu").setAttribute("aria-expanded", open);
  }

  // Marks, in the side bar, the section that is being read.
  function markSection() {
    const links = [...document.querySelectorAll('#book-contents a[href^="#"]')];
    const passed = (link) => {
      const heading = byId(link.getAttribute("href").slice(1));
      return !heading.closest("details:not([open])") && heading.getBoundingClientRect().top < 120;
    };
    const current = links.filter(passed).pop();
    for (const link of links) link.classList.toggle("reading", link === current);
  }

  // Paper is light, and nobody can unfold it.
  addEventListener("beforeprint", () => {
    const [classes, folds] = [root.className, document.querySelectorAll("details:not([open], .plain)")];
    setTheme("light");
    for (const fold of folds) fold.open = true;
    addEventListener("afterprint", () => {
      root.className = classes;
      for (const fold of folds) fold.open = false;
    }, { once: true });
  });

  document.addEventListener("DOMContentLoaded", () => {
    byId("theme").onclick = switchTheme;
    byId("menu").onclick = () => showContents(!root.classList.contains("contents-open"));
    byId("book-contents").onclick = byId("shade").onclick = () => showContents(false);
    byId("search").addEventListener("focus", () => showContents(false));
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") showContents(false);
    });
    document.addEventListener("scroll", markSection, { passive: true });
    const here = document.querySelector("#book-contents .here");
    if (here) byId("book-contents").scrollTop = here.offsetTop - innerHeight / 3;
  });
})();
