// The book's frame: formulas, light and dark, the side bar, and search.
"use strict";

window.MathJax = {
  jax: ["input/TeX", "output/SVG"],
  extensions: ["tex2jax.js"],
  tex2jax: { ignoreClass: "no-math", processClass: "math" },
  TeX: { extensions: ["AMSmath.js", "AMSsymbols.js"] },
  SVG: { scale: 95, blacker: 1 },
  messageStyle: "none",
  showMathMenu: false,
};

(function () {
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
    const passed = (link) => byId(link.getAttribute("href").slice(1)).getBoundingClientRect().top < 120;
    const current = links.filter(passed).pop();
    for (const link of links) link.classList.toggle("reading", link === current);
  }

  // The sections that hold all the words. One in the title counts for more than many in the text.
  function search(words) {
    const hits = [];
    for (const [url, page, title, text] of searchIndex) {
      const [head, body] = [title.toLowerCase(), text.toLowerCase()];
      const scores = words.map(
        (word) =>
          (head.includes(word) ? (text ? 12 : 2) + (10 * word.length) / head.length : 0) +
          Math.min(body.split(word).length - 1, 6),
      );
      if (scores.includes(0)) continue;
      const from = body.lastIndexOf(" ", body.indexOf(words[0]) - 50) + 1;
      const excerpt = text && `${from ? "…" : ""}${text.slice(from, from + 160).replace(/ \S*$/, "…")}`;
      hits.push({ url, page, title, excerpt, score: scores.reduce((a, b) => a + b) });
    }
    return hits.sort((a, b) => b.score - a.score).slice(0, 30);
  }

  function element(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
  }

  // The index is large, so it is loaded at the first search.
  let indexLoaded;

  async function showHits() {
    indexLoaded ??= new Promise((onload) =>
      document.head.append(Object.assign(element("script"), { src: "search-index.js", onload })),
    );
    await indexLoaded;
    const words = byId("search").value.toLowerCase().match(/\S+/g);
    byId("found").hidden = !words;
    if (!words) return;
    const links = search(words).map(({ url, page, title, excerpt }) => {
      const link = element("a", element("small", page), element("b", title), excerpt);
      return Object.assign(link, { href: url });
    });
    byId("found").replaceChildren(...(links.length ? links : [element("p", "Nothing found.")]));
  }

  document.addEventListener("DOMContentLoaded", () => {
    byId("theme").onclick = switchTheme;
    byId("menu").onclick = () => showContents(!root.classList.contains("contents-open"));
    byId("book-contents").onclick = () => showContents(false);
    byId("search").oninput = byId("search").onfocus = showHits;
    byId("search").addEventListener("keydown", ({ key }) => {
      if (key === "Enter") byId("found").firstChild?.click();
    });
    document.addEventListener("click", ({ target }) => {
      if (target !== byId("search")) byId("found").hidden = true;
    });
    document.addEventListener("scroll", markSection, { passive: true });
    const here = document.querySelector("#book-contents .here");
    if (here) byId("book-contents").scrollTop = here.offsetTop - innerHeight / 3;
  });
})();
