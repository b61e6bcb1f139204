/// @file
/// What becomes of a state in step 13: its start, progress, files, norms and trouble. deal.II side. Link `dg`.
#pragma once

#include "step-13-dg/dg_operator.h"
#include "support/core/timing.h"
#include "support/equation/point_values.h"
#include "support/output/report.h"

namespace course {

/// Watches a march on one mesh. All ranks must make the same calls.
template <int dim>
class TransportResults {
public:
  using Vector = SolverVector<double>; ///< a state, or the rates

  /// The frames go to `report`, unless that is null. All three must outlive it. Throws an InputError if a probe
  /// lies outside the mesh.
  TransportResults(const DgSpace<dim> &space, const Transport<dim> &data, const Report *report);

  /// A row of the table that holds the counts of cells and DoFs.
  Cycle sizes() const;
  /// The state at the time 0. `x` has the coordinates of the cells' points.
  Vector start(const std::vector<double> &x);

  /// A size of the first component that only a step that is too long can explain.
  double limit(const Inflow<dim> &inflow) const;
  /// Shows the progress, and writes a frame if one is due. Returns why the march cannot go on, or "".
  std::string note(const Vector &u, const TimeRecord &now, double steps_left);
  /// Says when and where `rates` are infinite, what is wrong with `u` there, and what to do.
  std::string explain(const Vector &u, const Vector &rates, const TimeRecord &now) const;

  /// Enters the norm, the error, the mass and the probes in `cycle`, if it has reached its end.
  void enter(const Vector &u, Cycle &cycle) const;

private:
  using Field = std::vector<dealii::LinearAlgebra::distributed::Vector<double>>;
  using Sums =
      std::array<long double, 3>; // of the first component, of all squares, and of the error's
  Field components_of(const std::vector<double> &u) const;
  Sums integrate(const std::vector<double> &u, int n_points, const GivenState<dim> *exact) const;

  const DgSpace<dim> &space;
  const Transport<dim> &data;
  const Report *report;
  const std::vector<Cell<dim>> cells;
  const std::vector<Probe<dim>> probes;
  std::vector<double> frame_times;
  double first_mass = 0, largest = 0, next_display = 1;
  Stopwatch clock;
};

/// For `--verify`: how far the residual and the inverse mass of `op` are from those of deal.II's shape functions, on
/// a state near `u`. All ranks must call it.
template <int dim>
double compare_with_dealii(const DgSpace<dim> &space, const Transport<dim> &data,
                           const DgOperator<dim> &op, const SolverVector<double> &u);

/// For `--time-operator`: the DoFs a second of one stage, from the best of some whole steps with their rates.
template <int dim>
double time_stages(const DgOperator<dim> &op, SolverVector<double> &u, const Cycle &cycle);

} // namespace course
