// Starts remark, and then the widgets of the lesson's figures.
/* global remark */
"use strict";

(() => {
  document.documentElement.classList.toggle("notes", location.search === "?notes");
  remark.create({
    ratio: "16:9",
    highlightStyle: "github",
    navigation: { scroll: false },
    slideNumberFormat: "%current%",
  });

  for (const figure of document.querySelectorAll(".remark-slides-area [data-widget]")) {
    figure.appendChild(document.createElement("script")).src = figure.dataset.widget;
    // A key that works a widget's control must not turn the slide as well.
    figure.addEventListener("keydown", (event) => {
      const steers = event.target.matches("select, input") && /^(Arrow|Home|End)/.test(event.key);
      if (steers || event.key === " " || event.key === "Enter") event.stopPropagation();
    });
    figure.addEventListener("keypress", (event) => {
      if (/^\d$/.test(event.key)) event.stopPropagation();
    });
  }
})();
