// The search box. Lunr ranks the entries of search-index.js. Two kinds of hit come before its own:
// a fault whose message stands in the query, and the term of the glossary that the query is.
"use strict";

(() => {
  const box = document.getElementById("search");
  const found = document.getElementById("found");
  const WEIGHTS = { term: 1.5, section: 1, exercise: 0.4, fault: 0.4, name: 0.3 };

  // Finding

  const words = (text) => text.toLowerCase().replace(/izat/g, "isat").match(/[\p{L}\p{N}_]+/gu) || [];
  const stem = (word) => lunr.stemmer(new lunr.Token(word)).toString();
  const stems = (text) => words(text).map(stem).join(" ");
  const letters = (text) => (text.toLowerCase().match(/[a-z]+/g) || []).join(" ");

  /** How much of `pasted` a message explains: 0 unless all its pieces stand there, in order. */
  function explained(message, pasted) {
    const pieces = message.split("...").map(letters).filter(Boolean);
    let from = 0;
    for (const piece of pieces) {
      from = pasted.indexOf(` ${piece} `, from);
      if (from < 0) return 0;
      from += piece.length;
    }
    return pieces.join("").length;
  }

  function faults(query) {
    const pasted = ` ${letters(query)} `;
    return searchIndex.filter((entry) => entry.messages).flatMap((entry) =>
      entry.messages.map((title) => ({ entry, title, length: explained(title, pasted) })))
      .filter(({ length }) => length > 0).sort((a, b) => b.length - a.length)
      .map(({ entry, title }) => ({ ...entry, title }));
  }

  function makeIndex() {
    // A name such as deep_copy is found by its parts too.
    const tokens = (text) => words(text).flatMap((word) =>
      (word.includes("_") ? [word, ...word.split("_").filter(Boolean)] : word));
    return lunr((builder) => {
      builder.pipeline.remove(lunr.trimmer);
      builder.field("title", { boost: 4 });
      builder.field("text");
      searchIndex.forEach(({ kind, title, text }, id) =>
        builder.add({ id, title: tokens(title), text: tokens(text) }, { boost: WEIGHTS[kind] }));
    });
  }

  /** The entries with all of the words. The last word may be unfinished. */
  function ranked(index, query) {
    const wanted = [...new Set(words(query))].filter((word) => lunr.stopWordFilter(word));
    const scores = wanted.map((word, i) => new Map(index.query((clauses) => {
      clauses.term(word, { boost: 10 });
      if (i === wanted.length - 1 && word.length > 1)
        clauses.term(word, { usePipeline: false, wildcard: lunr.Query.wildcard.TRAILING });
    }).map(({ ref, score }) => [ref, score])));
    return [...(scores[0] || new Map()).keys()]
      .filter((id) => scores.every((score) => score.has(id)))
      .map((id) => [searchIndex[id], scores.reduce((sum, score) => sum + score.get(id), 0)])
      .sort((a, b) => b[1] - a[1]).map(([entry]) => entry);
  }

  function search(index, query) {
    const [term, name] = [stems(query), query.trim()];
    const exact = searchIndex.filter(({ kind, title }) =>
      (kind === "term" && stems(title) === term) || (kind === "name" && title === name));
    const hits = [...faults(query), ...exact, ...ranked(index, query)].slice(0, 60);
    return hits.filter((hit, i) => i === hits.findIndex(({ url }) => url === hit.url)).slice(0, 30);
  }

  // Showing

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  /** Some words of a section from just before the query's longest; of the others, the first. */
  function excerpt({ kind, text }, query) {
    const longest = words(query).sort((a, b) => b.length - a.length)[0] || "";
    const place = kind === "term" || kind === "fault" ? 0 : text.toLowerCase().indexOf(stem(longest));
    const from = place > 50 ? text.lastIndexOf(" ", place - 50) + 1 : 0;
    const rest = text.slice(from);
    return (from ? "…" : "") + (rest.length > 160 ? rest.slice(0, 160).replace(/ \S*$/, "…") : rest);
  }

  let chosen = 0;

  function choose(number) {
    const links = [...found.querySelectorAll("a")];
    if (links.length === 0) return box.removeAttribute("aria-activedescendant");
    chosen = (number + links.length) % links.length;
    links.forEach((link, i) => link.setAttribute("aria-selected", i === chosen));
    box.setAttribute("aria-activedescendant", links[chosen].id);
    links[chosen].scrollIntoView({ block: "nearest" });
  }

  function reveal(open) {
    found.hidden = !open;
    box.setAttribute("aria-expanded", open);
  }

  const load = (src) => new Promise((onload, onerror) =>
    document.head.append(element("script", { src, onload, onerror })));

  // The index is large, so it is made at the first search.
  let index;

  async function showHits() {
    reveal(box.value.trim() !== "");
    if (found.hidden) return;
    found.setAttribute("aria-busy", true);
    index = index || Promise.all(["lunr.js", "search-index.js"].map(load)).then(makeIndex);
    const links = search(await index, box.value).map((hit, i) =>
      element("a", { href: hit.url, id: `hit-${i}`, role: "option", tabIndex: -1 },
        element("small", {}, hit.page), element("b", {}, hit.title), excerpt(hit, box.value)));
    found.replaceChildren(...(links.length ? links : [element("p", {}, "Nothing found.")]));
    found.setAttribute("aria-busy", false);
    choose(0);
  }

  const KEYS = {
    ArrowDown: () => (found.hidden ? showHits() : choose(chosen + 1)),
    ArrowUp: () => (found.hidden ? showHits() : choose(chosen - 1)),
    Escape: () => reveal(false),
    async Enter() {
      if (found.hidden) return showHits();
      await index;
      const link = found.querySelector("[aria-selected=true]");
      if (link) link.click();
    },
  };

  box.addEventListener("input", showHits);
  box.addEventListener("click", showHits);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Tab") reveal(false);
    if (!(event.key in KEYS) || event.isComposing) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  document.addEventListener("click", ({ target }) => {
    if (target !== box) reveal(false);
  });
})();
