/// @file
/// deal.II's share of a solve: DoFs and constraints before it, norms and indicators after it.
/// deal.II side.
//: A `Problem` comes from `support/`: it turns the options into a mesh and the functions $a$, $f$
//: and $g$. A `Discretization` is a `Space` that knows its problem. Our variable for it is `space`.
//:
//: | call | does |
//: |---|---|
//: | `space.coefficient()`, `space.rhs()` | give $a$ and $f$, each as a `HostFunction` |
//: | `space.sizes()` | starts a `Cycle`, one row of our table, with the counts of cells and DoFs |
//: | `space.measure(solution, cycle)` | enters the norm and the errors there |
//: | `space.estimate(solution, cycle, indicators)` | guesses each cell's error, from the jumps of the gradient across its faces |
//> `Discretization`, declared
#pragma once

#include "helmholtz_operator.h"
#include "space.h"

#include "support/output/report.h"
#include "support/problem/problem.h"

namespace course {

/// The Space of a Problem on one mesh.
template <int dim>
struct Discretization : Space<dim> {
  /// Distributes the DoFs of FE_Q(`degree`) on `mesh`, and constrains them.
  Discretization(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, int degree);
  /// The same, with the values `fixed` in place of the problem's own.
  Discretization(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, int degree,
                 std::vector<Dirichlet<dim>> fixed);

  const Problem<dim> &problem; ///< the functions

  /// The coefficient a, or an empty function for the default.
  HostFunction coefficient() const;
  /// The right-hand side f.
  HostFunction rhs() const;

  /// A row of the table that holds the counts of cells and DoFs, and the memory that they take.
  Cycle sizes() const;

  /// Enters the norm of `solution` in `cycle`, and its errors if the exact solution is known: the
  /// problem's, unless another is given.
  template <typename HostVector>
  void measure(const HostVector &solution, Cycle &cycle,
               const Expression<dim> *exact = nullptr) const;

  /// Kelly's error indicator for each cell, up to a common factor. `cycle` has been measured.
  template <typename HostVector>
  void estimate(HostVector solution, const Cycle &cycle, dealii::Vector<float> &indicators) const;
};

} // namespace course
