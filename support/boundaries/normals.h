/// @file
/// Boundary values that depend on the normal. deal.II side.
#pragma once

#include "support/mesh/names.h"
#include "support/problem/expression.h"

#include <deal.II/fe/mapping.h>

namespace course {

/// `g` as a function of a node on the faces with those `ids`, for elements of that `degree`. Where
/// such faces meet at an angle, the normal lies between theirs. `g` must outlive the result. All
/// ranks must call it.
template <int dim>
std::shared_ptr<const dealii::Function<dim>>
with_normals(const Expression<dim> &g, const Ids &ids, const dealii::Triangulation<dim> &mesh,
             const dealii::Mapping<dim> &mapping, int degree);

} // namespace course
