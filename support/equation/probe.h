/// @file
/// Asks a user's equation what it does at a point, and whether we can solve it. Kokkos side.
#pragma once

#include "any_equation.h"
#include "forms.h"

#include "support/core/text.h"

namespace course {

/// Whether `Use<Arguments...>` names a type.
template <typename, template <typename...> class Use, typename... Arguments>
inline constexpr bool compiles_with = false;
template <template <typename...> class Use, typename... Arguments>
inline constexpr bool compiles_with<std::void_t<Use<Arguments...>>, Use, Arguments...> = true;

/// What the `weak_form` of an `Equation` returns.
template <typename Equation, typename Point, typename U>
using WeakFormOf =
    decltype(std::declval<Equation &>().weak_form(std::declval<Point>(), std::declval<U>()));

/// Whether an `Equation` has a `weak_form` for `dim` dimensions.
template <typename Equation, int dim>
inline constexpr bool has_weak_form =
    compiles_with<void, WeakFormOf, Equation, const MappedPoint<dim> &, const Terms<dim> &>;

/// The equation's `weak_form`. If it has none, the same from its `store` and `apply`.
template <int dim, typename Equation>
KOKKOS_FUNCTION Terms<dim> weak_form_of(const Equation &equation, const MappedPoint<dim> &point,
                                        const Terms<dim> &u)
{
  if constexpr (has_weak_form<const Equation, dim>) {
    return equation.weak_form(point, u);
  } else {
    const Terms<dim> w = Equation::apply(
        equation.store(point), Terms<dim>{u.value, transpose(point.jacobian) * u.gradient});
    return {w.value / point.JxW(), point.jacobian * w.gradient / point.JxW()};
  }
}

/// The matrix of a linear weak form, from its answers to the value 1 and to each unit gradient.
template <int dim, typename Equation>
KOKKOS_FUNCTION PointMatrix<dim> probe(const Equation &equation, const MappedPoint<dim> &point)
{
  const Terms<dim> for_one = weak_form_of(equation, point, Terms<dim>{1, {}});
  PointMatrix<dim> m{{}, for_one.gradient, {}, for_one.value};
  for (int j = 0; j < dim; ++j) {
    Terms<dim> unit{};
    unit.gradient[j] = 1;
    const Terms<dim> column = weak_form_of(equation, point, unit);
    m.b[j] = column.value;
    for (int i = 0; i < dim; ++i)
      m.K[i][j] = column.gradient[i];
  }
  return m;
}

/// A `Form` of forms.h, with a `store` that asks the user's equation.
template <typename Form, typename Equation>
struct Probed : Form {
  Equation equation; ///< the user's

  /// What `point` keeps.
  template <int dim>
  KOKKOS_FUNCTION auto store(const MappedPoint<dim> &point) const
  {
    return Form::merge(probe(equation, point), point);
  }
};

/// What may be the matter at a point. All but the last are faults.
enum Finding { not_finite, has_constant, not_linear, not_elliptic, not_definite, n_findings };

/// Looks at an equation in each point.
template <int dim, typename Equation>
struct Inspector {
  Equation equation;             ///< the user's
  DeviceVector<int> findings;    ///< for each Finding, one more than the last cell that has it
  DeviceVector<double> extremes; ///< Inspection::weakest and Inspection::strongest
  DeviceVector<double> matrices; ///< empty, or room for Inspection::matrices
  DeviceVector<double> sources;  ///< likewise

  /// Notes the first Finding at `point`, and fills the tables.
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    const PointMatrix<dim> m = probe(equation, point);
    const double f = equation.source(point);
    if (const Finding found = examine(m, f, point); found != n_findings)
      Kokkos::atomic_fetch_max(&findings[found], int(point.cell) + 1);
    double strength = fabs(m.c) * pow(fabs(determinant(point.jacobian)), 2. / dim);
    for (int i = 0; i < dim; ++i)
      strength += m.K[i][i];
    Kokkos::atomic_fetch_min(&extremes[0], strength);
    Kokkos::atomic_fetch_max(&extremes[1], strength);
    if (sources.size() > 0) {
      sources[point.index] = f;
      Offset next = point.index * (dim + 1) * (dim + 1);
      for (int i = 0; i <= dim; ++i) {
        for (int j = 0; j < dim; ++j)
          matrices[next++] = i < dim ? m.K[i][j] : m.b[j];
        matrices[next++] = i < dim ? m.d[i] : m.c;
      }
    }
    return 0;
  }

  /// The sum of the absolute values. Squares would halve the range.
  KOKKOS_FUNCTION static double size(const Tensor<1, dim> &v)
  {
    double sum = 0;
    for (int i = 0; i < dim; ++i)
      sum += fabs(v[i]);
    return sum;
  }

  /// The first Finding for the matrix `m` and the source `f`, or `n_findings`.
  KOKKOS_FUNCTION Finding examine(const PointMatrix<dim> &m, const double f,
                                  const MappedPoint<dim> &point) const
  {
    double diffusion = 0;
    for (int i = 0; i < dim; ++i)
      diffusion += size(m.K[i]);
    const double of_flux = diffusion + size(m.d), of_value = size(m.b) + fabs(m.c);
    if (!(of_flux + of_value + fabs(f) < HUGE_VAL))
      return not_finite;

    const Terms<dim> for_zero = weak_form_of(equation, point, Terms<dim>{});
    if (fabs(for_zero.value) + size(for_zero.gradient) > 0)
      return has_constant;
    // Two mixtures, so that a law that changes at some large or small u is found out too.
    for (int trial = 0; trial < 2; ++trial) {
      const double amount = trial == 0 ? -1e-9 : 1e9;
      Terms<dim> u{amount, {}};
      for (int i = 0; i < dim; ++i)
        u.gradient[i] = amount * (i - sqrt(2.));
      const Terms<dim> found = weak_form_of(equation, point, u), expected = m.times(u);
      if (!(fabs((found.value - expected.value) / amount) <= 1e-9 * of_value &&
            size((found.gradient - expected.gradient) / amount) <= 1e-9 * of_flux))
        return not_linear;
    }

    // Sylvester's criterion. Where c is positive, K may be zero in some directions, or in all.
    const Tensor<2, dim> K = m.K / (diffusion > 0 ? diffusion : 1);
    Tensor<2, dim> S = (K + transpose(K)) / 2;
    const double skew = (K - S).norm();
    for (int i = 0; i < dim; ++i)
      S[i][i] += m.c > 0 ? 1e-7 : 0;
    if (!(S[0][0] > 0 && S[0][0] * S[1][1] > S[0][1] * S[0][1] && determinant(S) > 0))
      return not_elliptic;
    return skew <= 1e-14 && size(m.b) + size(m.d) == 0 && m.c >= 0 ? n_findings : not_definite;
  }
};

/// As AnyEquation::inspect.
template <int dim, typename Equation>
Inspection inspect(const Equation &equation, const MatrixFree<dim> &cells, const bool with_tables)
{
  const Offset n_q = power(cells.degree() + 1, dim);
  const Offset n = with_tables ? cells.device().n_cells * n_q : 0;
  const Inspector<dim, Equation> inspector{
      equation, DeviceVector<int>(n_findings), DeviceVector<double>(std::vector{HUGE_VAL, 0.}),
      DeviceVector<double>(n * (dim + 1) * (dim + 1)), DeviceVector<double>(n)};
  cells.evaluate_coefficients(inspector);
  const std::vector<int> findings = to_host<int>(inspector.findings.view());

  const char *const faults[] = {
      "the weak form or the source is not finite",
      "the weak form is not zero for u = 0. A term lacks its u.value, or belongs in `source`. "
      "That is so",
      "the weak form is not linear in u, and only linear equations are solved. That is so",
      "the diffusion is not positive. -div(k grad u) gives +k * u.gradient, with k > 0. That is "
      "so"};
  for (int fault = 0; fault < not_definite; ++fault)
    if (findings[fault] > 0) {
      const std::vector<double> x = cells.quadrature_points();
      std::string place;
      for (int d = 0; d < dim; ++d)
        place += (d == 0 ? "" : ", ") +
                 printed("%g", x[((findings[fault] - 1) * n_q + n_q / 2) * dim + d]);
      throw InputError(faults[fault] + (" in the cell at (" + place + ")."));
    }
  const std::vector<double> extremes = to_host<double>(inspector.extremes.view());
  return {findings[not_definite] == 0, extremes[0], extremes[1],
          to_host<double>(inspector.matrices.view()), to_host<double>(inspector.sources.view())};
}

} // namespace course
