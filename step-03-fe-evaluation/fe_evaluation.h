/// @file
/// A finite element function on one batch of cells. Kokkos side.
//: ## FEEvaluation
//:
//: This class holds the scratch arrays of a batch, one for the values and `dim` for the gradient,
//: and gives each factor of the operator a name. Every thread of the team constructs its own copy,
//: and all copies point to the same scratch. So all threads must make the same calls in the same
//: order: there are barriers inside.
#pragma once

#include "cell_loop.h"

#include "step-02-shape-eval/sum_factorization.h"

namespace course {

/// What FEEvaluation::evaluate computes, and what FEEvaluation::integrate tests with.
enum class Evaluate { values = 1, gradients = 2, both = 3 };

//: The class's last two template parameters are *policies*: types that it calls at fixed moments.
//: The first may adjust a cell's values after they are read, and again before they are written. The
//: one below does nothing, and costs nothing. Step 4 brings one that has work to do.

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

//: The second policy does a small job on the side, again and again while we work. Until step 5
//: there is none. It is called with each DoF that we gather or scatter, and with each line that we
//: sweep. A sweep takes any type that can multiply a line, so we hand it a matrix with the job
//: attached.

/// The side job that does nothing.
struct Idle {
  KOKKOS_FUNCTION void with_dof() const {}  ///< Does nothing.
  KOKKOS_FUNCTION void with_line() const {} ///< Likewise.
};

/// A 1D matrix that calls `job` before each product.
template <typename Matrix1D, typename Job>
struct WithJob : Matrix1D {
  Job &job; ///< changes no result

  /// The product with the line `x`.
  template <typename Line>
  KOKKOS_FORCEINLINE_FUNCTION auto operator*(const Line &x) const
  {
    job.with_line();
    return Matrix1D::operator*(x);
  }
};

//: The class begins with two bundles. `Data` is made once for a cell loop, on the host. A `Batch`
//: is made in the kernel, and tells an `FEEvaluation` which cells are its own.

/// Evaluates and integrates a scalar function of the given degree, at `n_q` points a direction.
template <int dim, int degree, int n_q = degree + 1, typename Number = double,
          template <int, int, typename> class Constraints = NoConstraints, typename Job = Idle>
class FEEvaluation {
public:
  using Array = CellArray<dim, n_q, Number>; ///< one array in scratch
  using Value = Pack<Number>;                ///< a value at one point of a pack of cells
  using Gradient = Tensor<1, dim, Value>;    ///< a gradient there
  using Vector = DeviceVector<Number>;       ///< a global vector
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

    /// The number of the batch that comes `k` later, or else of the last one.
    KOKKOS_FORCEINLINE_FUNCTION int later(const int k) const
    {
      const int last = int(data.cells.batch_masks.size()) - 1;
      return k < last - index ? index + k : last;
    }
  };

  /// Claims `1 + dim` arrays of the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEEvaluation(const Batch &batch, const Job &job = {})
      : team(batch.team), data(batch.data), batch(batch.index), next_batch(batch.later(1)),
        batch_after(batch.later(2)), job(job), has_masks(data.cells.batch_masks[batch.index] != 0),
        all_free(!on_gpu && data.cells.all_free[batch.index]), values(batch.scratch)
  {
    for (Array &component : gradients)
      component = Array(batch.scratch);
  }

  //: ### Gather
  //:
  //: The threads share out the batch's DoFs. Each lane looks up its index and fetches that entry,
  //: or takes zero if the index is marked. A CPU must make that test lane by lane. But most batches
  //: lie inside the domain, and have no marked index. They are `all_free`, and skip it.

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

  /// Gathers the cells' entries of `src`. Constrained ones count as zero.
  KOKKOS_FORCEINLINE_FUNCTION void read_dof_values(const Vector &src) const
  {
    const Number *u = src.data();
    if (all_free)
      gather(u, [&](const int index) { return u[index]; });
    else
      gather(u, [&](const int index) { return index >= 0 ? u[index] : Number(0); });
    resolve_constraints();
  }

  /// Gathers the cells' entries of `src`, fixed ones included: for boundary values.
  KOKKOS_FORCEINLINE_FUNCTION void read_dof_values_plain(const Vector &src) const
  {
    gather(src.data(), [&](const int index) { return src[index >= 0 ? index : ~index]; });
    resolve_constraints();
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
      data.constraints.template resolve<transposed>(team, data.cells, batch, values);
  }

  //: ### Evaluate
  //:
  //: This is step 2. It works in place, so afterwards the DoF values are gone.

  /// From DoF values to values, and if asked gradients, at the quadrature points.
  KOKKOS_FORCEINLINE_FUNCTION void evaluate(const Evaluate what) const
  {
    interpolate(team, with_job(data.shape.S), values);
    start_afresh();
    if (what != Evaluate::values)
      differentiate_with(data.shape.D);
  }

  /// Fills the gradient's arrays with `matrix` times the values at the points, along each axis.
  template <typename Matrix1D>
  KOKKOS_FORCEINLINE_FUNCTION void differentiate_with(const Matrix1D &matrix) const
  {
    differentiate(team, with_job(matrix), values, gradients);
  }

  //: ### At the quadrature points
  //:
  //: Here the equation comes in, as a function that the user writes for one point. It *gets* what
  //: it needs of $u$, and *submits* what is to be multiplied by the test function or by its
  //: gradient. A submitted value takes the place of the one that was there, so get first, and submit
  //: each term once. `./course races` and the exercises check that, by counting as we go.

  /// Calls `f(q)` for each QuadPoint of the batch.
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION void apply_for_each_quad_point(const F &f) const
  {
    // A thread takes a line of one cell. Lines along x lie one after another.
    constexpr int axis = walking_axis(dim);
    using Starts = Box<dim, axis == 0 ? 1 : n_q, axis == 1 ? 1 : n_q, axis == 2 ? 1 : n_q>;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::slots * Starts::size), [&](int line) {
      const Position start = Starts::position(line);
      const int first = axis == 0 ? line * n_q : Box<dim, n_q>::number(start);
      const Offset first_pack = Offset(batch) * Array::slots;
      for (int step = 0; step < n_q; ++step) {
        const Position p = start.along(axis, step);
        const int i = first + step * power(n_q, axis);
        f(QuadPoint{i,
                    first_pack + p.slot,
                    first_pack * n_q_points + i,
                    {p.index[0], p.index[1], p.index[2]}});
      }
    });
    team.team_barrier();
  }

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
  //: move it to our side of the dot product, where it turns into $J^{-1}$.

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

  //: ### Integrate
  //:
  //: The transpose of `evaluate`. If no values were submitted, their array still holds $u$, and the
  //: first sweep must overwrite it.

  /// Multiplies what was submitted by each shape function, and sums over the points.
  KOKKOS_FORCEINLINE_FUNCTION void integrate(const Evaluate what) const
  {
    expect_submitted(what);
    if (what == Evaluate::both)
      differentiate_transposed<Write::add>(team, with_job(data.shape.Dt), gradients, values);
    else if (what == Evaluate::gradients)
      differentiate_transposed<Write::overwrite>(team, with_job(data.shape.Dt), gradients, values);
    interpolate(team, with_job(data.shape.St), values);
  }

  //: ### Scatter
  //:
  //: The transpose of the gather, and the one place where teams can collide. The plain `+=` is safe
  //: only if the cells are coloured, or if there is one thread.

  /// Adds the cells' DoF values to their entries of `dst`, but not to constrained ones.
  KOKKOS_FORCEINLINE_FUNCTION void distribute_local_to_global(const Vector &dst) const
  {
    resolve_constraints<true>();
    Number *v = dst.data();
    if (all_free && !data.cells.atomic)
      scatter(v, [&](const int index, const Number value) { v[index] += value; });
    else
      scatter(v, [&](const int index, const Number value) { add(v, index, value); });
  }

  /// Adds the value of DoF `i` alone to its entry of `dst`, unless that is constrained.
  KOKKOS_FORCEINLINE_FUNCTION void add_dof_value(const Vector &dst, const int i) const
  {
    const Value value = get_dof_value(i);
    for (int l = 0; l < lanes; ++l)
      add(dst.data(), indices_of(batch)[i * lanes + l], lane(value, l));
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION void add(Number *v, const int index, const Number value) const
  {
    if (index < 0)
      return;
    if (data.cells.atomic)
      Kokkos::atomic_add(&v[index], value);
    else
      v[index] += value;
  }

  //: ### The lanes
  //:
  //: `gather` and `scatter` run through the lanes of each pack. They hold the vector and the
  //: indices by plain pointers. A compiler must assume that a store to scratch has changed a view,
  //: and would load the view's address again each time.
  //:
  //: In the scatter, a thread fetches all of its indices before it adds anything. It then waits for
  //: memory once, and not once for each.

  static constexpr int lanes = n_lanes<Number>;
  static constexpr int indices_per_batch = Array::n_cells * dofs_per_cell;

  KOKKOS_FORCEINLINE_FUNCTION const int *indices_of(const int b) const
  {
    return &data.cells.dof_indices[Offset(b) * indices_per_batch];
  }

  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION void gather(const Number *u, const Fetch &fetch) const
  {
    const int *indices = indices_of(batch), *next = indices_of(next_batch);
    const int *after = indices_of(batch_after);
    apply_for_each_dof([&](const int i) {
      prefetch(&after[i * lanes]);
      look_ahead(u, next, i);
      job.with_dof();
      submit_dof_value(make_pack<Number>([&](int l) { return fetch(indices[i * lanes + l]); }), i);
    });
  }

  template <typename Add>
  KOKKOS_FORCEINLINE_FUNCTION void scatter(const Number *v, const Add &add_to) const
  {
    constexpr int n = degree + 1, n_items = Array::slots * dofs_per_cell / n;
    const int *indices = indices_of(batch), *next = indices_of(next_batch);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n_items), [&](const int item) {
      int mine[n][lanes];
      for (int step = 0; step < n; ++step)
        for (int l = 0; l < lanes; ++l)
          mine[step][l] = indices[deal(item, n_items, step, n) * lanes + l];

      for (int step = 0; step < n; ++step) {
        const int i = deal(item, n_items, step, n);
        look_ahead(v, next, i);
        job.with_dof();
        const Value value = get_dof_value(i);
        for (int l = 0; l < lanes; ++l)
          add_to(mine[step][l], lane(value, l));
      }
    });
  }

  //: A CPU foresees a walk through an array, but not where an index will send it. So while we do
  //: DoF `i`, we name an entry that the next batch will want. One lane in turn is enough, because
  //: neighbouring entries come along. With small cells it does not pay. Those indices must be at
  //: hand by then, so the gather names the ones of the batch after.

  KOKKOS_FORCEINLINE_FUNCTION static void look_ahead(const Number *vector, const int *next,
                                                     const int i)
  {
    if (!on_gpu && dofs_per_cell >= 64) {
      const int index = next[i * lanes + int(unsigned(i) % lanes)];
      prefetch(&vector[index >= 0 ? index : ~index]);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void expect_submitted([[maybe_unused]] const Evaluate what) const
  {
    if constexpr (checks_kernels) {
      int mine = 0;
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::slots * n_q_points / n_q),
                           [&](int) { mine += n_q; });
      if (what != Evaluate::gradients)
        submitted_values.integrate(mine);
      if (what != Evaluate::values)
        submitted_gradients.integrate(mine);
      start_afresh();
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void start_afresh() const
  {
    submitted_values = submitted_gradients = {};
  }

  template <typename Matrix1D>
  KOKKOS_FORCEINLINE_FUNCTION WithJob<Matrix1D, Job> with_job(const Matrix1D &matrix) const
  {
    return {matrix, job};
  }

  KOKKOS_FORCEINLINE_FUNCTION const CellData<dim, Number> &geometry() const
  {
    if (data.cells.JxW.values.data() == nullptr)
      Kokkos::abort("This kernel needs the geometry. Set store_geometry in MatrixFree::reinit.");
    return data.cells;
  }

  const Team &team;
  const Data &data;
  int batch, next_batch, batch_after;
  mutable Job job;
  bool has_masks;
  bool all_free;
  Array values;
  Array gradients[dim];
  mutable Submissions submitted_values, submitted_gradients;
};

} // namespace course
