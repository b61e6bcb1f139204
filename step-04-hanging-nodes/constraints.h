/// @file
/// The constraints of a Dirichlet problem on a mesh with hanging nodes. deal.II side.
//: ## The set-up
//:
//: The set-up runs once, on the host, and is two calls. The first asks deal.II for the constraints
//: in its own form: a list of weights for each hanging DoF, and a value for each DoF on the
//: boundary.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

#include <deal.II/base/function.h>
#include <deal.II/dofs/dof_handler.h>
#include <deal.II/lac/affine_constraints.h>

#include <memory>
#include <set>

namespace course {

/// Fills and closes `constraints`: hanging nodes, and the values `g` on the whole boundary.
/// Returns the number of hanging DoFs that this process owns.
template <int dim>
Index make_constraints(const dealii::Mapping<dim> &mapping,
                       const dealii::DoFHandler<dim> &dof_handler, const dealii::Function<dim> &g,
                       dealii::AffineConstraints<double> &constraints);

//: The values may also hold on a part of the boundary only. deal.II labels each boundary face with
//: an `id`, and a `Dirichlet` condition names those that it is for.

//> `Dirichlet`, and `make_constraints` for a list of them
/// Values on some of the boundary.
template <int dim>
struct Dirichlet {
  std::set<dealii::types::boundary_id> ids;       ///< of its faces; none means all faces
  std::shared_ptr<const dealii::Function<dim>> g; ///< the values
};

/// The values `g` on all faces. `g` must outlive the result.
template <int dim>
Dirichlet<dim> on_whole_boundary(const dealii::Function<dim> &g)
{
  return {{}, {&g, [](const void *) {}}};
}

/// As above, for the conditions `fixed`. Where two meet, the later wins. Throws an InputError if an
/// id is on no face, or was set after the mesh was refined.
template <int dim>
Index make_constraints(const dealii::Mapping<dim> &mapping,
                       const dealii::DoFHandler<dim> &dof_handler,
                       const std::vector<Dirichlet<dim>> &fixed,
                       dealii::AffineConstraints<double> &constraints);
//<

} // namespace course
