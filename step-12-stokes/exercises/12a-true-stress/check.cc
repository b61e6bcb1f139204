#include "answer.h"

#include "homework/marking/kernels.h"

#include <numeric>

namespace course::marking {

constexpr double s = given::scale, lambda = given::lambda;

// A flow at a point is a list: the gradient row by row, and then p. So is what the answer makes of it.

/// The answer's result in the last lane. The other lanes hold the input times `others`.
template <int dim>
Numbers applied(const double nu, const Numbers &flow, const double others)
{
  using List = Tensor<1, dim * dim + 1>;
  const List in = tensor<1, dim * dim + 1>(flow);
  return on_device<List>(KOKKOS_LAMBDA() {
    constexpr int last = n_lanes<double> - 1;
    Pack<double> factor = others;
    lane(factor, last) = 1;
    answer::FlowTerms<dim> u;
    for (int k = 0; k < dim * dim; ++k)
      u.gradient[k / dim][k % dim] = factor * in[k];
    u.pressure = factor * in[dim * dim];

    const answer::FlowTerms<dim> w = answer::apply<dim>(factor * nu, u);
    List out;
    for (int k = 0; k < dim * dim; ++k)
      out[k] = lane(w.gradient[k / dim][k % dim], last);
    out[dim * dim] = lane(w.pressure, last);
    return out;
  });
}

int dim_of(const Numbers &flow)
{
  return flow.size() == 5 ? 2 : 3;
}

Numbers result(const double nu, const Numbers &flow, const double others = 1)
{
  return dim_of(flow) == 2 ? applied<2>(nu, flow, others) : applied<3>(nu, flow, others);
}

/// A symmetric operator is the derivative of a quadratic function. These are its four weights.
struct Saddle {
  double squares = 1, crossed = 1, coupling = s, giving = s * s / lambda;

  double operator()(const double nu, const Numbers &flow) const
  {
    const int dim = dim_of(flow);
    const double p = flow.back();
    double sum = -giving * p * p / 2;
    for (int i = 0; i < dim; ++i)
      for (int j = 0; j < dim; ++j) {
        const double entry = flow[i * dim + j], opposite = flow[j * dim + i];
        sum += entry * (nu * (squares * entry + crossed * opposite) / 2 - (i == j) * coupling * p);
      }
    return sum;
  }

  /// Its derivatives by each entry of `flow`.
  Numbers slopes(const double nu, const Numbers &flow) const
  {
    Numbers all;
    for (std::size_t k = 0; k < flow.size(); ++k) {
      Numbers more = flow, less = flow;
      more[k] += 1;
      less[k] -= 1;
      all.push_back(((*this)(nu, more) - (*this)(nu, less)) / 2);
    }
    return all;
  }
};

Numbers matrix_of(const Numbers &list)
{
  return {list.begin(), list.end() - 1};
}

std::string name(const Numbers &flow)
{
  return text("grad u = ", matrix_of(flow), ", row by row, and p = ", flow.back());
}

const char *const own_lane = "That is right only if all lanes are equal. Each is another cell.";

void expect_stress(const double nu, const Numbers &flow)
{
  const std::string input = text("nu = ", nu, ", ", name(flow), "; the factor of grad v");
  const auto of = [&](const Saddle &saddle) { return matrix_of(saddle.slopes(nu, flow)); };
  expect(input, matrix_of(result(nu, flow)), of({}),
         "That factor is the stress. nu multiplies the friction, and not the pressure.",
         {{of({1, 0}), "The transpose is missing. Without it, a turn has friction."},
          {of({2, 0}), "Twice the gradient is not the gradient plus its transpose."},
          {of({0, 1}), "That is the transpose alone. Add the gradient."},
          {of({1, -1}), "That is the part that turns. Add the transpose, do not subtract it."},
          {of({0.5, 0.5}), "That is half of the friction. symmetrize takes the mean."},
          {of({1 / nu, 1 / nu}), "The friction needs the factor nu."},
          {of({1, 1 / nu}), "nu multiplies the transpose too."},
          {of({1, 1, 1}), "The stress holds P, which is s times the unknown p."},
          {of({1, 1, 1 / s}), "P is s times p, and not p over s."},
          {of({1, 1, -s}), "The pressure has a minus sign in the stress."}});
  expect(input, matrix_of(result(nu, flow, 2)), of({}), own_lane);
}

void expect_volume(const double nu, const Numbers &flow)
{
  const std::string input = text("nu = ", nu, ", ", name(flow), "; the factor of q");
  const auto with = [&](const double coupling, const double giving) {
    return Numbers{Saddle{1, 1, coupling, giving / lambda}.slopes(nu, flow).back()};
  };
  expect(input, {result(nu, flow).back()}, with(s, s * s),
         "That factor is c times the left side of the second equation. It holds no nu.",
         {{with(1, s), "The second equation needs a factor s too, to match the first."},
          {with(1, 0), "That is the step's. It lacks the term with lambda, and a factor s."},
          {with(s, 0), "The term with lambda is missing."},
          {with(-s, -s * s), "c is negative, since the stress holds -P."},
          {with(-1, -s), "c needs a minus sign and a factor s, to match the first equation."},
          {with(2 * s, s * s), "The divergence is the trace of the gradient alone."},
          {with(s, s), "p meets s twice here: once in P, and once in c."},
          {with(s, 1), "The term with lambda needs s, both from P and from c."},
          {with(s, -s * s), "The sign of c goes to both terms."}});
  expect(input, {result(nu, flow, 2).back()}, with(s, s * s), own_lane);
}

CHECK(rigid_turn)
{
  const Numbers w = draw(3);
  expect_stress(3, {0, -1, 1, 0, 0});
  expect_stress(3, {0, 1, 0, 0, 0});
  expect_stress(3, {0, -w[2], w[1], w[2], 0, -w[0], -w[1], w[0], 0, 0});
}

CHECK(stress)
{
  for (const Numbers &flow : {unit(5, 4), unit(5, 0)})
    expect_stress(3, flow);
  for (const Numbers &flow : {draw(5), draw(10)})
    expect_stress(draw(1, 2, 5)[0], flow);
}

void expect_symmetry(const Numbers &a, const Numbers &b)
{
  const auto work = [](const Numbers &flow, const Numbers &test) {
    return Numbers{std::inner_product(test.begin(), test.end(), result(3, flow).begin(), 0.)};
  };
  const std::string input = text("nu = 3; a has ", name(a), "; b has ", name(b));
  expect(input + "; b . K a, which must be your a . K b", work(a, b), work(b, a),
         "p must act on div v with the same factor as div u acts on q. Choose c for that.");
  expect_count(input, "product b . K a that is not zero", work(a, b)[0] != 0, 1, 1,
               "The two fields must act on each other.");
}

CHECK(symmetry)
{
  expect_symmetry(unit(5, 0), unit(5, 4));
  expect_symmetry(draw(5, 0.1, 1), draw(5, 0.1, 1));
  expect_symmetry(draw(10, 0.1, 1), draw(10, 0.1, 1));
}

CHECK(volume)
{
  expect_volume(3, {1, 0, 0, 0, 1});
  for (const Numbers &flow : {draw(5), draw(10)})
    expect_volume(draw(1, 2, 5)[0], flow);
}

} // namespace course::marking
