/// @file
/// A finite element function on one batch of cells. Kokkos side.
//: ## FEEvaluation
//:
//: Now we open those calls, one after another. `FEEvaluation` holds the scratch arrays of a batch:
//: one for the values, and `dim` for the gradient. Every thread of the team constructs its own copy,
//: and all copies point to the same scratch. So all threads must make the same calls in the same
//: order: there are barriers inside.
#pragma once

#include "cell_loop.h"

#include "step-02-shape-eval/sum_factorization.h"
#include "support/tuning/indices.h"

namespace course {

/// What FEEvaluation::evaluate computes, and what FEEvaluation::integrate tests with.
enum class Evaluate { values = 1, gradients = 2, both = 3 };

//: The class's fifth template parameter is its *constraint policy*, which has nothing to do with the
//: policy of a launch. It may adjust a cell's values after they are read, and again before they are
//: written: `resolve_constraints` calls it. Its default, `NoConstraints`, does nothing. Step 4 puts
//: it to work.

//> `NoConstraints`
/// The constraint policy for meshes without hanging nodes.
template <int dim, int degree, typename Number>
struct NoConstraints {
  /// Throws an InputError if a cell has a mask.
  explicit NoConstraints(const typename MatrixFree<dim, Number>::Device &device)
  {
    require(!device.has_masks, "the mesh has hanging nodes. Give FEEvaluation the policy "
                               "HangingNodes as its fifth template argument.");
  }

  /// Does nothing.
  template <bool transposed, typename Array>
  KOKKOS_FUNCTION void resolve(const Team &, const CellData<dim, Number> &, int,
                               const Array &) const
  {
  }
};
//<

//: The class begins with two bundles. `Data` is made once for a cell loop, on the host, from the
//: arrays that a `MatrixFree` keeps in its `Device`. A `Batch` is made in the kernel, and tells an
//: `FEEvaluation` which cells are its own. A `Value` is one of step 2's
//: [packs](../step-02-shape-eval/README.md#packs), so each line below works on several cells at
//: once.

/// Evaluates and integrates a scalar function of the given degree, at `n_q` points a direction.
template <int dim, int degree, int n_q = degree + 1, typename Number = double,
          template <int, int, typename> class Constraints = NoConstraints,
          int slots = slots_per_team(dim, n_q)>
class FEEvaluation {
public:
  using Array = CellArray<dim, n_q, Number, slots>; ///< one array in scratch
  using Value = Pack<Number>;                       ///< a value at one point of a pack of cells
  using Gradient = Tensor<1, dim, Value>;           ///< a gradient there
  using Vector = DeviceVector<Number>;              ///< a global vector
  static constexpr int dofs_per_cell = power(degree + 1, dim); ///< in one cell
  static constexpr int n_q_points = power(n_q, dim);           ///< in one cell

  /// What the cell loop takes to the device.
  struct Data {
    /// Throws an InputError if `device` was set up for other sizes.
    explicit Data(const typename MatrixFree<dim, Number>::Device &device)
        : cells(device.cells), shape(device.nodes, device.points), constraints(device)
    {
    }
    CellData<dim, Number> cells;                  ///< indices and geometry
    ShapeTables<n_q, degree + 1, Number> shape;   ///< the 1D matrices
    Constraints<dim, degree, Number> constraints; ///< the policy
  };

  /// What the cell loop hands to an operation.
  struct Batch {
    const Team &team; ///< the threads that share the work
    const Data &data; ///< the same for all batches
    int index;        ///< the number of this batch
    Scratch scratch;  ///< the room that is left
  };

  /// Claims `1 + dim` arrays of the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEEvaluation(const Batch &batch)
      : team(batch.team), data(batch.data), batch(batch.index), indices(data.cells, batch.index),
        values(batch.scratch)
  {
    for (Array &component : gradients)
      component = Array(batch.scratch);
  }

  //: ### Gather
  //:
  //: For one cell, the gather is this loop:
  //:
  //: ```cpp
  //: for (int i = 0; i < dofs_per_cell; ++i)
  //:   values[i] = u[index[i]];
  //: ```
  //:
  //: The member `indices` knows the batch's lists of indices. Its `gather` shares that loop out
  //: among the team, for all cells of the batch. We only say what to fetch for one index, which
  //: acts as an `int`. We pass `u` as well, so that a CPU can ask for entries early.
  //:
  //: A DoF that is *constrained*, such as one on the boundary, is no unknown, and a cell must read
  //: it as zero. Its index is marked: we store `~i` in place of `i`. That flips all bits, so the
  //: result is negative even for `i = 0`, and `~` undoes it.

  /// Gathers the cells' entries of `src`. Constrained ones count as zero.
  KOKKOS_FORCEINLINE_FUNCTION void read_dof_values(const Vector &src) const
  {
    const Number *u = src.data();
    gather(u, [=](const auto index) { return index >= 0 ? u[index] : Number(0); });
  }

  /// The same, but constrained entries count too: for boundary values.
  KOKKOS_FORCEINLINE_FUNCTION void read_dof_values_plain(const Vector &src) const
  {
    const Number *u = src.data();
    gather(u, [=](const auto index) { return index >= 0 ? u[index] : u[~index]; });
  }

  /// Sets each DoF's value to `fetch(index)`, which reads `u`.
  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION void gather(const Number *u, const Fetch &fetch) const
  {
    indices.gather(team, u, values, fetch);
    team.team_barrier();
    resolve_constraints();
  }

  //: ### Evaluate
  //:
  //: This is step 2. It works in place, so afterwards the DoF values are gone. The 1D matrices are
  //: the cell loop's, unless you bring your own.

  /// From DoF values to values, and if asked gradients, at the quadrature points.
  template <typename Tables>
  KOKKOS_FORCEINLINE_FUNCTION void evaluate(const Evaluate what, const Tables &shape) const
  {
    interpolate(team, shape.S, values);
    if (what != Evaluate::values)
      differentiate(team, shape.D, values, gradients);
    submitted_values = submitted_gradients = {};
  }

  /// The same, with the cell loop's matrices.
  KOKKOS_FORCEINLINE_FUNCTION void evaluate(const Evaluate what) const
  {
    evaluate(what, data.shape);
  }

  //: ### At the quadrature points
  //:
  //: Here the equation comes in, as a function that the user writes for one point.
  //: `share_out_points` is the team's loop over all points of the batch. It gives us each point's
  //: number, its slot, and its place along each axis. A `QuadPoint` adds where to find its stored
  //: numbers: after those of all packs in earlier batches.

  /// Calls `f(q)` for each QuadPoint of the batch.
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION void apply_for_each_quad_point(const F &f) const
  {
    const Offset packs_before = Offset(batch) * slots;
    share_out_points<dim, n_q, slots>(team, [&](const int i, const int slot, const int *at) {
      f(QuadPoint{i, packs_before + slot, packs_before * n_q_points + i, {at[0], at[1], at[2]}});
    });
    team.team_barrier();
  }

  //: The user's function *gets* what it needs of $u$, and *submits* what is to be multiplied by the
  //: test function or by its gradient. A submitted value takes the place of the one that was there.
  //: So get first, and submit each term once. The two `submitted_` members count as we go, so that
  //: `./course races` and the exercises can catch a slip. In other builds they do nothing.

  /// The value at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Value get_value(const QuadPoint &q) const
  {
    submitted_values.get(q.in_batch);
    return values.template entry<n_q>(q.in_batch);
  }

  /// The gradient at `q` along the axes of the reference cell.
  KOKKOS_FORCEINLINE_FUNCTION Gradient get_reference_gradient(const QuadPoint &q) const
  {
    submitted_gradients.get(q.in_batch);
    Gradient gradient;
    for (int d = 0; d < dim; ++d)
      gradient[d] = gradients[d].template entry<n_q>(q.in_batch);
    return gradient;
  }

  /// Submits the factor of the test function's value, with the weight already in it.
  KOKKOS_FORCEINLINE_FUNCTION void submit_reference_value(const Value &value,
                                                          const QuadPoint &q) const
  {
    submitted_values.submit(q.in_batch);
    values.template entry<n_q>(q.in_batch) = value;
  }

  /// Submits the factor of the test function's reference gradient, with the weight already in it.
  KOKKOS_FORCEINLINE_FUNCTION void submit_reference_gradient(const Gradient &gradient,
                                                             const QuadPoint &q) const
  {
    submitted_gradients.submit(q.in_batch);
    for (int d = 0; d < dim; ++d)
      gradients[d].template entry<n_q>(q.in_batch) = gradient[d];
  }

  //: Those four know only the reference cell. The next three add the mapping, by the chain rule:
  //: $\nabla u = J^{-T} \hat\nabla u$. The test function's gradient has the same factor, and we
  //: move it to our side of the dot product, where it turns into $J^{-1}$. `inverse_jacobian` and
  //: `JxW` look up what the set-up has stored, and so does `quadrature_point`, the position.

  /// The gradient at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Gradient get_gradient(const QuadPoint &q) const
  {
    return transpose(inverse_jacobian(q)) * get_reference_gradient(q);
  }

  /// Submits the factor of the test function at `q`. Once for each point.
  KOKKOS_FORCEINLINE_FUNCTION void submit_value(const Value &value, const QuadPoint &q) const
  {
    submit_reference_value(value * JxW(q), q);
  }

  /// Submits the factor of the test function's gradient at `q`. Once for each point.
  KOKKOS_FORCEINLINE_FUNCTION void submit_gradient(const Gradient &gradient,
                                                   const QuadPoint &q) const
  {
    submit_reference_gradient(inverse_jacobian(q) * gradient * JxW(q), q);
  }

  //> The three look-ups
  /// The position of `q`.
  KOKKOS_FORCEINLINE_FUNCTION Gradient quadrature_point(const QuadPoint &q) const
  {
    Gradient x;
    for (int d = 0; d < dim; ++d)
      x[d] = geometry().positions(q, d);
    return x;
  }

  /// The quadrature weight at `q`, times the determinant of the Jacobian.
  KOKKOS_FORCEINLINE_FUNCTION Value JxW(const QuadPoint &q) const { return geometry().JxW(q); }

  /// The inverse of the Jacobian at `q`.
  KOKKOS_FORCEINLINE_FUNCTION Tensor<2, dim, Value> inverse_jacobian(const QuadPoint &q) const
  {
    Tensor<2, dim, Value> inverse;
    for (int i = 0; i < dim * dim; ++i)
      inverse[i / dim][i % dim] = geometry().inverse_jacobians(q, i);
    return inverse;
  }
  //<

  //: ### Integrate
  //:
  //: The transpose of `evaluate`. If no values were submitted, their array still holds $u$, and the
  //: first sweep must overwrite it. `expect_submitted` checks the counts of the `submitted_`
  //: members.

  /// Multiplies what was submitted by each shape function, and sums over the points.
  template <typename Tables>
  KOKKOS_FORCEINLINE_FUNCTION void integrate(const Evaluate what, const Tables &shape) const
  {
    expect_submitted(what);
    if (what == Evaluate::both)
      differentiate_transposed<Write::add>(team, shape.Dt, gradients, values);
    else if (what == Evaluate::gradients)
      differentiate_transposed<Write::overwrite>(team, shape.Dt, gradients, values);
    interpolate(team, shape.St, values);
  }

  /// The same, with the cell loop's matrices.
  KOKKOS_FORCEINLINE_FUNCTION void integrate(const Evaluate what) const
  {
    integrate(what, data.shape);
  }

  //: ### Scatter
  //:
  //: The transpose of the gather is `v[index[i]] += values[i]`. It is the one place where teams can
  //: collide. The plain `+=` is safe only if the cells are coloured, or if there is one thread.
  //: `indices.scatter` shares out the loop, and sets `atomic` when the plain `+=` is not safe.

  /// Adds the cells' DoF values to their entries of `dst`, but not to constrained ones.
  KOKKOS_FORCEINLINE_FUNCTION void distribute_local_to_global(const Vector &dst) const
  {
    resolve_constraints<true>();
    Number *v = dst.data();
    indices.scatter(team, v, values, [=](const auto index, const Number value, const bool atomic) {
      if (index >= 0 && atomic)
        Kokkos::atomic_add(&v[index], value);
      else if (index >= 0)
        v[index] += value;
    });
  }

  //: That is all five factors. The remaining functions let a kernel work on single DoFs, as the
  //: diagonal in step 5 will. Among the members, `has_masks` says whether the constraint policy has
  //: work in this batch. A cell's *mask* is a few bits that tell the policy what to do there.

  //> Single DoFs, and constraints
  /// Calls `f(i)` for each DoF of the batch. `i % dofs_per_cell` is its number in its cell.
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION void apply_for_each_dof(const F &f) const
  {
    Array::template for_each_entry<degree + 1>(team, f);
    team.team_barrier();
  }

  /// The value of DoF `i`: after reading, or after integrating.
  KOKKOS_FORCEINLINE_FUNCTION Value get_dof_value(const int i) const
  {
    return values.template entry<degree + 1>(i);
  }

  /// Sets the value of DoF `i`.
  KOKKOS_FORCEINLINE_FUNCTION void submit_dof_value(const Value &value, const int i) const
  {
    values.template entry<degree + 1>(i) = value;
  }

  /// Adds the value of each cell's DoF `j` to its entry of `dst`, unless that is constrained. Has
  /// no barrier.
  KOKKOS_FORCEINLINE_FUNCTION void distribute_one_dof(const Vector &dst, const int j) const
  {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::n_cells), [&](const int cell) {
      const int i = cell / n_lanes<Number> * dofs_per_cell + j, l = cell % n_lanes<Number>;
      if (const int index = indices(i, l); index >= 0)
        Kokkos::atomic_add(&dst[index], Number(lane(values.template entry<degree + 1>(i), l)));
    });
  }

  //: The policy is asked only if some cell of the batch has a mask. Look closely at that `if`, for
  //: the policy may hold barriers. The `if` is allowed because the whole team has read the same
  //: number, and decides alike. A thread that stayed out because *its* cell has no mask would leave
  //: the others waiting.

  /// Lets the policy adjust the DoF values, or do the transpose of that. Reading and
  /// distributing call it.
  template <bool transposed = false>
  KOKKOS_FORCEINLINE_FUNCTION void resolve_constraints() const
  {
    if (has_masks)
      compiled_once([&team = team, &data = data, batch = batch, values = values] {
        data.constraints.template resolve<transposed>(team, data.cells, batch, values);
      });
  }
  //<

protected:
  //> The two checks
  int n_dealt = -1; // This thread's points, if a derived class deals them out in its own way.

  KOKKOS_FORCEINLINE_FUNCTION void expect_submitted([[maybe_unused]] const Evaluate what) const
  {
    if constexpr (checks_kernels) {
      int mine = n_dealt < 0 ? 0 : n_dealt;
      if (n_dealt < 0)
        share_out_points<dim, n_q, slots>(team, [&](int, int, const int *) { ++mine; });
      if (what != Evaluate::gradients)
        submitted_values.integrate(mine);
      if (what != Evaluate::values)
        submitted_gradients.integrate(mine);
      submitted_values = submitted_gradients = {};
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION const CellData<dim, Number> &geometry() const
  {
    if (data.cells.JxW.values.data() == nullptr)
      Kokkos::abort("This kernel needs the geometry. Set store_geometry in MatrixFree::reinit.");
    return data.cells;
  }
  //<

  const Team &team;
  const Data &data;
  int batch;
  BatchIndices<Array, degree + 1, Number> indices;
  Array values;
  Array gradients[dim];
  bool has_masks = data.cells.batch_masks[batch] != 0;
  mutable Submissions submitted_values, submitted_gradients;
};

} // namespace course
