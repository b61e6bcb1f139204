#include "answer.h"

#include "homework/marking/marking.h"

#include <algorithm>

namespace course::marking {

using channel::Channel, channel::Flow, channel::Solver, channel::Vector;
using Matrix = std::vector<Numbers>;

constexpr double nu = given::viscosity, s = given::scale, corner = -s * s / given::lambda;

Numbers joined(const Flow &x)
{
  Numbers all = x.u;
  all.insert(all.end(), x.p.begin(), x.p.end());
  return all;
}

Flow split(const Channel &blocks, const Numbers &all)
{
  const auto middle = all.begin() + blocks.n_u();
  return {Vector(all.begin(), middle), Vector(middle, all.end())};
}

/// A block matrix, by the factors of A, B^T, B and M. We treat it as one dense matrix.
struct Factors {
  double A = nu, Bt = s, B = s, M = corner;

  Numbers times(const Channel &blocks, const Numbers &all) const
  {
    const Flow x = split(blocks, all);
    return joined({A * blocks.A(x.u) + Bt * blocks.Bt(x.p), B * blocks.B(x.u) + M * blocks.M(x.p)});
  }

  /// Its rows, each followed by its entry of `b`, after Gauss and Jordan have cleared `n` columns.
  Matrix eliminated(const Channel &blocks, const Numbers &b, const std::size_t n) const
  {
    Matrix rows(b.size());
    for (std::size_t j = 0; j <= b.size(); ++j) {
      const Numbers column = j < b.size() ? times(blocks, unit(b.size(), j)) : b;
      for (std::size_t i = 0; i < b.size(); ++i)
        rows[i].push_back(column[i]);
    }
    for (std::size_t k = 0; k < n; ++k)
      for (std::size_t i = 0; i < b.size(); ++i) {
        const double factor = (rows[i][k] - (i == k)) / rows[k][k];
        for (std::size_t j = k; j <= b.size(); ++j)
          rows[i][j] -= factor * rows[k][j];
      }
    return rows;
  }

  Numbers solve(const Channel &blocks, const Numbers &b) const
  {
    Numbers x;
    for (const Numbers &row : eliminated(blocks, b, b.size()))
      x.push_back(row.back());
    return x;
  }

  /// Minus the corner that is left without the velocities, times `p`.
  Numbers complement(const Channel &blocks, const Numbers &p) const
  {
    const int first = blocks.n_u();
    const Matrix rows = eliminated(blocks, joined(blocks.zero()), first);
    Numbers g(blocks.n);
    for (int i = 0; i < blocks.n; ++i)
      for (int j = 0; j < blocks.n; ++j)
        g[i] -= rows[first + i][first + j] * p[j];
    return g;
  }
};

CHECK(schur)
{
  for (const Numbers &p : {unit(2, 0), draw(3), draw(9)}) {
    const Channel blocks{int(p.size())};
    const auto with = [&](const Factors &K) { return K.complement(blocks, p); };
    expect(text(blocks.n, " cells; p = ", p), answer::schur(blocks, Vector(p.begin(), p.end())),
           with({}), "Solve the first row of K for u, and put that into the second.",
           {{with({nu, s, s, 0}), "The corner of K is not zero here. It is a part of S."},
            {with({nu, s, s, -corner}), "Both terms of S are positive: the corner becomes -S."},
            {with({nu, s, -s, -corner}), "That is the corner itself, which we call -S."},
            {with({1}), "The first block is nu A, and solve_A knows nothing of nu."},
            {with({1 / nu}), "To solve with nu A, divide by nu."},
            {with({nu, 1, s}), "B and B^T each bring a factor s."},
            {with({nu, 1, 1}), "B and B^T each bring a factor s."},
            {with({1, 1, 1, 0}), "That is the step's S. Here K has factors, and a corner."}});
  }
}

CHECK(triangle)
{
  for (const Numbers &r : {Numbers{1, 0, 0, 1, 0}, draw(8), draw(26)}) {
    const Channel blocks{int(r.size() + 1) / 3};
    const double c = blocks.n == 2 ? 4 : draw(1, 2, 5)[0];
    long n_calls = 0;
    const Solver solve_S = [&](const Vector &g) {
      ++n_calls;
      return 1 / c * blocks.solve_M(g);
    };
    const Numbers found = joined(answer::triangle(blocks, solve_S, split(blocks, r)));
    const std::string input = text(blocks.n, " cells; S = ", c, " M; (r.u, r.p) = ", r);
    const auto with = [&](const Factors &P) { return P.solve(blocks, r); };
    expect(input, found, with({nu, 0, s, -c}),
           "Find u from the first row of P. Then find p from the second, with solve_S.",
           {{with({nu, 0, s, c}), "The last block is minus S, and solve_S solves with S."},
            {with({nu, s, 0, -c}), "That is the step's upper triangle. Go from the top down."},
            {with({nu, 0, 0, -c}), "That is the diagonal alone. The second row holds u too."},
            {with({nu, 0, -s, -c}), "s B u changes its sign as it moves to the right."},
            {with({nu, 0, -s, c}), "r.p has the wrong sign. The last block is minus S."},
            {with({nu, 0, 1, -c}), "B has the factor s."},
            {with({1, 0, s, -c}), "The first block is nu A, and solve_A knows nothing of nu."},
            {with({1 / nu, 0, s, -c}), "To solve with nu A, divide by nu."}});
    expect_count(input, "solve with A", blocks.n_solves, 1, 1,
                 "That solve is the dear part. Call solve_A once, and keep its result.");
    expect_count(input, "solve with S", n_calls, 1, 1,
                 "Put its right-hand side together first, and call solve_S once.");
  }
}

/// A smooth right-hand side, the same on each mesh.
Flow load(const Channel &blocks, const Numbers &c)
{
  Flow b = blocks.zero();
  for (int i = 0; i < blocks.n; ++i) {
    const double y = (i + 0.5) / blocks.n;
    b.u[i] = (c[0] + c[1] * y) / blocks.n;
    b.p[i] = c[2] * y * y / blocks.n;
  }
  return b;
}

/// The answer's iterations. Ends the check unless they solve the system, and are counted right.
long iterations(const std::string &input, const Channel &blocks, const Solver &solve_S,
                const Flow &b)
{
  long n_calls = 0;
  const Solver counted = [&](const Vector &g) {
    ++n_calls;
    return solve_S(g);
  };
  const answer::Result result = answer::iterate(blocks, counted, b);
  result.x.u.require_size(blocks.n_u());
  result.x.p.require_size(blocks.n);
  const Flow product = split(blocks, Factors().times(blocks, joined(result.x)));
  const double left = norm(Flow{b.u - product.u, b.p - product.p}) / norm(b);
  expect(input + "; the norm of b - K x over that of b", {left}, {0},
         n_calls == 0  ? "solve_S was never called. Hand it on to triangle, in a loop."
         : left < 1e-4 ? "That stops too soon. Compare with 1e-8 times the norm of b."
                       : "Pass the check triangle first. Then look at your residual: it needs all "
                         "four blocks of K, each with its factor and its sign.",
         {}, 1.01e-8);
  expect(input + "; your count, which must be that of the calls of solve_S",
         {double(result.iterations)}, {double(n_calls)},
         "Count each update of x once, and apply the triangle only for an update.");
  return n_calls;
}

CHECK(two_steps)
{
  for (const int n : {2, 8}) {
    const Channel blocks{n};
    const Solver exact = [&](const Vector &g) {
      return split(blocks, Factors().solve(blocks, joined({blocks.zero().u, -g}))).p;
    };
    const std::string input = text(n, " cells, with the true S");
    expect_count(input, "iterations", iterations(input, blocks, exact, load(blocks, draw(3, 1, 2))),
                 0, 2,
                 "Pass the check triangle first. Then test the new residual after each update.");
  }
}

CHECK(flat)
{
  for (const Numbers &g : {unit(2, 0), draw(5)}) {
    const Channel blocks{int(g.size())};
    // If each block is one number, Cramer's rule gives the corner of the inverse.
    const auto with = [&](const Factors &K) -> Numbers {
      return K.A / (K.B * K.Bt - K.A * K.M) * blocks.solve_M(Vector(g.begin(), g.end()));
    };
    expect(
        text("mass_inverse on ", blocks.n, " cells; g = ", g),
        answer::mass_inverse(blocks, Vector(g.begin(), g.end())), with({}),
        "The stand-in is one number times M. Solve with M, and divide by that number.",
        {{with({nu, s, s, 0}), "The corner of K adds a second multiple of M."},
         {with({nu, s, s, -corner}), "Both terms of S are positive."},
         {with({1}), "The viscosity is missing. S holds the inverse of nu A."},
         {with({1 / nu}), "S holds the inverse of nu A, so nu divides there."},
         {with({nu, 1, 1}), "B and B^T each bring a factor s."},
         {with({nu, s * blocks.n, s, corner * blocks.n}), "The factor is right. Solve with M too."},
         {with({1, 1, 1, 0}), "That solves with M alone. The stand-in has a factor."}});
  }

  const Numbers c = draw(3, 1, 2);
  Numbers counts;
  for (const int n : {16, 64, 256}) {
    const Channel blocks{n};
    const Solver cheap = [&](const Vector &g) { return answer::mass_inverse(blocks, g); };
    const std::string input = text(n, " cells, with your mass_inverse");
    const long count = iterations(input, blocks, cheap, load(blocks, c));
    expect_count(input, "iterations", count, 0, 60,
                 "Pass the check triangle first. Take each update whole, and stop at 1e-8.");
    counts.push_back(count);
  }
  const auto [least, most] = std::minmax_element(counts.begin(), counts.end());
  expect_count(text("16, 64 and 256 cells take ", counts), "iterations of difference",
               long(*most - *least), 0, 3,
               "Nothing may depend on the mesh. Stop relative to the norm of b.");
}

} // namespace course::marking
