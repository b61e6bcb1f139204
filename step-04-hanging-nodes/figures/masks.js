// The toy that replaces masks.svg in the book: click cells to refine them, and see their masks and
// the hanging DoFs. tests/toy-masks compares the first half of this file with the C++.
(() => {
  "use strict";

  // A cell, a face, an edge and a vertex are all boxes: one interval [low, high] for each axis,
  // in the unit square or cube. All ends are multiples of a power of 1/2, and so exact.

  const product = lists =>
    lists.reduce((rows, list) => list.flatMap(item => rows.map(row => [...row, item])), [[]]);
  const children = box => product(box.map(([a, b]) => [[a, (a + b) / 2], [(a + b) / 2, b]]));
  const parts = box => product(box.map(([a, b]) => [[a, a], [a, b], [b, b]]));
  const within = (box, other) => box.every(([a, b], d) => other[d][0] <= a && b <= other[d][1]);
  const same = (box, other) => String(box) === String(other);
  const width = cell => cell[0][1] - cell[0][0];

  // The Gauss-Lobatto nodes of each degree, without the two ends.
  const INNER_NODES = [[], [0], [-Math.sqrt(1 / 5), Math.sqrt(1 / 5)],
    [-Math.sqrt(3 / 7), 0, Math.sqrt(3 / 7)]].map(nodes => nodes.map(x => (1 + x) / 2));

  const coarseMesh = dim => children(Array(dim).fill([0, 1]));

  // The mask of a cell, and the coarse cells that it hangs on.
  function hanging(mesh, cell) {
    const h = width(cell), axes = [...cell.keys()];
    const upper = cell.map(([a]) => (a / h) % 2);
    const parent = cell.map(([a, b], d) => (upper[d] ? [a - h, b] : [a, b + h]));
    const corner = cell.map((ends, d) => [ends[upper[d]], ends[upper[d]]]);
    const coarse = mesh.filter(other => width(other) === 2 * h);
    const beside = spans => coarse.filter(other =>
      within(axes.map(d => (spans(d) ? parent[d] : corner[d])), other));
    const acrossFaces = axes.map(normal => beside(d => d !== normal));
    const aroundEdges = axes.map(along => beside(d => d === along));

    // An edge gets a bit only if it lies in no hanging face. In 2D that leaves none.
    const face = acrossFaces.map(cells => cells.length > 0);
    const edge = aroundEdges.map((cells, along) =>
      cells.length > 0 && !axes.some(d => d !== along && face[d]));
    const bits = flags => flags.reduce((sum, flag, d) => sum + (flag << d), 0);
    const owners = [...acrossFaces, ...aroundEdges].flat();
    return { mask: owners.length && bits(upper) + 8 * bits(face) + 64 * bits(edge), owners };
  }

  // The mesh with `cell` split. Cells that it hangs on go first, which keeps the mesh balanced.
  function refine(mesh, cell) {
    if (!mesh.includes(cell)) return mesh;
    const balanced = hanging(mesh, cell).owners.reduce(refine, mesh);
    return [...balanced.filter(other => other !== cell), ...children(cell)];
  }

  // Each vertex, edge, face and cell has its own DoFs. They hang if it is a piece of a larger one.
  function dofs(mesh, degree) {
    const all = new Map();
    for (const cell of mesh) {
      const { owners } = hanging(mesh, cell);
      for (const part of parts(cell)) {
        const hangs = owners.some(owner =>
          within(part, owner) && !parts(owner).some(other => same(part, other)));
        if (hangs || !all.has(String(part))) all.set(String(part), { part, hangs });
      }
    }
    const nodes = ([a, b]) => (a === b ? [a] : INNER_NODES[degree - 1].map(x => a + x * (b - a)));
    return [...all.values()].flatMap(({ part, hangs }) =>
      product(part.map(nodes)).map(at => ({ at, hangs })));
  }

  if (typeof document === "undefined") {
    module.exports = { coarseMesh, hanging, refine, dofs };
    return;
  }

  const SMALLEST = { 2: 1 / 16, 3: 1 / 4 };
  const ORANGE = "#e07b1a";

  const toy = document.createElement("div");
  toy.className = "toy masks-toy";
  toy.style.cssText = "max-width: 480px; margin: auto; text-align: center; font-size: 15px";
  toy.innerHTML = `
    <style>
      .masks-toy :is(select, button) { font: inherit; margin: 2px; padding: 6px 10px; }
      .masks-toy div:not(:empty) { margin-top: 6px; }
      .masks-toy [aria-disabled=true] { opacity: 0.5; }
      .masks-toy rect { stroke: currentColor; cursor: pointer; outline: none; }
      .masks-toy rect:is(:hover, :focus-visible) { fill: #3d8be0; fill-opacity: 0.3; }
      .masks-toy rect:focus-visible { stroke: #3d8be0; stroke-width: 3; }
      .masks-toy :is(text, circle) { pointer-events: none; }
    </style>
    <select aria-label="Dimension"><option value="2">2D<option value="3">3D</select>
    <select aria-label="Degree">${[1, 2, 3, 4].map(p => `<option value="${p}">Q${p}`).join("")}
    </select>
    <button>Undo</button>
    <svg viewBox="0 0 420 420" text-anchor="middle" fill="currentColor" width="100%"></svg>
    <div role="status"><div class="counts"></div><div class="dots"></div>
      <div class="remark" style="font-weight: 600"></div></div>
    <div class="mask" style="min-height: 3.3em"></div>`;
  const [dimension, degree] = toy.querySelectorAll("select");
  const [counts, dots, remark, detail] = toy.querySelectorAll("div[class]");
  const undo = toy.querySelector("button"), picture = toy.querySelector("svg");
  let history;

  function add(name, attributes, text = "") {
    const element = picture.appendChild(document.createElementNS(picture.namespaceURI, name));
    Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
    element.textContent = text;
    return element;
  }

  function explain(mask) {
    if (mask === 0) return "Mask 0: this cell hangs nowhere.";
    const groups = [["upper in", 1], ["face normal to", 8], ["edge along", 64]];
    const terms = groups.flatMap(([words, first]) => [..."xyz"].flatMap((axis, d) =>
      (mask & first << d ? [`${first << d} (${words} ${axis})`] : [])));
    return `Mask ${mask} = ${terms.join(" + ")}`;
  }

  // Refines a cell, if it may be, and says what is not plain to see.
  function split(mesh, cell) {
    if (width(cell) === SMALLEST[cell.length]) {
      remark.textContent = `This cell will not split: it is 1/${1 / width(cell)} wide, and a ` +
        "smaller one would be too small to draw. The method itself has no such limit.";
      return;
    }
    const forced = hanging(mesh, cell).owners.length > 0;
    history.push(refine(mesh, cell));
    draw(forced ? "That cell was hanging, so its coarse neighbours were refined too." : "");
  }

  // Draws the cells just above the height z, and the hanging nodes at that height.
  function drawLayer(mesh, nodes, z, left, top, size) {
    const place = (x, y) => [left + x * size, top + (1 - y) * size];
    for (const cell of mesh.filter(([, , [low, high] = [0, 1]]) => low <= z && z < high)) {
      const { mask } = hanging(mesh, cell), side = width(cell) * size;
      const [x, y] = place(cell[0][0], cell[1][1]);
      // A cell shares its upper left corner with the child that takes over its focus.
      const square = add("rect", { x, y, width: side, height: side, fill: ORANGE, tabindex: 0,
        "fill-opacity": mask ? 0.18 : 0, role: "button", "aria-label": explain(mask),
        "data-corner": [z, cell[0][0], cell[1][1]] });
      add("text", { x: x + side / 2, y: y + side / 2, dy: "0.35em", opacity: mask ? 1 : 0.45,
        "font-size": Math.min(16, side / 2.2) }, mask);
      square.onpointermove = square.onfocus = () => { detail.textContent = explain(mask); };
      square.onclick = () => split(mesh, cell);
      square.onkeydown = event => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        split(mesh, cell);
        picture.querySelector(`[data-corner="${square.dataset.corner}"]`).focus();
      };
    }
    for (const { at: [x, y, height = 0] } of nodes) {
      const [cx, cy] = place(x, y);
      if (height === z) add("circle", { cx, cy, r: size > 200 ? 3.5 : 3, fill: ORANGE });
    }
  }

  // Why there are fewer dots than hanging DoFs, if there are.
  function explainDots(nodes) {
    const drawn = nodes.filter(({ at: [, , z = 0] }) => [0, 1 / 4, 1 / 2, 3 / 4].includes(z));
    const places = new Set(drawn.map(({ at }) => String(at))).size;
    if (places === nodes.length) return "";
    const reasons = [[nodes.length - drawn.length, "lie between or above the floors"],
      [drawn.length - places, "share their place with another"]];
    return `You see ${places} dots, because ` + reasons.filter(([count]) => count > 0)
      .map(([count, words]) => `${count} hanging DoFs ${words}`).join(", and ") + ".";
  }

  // The remark stays until the next action.
  function draw(words = "") {
    const mesh = history.at(-1), all = dofs(mesh, Number(degree.value));
    const nodes = all.filter(dof => dof.hangs);
    picture.replaceChildren();
    if (dimension.value === "2") drawLayer(mesh, nodes, 0, 10, 10, 400);
    else ["0", "¼", "½", "¾"].forEach((name, k) => {
      const left = 15 + (k % 2) * 210, top = 24 + (k >> 1) * 210;
      add("text", { x: left + 90, y: top - 9, "font-size": 13 }, `on the floor z = ${name}`);
      drawLayer(mesh, nodes, k / 4, left, top, 180);
    });
    const masks = new Set(mesh.map(cell => hanging(mesh, cell).mask).filter(Boolean));
    counts.textContent = `${mesh.length} cells; ${all.length} DoFs, ${nodes.length} of them ` +
      `hanging; ${masks.size} different masks`;
    dots.textContent = explainDots(nodes);
    remark.textContent = words;
    detail.textContent = "Click a cell to refine it. Point at one to read its mask.";
    // A button that is truly disabled would drop the focus.
    undo.setAttribute("aria-disabled", history.length === 1);
  }

  dimension.onchange = () => {
    const mesh = coarseMesh(Number(dimension.value));
    history = [mesh, refine(mesh, mesh[0])];
    draw();
  };
  degree.onchange = () => draw();
  undo.onclick = () => {
    if (history.length === 1) return draw("There is nothing to undo.");
    history.pop();
    draw();
  };
  dimension.onchange();
  document.currentScript.parentNode.querySelector("img").before(toy);
})();
