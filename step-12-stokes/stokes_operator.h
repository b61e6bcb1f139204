/// @file
/// The matrix of Stokes's equations, across ranks. deal.II side.
//: ## The operator
//:
//: Each field has ghosts, and so an exchange of its own. The order is step 6's: send, work on inner cells,
//: receive, work on the border, and send back. A cell that has no ghost of the velocity has none of the
//: pressure either, so the velocity's parts serve both.
//:
//: Fixed and hanging entries are zero in all of our vectors, and stay so. They need no rows of their own.
#pragma once

#include "block_vector.h"
#include "device.h"

namespace course {

/// The product with a BlockVector. All ranks must make the same calls.
template <int dim>
class StokesOperator {
public:
  /// `viscosity` gives its samples on the velocity's cells. With `overlap`, cells work while messages travel.
  StokesOperator(const LocalCells<dim> &velocity, const LocalCells<dim> &pressure,
                 const std::function<Samples(const MatrixFree<dim> &)> &viscosity,
                 const bool overlap)
      : of_u(*velocity.partitioner), of_p(*pressure.partitioner),
        n_pressures(pressure.cells.n_dofs), overlap(overlap)
  {
    matrix_free.reinit(velocity.cells, {Scatter::automatic, /* store_geometry: */ false});
    add_product = stokes(matrix_free, pressure.cells, viscosity(matrix_free));
  }

  /// Sets `dst` to the product with `src`. Its fixed velocities count only if it `reads_fixed`.
  void vmult(BlockVector &dst, const BlockVector &src, const bool reads_fixed = false) const
  {
    const auto cells = [&](const Part part) {
      add_product(dst.u, dst.p, src.u, src.p, part, reads_fixed);
    };
    const auto both = [&](const auto action, const BlockVector &v) {
      (of_u.*action)(v.u);
      (of_p.*action)(v.p);
    };
    both(&Exchange::start_update, src);
    dst = 0;
    if (overlap)
      cells(inner_before);
    both(&Exchange::finish_update, src);
    cells(border);
    if (!overlap) {
      cells(inner_before);
      cells(inner_after);
    }
    both(&Exchange::start_compress, dst);
    if (overlap)
      cells(inner_after);
    both(&Exchange::finish_compress, dst);
    both(&Exchange::clear_ghosts, src);
  }

  /// A vector of zeros.
  BlockVector make_vector() const
  {
    return {DistributedVector<double>(SolverVector<double>(matrix_free.n_dofs())),
            DistributedVector<double>(SolverVector<double>(n_pressures))};
  }

  using Exchange = GhostExchange<double>; ///< of one field
  MatrixFree<dim> matrix_free;            ///< the velocity's cells
  const Exchange of_u;                    ///< the velocity's ghosts
  const Exchange of_p;                    ///< the pressure's

private:
  StokesProduct add_product;
  Index n_pressures;
  bool overlap;
};

} // namespace course
