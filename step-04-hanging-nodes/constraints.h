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

namespace course {

/// Fills and closes `constraints`: hanging nodes, and the values `g` on the whole boundary.
/// Returns the number of hanging DoFs that this process owns.
template <int dim>
Index make_constraints(const dealii::Mapping<dim> &mapping,
                       const dealii::DoFHandler<dim> &dof_handler, const dealii::Function<dim> &g,
                       dealii::AffineConstraints<double> &constraints);

} // namespace course
