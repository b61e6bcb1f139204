// A fold opens when a link leads into it, and stays as the reader left it.
"use strict";

(() => {
  /** Opens the folds around the anchor `hash`, and the one that it names. */
  function unfold(hash) {
    const named = (e) => [e.id, encodeURIComponent(e.id)].includes(hash.slice(1));
    const target = [...document.querySelectorAll("details[id], details [id]")].find(named);
    if (!target) return;
    for (let fold; (fold = target.closest("details:not([open])"));) {
      fold.open = true;
      target.scrollIntoView();
    }
  }

  // Back can return to a place only if the folds above it are as the reader left them.
  function keepFolds() {
    const folds = [...document.querySelectorAll("details")];
    const note = () => history.replaceState(folds.map((fold) => fold.open), "");
    if (history.state) folds.forEach((fold, i) => { fold.open = history.state[i]; });
    else unfold(location.hash);
    document.addEventListener("toggle", note, true);
    addEventListener("hashchange", note);
  }

  document.addEventListener("DOMContentLoaded", keepFolds);
  addEventListener("hashchange", () => unfold(location.hash));
  // A link to the anchor that the address has already changes nothing, and must open its fold too.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href) unfold(location.hash);
  });
})();
