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

/// The number of DoFs in each of the `cells`.
template <int dim>
std::size_t dofs_per_cell(const CellList<dim> &cells)
{
  const std::size_t n = cells.nodes.size();
  return dim == 1 ? n : dim == 2 ? n * n : n * n * n;
}

/// The first DoF index of cell number `c`.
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
  result.parts.resize(cells.size());
  result.materials = cells.materials;
  result.boundary_faces = cells.boundary_faces;
  return result;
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
