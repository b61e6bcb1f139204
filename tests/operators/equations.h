/// @file
/// Helmholtz as a student might edit it, through step 5's generic kernels. For both sides.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

namespace course::test {

/// A change to `store` or `apply`.
enum class Edit {
  none,
  twice_the_mass,
  k_by_cell,
  constant_tensor, ///< K gets an entry off its diagonal
  k_by_point,
  k_at_one_point, ///< of the first cell, and by 1e-9
  advection,
  transposed_advection,
  unsymmetric,
  squared_value,
  cubed_gradient,
  constant_term
};

/// The cell matrix that an equation gets.
enum class Way { general, affine, rectangular };

/// Products with one vector.
struct Products {
  Way way;                     ///< what CellMatrices chose
  std::vector<double> chosen;  ///< by that cell matrix
  std::vector<double> general; ///< by the one that calls `apply` at each point
};

/// For Q2 cells, with K multiplied by `unit`.
Products edited_products(Edit edit, double unit, const CellList<2> &cells,
                         const std::vector<double> &src);

} // namespace course::test
