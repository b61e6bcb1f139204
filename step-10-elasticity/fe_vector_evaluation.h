/// @file
/// A vector-valued finite element function on one batch of cells. Kokkos side.
//: ## A slot for each component
//:
//: Step 3's `FEEvaluation` has a last template parameter that we have never used: its number of
//: slots. We ask for one for each component of each pack of cells, and inherit. The gather, the hanging nodes,
//: the sweeps and the scatter then do all components at once, and we write none of them again.
#pragma once

#include "matrices.h"

#include "step-04-hanging-nodes/hanging_nodes.h"
#include "support/equation/stored_data.h"

namespace course {

//: The scratch must fit, and a CPU would never tell us if it did not. So we count a GPU's bytes on
//: any machine, and let the compiler hold them against the least that a GPU offers.

/// The bytes of scratch that a GPU's team needs for a vector with `n` points a direction, at most.
constexpr int vector_scratch(const int dim, const int n, const int components)
{
  const int slots = components * packs_per_team(dim, n, components, /* gpu: */ true);
  return (1 + dim) * slots * (power(n, dim) + n) * int(sizeof(double));
}

/// Evaluates and integrates a vector, whose components each have the given degree. Its gradient needs
/// `dim` of them.
template <int dim, int degree, int n_q = degree + 1, typename Number = double, int components = dim,
          template <int, int, typename> class Constraints = HangingNodes,
          int packs = packs_per_team(dim, n_q, components)>
class FEVectorEvaluation
    : protected FEEvaluation<dim, degree, n_q, Number, Constraints, components * packs> {
  static_assert(vector_scratch(dim, n_q, components) <= 32768,
                "A team's scratch would not fit on a GPU. Use a lower degree or fewer points.");

protected:
  using Slots =
      FEEvaluation<dim, degree, n_q, Number, Constraints, components * packs>; ///< the base

public:
  using typename Slots::Array, typename Slots::Batch, typename Slots::Vector;
  using Value =
      Tensor<1, components, Pack<Number>>;       ///< the components at one point of a pack of cells
  using Gradient = Tensor<2, dim, Pack<Number>>; ///< row c is the gradient of component c
  using Slots::n_q_points;

  //> `Data`, which checks the list, and the constructor
  /// What the cell loop takes to the device.
  struct Data : Slots::Data {
    /// Throws an InputError if `device` was set up for other sizes.
    explicit Data(const typename MatrixFree<dim, Number>::Device &device) : Slots::Data(device)
    {
      require(device.cells.masks.size() == Offset(device.schedule.cells.size()) * components,
              "an FEVectorEvaluation needs a CellList with as many components.");
    }
  };

  /// Claims `1 + dim` arrays of the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEVectorEvaluation(const Batch &batch) : Slots(batch)
  {
    if constexpr (checks_kernels) {
      this->n_dealt = 0;
      Kokkos::parallel_for(Kokkos::TeamThreadRange(batch.team, packs * n_q_points),
                           [&](int) { this->n_dealt += components; });
    }
  }
  //<

  using Slots::evaluate, Slots::integrate;
  using Slots::read_dof_values, Slots::read_dof_values_plain, Slots::distribute_local_to_global;

  //: ### Where the components meet
  //:
  //: The loop over the points is new. Until now a thread has had a line of one component. Here it
  //: takes one point with all of its components, which other threads have written. The barrier at the
  //: end of `evaluate` has seen to that, and ours hands the results back.
  //:
  //: A point's `in_batch` is its place in the first of its cell's slots. Component $c$ lies $c$ slots
  //: further on.

  /// Calls `f(q)` for each QuadPoint of the batch.
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION void apply_for_each_quad_point(const F &f) const
  {
    const Offset before = Offset(this->batch) * packs;
    promise_size(this->team);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(this->team, packs * n_q_points), [&](const int i) {
      const Position p = Box<dim, n_q>::position(i);
      f(QuadPoint{i + p.slot * (components - 1) * n_q_points,
                  before + p.slot,
                  before * n_q_points + i,
                  {p.index[0], p.index[1], p.index[2]}});
    });
    this->team.team_barrier();
  }

  /// The point `q`, in the slot of component `c`.
  KOKKOS_FORCEINLINE_FUNCTION static QuadPoint of_component(QuadPoint q, const int c)
  {
    q.in_batch += c * n_q_points;
    return q;
  }

  //: Each `get_` collects the components from their slots, and each `submit_` deals them out again. A
  //: gradient is a row now, so step 3's $J^{-T}$ from the left becomes $J^{-1}$ from the right. All
  //: rows share one look-up of the geometry. That is why a vector costs fewer bytes a DoF than a scalar.

  /// The value at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Value get_value(const QuadPoint &q) const
  {
    Value value;
    for (int c = 0; c < components; ++c)
      value[c] = Slots::get_value(of_component(q, c));
    return value;
  }

  /// The gradient at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Gradient get_gradient(const QuadPoint &q) const
  {
    Gradient rows;
    for (int c = 0; c < dim; ++c)
      rows[c] = Slots::get_reference_gradient(of_component(q, c));
    return rows * inverse_jacobian(q);
  }

  /// Submits the factor of the test function at `q`. Once for each point.
  KOKKOS_FORCEINLINE_FUNCTION void submit_value(const Value &value, const QuadPoint &q) const
  {
    Value weighted = value * JxW(q);
    for (int c = 0; c < components; ++c)
      Slots::submit_reference_value(weighted[c], of_component(q, c));
  }

  /// Submits the factor of the test function's gradient at `q`. Once for each point.
  KOKKOS_FORCEINLINE_FUNCTION void submit_gradient(const Gradient &gradient,
                                                   const QuadPoint &q) const
  {
    Gradient rows = gradient * transpose(inverse_jacobian(q) * JxW(q));
    for (int c = 0; c < dim; ++c)
      Slots::submit_reference_gradient(rows[c], of_component(q, c));
  }

  //: The strain and the divergence are parts of the gradient, and a line each. Their `submit_` twins
  //: move the same operation over from the test function: $S : \varepsilon(v)$ is the symmetric part of
  //: $S$ times $\nabla v$, and $p \, \nabla \cdot v$ is $p I : \nabla v$. All three write to the same arrays. So a
  //: point may call one of them, once.

  /// The symmetric part of the gradient at `q`: the strain.
  KOKKOS_FORCEINLINE_FUNCTION Gradient get_symmetric_gradient(const QuadPoint &q) const
  {
    return symmetrize(get_gradient(q));
  }

  /// The divergence at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Pack<Number> get_divergence(const QuadPoint &q) const
  {
    return trace(get_gradient(q));
  }

  /// Submits the factor of the test function's symmetric gradient at `q`.
  KOKKOS_FORCEINLINE_FUNCTION void submit_symmetric_gradient(const Gradient &factor,
                                                             const QuadPoint &q) const
  {
    submit_gradient(symmetrize(factor), q);
  }

  /// Submits the factor of the test function's divergence at `q`.
  KOKKOS_FORCEINLINE_FUNCTION void submit_divergence(const Pack<Number> &factor,
                                                     const QuadPoint &q) const
  {
    submit_gradient(times_identity<dim>(factor), q);
  }

  //> The look-ups, and what the diagonal needs
  /// The inverse of the Jacobian at `q`. An affine mesh keeps one for each cell.
  KOKKOS_FORCEINLINE_FUNCTION Gradient inverse_jacobian(const QuadPoint &q) const
  {
    Gradient inverse;
    for (int i = 0; i < dim * dim; ++i)
      inverse[i / dim][i % dim] = of_point_or_cell(this->data.cells.inverse_jacobians, q, i);
    return inverse;
  }

  /// The quadrature weight at `q`, times the determinant of the Jacobian.
  KOKKOS_FORCEINLINE_FUNCTION Pack<Number> JxW(const QuadPoint &q) const
  {
    return this->data.cells.JxW(q);
  }

  /// The position of `q`. It needs Settings::store_geometry.
  KOKKOS_FORCEINLINE_FUNCTION Tensor<1, dim, Pack<Number>>
  quadrature_point(const QuadPoint &q) const
  {
    if (this->data.cells.positions.values.data() == nullptr)
      Kokkos::abort("This kernel needs the positions. Set store_geometry in MatrixFree::reinit.");
    return Slots::quadrature_point(q);
  }

  static constexpr int dofs_per_cell = components * Slots::dofs_per_cell; ///< with all components
  using Slots::apply_for_each_dof, Slots::submit_dof_value, Slots::resolve_constraints;
  using Slots::values, Slots::gradients;

  /// Adds the value of each cell's DoF `j` to its entry of `dst`, unless that is constrained.
  KOKKOS_FORCEINLINE_FUNCTION void distribute_one_dof(const Vector &dst, const int j) const
  {
    constexpr int lanes = n_lanes<Number>;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(this->team, packs * lanes), [&](const int cell) {
      const int i = cell / lanes * dofs_per_cell + j;
      const Pack<Number> value = Slots::get_dof_value(i);
      if (const int index = this->indices(i, cell % lanes); index >= 0)
        Kokkos::atomic_add(&dst[index], Number(lane(value, cell % lanes)));
    });
  }
  //<
};

} // namespace course
