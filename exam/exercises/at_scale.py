"""Questions on Part II."""

from collections.abc import Sequence
from fractions import Fraction

from exam.question import Number, Part, Question, question, tex


def dot(a: Sequence[Number], b: Sequence[Number]) -> Number:
    return sum(x * y for x, y in zip(a, b))


@question(6, u0=range(-3, 1), u1=range(1, 4), u2=range(4, 8), u3=range(8, 13), u4=range(1, 8),
          side=(50, 100, 150, 200), latency=(5, 10, 15, 20, 30))
def ranks(u0: int, u1: int, u2: int, u3: int, u4: int, side: int, latency: int) -> Question:
    u = (u0, u1, u2, u3, u4)
    slopes = [b - a for a, b in zip(u, u[1:])]
    product = [a - b for a, b in zip([0, *slopes], [*slopes, 0])]
    cells, exchange = Fraction(side**3, 10_000), latency + Fraction(24 * side**2, 10_000)
    return Question(
        "Two ranks",
        f"Four Q1 cells of length 1 lie in a row, and $u = {tex(*u)}$. A cell adds $u_i - u_j$ to "
        "entry $i$ of $Au$, and $u_j - u_i$ to entry $j$. Rank 0 has the first two cells, and owns "
        "the DoFs 0 to 2. Rank 1 has the rest.",
        [Part(3, "Which number travels in the update, and which in the compress?",
              "Rank 0 sends $u_2$. Rank 1 sends back its share of entry 2, $u_2 - u_3$.",
              [u2, u2 - u3]),
         Part(2, "What does each rank give to the all-reduce of $u^T A u$?",
              f"$Au = {tex(*product)}$. Only owned entries count.",
              [dot(u[:3], product[:3]), dot(u[3:], product[3:])]),
         Part(3, f"In a larger run, a rank has a cube of ${side}^3$ DoFs, and its cells take "
              f"0.1 ns a DoF. An exchange has a latency of {latency} µs, and moves three faces of "
              "doubles at 10 GB/s. How many µs does a product take, without overlap?",
              f"The cells take ${tex(cells)}$, and each of two exchanges ${tex(exchange)}$.",
              [cells + 2 * exchange]),
         Part(2, "Which cells may run while the messages travel, and why does that help less and "
              "less as we add ranks?", "The inner ones, which touch no ghost. Their time falls "
              "with the volume, and an exchange's never falls below its latency.")])


@question(7, b0=range(16, 129, 16), b1=range(-64, 65, 16), b2=range(-80, 1, 16))
def two_levels(b0: int, b1: int, b2: int) -> Question:
    hat = [Fraction(1, 2), Fraction(1), Fraction(1, 2)]

    def residual(x: Sequence[Number]) -> list[Number]:
        return [b0 - 2 * x[0] + x[1], b1 + x[0] - 2 * x[1] + x[2], b2 + x[1] - 2 * x[2]]

    def smoothed(x: Sequence[Number]) -> list[Fraction]:
        return [xi + Fraction(ri, 4) for xi, ri in zip(x, residual(x))]

    first = smoothed([0, 0, 0])
    coarse = dot(hat, residual(first))
    corrected = [xi + weight * coarse for xi, weight in zip(first, hat)]
    return Question(
        "A cycle on two levels",
        r"$A$ is $3 \times 3$, with 2 on its diagonal and $-1$ beside it, and "
        f"$b = {tex(b0, b1, b2)}$. The coarse level has one DoF, and $P = (1/2, 1, 1/2)^T$. To "
        r"smooth, take $x \leftarrow x + r / 4$.",
        [Part(2, "Start from zero, and smooth. What is the residual then?",
              f"$x = {tex(*first)}$.", residual(first)),
         Part(3, "Make the coarse correction. What is $x$?",
              f"$A_c = P^T A P = 1$, so $x_c = P^T r = {tex(coarse)}$.", corrected),
         Part(2, "Smooth again. What is $x$?", f"$r = {tex(*residual(corrected))}$.",
              smoothed(corrected)),
         Part(3, "Why may the cycle run in float, though we want twelve digits? And why may it "
              "not leave out the second smoothing?",
              "It only proposes a direction. CG keeps solution and residual in double, and each "
              "cycle starts on a smaller residual. Without the second smoothing the cycle is not "
              "symmetric, which CG needs.")])


@question(8, degree=(2, 3, 5), stored=(7, 10, 11), operations=range(160, 301, 20),
          bandwidth=(800, 1000, 1500, 2000), peak=(500, 800, 5000, 10000),
          rate=(Fraction(1, 2), 1, Fraction(3, 2)))
def roofline(degree: int, stored: int, operations: int, bandwidth: int, peak: int,
             rate: Number) -> Question:
    moved = (8 * stored + 4) * Fraction(degree + 1, degree)**3 + 32
    by_memory, by_arithmetic = bandwidth / moved, Fraction(peak, operations)
    bound = min(by_memory, by_arithmetic)
    return Question(
        "The roofline",
        f"A kernel of degree {degree} in 3D reads {stored} doubles at each point, and an index of "
        "4 bytes for each node. A cell has as many points as nodes. For each DoF, the kernel also "
        f"moves 32 bytes of vectors, and does {operations} operations. The machine has "
        f"{bandwidth} GB/s and {peak} GFLOP/s.",
        [Part(3, "How many bytes does it move for each DoF of a large mesh?",
              f"A cell has ${degree + 1}^3$ points of {8 * stored + 4} bytes, and ${degree}^3$ "
              "DoFs. Add the 32.", [moved]),
         Part(3, "What is its bound, in billions of DoFs a second?",
              f"Memory allows ${tex(by_memory)}$, and arithmetic ${tex(by_arithmetic)}$.", [bound]),
         Part(2, f"It does ${tex(rate)}$ billion DoFs a second. What is its share, in per cent?",
              "Divide by the bound.", [100 * rate / bound]),
         Part(2, "A trick saves a third of the operations. Does it raise the bound? Say why.",
              "No: memory sets the bound, and the bytes are the same." if bound == by_memory else
              "Yes: arithmetic sets the bound. It rises by half, or until memory sets it.")])
