// Mistakes that matrix-free codes are known to make. doc/testing.md lists them.
#include "kernels.h"
#include "spaces.h"

#include "step-03-fe-evaluation/schedule.h"
#include "step-04-hanging-nodes/constraints.h"
#include "step-04-hanging-nodes/find_masks.h"
#include "support/core/dispatch.h"
#include "support/mesh/mesh_file.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_dgq.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/fe_simplex_p.h>
#include <deal.II/fe/fe_system.h>
#include <deal.II/grid/grid_generator.h>
#include <deal.II/grid/grid_tools.h>

#include <set>

namespace course::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

template <int dim>
void expect_known_integrals(const double energy)
{
  for (const auto &[degree, n_q, single, apply] : operator_kernels<dim>()) {
    const Space<dim> space(refined(cube<dim>(2), 1), degree);
    const auto form = [&, n_q = n_q, apply = apply](const Terms terms, const Field<dim> &f) {
      const Numbers u = space.with_constrained(space.interpolate(f), 0);
      return dot(u, apply(space.cells(n_q), Scatter::automatic, terms, 0, u));
    };
    const auto one = [](const auto &) { return 1.; };
    const auto slope = [](const dealii::Point<dim> &x) {
      double sum = 0;
      for (int d = 0; d < dim; ++d)
        sum += (d + 1) * (x[d] - 0.5);
      return sum;
    };
    const double allowed = 10 * tolerance_in(single);
    EXPECT_NEAR(form(Terms::mass, one), 1, allowed);
    EXPECT_NEAR(form(Terms::laplace, one), 0, allowed * energy);
    EXPECT_NEAR(form(Terms::laplace, slope), energy, allowed * energy);
    EXPECT_NEAR(form(Terms::both, slope), energy * 13 / 12, allowed * energy);
  }
}

TEST(Traps, ValuesOnlyAndGradientsOnly)
{
  expect_known_integrals<1>(1);
  expect_known_integrals<2>(5);
  expect_known_integrals<3>(14);
}

TEST(Traps, OneDimension)
{
  const Space<1> space(cube<1>(4), 1);
  const OperatorKernel<1> linear = operator_kernels<1>().front();
  EXPECT_TRUE(
      agree(linear.apply(space.cells(), Scatter::automatic, Terms::laplace, 0, {0, 0, 1, 0, 0}),
            {0, -4, 8, -4, 0}));
}

template <int dim>
void expect_each_term(const std::function<Mesh<dim>()> &mesh)
{
  const Field<dim> a = [](const dealii::Point<dim> &x) { return 1 + 2 * x.square(); };
  const Form<dim> forms[] = {{a, 0}, {{}, 1}, {a, 1}};
  for (const auto &[degree, n_q, single, apply] : operator_kernels<dim>()) {
    const Space<dim> space(mesh(), degree, zero);
    const Numbers u = space.noise();
    for (const Terms terms : {Terms::mass, Terms::laplace, Terms::both}) {
      const Numbers expected = space.matrix(forms[int(terms)], n_q).vmult(u);
      for (const Scatter scatter : {Scatter::atomics, Scatter::colors})
        EXPECT_TRUE(
            agree(apply(space.cells(n_q), scatter, terms, 2, u), expected, tolerance_in(single)))
            << dim << "D, degree " << degree << ", " << n_q << " points, terms " << int(terms);
    }
  }
}

TEST(Traps, MorePointsThanDofsInBothPrecisions)
{
  expect_each_term<1>([] { return refined(cube<1>(5), 0b110); });
  expect_each_term<2>([] { return refined(shell<2>(), 0b1001); });
  expect_each_term<3>([] { return refined(ball<3>(), 0b101); });
}

TEST(Traps, TwoEvaluationsKeepTheirOwnScratch)
{
  const Space<2> space(cube<2>(13), 1);
  const Numbers u = space.interpolate([](const auto &x) { return 1 + x[0]; });
  const Numbers w = space.interpolate([](const auto &x) { return x[0] + 2 * x[1]; });
  const Numbers result = couple_two_fields(space.cells(), u, w);
  EXPECT_NEAR(std::accumulate(result.begin(), result.end(), 0.), 7. / 3, 1e-12);
}

TEST(Traps, TwoOperatorsKeepTheirOwnTables)
{
  const Space<3> q2(m15(), 2), q4(m15(), 4);
  const HelmholtzOperator<3> A2(q2.cells(), {}), A4(q4.cells(), {});
  const Numbers v2 = q2.matrix().vmult(q2.noise()), v4 = q4.matrix().vmult(q4.noise());
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(agree(times(A2, q2.noise()), v2));
    EXPECT_TRUE(agree(times(A4, q4.noise()), v4));
  }
}

TEST(Traps, DstIsOverwrittenAndIsNotSrc)
{
  const Space<3> space(m15(), 2, zero);
  const HelmholtzOperator<3> A(space.cells(), {});
  const Numbers u = random_numbers(space.dof_handler.n_dofs());
  SolverVector<double> src(u), dst(Numbers(u.size(), nan)), shorter(Index(u.size() - 1));
  A.vmult(dst, src);
  EXPECT_TRUE(agree(dst.to_host(), space.matrix().vmult(u)));

  EXPECT_TRUE(refused([&] { A.vmult(src, src); }, "same vector"));
  EXPECT_TRUE(refused([&] { A.kernels->add_product(src, src, 0, false); }, "same vector"));
  EXPECT_EQ(src.to_host(), u);
  EXPECT_TRUE(refused([&] { A.vmult(shorter, src); }, "differ in size"));
  EXPECT_TRUE(refused([&] { A.vmult(dst, shorter); }, "differ in size"));
}

// The next three tests show their worth where a team has several threads.

TEST(Traps, TeamSizeDoesNotMatter)
{
  const Space<3> space(m57(), 2);
  const Numbers expected =
      space.matrix({[](const auto &) { return 1.; }, 1}, 4).vmult(space.noise());
  const std::vector<Numbers> products = apply_at_team_sizes(space.cells(4), space.noise());
  ASSERT_FALSE(products.empty());
  for (const Numbers &product : products)
    EXPECT_TRUE(agree(product, expected));
}

TEST(Traps, BarriersAtEvenDegrees)
{
  for (const int degree : {2, 4})
    for (const Scatter scatter : {Scatter::atomics, Scatter::colors}) {
      EXPECT_TRUE(equals_assembled(Space<2>(m7(), degree), scatter));
      EXPECT_TRUE(equals_assembled(Space<3>(m15(), degree), scatter));
    }
}

TEST(Traps, ATeamWithConstrainedAndFreeCells)
{
  for (const int degree : {1, 2}) {
    const Space<3> space(m57(), degree);
    MatrixFree<3> matrix_free;
    matrix_free.reinit(space.cells(), {Scatter::atomics});
    EXPECT_GT(count_mixed_batches(matrix_free, space.cells()), 0);
    EXPECT_TRUE(equals_assembled(space, Scatter::atomics));
  }
}

/// Compares every `stride`th entry of the diagonal with that of the product with a unit vector.
template <int dim>
void expect_diagonal_of_product(const Space<dim> &space, const std::size_t stride = 1)
{
  const HelmholtzOperator<dim> A(space.cells(), {});
  const Numbers diagonal = A.diagonal().to_host();
  for (std::size_t i = 0; i < diagonal.size(); i += stride) {
    Numbers unit(diagonal.size());
    unit[i] = 1;
    ASSERT_NEAR(diagonal[i] / times(A, unit)[i], 1, 1e-12) << i << ", degree " << space.degree;
  }
}

TEST(Traps, EveryDegreeRuns)
{
  for (int degree = 1; degree <= max_degree; ++degree) {
    const Scatter scatter = degree % 2 == 0 ? Scatter::atomics : Scatter::colors;
    EXPECT_TRUE(equals_assembled(Space<2>(m7(), degree, zero), scatter));
    EXPECT_TRUE(equals_assembled(Space<2>(refined(ball<2>(), 0b110), degree), scatter));

    const Space<3> space(refined(degree % 2 == 0 ? shell<3>() : cube<3>(2), 0b100), degree);
    const HelmholtzOperator<3> A(space.cells(), {}, scatter);
    EXPECT_EQ(A.matrix_free.is_affine(), degree % 2 == 1);
    EXPECT_TRUE(agree(times(A, space.noise()), space.product_by_quadrature(space.noise())))
        << "degree " << degree;
    expect_diagonal_of_product(space, 1 + space.dof_handler.n_dofs() / 50);
  }
}

// Coordinates that no double holds exactly, cells of three different widths, and axes of their own.
template <int dim>
Mesh<dim> turned_brick(const double shear)
{
  Mesh<dim> mesh = cube<dim>(3);
  dealii::GridTools::transform(
      [&](dealii::Point<dim> x) {
        for (int d = 0; d < dim; ++d)
          x[d] *= 0.7 + d;
        x[0] += shear * x[dim - 1];
        const double u = x[0], v = x[1];
        x[0] = 5 + 0.6 * u - 0.8 * v;
        x[1] = 0.8 * u + 0.6 * v;
        return x;
      },
      mesh);
  return refined(std::move(mesh), 0b10010);
}

template <int dim>
void expect_rectangular_only_without_shear(const int degree)
{
  for (const double shear : {0., 1e-9, 0.3}) {
    SCOPED_TRACE(testing::Message() << dim << "D, degree " << degree << ", shear " << shear);
    const Space<dim> space(turned_brick<dim>(shear), degree, zero);
    const HelmholtzOperator<dim> A(space.cells(), {});
    EXPECT_TRUE(A.matrix_free.is_affine());
    EXPECT_EQ(A.matrix_free.is_rectangular(), shear == 0);
    EXPECT_TRUE(equals_assembled(space));
  }
}

TEST(Traps, RightAnglesSurviveRoundingAndNoShear)
{
  expect_rectangular_only_without_shear<2>(5);
  expect_rectangular_only_without_shear<3>(2);
}

TEST(Traps, BatchesWithAndWithoutConstrainedDoFs)
{
  Mesh<2> mesh = cube<2>(1);
  mesh.refine_global(6);
  const Space<2> space(std::move(mesh), 2, zero);
  const std::vector<int> free = free_batches(HelmholtzOperator<2>(space.cells(), {}).matrix_free);
  EXPECT_EQ(std::set<int>(free.begin(), free.end()), std::set<int>({0, 1}));
  EXPECT_TRUE(equals_assembled(space));
}

TEST(Traps, OneDegreeMoreIsRefusedWithTheLimit)
{
  const Space<2> space(cube<2>(1), max_degree + 1);
  const std::string limit = "1 to " + std::to_string(max_degree);
  EXPECT_TRUE(refused([&] { times(HelmholtzOperator<2>(space.cells(), {}), space.noise()); },
                      limit.c_str()));
}

TEST(Traps, AnEdgeHangsAndNoFace)
{
  const Space<3> space(m57(), 2);
  const std::vector<Mask> masks = space.cells().masks;
  EXPECT_TRUE(std::any_of(masks.begin(), masks.end(), [](Mask m) { return m >= mask::edge; }));
  EXPECT_TRUE(equals_assembled(space));
}

TEST(Traps, AllMasks)
{
  std::set<Mask> seen;
  for (unsigned which = 0; which < 256; ++which) {
    const Space<3> space(refined(cube<3>(2), which), 2);
    ASSERT_TRUE(equals_assembled(space)) << which;
    for (const Mask mask : space.cells().masks)
      seen.insert(mask);
  }
  EXPECT_EQ(seen.size() - seen.count(0), 136U);

  for (unsigned which = 0; which < 16; ++which)
    EXPECT_TRUE(equals_assembled(Space<2>(refined(cube<2>(2), which), 3))) << which;
}

// From degree 3 on, an edge holds several DoFs, and their order matters.
TEST(Traps, NeighboursInEveryOrientation)
{
  for (unsigned way = 0; way < 16; ++way)
    for (const unsigned which : {1, 2})
      EXPECT_TRUE(equals_assembled(Space<3>(refined(turned<3>(way), which), 3))) << way;
}

// On three of these four meshes, deal.II's own Q3 space does not hold the linear functions.
TEST(Traps, OpposedEdgesIn2DAreRefused)
{
  for (unsigned cell = 0; cell < 5; ++cell)
    EXPECT_TRUE(equals_assembled(Space<2>(refined(turned<2>(0), 1 << cell), 3))) << cell;
  for (unsigned way = 1; way < 4; ++way)
    for (const unsigned which : {0, 1, 2, 4, 8, 16})
      EXPECT_TRUE(refused([&] { Space<2>(refined(turned<2>(way), which), 3).cells(); },
                          "consistently_order_cells"))
          << way << ", " << which;
}

TEST(Traps, BallAndShell)
{
  for (int cell = 0; cell < 6; ++cell) {
    EXPECT_TRUE(equals_assembled(Space<3>(refined(ball<3>(), 1 << cell), 2))) << cell;
    EXPECT_TRUE(equals_assembled(Space<3>(refined(shell<3>(), ~(1 << cell)), 2))) << cell;
  }
}

// With enough points to integrate exactly, a linear function has no residual, unless there is a gap.
TEST(Traps, CurvedHangingFacesLeaveNoGap)
{
  for (const int degree : {1, 2, 3, 4})
    for (const auto make : {ball<3>, shell<3>}) {
      const Space<3> space(refined(refined(make(), 0b110), 1 << 7), degree);
      const Numbers u = space.interpolate([](const auto &x) { return x[0] + 2 * x[1] - x[2]; });
      Numbers residual = space.matrix({nullptr, 1}, 3 * degree / 2 + 1).vmult(u);
      dealii::AffineConstraints<double> fixed;
      make_constraints(space.mapping, space.dof_handler, dealii::Functions::ZeroFunction<3>(),
                       fixed);
      for (const auto &line : fixed.get_lines())
        residual[line.index] = 0;
      EXPECT_LT(std::sqrt(dot(residual, residual)), 1e-11) << degree;
    }
}

TEST(Traps, ATornMeshIsRefused)
{
  const auto set_up = [](const auto &space, const auto &mapping) {
    return [&] {
      list_cells_with_masks(mapping, space.dof_handler, space.constraints, dealii::QGauss<1>(4));
    };
  };
  Space<3> round(refined(ball<3>(), 0b10), 3);
  for (const int degree : {1, 3})
    EXPECT_TRUE(refused(set_up(round, dealii::MappingQ<3>(degree)), "WatertightMapping"));
  round.mesh.refine_global();
  const auto stale = [&] { round.mapping.transform_unit_to_real_cell(round.mesh.last(), {}); };
  EXPECT_TRUE(refused(stale, "after each refinement"));

  const Space<2> moved(m7(), 3);
  moved.mesh.last_active()->vertex(1)[0] += 1e-6;
  EXPECT_TRUE(refused(set_up(moved, dealii::MappingQ<2>(1)), "(0.5, 0.25) lies 1.0e-06 away"));
}

TEST(Traps, APointKnowsItsCellWhateverTheSchedule)
{
  const Space<2> space(cube<2>(101), 1);
  for (const Scatter scatter : {Scatter::colors, Scatter::atomics}) {
    MatrixFree<2> matrix_free;
    matrix_free.reinit(space.cells(), {scatter});
    EXPECT_EQ(matrix_free.n_launches() > 1, scatter == Scatter::colors);
    const Numbers centres = centres_by_cell(matrix_free), points = matrix_free.quadrature_points();
    ASSERT_EQ(points.size(), 101 * 101 * 4 * 2);
    for (const auto &cell : space.mesh.active_cell_iterators())
      for (const int d : {0, 1}) {
        const unsigned c = cell->active_cell_index();
        ASSERT_NEAR(centres[2 * c + d], cell->center()[d], 1e-14);
        ASSERT_NEAR(points[8 * c + d] + points[8 * c + 6 + d], 2 * cell->center()[d], 1e-14);
      }
  }
}

TEST(Traps, AMeshFromGmsh)
{
  Mesh<3> wedge;
  MeshFile("meshes/wedge.msh").fill(wedge);
  EXPECT_TRUE(equals_assembled(Space<3>(refined(std::move(wedge), 0x249249249), 3)));
}

TEST(Traps, TheDiagonalNextToHangingNodes)
{
  for (const int degree : {1, 2}) {
    expect_diagonal_of_product(Space<3>(m15(), degree));
    expect_diagonal_of_product(Space<3>(m57(), degree, zero));
  }
  for (const int degree : {1, 2, 3, 4})
    expect_diagonal_of_product(Space<2>(m7(), degree));
}

TEST(Traps, ConstrainedEntriesDoNotLeakIn)
{
  const Space<3> space(m57(), 2, zero);
  const HelmholtzOperator<3> A(space.cells(), {});
  const Numbers poisoned = times(A, space.with_constrained(space.noise(), nan));
  EXPECT_TRUE(agree(space.with_constrained(poisoned, 0), space.matrix().vmult(space.noise())));

  const Numbers u = random_numbers(poisoned.size(), 2), v = random_numbers(poisoned.size(), 3);
  EXPECT_NEAR(dot(u, times(A, v)), dot(v, times(A, u)), 1e-12 * dot(u, times(A, u)));
}

/// Each cell comes once, in a launch of its part, and no two blocks of a launch share a DoF.
void expect_sound_schedule(const CellList<3> &list, const int batch_size, const int block_size)
{
  const Schedule schedule =
      make_schedule(list.dof_indices, list.parts, list.n_dofs, batch_size, block_size);
  const std::size_t per_cell = list.dof_indices.size() / list.size();
  std::vector<int> visits(list.size());
  for (const Launch &launch : schedule.launches) {
    std::map<Index, int> writer;
    for (int k = 0; k < (launch.end - launch.begin) * batch_size; ++k) {
      const Index cell = schedule.cells.at(launch.begin * batch_size + k);
      if (cell < 0)
        continue;
      ++visits.at(cell);
      ASSERT_EQ(list.parts[cell], launch.part);
      for (std::size_t i = 0; i < per_cell; ++i)
        if (const Index dof = list.dof_indices[cell * per_cell + i]; dof >= 0) {
          ASSERT_EQ(writer.emplace(dof, k / block_size).first->second, k / block_size) << dof;
        }
    }
  }
  EXPECT_EQ(visits, std::vector<int>(list.size(), 1));
}

TEST(Traps, NoTwoCellsOfAColourWriteOneEntry)
{
  for (const Field<3> &boundary : {Field<3>(), Field<3>(zero)}) {
    CellList<3> list = Space<3>(m57(), 2, boundary).cells();
    expect_sound_schedule(list, 1, 1);
    expect_sound_schedule(list, 14, 1);
    expect_sound_schedule(list, 4, 8);
    for (std::size_t cell = 0; cell < list.size(); ++cell)
      list.parts[cell] = int(cell % 3);
    expect_sound_schedule(list, 14, 1);
  }
}

TEST(Traps, ColoursReachTheDevice)
{
  Mesh<3> mesh = m57();
  mesh.refine_global();
  const Space<3> space(std::move(mesh), 2);
  MatrixFree<3> matrix_free;
  matrix_free.reinit(space.cells(), {Scatter::atomics});
  EXPECT_GT(count_collisions(matrix_free), 0);
  matrix_free.reinit(space.cells(), {Scatter::colors});
  EXPECT_EQ(count_collisions(matrix_free), 0);
  EXPECT_TRUE(equals_assembled(space, Scatter::colors));
}

TEST(Traps, ThePartsOfALoopAddUp)
{
  const Space<3> space(m57(), 2, zero);
  CellList<3> list = space.cells();
  for (std::size_t cell = 0; cell < list.size(); ++cell)
    list.parts[cell] = int(cell % 2 * 2); // Part 1 is empty.
  const HelmholtzOperator<3> A(list, {});
  SolverVector<double> dst = A.make_vector();
  for (const int part : {2, 1, 0})
    A.kernels->add_product(dst, SolverVector<double>(space.noise()), part, false);
  EXPECT_TRUE(agree(dst.to_host(), space.matrix().vmult(space.noise())));
}

TEST(Traps, GeneralConstraintsAreRefusedByName)
{
  for (const unsigned which : {0, 1}) {
    Space<2> space(refined(cube<2>(2), which), 2);
    const Numbers x = space.interpolate([](const auto &p) { return p[0] + 10 * p[1]; });
    const auto at = [&](const double key) {
      return std::find(x.begin(), x.end(), key) - x.begin();
    };
    dealii::AffineConstraints<double> periodic;
    periodic.add_line(at(11));
    periodic.add_entry(at(11), at(10), 1);
    space.constraints.merge(periodic);
    EXPECT_TRUE(refused([&] { space.cells(); }, "Periodic"));
  }
}

TEST(Traps, HangingNodesCannotBeForgotten)
{
  Space<2> space(m7(), 1);
  MatrixFree<2> matrix_free;
  const auto as_in_step_3 = [&] {
    matrix_free.reinit(space.mapping, space.dof_handler, space.constraints, dealii::QGauss<1>(2));
  };
  EXPECT_TRUE(refused(as_in_step_3, "list_cells_with_masks"));
  EXPECT_TRUE(refused([&] { ignore_constraints(space.cells()); }, "HangingNodes"));
  space.constraints.clear();
  EXPECT_TRUE(refused([&] { space.cells(); }, "make_hanging_node_constraints"));
}

template <int dim>
testing::AssertionResult is_refused(const Mesh<dim> &mesh,
                                    const dealii::FiniteElement<dim> &element, const char *words)
{
  dealii::DoFHandler<dim> dof_handler(mesh);
  dof_handler.distribute_dofs(element);
  return refused(
      [&] {
        list_cells_with_masks(dealii::MappingQ<dim>(1), dof_handler,
                              dealii::AffineConstraints<double>(), dealii::QGauss<1>(3));
      },
      words);
}

template <int dim>
void expect_unsupported_is_named()
{
  Mesh<dim> mesh = cube<dim>(2), simplices;
  const dealii::FE_Q<dim> q1(1);
  EXPECT_TRUE(is_refused(mesh, dealii::FE_DGQ<dim>(1), "FE_DGQ"));
  EXPECT_TRUE(is_refused(mesh, dealii::FESystem<dim>(q1, 2), "FESystem"));
  dealii::GridGenerator::subdivided_hyper_cube_with_simplices(simplices, 1);
  EXPECT_TRUE(is_refused(simplices, dealii::FE_SimplexP<dim>(1), "triangles"));
  mesh.begin_active()->set_refine_flag(dealii::RefinementCase<dim>::cut_x);
  mesh.execute_coarsening_and_refinement();
  EXPECT_TRUE(is_refused(mesh, q1, "anisotropic"));
}

TEST(Traps, OtherMeshesAndElementsAreRefusedByName)
{
  expect_unsupported_is_named<2>();
  expect_unsupported_is_named<3>();
}

TEST(Traps, SizesThatDoNotFitAreRefused)
{
  const Space<2> space(cube<2>(1), 2);
  MatrixFree<2> matrix_free;
  EXPECT_TRUE(refused([&] { matrix_free.n_dofs(); }, "reinit"));
  EXPECT_TRUE(refused([&] { matrix_free.reinit(space.cells(2)); }, "too few points"));
  EXPECT_TRUE(refused([&] { times(HelmholtzOperator<2>(space.cells(4), {}), space.noise()); },
                      "another size"));
}

TEST(Traps, OffsetsPast32Bits)
{
  const Space<3> space(m57(), 2);
  CellList<3> list = space.cells(4);
  EXPECT_TRUE(agree(apply_far_into_the_arrays(list, space.noise()),
                    space.matrix({[](const auto &) { return 1.; }, 0}, 4).vmult(space.noise())));

  for (const Index n_dofs : {Index(1) << 31, (Index(1) << 32) + 5}) {
    list.n_dofs = n_dofs;
    EXPECT_TRUE(refused([&] { MatrixFree<3>().reinit(list, {Scatter::colors}); }, "2,147,483,647"));
  }
}

} // namespace
} // namespace course::test
