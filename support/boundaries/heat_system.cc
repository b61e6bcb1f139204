#include "support/boundaries/heat_system.h"

#include "step-05-helmholtz/solve.h"
#include "step-07-multigrid/v_cycle.h"
#include "support/boundaries/samples.h"
#include "support/core/text.h"
#include "support/equation/krylov.h"
#include "support/output/timeline.h"

namespace course {
namespace {

namespace MPI = dealii::Utilities::MPI;

bool any_nonzero(const Samples &samples, const std::size_t i, const std::size_t n)
{
  const auto [begin, end] = entries_of(samples, i, n);
  return std::any_of(begin, end, [](const double value) { return value != 0; });
}

/// How much more than `u` its fluxes lose of their digits. Where a good conductor meets a fixed wall,
/// or H is huge, a flux is a small difference of large terms. A row of `A` adds up to its node's
/// conductance to the outside, so we compare that times `u` with what is left of it beside `b`.
template <int dim>
double flux_cancellation(const DistributedSystem<dim> &A, const DistributedVector<double> &u,
                         const DistributedVector<double> &b)
{
  const auto ones = A.make_free_vector(std::vector<double>(A.matrix_free.n_dofs(), 1.));
  auto conductance = A.make_vector(), exchanged = A.make_vector();
  A.vmult(conductance, ones);
  exchanged.equ_product(1, conductance, u);
  const double terms = exchanged.l1_norm(ones);
  exchanged.add(-1, b);
  return terms > 0 ? terms / exchanged.l1_norm(ones) : 1;
}

} // namespace

template <int dim>
HeatSystem<dim>::HeatSystem(const Discretization<dim> &space, const HeatData<dim> &data)
    : space(space), data(data)
{
  const auto finest = [&](const MatrixFree<dim> &matrix_free, const CellList<dim> &cells,
                          const CellValues &) {
    k = data.k.at_points(matrix_free, cells);
    a = data.a.at_points(matrix_free, cells);
    f = data.f.at_points(matrix_free, cells);
    H = on_faces(
        cells, [&](const unsigned id) { return data.is_cooled(id); },
        [&](const auto &...at) { return data.H(at...); });
    g = on_faces(
        cells, [&](const unsigned id) { return data.is_heated(id); },
        [&](const auto &...at) { return data.g(at...); });

    for (std::size_t c = 0; c < cells.size(); ++c)
      held.push_back(any_nonzero(a, c, cells.size()));
    for (const BoundaryFace &face : cells.boundary_faces)
      if (data.is_fixed(face.id))
        held[face.cell] = true;
    for (std::size_t i = 0; i < H.list.faces.size(); ++i)
      if (any_nonzero(H.values, i, H.list.faces.size()))
        held[H.list.faces[i].cell] = true;
    return conduction(matrix_free, k, a, H);
  };
  A.emplace(space, finest, CellValues(), space.problem.options.overlap);
  free.emplace(*A, held);

  const auto [least, most] = std::minmax_element(k.begin(), k.end());
  least_k = MPI::min(k.empty() ? HUGE_VAL : *least, MPI_COMM_WORLD);
  contrast = MPI::max(k.empty() ? 0 : *most, MPI_COMM_WORLD) / least_k;
  jump_level = data.k.is_constant() ? 0 : level_of_jumps(space, k);
  if (!(contrast <= 1e16))
    throw InputError(printed("the values of --diffusion differ by a factor of %.0e, and rounding "
                             "allows 1e16.",
                             contrast));
}

// The mean of H over each coarse face. `from_finest` averages over cells, in which a layer of cells
// at the face weighs less the thinner it is. So each counts in proportion to 2 to its level.
template <int dim>
FaceSamples<dim> HeatSystem<dim>::coarse_H(const CellList<dim> &cells,
                                           const CellValues &from_finest) const
{
  const auto is_cooled = [&](const unsigned id) { return data.is_cooled(id); };
  if (data.H_is_constant())
    return on_faces(cells, is_cooled, [&](const auto &...at) { return data.H(at...); });

  FaceSamples<dim> coarse = on_faces(cells, is_cooled, [](const auto &...) { return 0.; });
  const std::vector<Cell<dim>> fine = owned_cells(space.dof_handler);
  const dealii::QGauss<dim - 1> gauss(space.degree() + 1);
  for (int side = 0; side < 2 * dim; ++side) {
    std::vector<double> weights(space.dof_handler.get_triangulation().n_active_cells()),
        sums = weights;
    for (std::size_t i = 0; i < H.list.faces.size(); ++i)
      if (const Cell<dim> &cell = fine[H.list.faces[i].cell]; H.list.faces[i].side == side) {
        const auto [begin, end] = entries_of(H.values, i, H.list.faces.size());
        const double weight = weights[cell->active_cell_index()] = std::ldexp(1., cell->level());
        sums[cell->active_cell_index()] =
            weight * std::inner_product(begin, end, gauss.get_weights().begin(), 0.);
      }
    weights = from_finest(weights);
    sums = from_finest(sums);
    for (std::size_t q = 0; q < coarse.values.size(); ++q)
      if (const BoundaryFace &face =
              coarse.list.faces[q / (coarse.values.size() / coarse.list.faces.size())];
          face.side == side)
        coarse.values[q] = sums[face.cell] / weights[face.cell];
  }
  return coarse;
}

// A coarse level's few points could miss a thin conductor, or the one patch that is cooled. So below
// the finest level, a formula gives way to its means over the cells.
template <int dim>
template <typename Number>
Factory<dim, Number> HeatSystem<dim>::on_levels(const Samples &shifted_a) const
{
  return [this, &shifted_a](const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
                            const CellValues &from_finest) {
    if (is_finest(space, cells)) {
      const auto is_cooled = [&](const unsigned id) { return data.is_cooled(id); };
      return conduction<dim>(matrix_free, k, shifted_a,
                             {list_faces<dim>(cells, is_cooled, border), H.values});
    }
    const Samples coarse_k = data.k.is_constant() ? data.k.at_points(matrix_free, cells)
                                                  : from_finest(cell_means(space, k));
    const Samples coarse_a = data.a.is_constant() && free->empty()
                                 ? data.a.at_points(matrix_free, cells)
                                 : from_finest(cell_means(space, shifted_a));
    return conduction(matrix_free, coarse_k, coarse_a, coarse_H(cells, from_finest));
  };
}

// A preconditioner needs a definite operator. So on a free piece it gets a small a, which is well
// below the least eigenvalue that is not zero.
template <int dim>
auto HeatSystem<dim>::make_inverse(const Vector &inverse_diagonal) const -> Inverse
{
  Samples shifted_a = a;
  for (std::size_t q = 0; q < a.size(); ++q)
    if (free->contains(q / (a.size() / held.size())))
      shifted_a[q] = 0.1 * least_k / std::pow(space.problem.diameter(), 2);

  const Options &options = space.problem.options;
  const CycleSettings settings = cycle_settings(space, jump_level);
  if (options.preconditioner == Preconditioner::multigrid)
    return AnyPreconditioner<Vector>::from(
               make_v_cycle(*A, inverse_diagonal, on_levels<double>(shifted_a),
                            options.mixed_precision ? on_levels<float>(shifted_a) : nullptr,
                            settings))
        .vmult;
  if (free->empty())
    return make_preconditioner(*A, inverse_diagonal, options.preconditioner).vmult;
  const auto shifted = std::make_shared<const DistributedSystem<dim>>(
      space, on_levels<double>(shifted_a), CellValues(), options.overlap);
  const auto any = make_preconditioner(*shifted, inverse_diagonal, options.preconditioner);
  return [shifted, any](Vector &dst, const Vector &src) { any.vmult(dst, src); };
}

// CG stops on the preconditioned residual, which for multigrid is about the error. One that misses a
// jump may underrate the error by as much as the contrast, so we ask it for more digits.
template <int dim>
auto HeatSystem<dim>::solve(const Stopwatch &clock, Cycle &cycle) const -> Vector
{
  Vector b = A->compressed(heat_load(A->matrix_free, f, g)), u = A->make_vector();
  free->require_balance(b, data);
  if (!free->empty())
    cycle.evened_out = 0 - free->balance(b);
  cycle.remarks = free->remarks();
  b.add(1, A->right_hand_side({[](const double *) { return 0.; }, true}, A->lift()));

  Progress progress(space.problem, space.mapping, cycle.dofs);
  const double tolerance = space.problem.options.tolerance;
  const bool sees_jumps =
      jump_level == 0 && space.problem.options.preconditioner == Preconditioner::multigrid;
  progress.set_tolerance(tolerance / (sees_jumps ? 1 : std::max(1., contrast / 100)));
  if (const auto lowest = std::min_element(a.begin(), a.end());
      MPI::min(a.empty() ? 0 : *lowest, MPI_COMM_WORLD) < 0)
    progress.likely_cause = [] {
      return "The coefficient is negative, and CG needs a positive definite operator. Give a "
             "--coefficient that is 0 or more.";
    };
  progress.watch([&] {
    const Vector inverse_diagonal = Jacobi<DistributedSystem<dim>>(*A).inverse_diagonal;
    const Inverse inner = make_inverse(inverse_diagonal);
    Vector r = A->make_vector(), z = A->make_vector(), balanced = A->make_vector();
    const AnyPreconditioner<Vector> M{[&](Vector &dst, const Vector &src) {
      balanced.equ(1, src);
      free->balance(balanced);
      inner(dst, balanced);
      free->centre(dst);
    }};
    const auto error_for = [&](const Vector &residual) {
      M.vmult(z, residual);
      return z.l2_norm();
    };
    fence();
    cycle.setup_seconds = clock.seconds();

    // The solver sees a solution of about the size 1, whatever the user's units.
    double unit = b.l1_norm(inverse_diagonal) / double(cycle.dofs);
    require(std::isfinite(unit), "the data are past the range of double. Change your units.");
    space.problem.check_scale(unit);
    if (unit == 0)
      return;
    b.equ(1 / unit, b);
    const double whole = error_for(b);
    b.equ(1 / whole, b);
    unit *= whole;
    solve_definite(progress, *A, u, b, M);
    const auto find_residual = [&] {
      A->vmult(r, u);
      r.sadd(-1, 1, b);
    };
    find_residual();

    if (const double goal =
            std::max(1e-16, tolerance * std::min(1., 1000 / flux_cancellation(*A, u, b)));
        goal < std::min(progress.tolerance(), progress.last_value())) {
      progress.set_tolerance(goal);
      Vector correction = A->make_vector();
      solve_definite(progress, *A, correction, r, M);
      u.add(1, correction);
      find_residual();
    }
    cycle.iterations = progress.last_step();

    // CG's own residual goes on falling where rounding holds up the true one.
    if (const double left = error_for(r); !(left <= std::max(10 * tolerance, 1e-6)))
      throw Failure(printed("rounding leaves an error of about %.0e in the solution", left));
    u.equ(unit, u);
  });
  fence();
  cycle.iterations = cycle.iterations.value_or(0);
  cycle.solve_seconds = clock.seconds() - cycle.setup_seconds;
  return u;
}

// deal.II evaluates all data anew, at points and with normals of its own.
template <int dim>
void HeatSystem<dim>::verify(Cycle &cycle) const
{
  Form<dim> form, source;
  dealii::FEValues<dim> fe(space.mapping, space.dof_handler.get_fe(),
                           dealii::QGauss<dim>(space.degree() + 1),
                           dealii::update_quadrature_points);
  for (const Cell<dim> &cell : owned_cells(space.dof_handler)) {
    fe.reinit(cell);
    for (const dealii::Point<dim> &x : fe.get_quadrature_points())
      for (int i = 0; i < (dim + 1) * (dim + 1); ++i) {
        const bool is_last = i == (dim + 1) * (dim + 1) - 1;
        const ByRegion<dim> &entry = is_last ? data.a : data.k;
        form.matrices.push_back(i % (dim + 2) == 0 ? entry(cell->material_id(), x) : 0);
        source.matrices.push_back(is_last ? data.f(cell->material_id(), x) : 0);
      }
  }
  form.on_boundary = [&](const auto &...at) { return data.H(at...); };
  source.on_boundary = [&](const auto &...at) { return data.g(at...); };
  const Differences found = compare_with_assembled<dim>(
      space, *A, form, A->compressed(heat_load(A->matrix_free, f, g)), source);
  cycle.operator_error = found.product;
  cycle.diagonal_error = found.diagonal;
  cycle.load_error = found.load;
  cycle.lift_error = found.lift;
}

template <int dim>
auto HeatSystem<dim>::run(const Stopwatch &clock, Cycle &cycle) const -> HostVector
{
  const Options &options = space.problem.options;
  fence();
  cycle.setup_seconds = clock.seconds();
  cycle.least_diffusion = least_k;
  HostVector solution;
  if (options.time_operator)
    time_product(space, *A, cycle);
  else {
    HostVector found = A->to_host(solve(clock, cycle));
    solution.swap(found);
  }
  if (options.verify)
    verify(cycle);
  if (!options.timeline.empty()) {
    Vector src = A->make_vector(), dst = A->make_vector();
    write_timeline(options.timeline, fence, [&](const auto &mark) { A->vmult(dst, src, mark); });
  }
  return solution;
}

template class HeatSystem<2>;
template class HeatSystem<3>;

} // namespace course
