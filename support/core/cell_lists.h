/// @file
/// Small jobs on a CellList. For both sides.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

namespace course {

/// The number of a DoF, without the mark of a constrained one.
constexpr Index unmarked(const Index i)
{
  return i < 0 ? ~i : i;
}

/// The number of DoFs in each of the `cells`, for one component.
template <int dim>
std::size_t dofs_per_cell(const CellList<dim> &cells)
{
  const std::size_t n = cells.nodes.size();
  return dim == 1 ? n : dim == 2 ? n * n : n * n * n;
}

/// The first DoF index of cell number `c`. Each component counts as a cell here.
template <int dim>
const Index *indices_of(const CellList<dim> &cells, const std::size_t c)
{
  return cells.dof_indices.data() + c * dofs_per_cell(cells);
}

/// The shapes, masks and labels of `cells`, with no element and no quadrature.
template <int dim>
CellList<dim> with_same_shapes(const CellList<dim> &cells)
{
  CellList<dim> result;
  result.mapping_nodes = cells.mapping_nodes;
  result.support_points = cells.support_points;
  result.masks = cells.masks;
  result.components = cells.components;
  result.parts.resize(cells.size());
  result.materials = cells.materials;
  result.boundary_faces = cells.boundary_faces;
  return result;
}

/// The scalar list of one `component` of `cells`. Its indices still point into the whole vector.
template <int dim>
CellList<dim> component_of(CellList<dim> cells, const int component)
{
  std::vector<Index> indices;
  std::vector<Mask> masks;
  for (std::size_t c = component; c < cells.masks.size(); c += cells.components) {
    indices.insert(indices.end(), indices_of(cells, c), indices_of(cells, c + 1));
    masks.push_back(cells.masks[c]);
  }
  cells.dof_indices.swap(indices);
  cells.masks.swap(masks);
  cells.components = 1;
  return cells;
}

/// `cells`, with no DoF constrained: a product then has the rows of the fixed DoFs too.
template <int dim>
CellList<dim> without_marks(CellList<dim> cells)
{
  for (Index &index : cells.dof_indices)
    index = unmarked(index);
  cells.constrained_dofs.clear();
  return cells;
}

/// The points of one of deal.II's quadrature formulas on [0, 1].
template <typename Quadrature>
std::vector<double> coordinates_of(const Quadrature &quadrature)
{
  std::vector<double> result;
  for (const auto &point : quadrature.get_points())
    result.push_back(point[0]);
  return result;
}

} // namespace course
