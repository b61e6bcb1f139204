"""Questions on Part I."""

from fractions import Fraction

from exam.question import Number, Part, Question, question, tex


@question(1, millions=range(50, 501, 25), host=(40, 50, 80, 100), device=(500, 800, 1000, 2000),
          link=(10, 16, 20, 25))
def bandwidth(millions: int, host: int, device: int, link: int) -> Question:
    on_host, on_device, crossing = (Fraction(8 * millions, rate) for rate in (host, device, link))
    return Question(
        "Host and device",
        f"An array of {millions} million doubles lies on the host. The host's memory moves {host} "
        f"GB/s, the device's {device} GB/s, and the link {link} GB/s. A pass reads the array once "
        "and sums it. Arithmetic takes no time.",
        [Part(2, "How many milliseconds does one pass take on the host?",
              f"The array has {8 * millions} MB. Divide by the bandwidth.", [on_host]),
         Part(2, "How many does it take on the device, with the copy?",
              f"The copy takes ${tex(crossing)}$, and the pass ${tex(on_device)}$.",
              [crossing + on_device]),
         Part(3, "We copy once, and make many passes. From how many on is the device faster?",
              f"Each pass saves ${tex(on_host - on_device)}$ ms, and they must outweigh the copy.",
              [crossing // (on_host - on_device) + 1]),
         Part(3, "Each thread adds its entries to one shared variable. What goes wrong on a GPU, "
              "why not on one core, and what is the cure?",
              "Two threads read the same old sum, and one addition is lost. One core takes the "
              "entries in turn. A reduction gives each thread a sum of its own.")])


@question(2, u00=range(-48, 1, 16), u10=range(16, 65, 16), u01=range(16, 97, 16),
          u11=range(112, 177, 16), degree=range(3, 8))
def sweeps(u00: int, u10: int, u01: int, u11: int, degree: int) -> Question:
    def times_s(a: Number, b: Number) -> tuple[Fraction, Fraction]:
        return Fraction(3 * a + b, 4), Fraction(a + 3 * b, 4)

    lower, upper = times_s(u00, u10), times_s(u01, u11)
    left, right = times_s(lower[0], upper[0]), times_s(lower[1], upper[1])
    n = degree + 1
    return Question(
        "Sum factorisation",
        f"A Q1 function on the unit square has the values ${tex(u00, u10)}$ at its lower nodes and "
        f"${tex(u01, u11)}$ at its upper ones, from left to right. The points lie at 1/4 and 3/4.",
        [Part(3, "Find the values at the four points by two sweeps, the lower ones first.",
              f"Along $x$, the lines become ${tex(*lower)}$ and ${tex(*upper)}$.",
              [left[0], right[0], left[1], right[1]]),
         Part(2, r"From those, find $\partial u / \partial x$ at the lower and the upper points.",
              "Both rows of $D$ are $(-2, 2)$.", [2 * (b - a) for a, b in zip(left, right)]),
         Part(3, f"A 3D cell of degree {degree} has as many points as nodes. How many additions "
              "and multiplications do its values and gradients take, by collocation?",
              f"Six sweeps make ${n}^3$ numbers each, at {2 * n - 1} operations a number.",
              [6 * n**3 * (2 * n - 1)]),
         Part(2, "Each thread of a team takes one line. Why must a barrier lie between the two "
              "sweeps?", "A line along $y$ holds an entry from each line along $x$. So a thread "
              "reads what all the others have written.")])


@question(3, m=(2, 3, 4, 5), u0=range(-3, 1), u1=range(1, 5), u2=range(5, 10), u3=range(0, 5),
          u4=range(-4, 0), degree=(2, 3, 5, 6))
def cell_loop(m: int, u0: int, u1: int, u2: int, u3: int, u4: int, degree: int) -> Question:
    u = (u0, u1, u2, u3, u4)
    slopes = [m * (b - a) for a, b in zip(u, u[1:])]
    return Question(
        "The cell loop",
        f"Four Q1 cells of width $1/{m}$ lie in a row, and $u = {tex(*u)}$. $A$ is the Laplace "
        "matrix, with no boundary condition.",
        [Part(2, "Cell 1 has the DoFs 1 and 2. Which two numbers does it scatter?",
              f"The reference slope is ${u2 - u1}$. $W$ multiplies by $1/J = {m}$ in all, and the "
              "test functions have the slopes $-1$ and $1$.", [-slopes[1], slopes[1]]),
         Part(3, "Find $Au$.", "Each entry is the slope on its left less that on its right. "
              "They add up to zero.", [a - b for a, b in zip([0, *slopes], [*slopes, 0])]),
         Part(3, "A sparse matrix takes 12 bytes an entry. The cell loop reads 92 bytes for each "
              f"point. How many bytes a DoF does each take, at degree {degree} on a large 3D mesh?",
              f"A row has ${degree + 2}^3$ entries. A cell has ${degree + 1}^3$ points for "
              f"${degree}^3$ DoFs.", [12 * (degree + 2)**3, 92 * Fraction(degree + 1, degree)**3]),
         Part(2, "Name two ways to make the scatter safe, and a price of each.",
              "Atomics leave the order of the additions to chance, and are slow on a CPU. Colours "
              "need more launches, and fetch shared entries again.")])


@question(4, u0=range(0, 33, 8), u1=range(-16, 17, 4), u2=range(24, 65, 8), r0=range(1, 8),
          r1=(8, 16, 24), r2=range(1, 8), corner=range(8), axis=range(3))
def hanging_nodes(u0: int, u1: int, u2: int, r0: int, r1: int, r2: int, corner: int,
                  axis: int) -> Question:
    weights = [Fraction(3, 8), Fraction(3, 4), Fraction(-1, 8)]
    ends = [f"{('lower', 'upper')[corner >> d & 1]} in ${'xyz'[d]}$" for d in range(3)]
    return Question(
        "Hanging nodes",
        f"A coarse Q2 edge has its nodes at 0, 1/2 and 1, with the values ${tex(u0, u1, u2)}$. A "
        "fine cell covers its first half.",
        [Part(3, "Which values must the fine cell have at its three nodes on that edge?",
              f"The ends lie on coarse nodes. The middle has the weights ${tex(*weights)}$.",
              [u0, sum(w * u for w, u in zip(weights, (u0, u1, u2))), u1]),
         Part(3, f"The fine cell finds the integrals ${tex(r0, r1, r2)}$ at those nodes. What does "
              "it add to the three coarse DoFs?", "Apply $H^T$. The sum stays the same.",
              [r + w * r1 for r, w in zip((r0, r2, 0), weights)]),
         Part(2, "For $x$, $y$ and $z$, the bits 1, 2 and 4 of a mask mark an upper child, 8, 16 "
              "and 32 a hanging face, and 64, 128 and 256 an edge that hangs alone. A child is "
              f"{ends[0]}, {ends[1]} and {ends[2]}. Of its faces, only that normal to "
              f"${'xyz'[axis]}$ hangs. So do all three edges at its corner. What is its mask?",
              f"Two edges lie in the face. Only that along ${'xyz'[axis]}$ hangs alone: "
              f"${corner} + {8 << axis} + {64 << axis}$.", [corner + (8 << axis) + (64 << axis)]),
         Part(2, "A program applies $H$ on the way out too. Which test finds that, without a "
              "matrix?", "The operator is no longer symmetric. Compare $v^T A u$ with $u^T A v$ "
              "for random vectors.")])


@question(5, d=(2, 3, 4, 5), b0=range(3, 31, 3), b1=range(-12, 1, 2), degree=range(1, 5))
def chebyshev(d: int, b0: int, b1: int, degree: int) -> Question:
    radius = Fraction(1, d)
    rho = 1 / (2 / radius - radius)
    x = [Fraction(b0, d), Fraction(b1, d)]
    z = [x[1] / d, x[0] / d]
    return Question(
        "The solve",
        rf"Let $A = \left(\begin{{smallmatrix}} {d} & -1 \\ -1 & {d} \end{{smallmatrix}}\right)$ "
        rf"and $b = {tex(b0, b1)}$. With $z_k = \operatorname{{diag}}(A)^{{-1}} (b - A x_k)$, "
        r"Chebyshev's iteration takes $x_0 = 0$, $x_1 = z_0 / c$ and $x_2 = x_1 + \rho_1 \rho_0 "
        r"x_1 + 2 \rho_1 z_1 / \delta$. Here $\rho_0 = \delta / c$ and "
        r"$\rho_1 = 1 / (2 c / \delta - \rho_0)$.",
        [Part(2, r"Find the centre $c$ and the radius $\delta$ of the best interval.",
              rf"The eigenvalues of $\operatorname{{diag}}(A)^{{-1}} A$ are $1 \pm {tex(radius)}$.",
              [1, radius]),
         Part(4, "Find $x_2$.",
              rf"$x_1 = {tex(*x)}$, $z_1 = {tex(*z)}$ and $\rho_1 = {tex(rho)}$. The error has "
              f"fallen by $T_2({d}) = {2 * d * d - 1}$.",
              [(1 + rho * radius) * xi + 2 * rho / radius * zi for xi, zi in zip(x, z)]),
         Part(2, f"We solve for a smooth function in 3D at degree {degree}, by CG with this "
              "preconditioner, and refine once. By what factor does the L2 error fall, and by "
              "what factor does the work grow?",
              "The error goes with $h^{p+1}$. There are eight times the cells, and twice the "
              "iterations.", [2**(degree + 1), 16]),
         Part(2, "Give two reasons why this iteration suits us better than Gauss-Seidel.",
              "It needs only the product and the diagonal. It updates all DoFs at once. It does "
              "not depend on their order, or on the ranks.")])
