/// @file
/// The residual of a conservation law, across ranks. deal.II side.
//: ## The operator
//:
//: A face between two ranks is in the list of both. Each finds the flux, and adds it to its own cell alone. That is a little work done twice,
//: and it saves step 6's second exchange: nothing has to go back.
//:
//: No cell's term needs a ghost, so nearly all of the work can fill the wait. The world outside the boundary is like one more rank, whose
//: `Parcel` we write ourselves. Its formulas run on the host, while a GPU is still busy with the kernels that we have queued.
#pragma once

#include "device.h"

#include "step-06-mpi/distributed_operator.h"
#include "support/transport/transport.h"

namespace course {

/// The right-hand side of M du/dt = r(u, t). All ranks must make the same calls.
template <int dim>
class DgOperator {
public:
  using Vector = SolverVector<double>; ///< what it acts on

  /// Both must outlive it.
  DgOperator(const DgSpace<dim> &space, const Transport<dim> &data)
      : inflow(data.inflow, space), exchange(*space.partitioner),
        outside(space.outside, /* mpi_reads_device: */ false), overlap(data.options.overlap)
  {
    // Cells that share nothing all get one colour, and need no atomics.
    loops.cells.reinit(space.cells, {Scatter::colors, /* store_geometry: */ !data.is_gas});
    loops.faces.reinit(space.faces.flat, {Scatter::automatic, /* store_geometry: */ false});
    kernels = data.is_gas ? euler(loops, space.faces.normals)
                          : advection(loops, space.faces.normals,
                                      data.velocity_at(loops.cells.quadrature_points()),
                                      data.velocity_at(space.faces.x));
  }

  /// Adds the residual of `u` to `r`. It borrows the entries of `u` that are not owned.
  void add_residual(Vector &r, const Vector &u, const StageTime &when) const
  {
    exchange.start_update(u);
    if (!overlap)
      exchange.finish_update(u);
    kernels->add_cell_terms(r, u);
    kernels->add_face_terms(r, u, inner_before);

    inflow.write(when, outside.data());
    outside.clear(u);
    outside.unpack_and_add(u);
    if (overlap)
      exchange.finish_update(u);
    kernels->add_face_terms(r, u, border);
    exchange.clear_ghosts(u);
  }

  /// A vector of zeros.
  Vector make_vector() const { return Vector(loops.cells.n_dofs()); }

  DgLoops<dim> loops;                 ///< over this rank's cells and faces
  std::unique_ptr<DgKernels> kernels; ///< the law on them
  mutable Inflow<dim> inflow;         ///< the states outside the boundary

private:
  GhostExchange<double> exchange;
  Parcel<double> outside;
  bool overlap;
};

} // namespace course
