/// @file
/// The heat that enters through each part of the boundary. deal.II side.
//: ## The fluxes
//:
//: A `HeatData` holds what the user has typed, by material and by boundary id. Its `at_points`
//: evaluates one of the functions for a list of cells.
//:
//: First the residual. The solver's operator skips the rows of fixed DoFs, and those are the rows that
//: we want. So we make one more operator, on the same cells with their marks taken off, and with no
//: faces. Entry $i$ of its residual is $R_i = \int k \, \partial_n u \, \varphi_i \, dS$.
//:
//: A `DistributedOperator` is step 5's `LocalOperator` for many ranks, and takes a factory as that does.
//: Its vectors have room for a few entries of other ranks, and `compressed` adds up the ranks' shares of
//: a load. Loads also give the heat that is made inside: that of $f$ times ones is $\int f$, and that of
//: $a$ times the solution is $\int a u$.
#pragma once

#include "device.h"

#include "step-06-mpi/distributed_system.h"
#include "support/boundaries/heat_data.h"

#include <deal.II/fe/fe_values.h>

namespace course {

/// The residual of `u` in the cells alone, for each DoF that this rank owns. Sets `source`.
template <int dim, typename HostVector>
std::vector<double> residual_in_cells(const Space<dim> &space, const HeatData<dim> &data,
                                      const HostVector &u, double &source)
{
  Samples a, f;
  const auto without_faces = [&](const MatrixFree<dim> &matrix_free, const CellList<dim> &list,
                                 const CellValues &) {
    a = data.a.at_points(matrix_free, list);
    f = data.f.at_points(matrix_free, list);
    return conduction<dim>(matrix_free, data.k.at_points(matrix_free, list), a,
                           {list_faces(list, [](unsigned) { return false; }), {}});
  };
  const DistributedOperator<dim> A(
      {without_marks(space.cells()), space.dof_handler.locally_owned_dofs()}, without_faces,
      /* cell_values: */ {}, /* overlap: */ false);

  std::vector<double> values(u.begin(), u.end());
  values.resize(A.matrix_free.n_dofs());
  const auto solution = A.make_free_vector(values),
             load = A.compressed(heat_load(A.matrix_free, f));
  const auto ones = A.make_free_vector(std::vector<double>(values.size(), 1.));
  source = load * ones - A.compressed(heat_load(A.matrix_free, a)) * solution;

  auto residual = A.make_vector();
  A.vmult(residual, solution);
  residual.add(-1, load);
  return residual.to_host();
}

//: Adding up $R_i$ over a fixed boundary would be the whole story, if no node lay on two boundaries.
//: But a node in a corner has taken heat from both. To share it out fairly, we start from a guess
//: $\tilde q$ at each point: the given flux where there is one, and elsewhere $k$ times the slope of $u$. What the
//: guess misses of $R_i$ is spread over the fixed faces of node $i$:
//: $$c_i = \frac{R_i - \int \tilde q \, \varphi_i \, dS}{\int_{\Gamma_D} \varphi_i \, dS}.$$
//: Here $\Gamma_D$ is the fixed boundary, and we take $\tilde q + \sum_i c_i \varphi_i$ for its flux. Multiply
//: each $c_i$ by its denominator and add up: the guess cancels, and the total is the residual's. This runs once for each solve, and only on the boundary, so it is plain deal.II.

/// The flux through the faces of each boundary id, from the residual `R`. That keeps what no face has
/// taken. `data` is like a HeatData, and `is_fixed` tells of a DoF. All ranks must call it.
template <int dim, typename Data, typename HostVector, typename IsFixed>
std::map<unsigned, double> share_residual(const Space<dim> &space, const Data &data,
                                          const HostVector &u, std::vector<double> &R,
                                          const IsFixed &is_fixed)
{
  using namespace dealii;
  std::map<unsigned, double> fluxes;
  const FiniteElement<dim> &element = space.dof_handler.get_fe();
  FEFaceValues<dim> fe(space.mapping, element, QGauss<dim - 1>(space.degree() + 1),
                       update_values | update_gradients | update_JxW_values |
                           update_quadrature_points | update_normal_vectors);
  const auto for_each_face = [&](const auto &visit) {
    for (const auto &cell : space.dof_handler.active_cell_iterators())
      for (const unsigned side : cell->face_indices())
        if (cell->is_locally_owned() && cell->at_boundary(side)) {
          fe.reinit(cell, side);
          visit(cell, side, cell->face(side)->boundary_id());
        }
  };
  const AffineConstraints<double> hanging = hanging_constraints(space.dof_handler);

  HostVector guessed, area, c;
  for (HostVector *vector : {&guessed, &area, &c})
    vector->reinit(u);
  std::vector<types::global_dof_index> dofs(element.dofs_per_cell);
  for_each_face([&](const auto &cell, const unsigned side, const unsigned id) {
    const std::vector<double> guess =
        data.is_fixed(id) ? data.flux_of_slope(fe, u) : data.given_flux(id, fe, u);
    Vector<double> of_guess(dofs.size()), of_one(dofs.size());
    for (const unsigned q : fe.quadrature_point_indices()) {
      fluxes[id] += guess[q] * fe.JxW(q);
      for (const unsigned i : fe.dof_indices())
        if (element.has_support_on_face(i, side)) {
          of_guess[i] += guess[q] * fe.shape_value(i, q) * fe.JxW(q);
          of_one[i] += data.is_fixed(id) ? fe.shape_value(i, q) * fe.JxW(q) : 0;
        }
    }
    cell->get_dof_indices(dofs);
    hanging.distribute_local_to_global(of_guess, dofs, guessed);
    hanging.distribute_local_to_global(of_one, dofs, area);
  });
  guessed.compress(VectorOperation::add);
  area.compress(VectorOperation::add);

  //: Only a fixed node gets a $c$ from that formula.
  //: Hanging nodes have handed their shares to the nodes that they hang on, and now get their $c$ from
  //: those. A second walk adds it up.

  for (unsigned i = 0; i < c.locally_owned_size(); ++i) {
    R[i] -= guessed.local_element(i);
    if (area.local_element(i) != 0 && is_fixed(u.get_partitioner()->local_to_global(i)))
      c.local_element(i) = std::exchange(R[i], 0) / area.local_element(i);
  }
  hanging.distribute(c);
  c.update_ghost_values();

  std::vector<double> correction(fe.n_quadrature_points);
  for_each_face([&](const auto &, unsigned, const unsigned id) {
    fe.get_function_values(c, correction);
    for (const unsigned q : fe.quadrature_point_indices())
      fluxes[id] += data.is_fixed(id) ? correction[q] * fe.JxW(q) : 0;
  });
  for (const unsigned id : data.problem.names.boundary_ids)
    fluxes[id] = Utilities::MPI::sum(fluxes[id], MPI_COMM_WORLD);
  return fluxes;
}

/// The integrals of k du/dn over the faces of each boundary id. All ranks must call it.
template <int dim, typename HostVector>
HeatBalance boundary_fluxes(const Space<dim> &space, const HeatData<dim> &data, const HostVector &u)
{
  HeatBalance balance;
  std::vector<double> R = residual_in_cells(space, data, u, balance.source);
  balance.fluxes = share_residual(
      space, data, u, R, [&](const auto i) { return space.constraints.is_constrained(i); });
  return balance;
}

} // namespace course
