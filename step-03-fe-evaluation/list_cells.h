/// @file
/// Fills a CellList from deal.II's objects. deal.II side.
//: The second job is to fill the `CellList`, which `list_cells` does. deal.II numbers a cell's DoFs
//: by kind: vertices first, then edges, faces and the interior. Our sweeps want them in lexicographic
//: order, so `LexicographicIndices` sorts them. A constraint that we cannot mark, such as a periodic
//: one, is refused by name.
//> From deal.II's objects to a `CellList`
#pragma once

#include "cell_list.h"
#include "matrix_free.h"

#include <deal.II/base/quadrature.h>
#include <deal.II/dofs/dof_accessor.h>
#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/lac/affine_constraints.h>

#include <functional>

namespace course {

/// A cell with its DoFs.
template <int dim>
using Cell = typename dealii::DoFHandler<dim>::active_cell_iterator;

/// Looks up cells' DoFs in lexicographic order.
template <int dim>
class LexicographicIndices {
public:
  /// Throws an InputError unless the element is FE_Q.
  explicit LexicographicIndices(const dealii::DoFHandler<dim> &dof_handler);

  /// Writes the DoFs of `cell` to `indices`.
  void get(const Cell<dim> &cell, Index *indices);

private:
  std::vector<unsigned> numbering;
  std::vector<dealii::types::global_dof_index> by_kind;
};

/// The nodes in [0, 1] of an FE_Q.
template <int dim>
std::vector<double> nodes_of(const dealii::FiniteElement<dim> &element);

/// The cells that this process owns. Throws an InputError if the mesh is of a kind that we cannot use.
template <int dim>
std::vector<Cell<dim>> owned_cells(const dealii::DoFHandler<dim> &dof_handler);

/// May replace some of a cell's lexicographic indices, and returns the mask that says so.
template <int dim>
using Substitution = std::function<Mask(const Cell<dim> &, Index *)>;

//: `list_cells` does the work, and the first `reinit` only calls it. Its last argument leaves room
//: for step 4.

/// The cells that this process owns, in deal.II's order.
/// After `substitute`, a cell's DoFs must each be free or fixed: any other constraint is refused.
template <int dim>
CellList<dim>
list_cells(const dealii::MappingQ<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
           const dealii::AffineConstraints<double> &constraints,
           const dealii::Quadrature<1> &quadrature, const Substitution<dim> &substitute = {});

/// Numbers the DoFs in the order in which the cell loop first meets them. Optional, and faster.
template <int dim>
void renumber_for_cell_loop(dealii::DoFHandler<dim> &dof_handler);

template <int dim, typename Number>
template <typename Mapping, typename DoFHandler, typename Constraints, typename Quadrature>
void MatrixFree<dim, Number>::reinit(const Mapping &mapping, const DoFHandler &dof_handler,
                                     const Constraints &constraints, const Quadrature &quadrature,
                                     const Settings &settings)
{
  reinit(list_cells<dim>(mapping, dof_handler, constraints, quadrature), settings);
}

} // namespace course
