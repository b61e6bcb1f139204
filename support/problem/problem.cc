#include "support/problem/problem.h"

#include "support/core/text.h"
#include "support/dealii_versions.h"
#include "support/mesh/mesh_file.h"
#include "support/mesh/second_order.h"
#include "support/output/status.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/distributed/tria_base.h>
#include <deal.II/fe/fe_nothing.h>
#include <deal.II/fe/fe_values.h>
#include <deal.II/grid/grid_generator.h>

#include <cmath>
#include <limits>

namespace course {
namespace {

using namespace dealii;

/// The hosts' memory for all ranks. It counts on no more for any than the poorest one has.
double memory_of_ranks([[maybe_unused]] const MPI_Comm ranks)
{
  double bytes = memory_of_machine();
#ifdef DEAL_II_WITH_MPI
  if (ranks != MPI_COMM_SELF) {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(ranks, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const double share = bytes / Utilities::MPI::n_mpi_processes(machine);
    MPI_Comm_free(&machine);
    bytes = Utilities::MPI::min(share, ranks) * Utilities::MPI::n_mpi_processes(ranks);
  }
#endif
  return bytes;
}

/// Throws an InputError if the children of `cell`, that many `levels` down, would be too thin for
/// their coordinates to tell their vertices well apart.
template <typename Cell>
void require_digits(const Cell &cell, const int levels)
{
  const double edge = std::ldexp(cell->minimum_vertex_distance(), -levels);
  if (edge < 1e-13 * cell->center().norm())
    throw InputError(
        "the cells near " + coordinates(cell->center(), cell->diameter()) +
        " would be smaller than 1e-13 of their coordinates, which is the limit. Move " +
        "the mesh to the origin, or lower --refinements or --cycles.");
}

/// Gives the built-in `mesh` the boundaries `names`. `which` picks one for a face and its number.
template <int dim, typename Which>
MeshNames name_boundaries(Triangulation<dim> &mesh, const std::vector<std::string> &names,
                          const Which &which)
{
  MeshNames result;
  result.boundary_ids.clear();
  for (const auto &cell : mesh.active_cell_iterators())
    for (const unsigned f : cell->face_indices())
      if (cell->at_boundary(f)) {
        cell->face(f)->set_boundary_id(1 + which(cell->face(f), f));
        result.boundary_ids.insert(cell->face(f)->boundary_id());
      }
  for (const unsigned id : result.boundary_ids)
    result.boundaries.push_back({names[id - 1], 0, {id}});
  return result;
}

/// Fills `mesh` with its coarse cells, and returns the names of its parts.
template <int dim>
MeshNames make_coarse_mesh(const Options &options, Triangulation<dim> &mesh)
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
    options.mesh_file->fill(mesh);

  if (options.mesh == "cube")
    return name_boundaries(mesh, {"xmin", "xmax", "ymin", "ymax", "zmin", "zmax"},
                           [](const auto &, const unsigned f) { return f; });
  if (options.mesh == "shell")
    return name_boundaries(mesh, {"inner", "outer"}, [](const auto &face, unsigned) {
      return face->vertex(0).norm() > 0.75;
    });
  return options.mesh_file ? options.mesh_file->names : MeshNames();
}

/// About the diameter of the domain.
template <int dim>
double diameter_of(const Triangulation<dim> &mesh)
{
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
Problem<dim>::Problem(const Options &options, Triangulation<dim> &mesh, GpuProbe gpu,
                      const std::function<void(const MeshNames &)> &prepare)
    : options(with_dim(options, dim)), names(make_coarse_mesh(options, mesh)), mesh(mesh),
      gpu(std::move(gpu)), length((prepare ? prepare(names) : void(), diameter_of(mesh))),
      a(make_coefficient<dim>(options, length)), f("--rhs", options.rhs, length),
      g("--boundary", options.boundary, length)
{
  if (!options.exact.empty())
    u.emplace("--exact", options.exact, length);

  const int later = options.refines_globally() ? options.cycles - 1 : 0;
  const auto n_cells = static_cast<double>(mesh.n_global_active_cells());
  check_size(this->options, extent(std::ldexp(n_cells, dim * (options.refinements + later))),
             resources(), later > 0 ? "the last cycle's mesh" : "the mesh");
  for (const auto &cell : mesh.active_cell_iterators())
    require_digits(cell, options.refinements + later);
  show_stage("refining the mesh",
             std::ldexp(n_cells, dim * options.refinements) * std::pow(options.degree, dim));
  mesh.refine_global(options.refinements);
  show_status("");
}

template <int dim>
int Problem<dim>::mapping_degree() const
{
  return is_round() ? options.degree : Bulges<dim>::of(mesh) ? 2 : 1;
}

template <int dim>
Extent Problem<dim>::extent(const double n_cells) const
{
  // Refinement rounds the vertices, so far from the origin even a box is not quite affine.
  bool is_affine = !is_round() && mapping_degree() == 1;
  for (const auto &cell : mesh.cell_iterators_on_level(0)) {
    const Point<dim> centre = cell->center();
    for (const unsigned v : cell->vertex_indices())
      is_affine = is_affine && centre.norm() < 100 * length &&
                  centre.distance((cell->vertex(v) + cell->vertex(v ^ ((1 << dim) - 1))) / 2) <=
                      1e-14 * length;
  }

  // Cells that are flagged count as refined.
  const auto level = [](const auto &cell) {
    return cell->level() + int(bool(cell->refine_flag_set()));
  };
  double n_hanging_faces = 0;
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned() && !options.refines_globally())
      for (const unsigned f : cell->face_indices())
        if (!cell->at_boundary(f) && cell->neighbor(f)->is_active() &&
            level(cell->neighbor(f)) < level(cell))
          n_hanging_faces += cell->refine_flag_set() ? 1 << (dim - 1) : 1;

  const MPI_Comm ranks = communicator(mesh);
  return {n_cells,
          static_cast<double>(mesh.n_cells(0)),
          is_affine,
          mapping_degree(),
          n_ranks(ranks),
          bool(gpu),
          Utilities::MPI::sum(n_hanging_faces, ranks),
          dynamic_cast<const parallel::TriangulationBase<dim> *>(&mesh) != nullptr};
}

template <int dim>
Resources Problem<dim>::resources() const
{
  const MPI_Comm ranks = communicator(mesh);
  // Ranks may share a GPU, so each holds its bytes until all have asked for theirs.
  const auto gpu_has_room = [this, ranks](const double bytes) {
    return gpu(bytes, [&](const bool fits) { return Utilities::MPI::min(int(fits), ranks) == 1; });
  };
  return {memory_of_ranks(ranks),
          static_cast<double>(std::numeric_limits<types::global_dof_index>::max()), gpu_has_room};
}

template <int dim>
Footprint Problem<dim>::footprint() const
{
  return estimate_memory(options, extent(static_cast<double>(mesh.n_global_active_cells())));
}

template <int dim>
void Problem<dim>::refine(const Estimator &estimate)
{
  const MPI_Comm ranks = communicator(mesh);
  Vector<float> indicators(mesh.n_active_cells());
  float threshold = 0;
  const double n_dofs = double(mesh.n_global_active_cells()) * std::pow(options.degree, dim);
  if (options.adaptive) {
    show_stage("estimating the error", n_dofs);
    estimate(indicators);
    // A threshold, unlike a fraction of the cells, treats mirror images alike whatever the
    // round-off. So every back end and every number of ranks flags the same cells. It lies just
    // below a quarter, which is what a cell of half the size often has exactly.
    threshold = 0.2499F * Utilities::MPI::max(indicators.linfty_norm(), ranks);
  }
  const Expression<dim> where("--refine-where",
                              options.refine_where.empty() ? "1" : options.refine_where, length);

  double n_flagged = 0;
  int depth = 0;
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned() && indicators[cell->active_cell_index()] >= threshold &&
        where.value(centre_of(cell)) > 0) {
      require_digits(cell, 1);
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
  const double n_split = Utilities::MPI::sum(n_flagged, ranks);
  check_size(options,
             extent(static_cast<double>(mesh.n_global_active_cells()) + ((1 << dim) - 1) * n_split),
             resources(), "the next mesh");
  show_stage("refining the mesh",
             n_dofs + ((1 << dim) - 1) * n_split * std::pow(options.degree, dim));
  mesh.execute_coarsening_and_refinement();
  show_status("");
}

template <int dim>
void Problem<dim>::check_scale(const double size) const
{
  if (!(size < 1e-250))
    return;
  // The size may itself have underflowed, so we look at the data too.
  const auto is_tiny = [](const double value) { return value != 0 && std::abs(value) < 1e-200; };
  bool tiny = size > 0;
  for (const auto &cell : mesh.active_cell_iterators()) {
    tiny = tiny || is_tiny(f.value(cell->center()));
    for (const auto &face : cell->face_iterators())
      if (cell->is_locally_owned() && face->at_boundary())
        tiny = tiny || is_tiny(g.value(face->vertex(0)));
  }
  if (tiny)
    throw InputError("--rhs and --boundary are so small that their integrals leave the range of "
                     "double. Change your units.");
}

template <int dim>
double Problem<dim>::blindness(const Mapping<dim> &mapping) const
{
  // Up to this contrast, the tolerance needs no help.
  constexpr double harmless = 100;
  double worst = harmless;
  Point<dim> place;
  const FE_Nothing<dim> nothing;
  FEValues<dim> fe(mapping, nothing, QGauss<dim>(options.degree + 1), update_quadrature_points);
  std::vector<double> values(fe.n_quadrature_points);
  for (const auto &cell : mesh.active_cell_iterators()) {
    // The Laplace term weighs at least as much as this coefficient would.
    const double laplace = 10 * dim / std::pow(cell->diameter(), 2);
    if (!cell->is_locally_owned() || a.is_constant() || a.largest_so_far() < harmless * laplace)
      continue;
    fe.reinit(cell);
    a.value_list(fe.get_quadrature_points(), values);
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    if (const double contrast = *most / (std::max(*least, 0.) + laplace); contrast > worst) {
      worst = contrast;
      place = cell->center();
    }
  }
  if (worst > 1e10)
    throw Failure("the coefficient jumps too far inside the cell around " +
                  coordinates(place, length) + ": double precision cannot hold both its parts.\n" +
                  "Put the jump on faces of the cells, or make it smaller.");
  return Utilities::MPI::max(worst, communicator(mesh)) / harmless;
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
                   lowest, coordinates(place, length).c_str());
  if (options.preconditioner == Preconditioner::multigrid)
    return "Likely causes are a coefficient that jumps inside coarse cells or is negative "
           "somewhere, or very flat cells. Try --preconditioner chebyshev.";
  return "Likely causes are data near the end of the range of double, a coefficient that jumps by "
         "many orders or is negative somewhere, or very flat cells. Try another --preconditioner "
         "or --tolerance.";
}

template class Problem<2>;
template class Problem<3>;

} // namespace course
