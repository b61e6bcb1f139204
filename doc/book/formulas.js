// Draws the formulas with KaTeX. It is done before the page has loaded, so the browser finds a
// section, or the place that the reader left, in a page that no longer moves.
"use strict";

(() => {
  const formulas = [...document.querySelectorAll(".math")];
  for (const formula of formulas) {
    const style = formula.closest(".display") ? "\\displaystyle " : "";
    katex.render(style + formula.textContent, formula, { throwOnError: false });
  }

  // A line may break between the pieces that KaTeX calls bases. If even one piece is too wide,
  // book.css shrinks the formula. It needs that piece's width, in ems.
  function measure() {
    const widths = formulas.map((formula) => {
      const pieces = [...formula.querySelectorAll(".katex-html > .base")];
      const widest = Math.max(1, ...pieces.map((piece) => piece.getBoundingClientRect().width));
      return widest / parseFloat(getComputedStyle(formula).fontSize);
    });
    formulas.forEach((formula, i) => formula.style.setProperty("--ems", Math.max(widths[i], 1)));
  }

  measure();
  document.fonts.ready.then(measure);
})();
