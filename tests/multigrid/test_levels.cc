// The transfers and the V-cycle on meshes with hanging nodes. Runs on any number of ranks, so no
// test may leave early: the other ranks would wait for it.
#include "step-06-mpi/helmholtz_system.h"
#include "step-07-multigrid/multigrid.h"

#include <deal.II/distributed/tria.h>
#include <deal.II/grid/grid_tools.h>

#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <gtest/gtest.h>

namespace course {
namespace {

namespace MPI = dealii::Utilities::MPI;
using Vector = DistributedVector<double>;

Command with_multigrid()
{
  Command command = helmholtz_command("Levels", "Tests the levels.");
  add_multigrid_options(command);
  return command;
}

/// A mesh after `rounds` of local refinement.
template <int dim>
struct Refined {
  Refined(const std::string &name, const int refinements, const std::string &where, int rounds)
      : mesh(MPI_COMM_WORLD),
        problem(parse_options(with_multigrid(),
                              {"--mesh", name, "--refinements", std::to_string(refinements),
                               "--cycles=1", "--refine-where", where}),
                mesh)
  {
    while (rounds-- > 0)
      problem.refine({});
  }

  dealii::parallel::distributed::Triangulation<dim> mesh;
  Problem<dim> problem;
};

template <int dim>
bool has_hanging_nodes(const Discretization<dim> &space)
{
  return MPI::max(space.n_hanging, MPI_COMM_WORLD) > 0;
}

/// Random values at the free DoFs, and others on each rank.
template <int dim>
Vector noise(const HelmholtzSystem<dim> &A, const unsigned seed)
{
  return A.make_free_vector(
      random_numbers(A.matrix_free.n_dofs(), 100 * seed + MPI::this_mpi_process(MPI_COMM_WORLD)));
}

/// The value of the finite element function `u` at the point `unit` of the reference cell.
template <int dim, typename Iterator, typename HostVector>
double value_in(const Iterator &cell, const dealii::Point<dim> &unit, const HostVector &u)
{
  std::vector<dealii::types::global_dof_index> dofs(cell->get_fe().dofs_per_cell);
  cell->get_dof_indices(dofs);
  double value = 0;
  for (unsigned i = 0; i < dofs.size(); ++i)
    value += u(dofs[i]) * cell->get_fe().shape_value(i, unit);
  return value;
}

/// The two functions must agree in each fine cell, at a point where no shape function vanishes.
template <int dim, typename HostVector>
void expect_same_function(const Discretization<dim> &fine, const HostVector &on_fine,
                          const Discretization<dim> &coarse, const HostVector &on_coarse)
{
  const auto &mapping = fine.mapping;
  dealii::Point<dim> unit;
  for (int d = 0; d < dim; ++d)
    unit[d] = 0.27 + 0.17 * d;
  std::vector<std::pair<dealii::Point<dim>, double>> mine;
  for (const auto &cell : fine.dof_handler.active_cell_iterators())
    if (cell->is_locally_owned())
      mine.emplace_back(mapping.transform_unit_to_real_cell(cell, unit),
                        value_in(cell, unit, on_fine));

  std::uint64_t n_compared = 0;
  for (const auto &samples : MPI::all_gather(MPI_COMM_WORLD, mine))
    for (const auto &cell : coarse.dof_handler.active_cell_iterators())
      for (const auto &[x, value] : samples)
        if (cell->is_locally_owned() && cell->point_inside(x)) {
          EXPECT_NEAR(
              value_in(cell, coarse.mapping.transform_real_to_unit_cell(cell, x), on_coarse), value,
              1e-9);
          ++n_compared;
        }
  EXPECT_EQ(MPI::sum(n_compared, MPI_COMM_WORLD),
            fine.dof_handler.get_triangulation().n_global_active_cells());
}

template <int dim>
LocalCells<dim> local_cells(const Discretization<dim> &space)
{
  return {space.cells(), space.dof_handler.locally_owned_dofs()};
}

template <int dim>
std::uint64_t n_free(const LocalCells<dim> &level)
{
  return level.partitioner->size() - MPI::sum(level.cells.constrained_dofs.size(), MPI_COMM_WORLD);
}

/// The prolongation must keep a function as it is, and the restriction must be its transpose. `level`
/// is the space `coarse`, in a numbering of its own.
template <int dim>
void check_transfer(const Discretization<dim> &fine, const Discretization<dim> &coarse,
                    const LocalCells<dim> &level, const Patches<dim> &patches)
{
  SCOPED_TRACE(std::to_string(coarse.dof_handler.n_dofs()) + " to " +
               std::to_string(fine.dof_handler.n_dofs()) + " DoFs");
  const HelmholtzSystem<dim> A_fine(fine), A_coarse(coarse);
  const Transfer<dim, double> transfer(patches, level);
  EXPECT_EQ(n_free(level), n_free(local_cells(coarse)));

  const auto on_coarse = A_coarse.to_host(noise(A_coarse, 1));
  const std::vector<Index> theirs = coarse.cells().dof_indices, &ours = level.cells.dof_indices;
  std::vector<double> values(level.cells.n_dofs);
  for (std::size_t k = 0; k < ours.size(); ++k) {
    EXPECT_EQ(ours[k] < 0, theirs[k] < 0);
    if (ours[k] >= 0 && ours[k] < level.partitioner->locally_owned_size())
      values[ours[k]] = on_coarse(unmarked(theirs[k]));
  }
  const Vector u{SolverVector<double>(values)}, r = noise(A_fine, 2);

  Vector prolongated = A_fine.make_vector(), restricted{SolverVector<double>(values)};
  transfer.prolongate_and_add(prolongated, u);
  transfer.restrict_to(restricted, r);
  EXPECT_NEAR(r * prolongated, restricted * u, 1e-13 * r.l2_norm() * prolongated.l2_norm());
  expect_same_function(fine, A_fine.to_host(prolongated), coarse, on_coarse);

  // A second call adds, and finds nothing left over from the first two.
  Vector twice = A_fine.make_vector();
  twice.equ(-1, prolongated);
  transfer.prolongate_and_add(twice, u);
  EXPECT_LE(twice.l2_norm(), 1e-14 * prolongated.l2_norm());
}

template <int dim>
void check_degrees(const Refined<dim> &refined, const int highest)
{
  for (int degree = 2; degree <= highest; ++degree) {
    const Discretization<dim> fine(refined.problem, refined.mesh, degree),
        coarse(refined.problem, refined.mesh, coarser_degree(degree));
    EXPECT_TRUE(has_hanging_nodes(coarse));
    const LocalCells<dim> above = local_cells(fine), below = lower_degree(above);
    check_transfer(fine, coarse, below, patches_between_degrees(above, below));
  }
}

template <int dim>
void check_meshes(const Refined<dim> &refined)
{
  std::shared_ptr<const dealii::Triangulation<dim>> mesh(&refined.mesh, [](const void *) {});
  int n_hanging_pairs = 0;
  while (mesh->n_global_levels() > 1) {
    const auto before = std::exchange(mesh, coarser_mesh(*mesh));
    EXPECT_EQ(mesh->n_global_levels() + 1, before->n_global_levels());
    const Discretization<dim> fine(refined.problem, *before, 1), coarse(refined.problem, *mesh, 1);
    n_hanging_pairs += has_hanging_nodes(fine) && has_hanging_nodes(coarse);
    const LocalCells<dim> below = local_cells(coarse);
    check_transfer(fine, coarse, below,
                   patches_between_meshes(local_cells(fine), below, *before, *mesh));
  }
  EXPECT_GT(n_hanging_pairs, 0);
}

template <typename Number, int dim>
void check_cycle(const Refined<dim> &refined, const int degree, const double tolerance)
{
  const Discretization<dim> space(refined.problem, refined.mesh, degree);
  EXPECT_TRUE(has_hanging_nodes(space));
  const HelmholtzSystem<dim> A(space);
  CycleSettings all_levels;
  all_levels.enough_cells = 1;
  Multigrid<dim, Number> cycle(A, hierarchy_of(A),
                               Diagonal(A, Jacobi<HelmholtzSystem<dim>>(A).inverse_diagonal),
                               helmholtz<dim, Number>({}), helmholtz<dim>({}), all_levels);
  const Vector u = noise(A, 1), v = noise(A, 2);
  Vector Mu = A.make_vector(), Mv = noise(A, 3);
  cycle.vmult(Mu, u);
  cycle.vmult(Mv, v);
  EXPECT_GT(u * Mu, 0);
  EXPECT_GT(v * Mv, 0);
  EXPECT_NEAR(v * Mu, u * Mv, tolerance * std::sqrt((u * Mu) * (v * Mv)));
}

/// A wrong coarse solver would only slow CG down. So it must undo deal.II's own matrix.
template <int dim>
void check_coarse_solver(const Refined<dim> &refined)
{
  const Discretization<dim> space(refined.problem, refined.mesh, 1);
  const HelmholtzSystem<dim> A(space);
  const CoarseSolver solver(local_cells(space), helmholtz<dim>({}), {});
  const std::vector<double> x = owned_entries(space, noise(A, 1));
  const Form<dim> form{[](const dealii::Point<dim> &at) { return 10 / (0.05 + 2 * at.square()); },
                       1};
  const auto b = assembled_product(space.mapping, space.dof_handler, space.constraints, 2, form, x);
  EXPECT_GT(noise(A, 1).l2_norm(), 1);
  EXPECT_LT(relative_error(solver.solve(b), x), 1e-11);
}

/// The distributed product, diagonal, load and lift must be those of deal.II's own matrix.
template <int dim>
void check_ranks(const Refined<dim> &refined, const int degree)
{
  const Discretization<dim> space(refined.problem, refined.mesh, degree);
  Cycle found;
  const HelmholtzSystem<dim> A(space);
  verify(space, A, found);
  for (const auto error :
       {found.operator_error, found.diagonal_error, found.load_error, found.lift_error})
    EXPECT_LT(error.value_or(1), 1e-12);

  // A dot product runs over the ghosts too, so they must be left at zero.
  const Vector src = A.make_free_vector(std::vector<double>(A.matrix_free.n_dofs(), 1.));
  Vector dst = A.make_vector();
  A.vmult(dst, src);
  for (const std::vector<double> &entries : {src.to_host(), dst.to_host()})
    EXPECT_TRUE(std::all_of(entries.begin() + A.partitioner->locally_owned_size(), entries.end(),
                            [](const double entry) { return entry == 0; }));
}

TEST(Ranks, AgreeWithTheMatrix)
{
  check_ranks(Refined<2>("ball", 2, "0.3-x", 1), 3);
  check_ranks(Refined<3>("cube", 1, "0.8-x-y-z", 2), 2);
}

TEST(CoarseSolver, UndoesTheMatrix)
{
  check_coarse_solver(Refined<2>("ball", 1, "0.3-x", 2));
  check_coarse_solver(Refined<3>("meshes/wedge.msh", 0, "0.3-x", 1));
}

TEST(VCycle, RemovesNineTenthsOfAnError)
{
  const Refined<2> refined("cube", 4, "0.8-x-y", 1);
  const Discretization<2> space(refined.problem, refined.mesh, 3);
  const HelmholtzSystem<2> A(space);
  const auto cycle = make_v_cycle(A, Jacobi<HelmholtzSystem<2>>(A).inverse_diagonal,
                                  helmholtz<2>({}), helmholtz<2, float>({}));
  Vector error = A.make_free_vector(std::vector<double>(A.matrix_free.n_dofs(), 1.));
  Vector residual = A.make_vector(), correction = A.make_vector();
  for (int round = 0; round < 3; ++round) {
    const double before = error.l2_norm();
    A.vmult(residual, error);
    cycle->vmult(correction, residual);
    error.add(-1, correction);
    EXPECT_LT(error.l2_norm(), 0.1 * before);
  }
}

TEST(Transfer, BetweenDegrees)
{
  check_degrees(Refined<2>("corner", 1, "0.6-abs(x)-abs(y)", 2), 8);
  check_degrees(Refined<3>("cube", 1, "1-x-y-z", 1), 8);
  check_degrees(Refined<3>("cube", 1, "2-x-y-z", 1), 4); // with edges that hang alone
  check_degrees(Refined<3>("meshes/wedge.msh", 0, "0.3-x", 1), 3);
}

TEST(Transfer, BetweenMeshes)
{
  check_meshes(Refined<2>("corner", 1, "0.6-abs(x)-abs(y)", 4));
  check_meshes(Refined<3>("cube", 1, "0.8-x-y-z", 3));
  check_meshes(Refined<3>("meshes/wedge.msh", 0, "0.2-x", 2));
}

TEST(CoarserMesh, KeepsCurvesAndLabels)
{
  const Refined<3> shell("shell", 2, "1", 0);
  const auto coarse = coarser_mesh<3>(shell.mesh);
  EXPECT_EQ(coarse->n_global_active_cells(), 48U);
  for (const auto &cell : coarse->active_cell_iterators())
    for (const auto &face : cell->face_iterators())
      if (face->at_boundary()) {
        for (const unsigned v : face->vertex_indices()) {
          EXPECT_NEAR(face->vertex(v).norm(), 0.5 * face->boundary_id(), 1e-12);
        }
      }
}

TEST(CoarserMesh, FollowsVerticesThatMovedAfterTheRefinement)
{
  Refined<2> square("cube", 4, "0.3-x-y", 2);
  dealii::GridTools::transform(
      [](const dealii::Point<2> &p) { return dealii::Point<2>(std::pow(p[0], 4), p[1]); },
      square.mesh);
  const auto coarse = coarser_mesh<2>(square.mesh);
  for (const auto &cell : coarse->active_cell_iterators()) {
    const double width = std::ldexp(1., -cell->level());
    const double left = std::pow(cell->vertex(0)[0], 0.25),
                 right = std::pow(cell->vertex(1)[0], 0.25);
    // Where a rank's fine mesh lacks the cell, it must at least not be tangled.
    EXPECT_GT(right, left);
    if (MPI::n_mpi_processes(MPI_COMM_WORLD) == 1) {
      EXPECT_NEAR(right - left, width, 1e-3 * width);
    }
  }
}

TEST(VCycle, IsSymmetricAndPositive)
{
  check_cycle<double>(Refined<2>("ball", 1, "0.3-x", 3), 5, 1e-13);
  const Refined<3> cube("cube", 1, "0.8-x-y-z", 3);
  check_cycle<double>(cube, 3, 1e-13);
  check_cycle<float>(cube, 3, 1e-6);
}

} // namespace
} // namespace course

int main(int argc, char **argv)
{
  testing::InitGoogleTest(&argc, argv);
  const course::MpiSession mpi(argc, argv);
  const course::Runtime runtime;
  return RUN_ALL_TESTS();
}
