#include "support/problem.h"

#include "support/dealii_versions.h"
#include "support/mesh_file.h"
#include "support/problem_size.h"
#include "support/text.h"

#include <deal.II/grid/grid_generator.h>

#include <cmath>
#include <limits>

namespace course {
namespace {

using namespace dealii;

/// Counts on no more memory for any rank than the one with the smallest share has.
Resources resources([[maybe_unused]] const MPI_Comm ranks)
{
  Resources result{memory_of_machine(), 1,
                   static_cast<double>(std::numeric_limits<types::global_dof_index>::max())};
#ifdef DEAL_II_WITH_MPI
  if (ranks != MPI_COMM_SELF) {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(ranks, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const double share = result.bytes / Utilities::MPI::n_mpi_processes(machine);
    MPI_Comm_free(&machine);
    result.n_ranks = static_cast<int>(Utilities::MPI::n_mpi_processes(ranks));
    result.bytes = Utilities::MPI::min(share, ranks) * result.n_ranks;
  }
#endif
  return result;
}

/// Fills `mesh` with its coarse cells, and returns about the diameter of the domain.
template <int dim>
double make_coarse_mesh(const Options &options, Triangulation<dim> &mesh)
{
  if (options.mesh == "cube")
    GridGenerator::hyper_cube(mesh);
  else if (options.mesh == "corner")
    GridGenerator::hyper_L(mesh);
  else if (options.mesh == "ball")
    GridGenerator::hyper_ball(mesh);
  else if (options.mesh == "shell")
    GridGenerator::hyper_shell(mesh, Point<dim>(), 0.5, 1., 6);
  else
    read_mesh_file(options.mesh, mesh);

  double diameter = 0;
  for (const Point<dim> &vertex : mesh.get_vertices())
    diameter = std::max(diameter, vertex.distance(mesh.get_vertices()[0]));
  return diameter;
}

template <int dim>
Expression<dim> make_coefficient(const Options &options, const double diameter)
{
  if (options.coefficient.empty())
    return Expression<dim>([](const Point<dim> &x) { return 10 / (0.05 + 2 * x.square()); });
  return Expression<dim>("--coefficient", options.coefficient, diameter);
}

Options with_dim(Options options, const int dim)
{
  options.dim = dim;
  return options;
}

} // namespace

template <int dim>
Problem<dim>::Problem(const Options &options, Triangulation<dim> &mesh)
    : options(with_dim(options, dim)), mesh(mesh), diameter(make_coarse_mesh(options, mesh)),
      cell_mapping(options.mesh == "ball" || options.mesh == "shell" ? options.degree : 1),
      a(make_coefficient<dim>(options, diameter)), f("--rhs", options.rhs, diameter),
      g("--boundary", options.boundary, diameter)
{
  if (!options.exact.empty())
    u.emplace("--exact", options.exact, diameter);

  const int later = options.refines_globally() ? options.cycles - 1 : 0;
  const auto n_cells = static_cast<double>(mesh.n_global_active_cells());
  check_size(this->options, std::ldexp(n_cells, dim * (options.refinements + later)),
             resources(communicator(mesh)), later > 0 ? "the last cycle's mesh" : "the mesh");
  mesh.refine_global(options.refinements);
}

template <int dim>
void Problem<dim>::refine(const Estimator &estimate)
{
  const MPI_Comm ranks = communicator(mesh);
  Vector<float> indicators(mesh.n_active_cells());
  float threshold = 0;
  if (options.adaptive) {
    estimate(indicators);
    // A threshold, unlike a fraction of the cells, treats mirror images alike whatever the
    // round-off. So every back end and every number of ranks flags the same cells.
    threshold = Utilities::MPI::max(indicators.linfty_norm(), ranks) / 4;
  }
  const Expression<dim> where("--refine-where",
                              options.refine_where.empty() ? "1" : options.refine_where);

  double n_flagged = 0;
  int depth = 0;
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned() && indicators[cell->active_cell_index()] >= threshold &&
        where.value(cell->center()) > 0) {
      cell->set_refine_flag();
      n_flagged += 1;
      depth = std::max(depth, cell->level() + 1);
    }

  // These are p4est's limits. Past them, round-off spoils the cells' geometry in any case.
  const int max_depth = dim == 3 && ranks != MPI_COMM_SELF ? 18 : 29;
  if (Utilities::MPI::max(depth, ranks) > max_depth)
    throw InputError(printed("a cell would be refined more than %d times, which is the limit. "
                             "Lower --cycles.",
                             max_depth));
  check_size(options,
             static_cast<double>(mesh.n_global_active_cells()) +
                 ((1 << dim) - 1) * Utilities::MPI::sum(n_flagged, ranks),
             resources(ranks), "the next mesh");
  mesh.execute_coarsening_and_refinement();
}

template <int dim>
void Problem<dim>::check_scale(const double rhs_norm) const
{
  if (!(rhs_norm < 1e-130))
    return;
  // The norm may itself have underflowed, so we look at the data too.
  const auto is_tiny = [](const double value) { return value != 0 && std::abs(value) < 1e-100; };
  bool tiny = rhs_norm > 0;
  for (const auto &cell : mesh.active_cell_iterators()) {
    tiny = tiny || is_tiny(f.value(cell->center()));
    for (const auto &face : cell->face_iterators())
      if (cell->is_locally_owned() && face->at_boundary())
        tiny = tiny || is_tiny(g.value(face->vertex(0)));
  }
  if (tiny)
    throw InputError("--rhs and --boundary are so small that their squares leave the range of "
                     "double. Change your units.");
}

template <int dim>
std::string Problem<dim>::likely_cause_of_failure() const
{
  // Other ranks' cells count too, however coarse they are here: only one rank's message is shown.
  double lowest = 0;
  Point<dim> place;
  for (const auto &cell : mesh.active_cell_iterators())
    for (const unsigned v : cell->vertex_indices()) {
      const Point<dim> x = cell->center() + 0.6 * (cell->vertex(v) - cell->center());
      try {
        if (const double value = a.value(x); value < lowest) {
          lowest = value;
          place = x;
        }
      } catch (const InputError &error) {
        return error.what();
      }
    }
  if (lowest < 0)
    return printed("The coefficient is negative, %.4g at %s, and CG needs a positive definite "
                   "operator. Give a --coefficient that is 0 or more.",
                   lowest, coordinates(place).c_str());
  if (options.preconditioner == Preconditioner::multigrid && options.mixed_precision)
    return "Likely causes are data beyond the range of float, a coefficient that is negative "
           "somewhere, or very flat cells. Try --precision double.";
  return "Likely causes are data near the end of the range of double, a coefficient that is "
         "negative somewhere, or very flat cells. Try another --preconditioner or --tolerance.";
}

template class Problem<2>;
template class Problem<3>;

} // namespace course
