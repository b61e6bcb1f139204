//: ## Two operators on one mesh
//:
//: Both operators are set up from one `Discretization` of step 5, so they share the mapping, the
//: numbers of the DoFs and the constraints. Entry $i$ means the same to both.
//:
//: They cannot share a vector, so we compare on the host. deal.II's way there and back is a
//: `ReadWriteVector`, and `import_elements` is its deep copy.
#include "portable_operator.h"

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/discretization.h"
#include "support/core/program.h"
#include "support/core/timing.h"

#include <deal.II/lac/read_write_vector.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace course::bridge {

/// deal.II's vector on the host.
using HostVector = dealii::LinearAlgebra::ReadWriteVector<double>;
/// Where deal.II's kernels run.
using TheirBackEnd = dealii::MemorySpace::Default::kokkos_space::execution_space;

/// A vector for `A`, with the entries `values`.
template <int dim, int degree>
PortableVector to_device(const PortableOperator<dim, degree> &A, const std::vector<double> &values)
{
  HostVector host(values.size());
  std::copy(values.begin(), values.end(), host.begin());
  PortableVector vector = A.make_vector();
  vector.import_elements(host, dealii::VectorOperation::insert);
  return vector;
}

/// The product of `A` with `src`, from host to host.
template <int dim, int degree>
std::vector<double> product(const PortableOperator<dim, degree> &A, const std::vector<double> &src)
{
  PortableVector dst = A.make_vector();
  A.vmult(dst, to_device(A, src));
  HostVector host(src.size());
  host.import_elements(dst, dealii::VectorOperation::insert);
  return {host.begin(), host.end()};
}

/// Step 5's options, for one solve on the mesh `name`.
Options options_for(const std::string &name, const int degree, const int refinements)
{
  Options options;
  options.mesh = name;
  options.degree = degree;
  options.refinements = refinements;
  options.cycles = 1;
  return options;
}

//: ## The same vector
//:
//: We split every fifth cell, twice over. That leaves hanging faces and edges on all sides. Then we
//: split a vector of noise in two: $u_0$ has its free entries, and $g$ its constrained ones.
//:
//: On $u_0$ the two operators must agree. On $g$ they must not. Ours returns $g$ as it is, and
//: deal.II's also applies the cell matrices to its boundary values. We can predict that too, for it
//: is what `right_hand_side` subtracts from the load. With $f = 0$, nothing else is in $b$, and
//: deal.II's product must be $g - b$.

/// Checks deal.II's operator against ours, on the mesh `name` with hanging nodes.
template <int dim, int degree>
void compare(const std::string &name)
{
  dealii::Triangulation<dim> mesh;
  const Problem<dim> problem(options_for(name, degree, 1), mesh);
  for (int round = 0; round < 2; ++round) {
    for (const auto &cell : mesh.active_cell_iterators())
      if (cell->active_cell_index() % 5 == 0)
        cell->set_refine_flag();
    mesh.execute_coarsening_and_refinement();
  }
  const Discretization<dim> space(problem, mesh, degree);
  const HelmholtzOperator<dim> ours(space.cells(), space.coefficient());
  std::printf("Q%d in %dD on the %s: %d DoFs, of which %d hang\n", degree, dim, name.c_str(),
              int(space.dof_handler.n_dofs()), int(space.n_hanging));

  const std::vector<double> noise = random_numbers(space.dof_handler.n_dofs());
  const SolverVector<double> u0 = ours.make_free_vector(noise);
  SolverVector<double> g(noise), Au0 = ours.make_vector();
  g.add(-1, u0);
  ours.vmult(Au0, u0);
  SolverVector<double> g_less_b = ours.right_hand_side({[](const double *) { return 0.; }}, g);
  g_less_b.sadd(-1, 1, g);

  using Theirs = PortableOperator<dim, degree>;
  const Theirs atomics(space.mapping, space.dof_handler, space.constraints, false);
  const Theirs colors(space.mapping, space.dof_handler, space.constraints, true);
  const auto error = [](const Theirs &A, const auto &src, const auto &expected) {
    return relative_error(product(A, src.to_host()), expected.to_host());
  };
  check("the same product, with atomics", error(atomics, u0, Au0), 1e-12);
  check("the same product, with colours", error(colors, u0, Au0), 1e-12);
  check("deal.II's product reads the fixed DoFs", error(atomics, g, g_less_b), 1e-12);
}

//: ## The race
//:
//: We time on the shell, where every cell is curved, so that our operator cannot take its short cut
//: for affine cells. The three products take turns, and each keeps its best time. Ours ends with a
//: fence, and so does deal.II's, on its own Kokkos.

/// Prints the rates of both operators on the shell.
template <int degree>
void race(const int refinements)
{
  dealii::Triangulation<3> mesh;
  const Problem<3> problem(options_for("shell", degree, refinements), mesh);
  const Discretization<3> space(problem, mesh, degree);
  const HelmholtzOperator<3> ours(space.cells(), space.coefficient());
  using Theirs = PortableOperator<3, degree>;
  const Theirs atomics(space.mapping, space.dof_handler, space.constraints, false);
  const Theirs colors(space.mapping, space.dof_handler, space.constraints, true);

  const int n_dofs = int(space.dof_handler.n_dofs());
  const SolverVector<double> our_src = ours.make_free_vector(random_numbers(n_dofs));
  SolverVector<double> our_dst = ours.make_vector();
  const PortableVector src = to_device(atomics, our_src.to_host());
  PortableVector dst = atomics.make_vector();

  const auto rate = [&](const auto &A, auto &to, const auto &from) {
    return 1e-6 * n_dofs / best_time(3, [&] {
             A.vmult(to, from);
             fence();
             TheirBackEnd().fence();
           });
  };
  std::array<double, 3> best{};
  for (int round = 0; round < 5; ++round) {
    best[0] = std::max(best[0], rate(ours, our_dst, our_src));
    best[1] = std::max(best[1], rate(atomics, dst, src));
    best[2] = std::max(best[2], rate(colors, dst, src));
  }
  std::printf("%8d %7u %8d  [%7.1f]  [%7.1f]  [%7.1f]\n", degree, mesh.n_active_cells(), n_dofs,
              best[0], best[1], best[2]);
}

//: deal.II starts its Kokkos when it makes its first vector, and `Portable::MatrixFree` counts on
//: that having happened. If its Kokkos is ours, it finds it running.

/// The whole of the bridge.
void run()
{
  const Runtime runtime;
  const PortableVector starts_their_kokkos;
  std::printf("The bridge: our operator [%s] and deal.II's [%s, version %s]\n\n",
              backend_name().c_str(), TheirBackEnd::name(), DEAL_II_PACKAGE_VERSION);

  compare<2, 3>("ball");
  compare<3, 1>("cube");
  compare<3, 2>("corner");
  compare<3, 4>("shell");

  std::printf("\nMillion DoFs a second, on the shell\n"
              "%8s %7s %8s %10s %21s\n%46s %10s\n",
              "degree", "cells", "DoFs", "ours", "deal.II's, with", "atomics", "colours");
  for (const int refinements : {2, 3, 4})
    race<2>(refinements);
  for (const int refinements : {1, 2, 3})
    race<4>(refinements);
}

} // namespace course::bridge

int main(int argc, char **argv)
{
  return course::run_program(
      argc, argv, "Compares step 5's operator with one on deal.II's Portable::MatrixFree.",
      course::bridge::run);
}
