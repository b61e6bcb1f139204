/// @file
/// What follows from a flow: norms, probes, files and error indicators. deal.II side. Link `flow`.
#pragma once

#include "step-12-stokes/stokes_operator.h"
#include "support/core/timing.h"
#include "support/equation/point_values.h"
#include "support/flow/flow.h"

namespace course {

/// A flow on one mesh. All ranks must make the same calls.
template <int dim>
class FlowResults {
public:
  /// Throws an InputError if a probe lies outside the mesh. `spaces` must outlive it.
  explicit FlowResults(const FlowSpaces<dim> &spaces);

  /// A row of the table that holds the counts of cells and DoFs.
  Cycle sizes() const;
  /// Brings a solution, which has its boundary values, to the host.
  void take(const BlockVector &x);
  /// Enters its norms and its probes in `cycle`, and writes file number `c`.
  void enter(Cycle &cycle, const Report &report, int c) const;
  /// An indicator of each cell's error, from the jumps of the traction.
  void estimate(dealii::Vector<float> &indicators) const;

private:
  using Field = typename VectorSpace<dim>::Field;
  typename VectorSpace<dim>::HostVector pressure_at_nodes() const;

  const FlowSpaces<dim> &spaces;
  std::vector<Probe<dim>> probes, pressure_probes;
  Field u, p;
};

/// With `--time-operator`, times the product of `K`. With `--verify`, compares it with one that deal.II
/// assembles. `clock` has run since the set-up began. All ranks must call it.
template <int dim>
void examine(const FlowSpaces<dim> &spaces, const StokesOperator<dim> &K, const Stopwatch &clock,
             Cycle &cycle);

} // namespace course
