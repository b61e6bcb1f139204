#include "answer.h"

#include "homework/marking/kernels.h"
#include "step-11-newton/linearised.h"

namespace course::marking {

template <int dim>
using Square = Tensor<2, dim>;

template <int dim>
const Square<dim> identity = times_identity<dim>(1.);

template <int dim>
const Tensor<1, dim> fibre = tensor<1, dim>({std::cos(given::angle), std::sin(given::angle), 0});

/// The energy, and its derivatives by differences. The last two members serve to make mistakes.
template <int dim>
struct Material {
  double lambda, mu;
  double k = given::stiffness;
  bool pushes = false;  ///< whether slack fibres count too
  bool by_rows = false; ///< whether F stands transposed

  /// From the lengths and angles of what F makes of the axes and of a fibre.
  double energy(const Square<dim> &H) const
  {
    const Square<dim> edges = identity<dim> + (by_rows ? H : transpose(H));
    double growth = 0, squares = 0;
    for (int i = 0; i < dim; ++i) {
      growth += edges[i].norm_square() - 1;
      for (int j = 0; j < dim; ++j)
        squares += std::pow(edges[i] * edges[j] - (i == j), 2);
    }
    const double longer = (fibre<dim> * edges).norm_square() - 1;
    return lambda * growth * growth / 8 + mu * squares / 4 +
           (longer > 0 || pushes ? k * std::pow(longer, 3) / 24 : 0);
  }

  Square<dim> stress(const Square<dim> &H, const double h = 1e-5) const
  {
    Square<dim> P;
    for (int i = 0; i < dim * dim; ++i) {
      const Square<dim> step = h * tensor<2, dim>(unit(dim * dim, i));
      P[i / dim][i % dim] = (energy(H + step) - energy(H - step)) / (2 * h);
    }
    return P;
  }

  Square<dim> tangent(const Square<dim> &H, const Square<dim> &dH) const
  {
    const double h = 1e-4;
    return (stress(H + h * dH, h) - stress(H - h * dH, h)) / (2 * h);
  }

  std::string name() const { return text("lambda = ", lambda, ", mu = ", mu); }
};

template <int dim>
Material<dim> any_material()
{
  return {draw(1, 2, 3)[0], draw(1, 0.6, 0.9)[0]};
}

/// A random H. Its fibres are clearly taut or clearly slack, so that no difference straddles the two.
template <int dim>
Square<dim> any_gradient(const bool taut)
{
  for (;;) {
    const Square<dim> H = tensor<2, dim>(draw(dim * dim, -0.4, 0.4));
    const double length = (fibre<dim> + H * fibre<dim>).norm();
    if (taut ? length > 1.15 : length < 0.85)
      return H;
  }
}

/// Packs with `A` in lane `l`, and with -A in the others.
template <typename Number, int dim>
Tensor<2, dim, Pack<Number>> in_lane(const int l, const Square<dim> &A)
{
  Tensor<2, dim, Pack<Number>> packs;
  for (int i = 0; i < dim * dim; ++i)
    packs[i / dim][i % dim] =
        make_pack<Number>([&](const int m) { return (m == l ? 1 : -1) * A[i / dim][i % dim]; });
  return packs;
}

template <int dim, typename Value>
Numbers from_lane(const int l, const Tensor<2, dim, Value> &packs)
{
  Numbers entries;
  for (int i = 0; i < dim * dim; ++i)
    entries.push_back(lane(packs[i / dim][i % dim], l));
  return entries;
}

/// The answer's stress. The dimension picks the lane, so that more than one is used.
template <int dim>
Numbers found_stress(const Material<dim> &m, const Square<dim> &H)
{
  const int l = dim % n_lanes<double>;
  return from_lane(l, answer::Reinforced<dim>::template apply<Pack<double>>({m.lambda, m.mu},
                                                                            in_lane<double>(l, H)));
}

template <int dim>
void expect_stress(const Material<dim> &m, const Square<dim> &H, const std::string &advice)
{
  using Other = Material<dim>;
  const Square<dim> F = identity<dim> + H, P = m.stress(H), S = invert(F) * P;
  const Square<dim> solid = Other{m.lambda, m.mu, 0}.stress(H);
  expect(text(m.name(), ", H = ", flat(H), ", row by row"), found_stress(m, H), flat(P), advice,
         {{flat(S), "That is S, the derivative by E. Multiply by F."},
          {flat(S * F), "That is S F. F stands on the left."},
          {flat(transpose(P)), "That is the transpose of P. Row i belongs to component i of u."},
          {flat(solid), "The fibres are taut here, but they bear nothing."},
          {flat(solid + (P - solid) / m.k), "The fibres' term needs the factor stiffness."},
          {flat(solid + (P - solid) / 3), "The derivative of the cube cancels the 3 below k."},
          {flat(Other{m.lambda, m.mu, m.k, true}.stress(H)),
           "Your fibres push back when they are shortened. Only a positive e counts."},
          {flat(Other{m.lambda, m.mu / 2}.stress(H)), "The derivative of E : E is 2 E."},
          {flat(Other{2 * m.lambda, 2 * m.mu, 4 * m.k}.stress(H)), "E has a factor 1/2."},
          {flat(Other{m.mu, m.lambda}.stress(H)), "lambda and mu are exchanged."},
          {flat(F * Other{m.lambda, m.mu, m.k, false, true}.stress(H) * transpose(invert(F))),
           "Your strain has F F^T, as the step's rubber does. Green's has F^T F."}},
         1e-7);
}

template <int dim>
void expect_stresses(const bool taut, const std::string &advice)
{
  Square<dim> along_x;
  along_x[0][0] = taut ? 1 : -0.5;
  expect_stress<dim>({3, 1}, along_x, advice);
  for (int trial = 0; trial < 4; ++trial)
    expect_stress(any_material<dim>(), any_gradient<dim>(taut), advice);
}

template <int dim>
void expect_rotation()
{
  // Cayley's formula makes a rotation of any skew matrix.
  const Square<dim> A = tensor<2, dim>(draw(dim * dim)), skew = A - transpose(A);
  const Square<dim> R = (identity<dim> + skew) * invert(identity<dim> - skew);
  const Material<dim> m = any_material<dim>();
  expect(text(m.name(), ", F is the rotation ", flat(R)), found_stress(m, R - identity<dim>),
         Numbers(dim * dim), "A rotation has F^T F = I. Does your E have its quadratic term?");

  const Square<dim> H = any_gradient<dim>(true);
  expect(text(m.name(), ", H = ", flat(H), ", and then the rotation R = ", flat(R)),
         found_stress(m, R * (identity<dim> + H) - identity<dim>), flat(R * m.stress(H)),
         "R F has the same E and the same S as F, so its stress is R P.", {}, 1e-7);
}

template <typename Number>
void expect_tangent(const std::string &numbers, const double tolerance)
{
  using Value = Pack<Number>;
  for (int trial = 0; trial < 8; ++trial) {
    const int l = trial / 2 % n_lanes<Number>;
    const Material<3> m = any_material<3>();
    const Square<3> H = any_gradient<3>(trial % 2), dH = tensor<2, 3>(draw(9));
    const auto dP = Linearised<answer::Reinforced<3>>::apply<Value>(
        {{Number(m.lambda), Number(m.mu)}, in_lane<Number>(l, H)}, in_lane<Number>(l, dH));
    expect(
        text(m.name(), ", H = ", flat(H), ", its change = ", flat(dH), ", in lane ", l,
             " of packs of ", numbers),
        from_lane(l, dP), flat(m.tangent(H, dH)),
        "Get the stress right first. Then keep all that depends on H in the type T, or its slope "
        "is lost.",
        {}, tolerance);
  }
}

CHECK(slack)
{
  const std::string advice = "Find E, then the derivative S of the first two terms, then F S.";
  expect_stresses<2>(false, advice);
  expect_stresses<3>(false, advice);
}

CHECK(taut)
{
  const std::string advice = "Pass the check slack first. The derivative of e by E_ij is a_i a_j.";
  expect_stresses<2>(true, advice);
  expect_stresses<3>(true, advice);
}

CHECK(rotation)
{
  expect_rotation<2>();
  expect_rotation<3>();
}

CHECK(small_strain)
{
  Material<3> m = any_material<3>();
  m.k = 0; // The fibres' stress is of second order.
  const Square<3> H = tensor<2, 3>(draw(9));
  expect(text(m.name(), ", H = 1e-13 times ", flat(H), "; the stress divided by 1e-13"),
         flat(tensor<2, 3>(found_stress(m, 1e-13 * H)) / 1e-13), flat(m.tangent({}, H)),
         "If the first digits are right, F^T F - I has lost the others. Multiply it out.", {},
         1e-5);
}

CHECK(tangent)
{
  expect_tangent<double>("doubles", 1e-5);
  expect_tangent<float>("floats", 1e-4);
}

} // namespace course::marking
