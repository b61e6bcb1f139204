/// @file
/// Heat conduction, as functions of a point in a cell and of a point on a face. Kokkos side.
//: ## The equation
//:
//: The weak form has a part in the cells and a part on the boundary, so the equation is two small
//: classes. The first is step 5's `Helmholtz` with one more factor. A `Table` gives each point its
//: number, so a material is nothing but other numbers in the table. No kernel ever asks what a cell
//: is made of.
#pragma once

#include "face_list.h"

#include "step-05-helmholtz/merged_geometry.h"
#include "support/equation/table.h"
#include "support/equation/terms.h"

namespace course {

/// The weak form (k grad u, grad v) + (a u, v).
template <int dim>
struct Conduction {
  Table k; ///< the conductivity
  Table a; ///< the factor of u

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Tensor<1, n_symmetric<dim>, Value> K; ///< the metric, times k
    Value mu;                             ///< a, times the volume that the point stands for
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {Metric()(point) * k(point), a(point) * point.JxW()};
  }

  /// What a point does with `u`.
  template <typename Value>
  KOKKOS_FUNCTION static Terms<dim, Value> apply(const Stored<Value> &stored,
                                                 const Terms<dim, Value> &u)
  {
    return {stored.mu * u.value, symmetric_times(stored.K, u.gradient)};
  }
};

//: The second is Robin's term, $\int H u v \, dS$. It has the same two functions. A point on a face
//: sees only the value of $u$, and returns only the factor of $v$.

/// The weak form (H u, v) on boundary faces.
struct Cooling {
  DeviceVector<double> H; ///< for each point of each face

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Value weighted_H; ///< H, times the area that the point stands for
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const FacePoint &point) const
  {
    return {H[point.index] * point.JxW};
  }

  /// What a point does with `u`.
  template <typename Value>
  KOKKOS_FUNCTION static Value apply(const Stored<Value> &stored, const Value &u)
  {
    return stored.weighted_H * u;
  }
};

} // namespace course

//: That is the whole equation. The rest of this lesson builds what makes `Cooling` run.
