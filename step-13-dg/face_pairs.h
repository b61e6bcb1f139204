/// @file
/// The faces between cells, with the DoFs of both sides. deal.II side.
//: ## Both sides of a face
//:
//: Step 9 made a face a flat cell, whose indices are one layer of its cell's. We do so again, and give that flat cell
//: twice as many components: first those of the cell *inside*, then those of the cell *outside*. Its axes, its points and its normal
//: are the inside's. Where the two cells differ in size, the small one is inside.
#pragma once

#include "step-03-fe-evaluation/list_cells.h"

namespace course {

/// All faces of the cells that one rank owns.
template <int dim>
struct FacePairs {
  CellList<dim - 1>
      flat; ///< their DoFs and masks. At the boundary, the outside repeats the inside.
  std::vector<Index> on_boundary; ///< the numbers of those that have no cell outside
  std::vector<double> x;          ///< `dim` coordinates for each point
  std::vector<double> normals;    ///< likewise, each as long as the area that its point stands for
};

/// The entry of a whole vector at which the DoFs of `cell` begin. They follow each other, component by component.
template <typename CellIterator>
Index first_entry(const CellIterator &cell, const int components)
{
  return Index(cell->dof_index(0)) * components;
}

/// `cells` are a rank's own and its ghost cells. `shapes` has their support points, the nodes and the quadrature.
template <int dim>
FacePairs<dim> pair_faces(const std::vector<Cell<dim>> &cells, CellList<dim> shapes,
                          int components);

} // namespace course
