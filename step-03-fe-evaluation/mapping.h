/// @file
/// Evaluates the mapping at the quadrature points, and stores functions of it. Kokkos side.
//: ## The rest of the set-up
//:
//: Three jobs remain, and each runs once for a mesh. The first is to find each `MappedPoint`. The
//: position $x(\xi)$ is a polynomial whose coefficients are the support points, and the Jacobian is
//: its gradient. So that is sum factorisation once more. If all cells are affine, a shorter way from
//: step 8 takes over, so try your edits of this one on a curved mesh.
//> The mapping at the quadrature points
#pragma once

#include "geometry.h"

#include "support/tuning/affine_points.h"
#include "support/tuning/calls.h"

namespace course {

/// Where number `i` of `cell` is kept, if each cell has `n` and those of a pack lie side by side.
template <typename Number>
KOKKOS_FORCEINLINE_FUNCTION Offset interleaved(const Offset cell, const Offset i, const Offset n)
{
  return (cell / n_lanes<Number> * n + i) * n_lanes<Number> + cell % n_lanes<Number>;
}

//: This runs during the set-up, so we write it for sizes that are known only at run time, and
//: without teams.
//:
//: `interpolate<d>` handles the first `d` axes. It asks itself for each layer across axis `d - 1`,
//: and `combine` weighs the layers: with $S$ for what they already hold, and with $G$ for the new
//: derivative. All points of a line along the last axis share their layers, so we go line by
//: line. As in the sweeps, a number is a pack, with a cell in each lane.
//:
//: A Jacobian is made of differences of nearby positions. Far from the origin, the positions would
//: spend their digits on where the cell is. So we count them from the cell's first vertex.

/// Evaluates the cells' mapping at the points of one quadrature formula, a pack of cells at a time.
template <int dim>
struct Mapping {
  static constexpr int max_nodes = 11; ///< the limit of `n_nodes`

  /// A MappedPoint of each cell of a pack.
  struct Points {
    Tensor<1, dim, Pack<double>> x;        ///< the positions
    Tensor<2, dim, Pack<double>> jacobian; ///< the Jacobians
    double weight = 0;                     ///< the quadrature weight
  };

  int n_nodes;                         ///< the mapping's nodes a direction
  int n_points;                        ///< quadrature points a direction
  DeviceVector<double> S;              ///< values, `n_points` x `n_nodes`
  DeviceVector<double> G;              ///< derivatives, likewise
  DeviceVector<double> points;         ///< the 1D quadrature points
  DeviceVector<double> weights;        ///< the 1D quadrature weights
  DeviceVector<double> support_points; ///< from their cell's origin, in order and interleaved()
  DeviceVector<double> edges;   ///< in their place if all cells are affine: those at the origin
  DeviceVector<double> origins; ///< the first vertex of each cell of the CellList
  DeviceVector<Index> cells;    ///< as in the Schedule

  /// Interpolates along axis `d - 1` between `layer(0)`, `layer(1)` ..., at 1D point `q`.
  template <int d, typename Layer>
  KOKKOS_FORCEINLINE_FUNCTION Points combine(const Layer &layer, const int q) const
  {
    Points sum;
    for (int j = 0; j < n_nodes; ++j) {
      const Points &term = layer(j);
      const double s = S[q * n_nodes + j], g = G[q * n_nodes + j];
      for (int i = 0; i < dim; ++i) {
        sum.x[i] += s * term.x[i];
        for (int axis = 0; axis < d - 1; ++axis)
          sum.jacobian[i][axis] += s * term.jacobian[i][axis];
        sum.jacobian[i][d - 1] += g * term.x[i];
      }
      sum.weight = term.weight * weights[q];
    }
    return sum;
  }

  /// Interpolates in the `d`-dimensional block number `block` of support points, at the point `q`.
  template <int d>
  KOKKOS_FORCEINLINE_FUNCTION Points interpolate(const Offset block, const int *q) const
  {
    if constexpr (d == 0) {
      Points node;
      for (int i = 0; i < dim; ++i)
        node.x[i] = make_pack<double>(
            [&](const int l) { return support_points[(block * dim + i) * n_lanes<double> + l]; });
      node.weight = 1;
      return node;
    } else {
      return combine<d>([&](int j) { return interpolate<d - 1>(block * n_nodes + j, q); },
                        q[d - 1]);
    }
  }

  /// Sets `layers[j]` to what the line `q` of `pack` needs of its layer j across the last axis.
  KOKKOS_FORCEINLINE_FUNCTION void find_layers(const Offset pack, const int *q,
                                               Points *layers) const
  {
    compiled_once([=, &mapping = *this] {
      for (int j = 0; j < mapping.n_nodes; ++j)
        layers[j] = mapping.template interpolate<dim - 1>(pack * mapping.n_nodes + j, q);
    });
  }

  /// The number of cells, with padding.
  Offset n_cells() const { return cells.size(); }
};

//: The kernel always computes in double, and rounds only what it stores. The user's function
//: sees one lane at a time, so it may branch, and call what it likes. It learns the cell's number in
//: the mesh, wherever the schedule has put that cell. Padding gets zeros.

/// Stores `f` along lines of points.
template <int dim, typename Number, int n, typename F>
struct StoreAlongLine {
  Mapping<dim> mapping;        ///< gives the points
  F f;                         ///< gives the numbers
  PointData<Number, n> result; ///< takes them

  /// Does the lines of `item`: on a GPU one, and on a CPU all of one pack.
  [[gnu::flatten]] KOKKOS_FUNCTION void operator()(const Offset item) const
  {
    using Points = typename Mapping<dim>::Points;
    const int m = mapping.n_points, n_lines = power(m, dim - 1);
    const int per_pack = threads_per_team(n_lines);
    const Offset pack = item / per_pack;

    Points layers[Mapping<dim>::max_nodes];
    for (int line = int(item % per_pack); line < n_lines; line += per_pack) {
      const int q[2] = {line % m, line / m};
      mapping.find_layers(pack, q, layers);

      for (int k = 0; k < m; ++k) {
        const Points here =
            mapping.template combine<dim>([&](int j) -> const Points & { return layers[j]; }, k);
        for (int l = 0; l < n_lanes<double>; ++l)
          store(here, pack * n_lanes<double> + l, k * n_lines + line, m * n_lines);
      }
    }
  }

  /// Stores `f` for point `q` of the cell at `place` in the schedule, which has `n_q` points.
  KOKKOS_FUNCTION void store(const typename Mapping<dim>::Points &points, const Offset place,
                             const int q, const int n_q) const
  {
    Tensor<1, n> numbers;
    if (const Index cell = mapping.cells[place]; cell >= 0) {
      const int l = int(place % n_lanes<double>);
      MappedPoint<dim> point{{}, {}, points.weight, cell, cell * n_q + q};
      for (int i = 0; i < dim; ++i) {
        point.x[i] = mapping.origins[cell * dim + i] + lane(points.x[i], l);
        for (int j = 0; j < dim; ++j)
          point.jacobian[i][j] = lane(points.jacobian[i][j], l);
      }
      numbers = f(point);
    }
    for (int c = 0; c < n; ++c)
      lane(result.values(place / n_lanes<Number> * n_q + q, c), int(place % n_lanes<Number>)) =
          Number(numbers[c]);
  }
};

/// Stores `f(MappedPoint)` for each point of each cell.
template <typename Number, int n, int dim, typename F>
PointData<Number, n> store_at_points(const Mapping<dim> &mapping, const F &f, const Where where)
{
  const int n_lines = power(mapping.n_points, dim - 1);
  const PointData<Number, n> result{
      Kokkos::View<Pack<Number> *[n]>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "point data"),
                                      mapping.n_cells() / n_lanes<Number> * n_lines *
                                          mapping.n_points),
      where};
  const Offset n_items = mapping.n_cells() / n_lanes<double> * threads_per_team(n_lines);
  if (mapping.edges.size() > 0)
    Kokkos::parallel_for("store at affine points",
                         Range(0, mapping.n_cells() * threads_per_team(n_lines * mapping.n_points)),
                         StoreInAffineCell<dim, Number, n, F, Mapping<dim>>{mapping, f, result});
  else
    Kokkos::parallel_for("store at points", Range(0, n_items),
                         StoreAlongLine<dim, Number, n, F>{mapping, f, result});
  return result;
}

} // namespace course
