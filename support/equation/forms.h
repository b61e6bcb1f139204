/// @file
/// Two `apply`s that between them serve every linear weak form. Kokkos side.
///
/// A linear form is a small matrix at each point. So a user's `weak_form` runs only in the set-up,
/// where it gives that matrix, and the product's kernels are compiled once for all equations.
#pragma once

#include "degrees.h"
#include "terms.h"

#include "step-05-helmholtz/kernels_of.h"
#include "step-05-helmholtz/merged_geometry.h"

namespace course {

/// The form (K grad u + d u, grad v) + (b . grad u + c u, v), at one point.
template <int dim, typename Value = double>
struct PointMatrix {
  Tensor<2, dim, Value> K; ///< diffusion
  Tensor<1, dim, Value> d; ///< a flux that u carries
  Tensor<1, dim, Value> b; ///< advection
  Value c;                 ///< reaction

  /// The factors of the test function's value and gradient.
  KOKKOS_FORCEINLINE_FUNCTION Terms<dim, Value> times(const Terms<dim, Value> &u) const
  {
    return {b * u.gradient + c * u.value, K * u.gradient + d * u.value};
  }
};

/// Any PointMatrix.
template <int dim>
struct GeneralForm {
  /// What a point keeps.
  template <typename Value>
  using Stored = PointMatrix<dim, Value>;

  /// `m` on the reference cell, with the weight of `point` in it.
  KOKKOS_FUNCTION static Stored<double> merge(const PointMatrix<dim> &m,
                                              const MappedPoint<dim> &point)
  {
    const Tensor<2, dim> inverse = invert(point.jacobian), weighted = inverse * point.JxW();
    return {weighted * m.K * transpose(inverse), weighted * m.d, weighted * m.b, m.c * point.JxW()};
  }

  /// What a point does with `u`.
  template <typename Value>
  KOKKOS_FUNCTION static Terms<dim, Value> apply(const Stored<Value> &stored,
                                                 const Terms<dim, Value> &u)
  {
    return stored.times(u);
  }
};

/// The symmetric part of K, and |c|. For most equations that is all there is, in 7 numbers for 16.
template <int dim>
struct DefiniteForm {
  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Tensor<1, n_symmetric<dim>, Value> K; ///< the diffusion
    Value c;                              ///< the reaction
  };

  /// That part of `m` on the reference cell, with the weight of `point` in it.
  KOKKOS_FUNCTION static Stored<double> merge(const PointMatrix<dim> &m,
                                              const MappedPoint<dim> &point)
  {
    const PointMatrix<dim> whole = GeneralForm<dim>::merge(m, point);
    Stored<double> stored{{}, fabs(whole.c)};
    for (int i = 0; i < dim; ++i)
      for (int j = 0; j <= i; ++j)
        stored.K[symmetric_index(i, j)] = (whole.K[i][j] + whole.K[j][i]) / 2;
    return stored;
  }

  /// What a point does with `u`.
  template <typename Value>
  KOKKOS_FUNCTION static Terms<dim, Value> apply(const Stored<Value> &stored,
                                                 const Terms<dim, Value> &u)
  {
    return {stored.c * u.value, symmetric_times(stored.K, u.gradient)};
  }
};

/// The cells' shares of the load whose values at the points are `weighted_f`.
template <int dim>
SolverVector<double> integrate_load(const MatrixFree<dim> &cells,
                                    const PointData<double> &weighted_f)
{
  SolverVector<double> load(cells.n_dofs());
  with_degree<1, COURSE_MAX_DEGREE>(cells.degree(), [&](const auto p) {
    constexpr int degree = decltype(p)::value;
    using Evaluation = FEEvaluation<dim, degree, degree + 1, double, HangingNodes>;
    cells.cell_loop(LoadKernel<Evaluation, double>{weighted_f}, load.device(),
                    DeviceVector<double>(cells.n_dofs()));
  });
  return load;
}

/// @cond
// The library `equations` has these, so that a user's file need not compile them.
#define COURSE_FORMS(keywords, dim)                                                                \
  keywords struct KernelsOf<GeneralForm<dim>, dim, double, COURSE_MAX_DEGREE>;                     \
  keywords struct KernelsOf<DefiniteForm<dim>, dim, double, COURSE_MAX_DEGREE>;                    \
  keywords struct KernelsOf<DefiniteForm<dim>, dim, float, COURSE_MAX_DEGREE>;                     \
  keywords SolverVector<double> integrate_load(const MatrixFree<dim> &, const PointData<double> &);
COURSE_FORMS(extern template, 2)
COURSE_FORMS(extern template, 3)
/// @endcond

} // namespace course
