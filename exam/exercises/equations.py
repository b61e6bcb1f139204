"""Questions on Part III."""

from fractions import Fraction

from exam.question import Number, Part, Question, question, tex


@question(9, k=range(2, 7), warm=range(60, 201, 20), transfer=(2, 3, 4, 5, 8), air=range(0, 31, 5),
          better=(9, 19, 49, 99))
def rod(k: int, warm: int, transfer: int, air: int, better: int) -> Question:
    end = Fraction(k * warm + transfer * air, k + transfer)
    return Question(
        "Boundaries and materials",
        f"A rod from 0 to 1 has the conductivity $k = {k}$, and no source. At 0 it is held at "
        rf"$u = {warm}$. At 1 the air cools it: $k \, \partial_n u = {transfer} \, ({air} - u)$. "
        "Take one linear cell.",
        [Part(3, "Find the temperature at 1.",
              rf"Its row is ${k} \, (u_1 - {warm}) + {transfer} \, u_1 = {transfer * air}$.",
              [end]),
         Part(2, "How much heat enters at 0? Take it from the residual.",
              "The skipped row is $k (u_0 - u_1)$. The air takes just as much.",
              [k * (warm - end)]),
         Part(3, f"Another such rod has $k = 1$ in its first half and $k = {better}$ in its "
              "second, with $u = 0$ at 0 and $u = 1$ at 1. Find $u$ in the middle.",
              f"The flux is continuous, so the resistances $1/2$ and $1/{2 * better}$ share the "
              "drop.", [Fraction(better, better + 1)]),
         Part(2, "We drop both conditions of the first rod, and let $f = 1$. What holds at its "
              "ends now, and what is the solution?",
              "They are insulated. There is no solution: with $v = 1$, the weak form demands that "
              "sources and fluxes add up to zero.")])


@question(10, young=range(60, 421, 60), poisson=(Fraction(1, 4), Fraction(1, 5)),
          xx=range(3, 8), yy=range(-2, 1), zz=range(0, 3), xy=(2, 4, 6), yx=(-8, 0, 8))
def hooke(young: int, poisson: Fraction, xx: int, yy: int, zz: int, xy: int, yx: int) -> Question:
    mu = young / (2 * (1 + poisson))
    lame = young * poisson / ((1 + poisson) * (1 - 2 * poisson))
    trace, shear = Fraction(xx + yy + zz, 100), Fraction(xy + yx, 200)
    return Question(
        "Elasticity",
        rf"A solid has $E = {young}$ and $\nu = {tex(poisson)}$. The rows of $100 \, \nabla u$ are "
        rf"${tex(xx, xy, 0)}$, ${tex(yx, yy, 0)}$ and ${tex(0, 0, zz)}$. Lamé's constants are "
        r"$\mu = E / (2 + 2 \nu)$ and $\lambda = 2 \mu \nu / (1 - 2 \nu)$.",
        [Part(2, r"Find the strain $\varepsilon_{xy}$, and the share by which the volume grows.",
              "The strain is the symmetric part of the gradient, and the share is its trace.",
              [shear, trace]),
         Part(4, r"Find $\sigma_{xx}$, $\sigma_{yy}$ and $\sigma_{xy}$.",
              rf"$\sigma = 2 \mu \varepsilon + \lambda (\operatorname{{tr}} \varepsilon) I$, with "
              rf"$\mu = {tex(mu)}$ and $\lambda = {tex(lame)}$.",
              [*(2 * mu * Fraction(e, 100) + lame * trace for e in (xx, yy)), 2 * mu * shear]),
         Part(2, "We fix all components at two nodes of a 3D body. Is it held? Say why.",
              "No. It can still turn about the line through them."),
         Part(2, r"With $\nu = 0.499$, a Q1 mesh is far too stiff. Why, and what helps?",
              "It locks: a divergence of zero sets more conditions than a cell has unknowns. A "
              "higher degree helps, or a pressure that is an unknown of its own.")])


@question(11, a=range(2, 11), c=range(1, 20, 2), u=(2, 3, 4), digits=(1, 2, 3, 4))
def newton(a: int, c: int, u: int, digits: int) -> Question:
    value, slope = u**3 - a * u - c, 3 * u * u - a
    steps = next(k for k in range(12) if digits * 2**k >= 12)
    return Question(
        "Newton's method",
        rf"Let $r(u) = u^3 - {a} u - {c}$, and let $\epsilon^2 = 0$.",
        [Part(3, rf"Run $r$ on ${u} + \epsilon$, one operation at a time. Give both parts of the "
              "result.", rf"The square is ${u * u} + {2 * u} \epsilon$, and the cube "
              rf"${u**3} + {3 * u * u} \epsilon$.", [value, slope]),
         Part(2, f"Where does one step of Newton's method lead, from $u = {u}$?",
              "Subtract the first part over the second.", [u - Fraction(value, slope)]),
         Part(2, f"In another problem the error is $10^{{-{digits}}}$, and each step squares it. "
              "How many steps bring it to $10^{-12}$ or below?", "Each doubles the digits.",
              [steps]),
         Part(3, "A program's residuals fall by a steady factor. What do you suspect? Is its "
              "answer wrong? How would you check?",
              "The Jacobian is wrong. The answer is right, if the residual is. Compare the "
              "Jacobian's product with differences of the residual.")])


@question(12, a0=(2, 3, 4), a1=(2, 5, 6), f0=range(4, 21, 4), f1=range(-15, 0, 5),
          cells=range(3, 11), degree=(2, 3, 4))
def stokes(a0: int, a1: int, f0: int, f1: int, cells: int, degree: int) -> Question:
    schur = Fraction(1, a0) + Fraction(1, a1)
    pressure = (Fraction(f0, a0) - Fraction(f1, a1)) / schur
    return Question(
        "Stokes flow",
        f"Two velocities and a pressure satisfy ${a0} u_0 + p = {f0}$ and "
        f"${a1} u_1 - p = {f1}$. What flows in must flow out: $u_0 - u_1 = 0$.",
        [Part(3, "Eliminate the velocities. Which factor of $p$ is left, the Schur complement, "
              "if we take it positive?", f"It is $1/{a0} + 1/{a1}$.", [schur]),
         Part(3, "Find $p$, and then $u_0$.",
              f"The equation for $p$ has the right-hand side ${tex(schur * pressure)}$.",
              [pressure, (f0 - pressure) / a0]),
         Part(2, rf"A square has ${cells} \times {cells}$ cells, with a velocity of degree "
              f"{degree}, and a continuous pressure of one degree less. How many DoFs has each, "
              "with those on the boundary?",
              rf"They are $2 \cdot {cells * degree + 1}^2$ and ${cells * (degree - 1) + 1}^2$.",
              [2 * (cells * degree + 1)**2, (cells * (degree - 1) + 1)**2]),
         Part(2, "Why can CG not solve such a system? And why not give both fields one degree?",
              "The matrix is indefinite. With one degree, some pressures that are not constant "
              "push on no velocity, so nothing determines them.")])


@question(13, u0=range(0, 4), u1=range(6, 13), u2=range(2, 6), u3=range(-3, 2),
          speed=(-4, -2, 2, 4), dt=(Fraction(1, 80), Fraction(1, 40), Fraction(1, 20)))
def upwind(u0: int, u1: int, u2: int, u3: int, speed: int, dt: Number) -> Question:
    u, width = (u0, u1, u2, u3), Fraction(1, 4)
    fluxes = [speed * u[i - 1 if speed > 0 else i] for i in range(4)]
    after = [u[i] + dt / width * (fluxes[i] - fluxes[(i + 1) % 4]) for i in range(4)]
    return Question(
        "Discontinuous elements",
        rf"We solve $\partial_t u + \partial_x (\beta u) = 0$ with $\beta = {speed}$, on a "
        "periodic row of four cells of width 1/4. In each, $u$ is constant, and at first "
        f"$u = {tex(*u)}$.",
        [Part(3, "Find the upwind flux, counted to the right, at the left face of each cell.",
              f"It is the wind times the value on its {'left' if speed > 0 else 'right'}.",
              fluxes),
         Part(3, f"Take one step of length ${tex(dt)}$, with the rate of change at its start. "
              "What is $u$?", "A cell gains its left flux less its right, times the step over the "
              f"width. The sum stays ${sum(u)}$.", after),
         Part(2, "What is the longest such step with which no value can leave the range of the "
              "old ones?", "The flow may cross one cell at most.", [width / abs(speed)]),
         Part(2, "At a higher degree, each stage needs the inverse of the mass matrix. Why does "
              "that take no solver?", "No shape function reaches into two cells, so each cell has "
              "a block of its own. Sweeps with 1D matrices invert it.")])
