/// @file
/// Tells affine and rectangular cells from the others. Kokkos side.
//: ## Three kinds of cell
//:
//: A cell is *affine* if it is a parallelogram or a parallelepiped. Then its first vertex and the
//: `dim` edges that leave it predict every other support point. It is *rectangular* if those edges
//: meet at right angles, too.
//:
//: Both tests allow for rounding, which grows with the coordinates and does not shrink with the
//: cell. But they allow no more than would change the operator in its twelfth digit.
#pragma once

#include "step-01-tensor/device_vector.h"
#include "step-01-tensor/tensor.h"
#include "step-02-shape-eval/machine.h"
#include "step-03-fe-evaluation/cell_list.h"
#include "support/core/host_arrays.h"

namespace course {

/// The kinds of cell, from the simplest up.
enum class CellShape { rectangular, affine, general };

/// The kind of `cell`. The arrays are a CellList's support points, and its mapping's `m` nodes.
template <int dim, typename Array>
KOKKOS_FUNCTION CellShape shape_of(const Array &support_points, const Array &nodes, const int m,
                                   const Offset cell)
{
  const int n = power(m, dim);
  const auto x = [&](const int i) {
    Tensor<1, dim> point;
    for (int c = 0; c < dim; ++c)
      point[c] = support_points((cell * n + i) * dim + c);
    return point;
  };
  Tensor<2, dim> edges;
  double rounding = 4e-15 * (x(0).norm() + x(n - 1).norm());
  for (int d = 0; d < dim; ++d) {
    edges[d] = x((m - 1) * power(m, d)) - x(0);
    rounding = fmin(rounding, 2e-12 * edges[d].norm());
  }

  for (int i = 0; i < n; ++i) {
    Tensor<1, dim> miss = x(i) - x(0);
    for (int d = 0; d < dim; ++d)
      miss = miss - nodes(i / power(m, d) % m) * edges[d];
    if (miss.norm() > rounding)
      return CellShape::general;
  }
  for (int d = 1; d < dim; ++d)
    for (int e = 0; e < d; ++e)
      if (fabs(edges[d] * edges[e]) > rounding * (edges[d].norm() + edges[e].norm()) / 2)
        return CellShape::affine;
  return CellShape::rectangular;
}

/// The least simple kind among the cells of `list`. One without a mapping counts as general.
template <int dim>
CellShape worst_shape(const CellList<dim> &list)
{
  const int m = int(list.mapping_nodes.size());
  if (m == 0)
    return CellShape::general;
  const auto points = lend_to_device(list.support_points),
             nodes = lend_to_device(list.mapping_nodes);
  int worst = 0;
  Kokkos::parallel_reduce(
      "shapes", Range(0, Offset(list.size())),
      KOKKOS_LAMBDA(const Offset cell, int &so_far) {
        if (so_far < int(CellShape::general))
          if (const int shape = int(shape_of<dim>(points, nodes, m, cell)); shape > so_far)
            so_far = shape;
      },
      Kokkos::Max<int>(worst));
  return CellShape(worst > 0 ? worst : 0);
}

} // namespace course
