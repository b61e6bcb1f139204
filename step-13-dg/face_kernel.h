/// @file
/// The kernel of the faces. Kokkos side.
//: ## On the faces
//:
//: A point of a face has two states, and one flux. What the inside loses, the outside gains: the same number goes to both, with opposite signs.
//: That one line is why the method keeps its mass.
#pragma once

#include "shared_sweeps.h"
#include "subfaces.h"

#include "step-10-elasticity/fe_vector_evaluation.h"

namespace course {

/// Evaluates and integrates a state with that many components, on both sides of faces of `dim`-D cells.
template <int dim, int degree, int components>
class FEInterfaceEvaluation
    : public FEVectorEvaluation<dim - 1, degree, degree + 1, double, 2 * components, Subfaces> {
  using Base = FEVectorEvaluation<dim - 1, degree, degree + 1, double, 2 * components, Subfaces>;
  using Slots = typename Base::Slots;

public:
  using typename Base::Batch;
  using State = Tensor<1, components, Pack<double>>; ///< on one side of a point

  /// Claims room in the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEInterfaceEvaluation(const Batch &batch) : Base(batch) {}

  /// The state at `q`: inside for `side` 0, and outside for 1.
  KOKKOS_FORCEINLINE_FUNCTION State get_value(const int side, const QuadPoint &q) const
  {
    State state;
    for (int c = 0; c < components; ++c)
      state[c] = Slots::get_value(Base::of_component(q, side * components + c));
    return state;
  }

  /// Submits what flows from the inside to the outside at `q`, with the area already in it.
  KOKKOS_FORCEINLINE_FUNCTION void submit_flux(const State &flux, const QuadPoint &q) const
  {
    for (int c = 0; c < components; ++c) {
      Slots::submit_reference_value(-flux[c], Base::of_component(q, c));
      Slots::submit_reference_value(flux[c], Base::of_component(q, components + c));
    }
  }
};

//: There is one kernel for all faces. It cannot tell a neighbour on our rank from one on another, or from the world outside the boundary.
//: Those two have marked indices, like step 3's fixed DoFs. So `read_dof_values_plain` reads them, and the scatter leaves them alone.

/// Adds the faces' share of the residual.
template <typename Law, int dim, int degree>
struct FaceTerm {
  using Evaluation = FEInterfaceEvaluation<dim, degree, Law::components>; ///< fixes all sizes
  using Vector = DeviceVector<double>;                                    ///< what it acts on
  static constexpr const char *label = "face term";                       ///< for profilers

  Law law;                        ///< at the faces' points
  PointData<double, dim> normals; ///< each as long as the area that its point stands for

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation u(batch);
    const SharedSweeps<degree + 1> shape(batch.data.shape);
    u.read_dof_values_plain(src);
    u.evaluate(Evaluate::values, shape);
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      typename Law::Direction n;
      for (int d = 0; d < dim; ++d)
        n[d] = normals(q, d);
      u.submit_flux(law.numerical_flux(u.get_value(0, q), u.get_value(1, q), n, q), q);
    });
    u.integrate(Evaluate::values, shape);
    u.distribute_local_to_global(dst);
  }
};

} // namespace course
