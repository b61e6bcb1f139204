// Steps through the sweeps of one cell. In the book it takes the place of sweeps.svg.
(() => {
  "use strict";

  // The numbers. tests/toys compares them with those of the C++ kernels.

  const range = (n) => Array.from({ length: n }, (_, i) => i);

  /** The Legendre polynomials of degree n and n - 1, at t in [-1, 1]. */
  function legendre(n, t) {
    let [p, before] = [t, 1];
    for (let k = 2; k <= n; ++k) [p, before] = [((2 * k - 1) * t * p - (k - 1) * before) / k, p];
    return [p, before];
  }

  /** Newton's method from the guess -cos(angle). The root is moved to [0, 1]. */
  function root(angle, correction) {
    let t = -Math.cos(angle);
    for (let k = 0; k < 20; ++k) t -= correction(t);
    return (1 + t) / 2;
  }

  const gauss = (n) => range(n).map((i) => root(Math.PI * (i + 0.75) / (n + 0.5), (t) => {
    const [p, before] = legendre(n, t);
    return p * (t * t - 1) / (n * (t * p - before));
  }));

  const gaussLobatto = (n) => range(n).map((i) => root(Math.PI * i / (n - 1), (t) => {
    const [p, before] = legendre(n - 1, t);
    return (t * p - before) / (n * p);
  }));

  /** The value and the derivative at x of the Lagrange polynomial of node j. */
  const lagrange = (nodes, j, x) => nodes.reduce(([value, slope], node, k) => k === j
    ? [value, slope]
    : [value * (x - node), slope * (x - node) + value].map((y) => y / (nodes[j] - node)), [1, 0]);

  class Cell {
    constructor(dim, degree, points = gauss(degree + 1)) {
      const n = degree + 1;
      Object.assign(this, { dim, degree, n, nodes: gaussLobatto(n), points });
      this.S = this.points.map((x) => range(n).map((j) => lagrange(this.nodes, j, x)[0]));
      this.D = this.points.map((x) => range(n).map((j) => lagrange(this.points, j, x)[1]));
      this.size = n ** dim;
      this.sweepOperations = this.size * (2 * n - 1);
      this.denseOperations = (1 + dim) * this.size * (2 * this.size - 1);
    }

    /** The lines along an axis, each as the numbers of its entries. */
    lines(axis) {
      const stride = this.n ** axis;
      return range(this.size).filter((i) => Math.floor(i / stride) % this.n === 0)
        .map((start) => range(this.n).map((j) => start + j * stride));
    }

    /** Where entry i lies, once the first `swept` axes have gone from nodes to points. */
    position(i, swept) {
      return range(this.dim).map((axis) =>
        (axis < swept ? this.points : this.nodes)[Math.floor(i / this.n ** axis) % this.n]);
    }

    /** The sweeps that take u to values and derivatives, each with its input and output. */
    sweeps(u) {
      return ["S", "D"].flatMap((matrix) => range(this.dim).map((axis) => {
        const input = u, output = [];
        for (const line of this.lines(axis))
          this[matrix].forEach((row, q) => {
            output[line[q]] = row.reduce((sum, entry, j) => sum + entry * input[line[j]], 0);
          });
        if (matrix === "S") u = output;
        return { matrix, axis, input, output };
      }));
    }
  }

  if (typeof document === "undefined") {
    module.exports = { Cell };
    return;
  }

  // The picture.

  const example = (p, [x, y, z = 0]) => 16 * x ** p + 32 * y + 32 * x * y + 8 * z;
  const format = (x) => String(Number(x.toFixed(2))).replace("-", "−");
  const count = (x) => x.toLocaleString("en");

  function draw(cell, step, sweep, thread) {
    const place = ([x, y, z = 0]) => cell.dim === 2
      ? [70 + 260 * x, 286 - 260 * y]
      : [52 + 205 * x + 92 * z, 292 - 205 * y - 70 * z];
    const segment = (ends, kind) => `<polyline class="${kind}" points="${ends.map(place)}"/>`;
    const unit = (axis, t, base) => range(cell.dim).map((d) => (d === axis ? t : base[d]));
    const shapes = [];

    for (const corner of range(2 ** cell.dim).map((c) => range(cell.dim).map((d) => c >> d & 1)))
      for (const axis of range(cell.dim).filter((d) => corner[d] === 0))
        shapes.push(segment([corner, unit(axis, 1, corner)], "edge"));
    [[0.5, -0.09, 0], [-0.11, 0.5, 0], [1.09, -0.04, 0.5]].slice(0, cell.dim).forEach((at, d) => {
      const [x, y] = place(at);
      shapes.push(`<text x="${x}" y="${y}">${"xyz"[d]}</text>`);
    });

    const numbered = cell.dim === 2 && cell.degree <= 3;
    const dot = (i, kind) => {
      const [x, y] = place(cell.position(i, step));
      const radius = numbered ? 20 : (kind ? 6 : 1 + 8 / cell.n);
      const label = `<text x="${x}" y="${y}">${format(Number(sweep.output[i].toFixed(1)))}</text>`;
      return `<circle class="${kind} ${numbered ? "open" : ""}" cx="${x}" cy="${y}" r="${radius}"/>`
        + (numbered ? label : "");
    };
    const along = (line, kind) =>
      segment([0, 1].map((t) => unit(sweep.axis, t, cell.position(line[0], step))), kind)
      + line.map((i) => dot(i, kind)).join("");
    const lines = cell.lines(sweep.axis);
    if (step === 0) shapes.push(...range(cell.size).map((i) => dot(i, "")));
    else shapes.push(...lines.map((line) => along(line, "")), along(lines[thread], "own"));
    return shapes.join("");
  }

  function describe(cell, step, { matrix, axis, input, output }, thread) {
    if (step === 0)
      return `<b>Before the first sweep.</b> The ${cell.size} nodes hold the values of `
        + `u = 16 x${cell.degree > 1 ? `<sup>${cell.degree}</sup>` : ""} + 32 y + 32 xy`
        + `${cell.dim === 3 ? " + 8 z" : ""}. The full table would take `
        + `${count(cell.denseOperations)} operations for the values and derivatives.`;
    const name = "xyz"[axis], lines = cell.lines(axis);
    const list = (values) => lines[thread].map((i) => format(values[i])).join(", ");
    const effect = matrix === "S"
      ? `In place, ${name} moves from the nodes to the points. A barrier follows.`
      : `∂u/∂${name} goes to an array of its own. `
        + (axis + 1 < cell.dim ? "No barrier is needed yet." : "One barrier ends it all.");
    return `<b>Sweep ${step} of ${2 * cell.dim}: ${matrix} along ${name}.</b> ${effect}<br>`
      + `Of ${lines.length} threads, number ${thread}<br>reads ${list(input)}<br>`
      + `and writes ${list(output)}.<br>Operations so far: `
      + `${count(step * cell.sweepOperations)}. The full table: ${count(cell.denseOperations)}.`;
  }

  const toy = document.createElement("div");
  toy.id = "sweep-toy";
  toy.className = "toy";
  toy.innerHTML = `<style>
    #sweep-toy { max-width: 560px; margin: auto; padding: 14px; font-size: 15px;
      border: 1px solid var(--separator-color); border-radius: 8px; }
    #sweep-toy div { display: flex; flex-wrap: wrap; gap: 8px 16px; justify-content: center; }
    #sweep-toy :is(button, select) { font: inherit; padding: 6px 10px; }
    #sweep-toy input { width: 110px; vertical-align: middle; }
    #sweep-toy p { min-height: 10em; margin: 12px 0 0; }
    #sweep-toy svg { display: block; width: 100%; max-width: 440px; margin: 8px auto; }
    #sweep-toy polyline { fill: none; stroke: var(--accent); opacity: 0.55; }
    #sweep-toy polyline.edge { stroke: var(--pale); stroke-dasharray: 3 4; }
    #sweep-toy polyline.own { stroke: #d9730d; stroke-width: 4; opacity: 1; }
    #sweep-toy circle { fill: var(--accent); }
    #sweep-toy circle.own { fill: #d9730d; }
    #sweep-toy circle.open { fill: var(--page-background-color); stroke: var(--accent); }
    #sweep-toy circle.open.own { stroke: #d9730d; stroke-width: 3; }
    #sweep-toy text { fill: var(--page-foreground-color); font-size: 15px; text-anchor: middle;
      dominant-baseline: central; }
    </style>
    <div>
      <label>Cell <select name="dim"><option value="2">2D</option>
        <option value="3" selected>3D</option></select></label>
      <label>Degree <select name="degree">${range(8).map((i) =>
        `<option ${i === 2 ? "selected" : ""}>${i + 1}</option>`).join("")}</select></label>
      <label>Thread <input name="thread" type="range" min="0" value="0"></label>
    </div>
    <svg viewBox="0 0 400 325" role="img" aria-label="The cell's entries and lines"></svg>
    <div><button name="back">Back</button><button name="next">Next sweep</button></div>
    <p aria-live="polite"></p>`;

  const control = (name) => toy.querySelector(`[name=${name}]`);
  let step = 1;

  /** Moves on by `change` sweeps, in a circle, and draws. */
  function show(change) {
    const [dim, degree] = ["dim", "degree"].map((name) => Number(control(name).value));
    const byHand = dim === 2 && degree === 1;
    const cell = byHand ? new Cell(dim, degree, [1 / 4, 3 / 4]) : new Cell(dim, degree);
    const u = range(cell.size).map((i) => example(cell.degree, cell.position(i, 0)));
    const stages = [{ axis: 0, output: u }, ...cell.sweeps(u)];
    step = (Math.min(step, stages.length - 1) + change + stages.length) % stages.length;
    control("thread").max = cell.size / cell.n - 1;
    control("thread").disabled = step === 0;
    control("next").textContent = step + 1 < stages.length ? "Next sweep" : "Start again";
    const thread = Number(control("thread").value);
    toy.querySelector("svg").innerHTML = draw(cell, step, stages[step], thread);
    toy.querySelector("p").innerHTML = describe(cell, step, stages[step], thread) + (byHand
      ? "<br>This is the cell that we did by hand. Its points lie at 1/4 and 3/4, not at Gauss's."
      : "");
  }

  toy.addEventListener("input", () => show(0));
  control("back").addEventListener("click", () => show(-1));
  control("next").addEventListener("click", () => show(1));
  show(0);
  document.currentScript.closest("figure").querySelector("img").before(toy);
})();
