/// @file
/// A finite element space with its boundary values. deal.II side.
//: ## Before and after the solve
//:
//: What remains is ordinary deal.II. A `Space` is step 4's set-up under one name: the mapping, the
//: DoFs and their constraints. Its `cells()` gives the `CellList`, with the masks. It knows no
//: equation, and no command line.
//> `Space`, and the `dirichlet` conditions that it takes
#pragma once

#include "step-04-hanging-nodes/find_masks.h"
#include "support/core/dispatch.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>

namespace course {

/// Values on the faces with one of the boundary `ids`. `g` is a number, or a function of a
/// `dealii::Point`. Without ids, they hold on the whole boundary.
template <int dim, typename G>
Dirichlet<dim> dirichlet(const std::set<dealii::types::boundary_id> &ids, const G &g)
{
  using Function = dealii::ScalarFunctionFromFunctionObject<dim>;
  if constexpr (std::is_arithmetic_v<G>)
    return {ids, std::make_shared<dealii::Functions::ConstantFunction<dim>>(double(g))};
  else
    return {ids, std::make_shared<Function>(g)};
}

/// The values `g` on the whole boundary.
template <int dim, typename G>
Dirichlet<dim> dirichlet(const G &g)
{
  return dirichlet<dim>({}, g);
}

/// Continuous elements on one mesh, and the DoFs that are not free.
template <int dim>
struct Space {
  /// FE_Q(`degree`) on `mesh` as it is now. The cells' shapes have that degree too, unless a
  /// `mapping_degree` is given.
  Space(const dealii::Triangulation<dim> &mesh, const int degree, std::vector<Dirichlet<dim>> fixed,
        const int mapping_degree = 0)
      : fixed(std::move(fixed)),
        mapping(mesh, checked(mapping_degree > 0 ? mapping_degree : degree)), dof_handler(mesh)
  {
    dof_handler.distribute_dofs(dealii::FE_Q<dim>(checked(degree)));
    renumber_for_cell_loop(dof_handler);
    n_hanging = make_constraints(mapping, dof_handler, this->fixed, constraints);
  }

  std::vector<Dirichlet<dim>> fixed;             ///< the boundary values
  WatertightMapping<dim> mapping;                ///< the cells' shapes
  dealii::DoFHandler<dim> dof_handler;           ///< numbered for the cell loop
  dealii::AffineConstraints<double> constraints; ///< hanging nodes and boundary values
  Index n_hanging = 0;                           ///< the hanging DoFs that this process owns

  /// The element's degree.
  int degree() const { return int(dof_handler.get_fe().degree); }

  /// The cells, with their masks and degree + 1 Gauss points a direction.
  CellList<dim> cells() const
  {
    return list_cells_with_masks(mapping, dof_handler, constraints,
                                 dealii::QGauss<1>(degree() + 1));
  }

private:
  static int checked(const int degree)
  {
    return with_degree(degree, [](const int known) { return known; });
  }
};

} // namespace course
