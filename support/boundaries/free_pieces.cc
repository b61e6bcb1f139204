#include "support/boundaries/free_pieces.h"

#include "step-09-boundaries/device.h"
#include "support/core/groups.h"
#include "support/core/text.h"

#include <deal.II/fe/fe_nothing.h>

#include <numeric>

namespace course {
namespace {

/// For each vertex of the unrefined mesh, one that stands for all which cells join it to.
template <int dim>
std::vector<unsigned> connected_vertices(const dealii::Triangulation<dim> &mesh)
{
  unsigned n = 0;
  for (const auto &cell : mesh.cell_iterators_on_level(0))
    for (const unsigned v : cell->vertex_indices())
      n = std::max(n, cell->vertex_index(v) + 1);
  Groups vertices(n);
  for (const auto &cell : mesh.cell_iterators_on_level(0))
    for (const unsigned v : cell->vertex_indices())
      vertices.join(cell->vertex_index(v), cell->vertex_index(0));
  std::vector<unsigned> leaders(n);
  for (unsigned v = 0; v < n; ++v)
    leaders[v] = vertices.leader(v);
  return leaders;
}

/// The integrals of f and g together, and of their sizes, over the cells for which `counts`.
/// The quadrature and the mapping are finer than the solver's.
template <int dim, typename Counts>
std::pair<double, double> heat_entering(const Space<dim> &space, const HeatData<dim> &data,
                                        const Counts &counts)
{
  using namespace dealii;
  const Triangulation<dim> &mesh = space.dof_handler.get_triangulation();
  const WatertightMapping<dim> mapping(
      mesh, data.problem.options.mesh_is_file() ? 1 : space.degree() + 3);
  const FE_Nothing<dim> nothing;
  const UpdateFlags flags = update_quadrature_points | update_JxW_values;
  FEValues<dim> inside(mapping, nothing, QGauss<dim>(space.degree() + 6), flags);
  FEFaceValues<dim> face(mapping, nothing, QGauss<dim - 1>(space.degree() + 6),
                         flags | update_normal_vectors);
  double sum = 0, size = 0;
  const auto add = [&](const double heat) {
    sum += heat;
    size += std::abs(heat);
  };
  std::size_t c = 0;
  for (const auto &cell : mesh.active_cell_iterators()) {
    if (!cell->is_locally_owned() || !counts(c++))
      continue;
    inside.reinit(cell);
    for (const unsigned q : inside.quadrature_point_indices())
      add(data.f(cell->material_id(), inside.quadrature_point(q)) * inside.JxW(q));
    for (const unsigned side : cell->face_indices())
      if (const unsigned id = cell->face(side)->boundary_id(); data.is_heated(id)) {
        face.reinit(cell, side);
        for (const unsigned q : face.quadrature_point_indices())
          add(data.g(id, face.quadrature_point(q), face.normal_vector(q)) * face.JxW(q));
      }
  }
  return {Utilities::MPI::sum(sum, MPI_COMM_WORLD), Utilities::MPI::sum(size, MPI_COMM_WORLD)};
}

} // namespace

template <int dim>
FreePieces<dim>::FreePieces(const DistributedSystem<dim> &A, const std::vector<bool> &held)
    : space(A.space)
{
  const dealii::Triangulation<dim> &mesh = space.dof_handler.get_triangulation();
  const std::vector<unsigned> leaders = connected_vertices(mesh);
  std::vector<Cell<dim>> cells;
  std::vector<unsigned> leader_of_cell;
  std::vector<int> is_held(leaders.size());
  for (const auto &cell : space.dof_handler.active_cell_iterators())
    if (cell->is_locally_owned()) {
      typename dealii::Triangulation<dim>::cell_iterator root = cell;
      while (root->level() > 0)
        root = root->parent();
      leader_of_cell.push_back(leaders[root->vertex_index(0)]);
      is_held[leader_of_cell.back()] |= int(held[cells.size()]);
      cells.push_back(cell);
    }
  MPI_Allreduce(MPI_IN_PLACE, is_held.data(), int(is_held.size()), MPI_INT, MPI_MAX,
                MPI_COMM_WORLD);

  std::map<unsigned, int> piece_of_leader;
  for (const auto &cell : mesh.cell_iterators_on_level(0)) {
    const unsigned leader = leaders[cell->vertex_index(0)];
    const int piece = is_held[leader] != 0 ? -1 : int(pieces.size());
    if (piece_of_leader.emplace(leader, piece).second && piece >= 0)
      pieces.push_back(
          {{},
           {},
           "the piece of the mesh around " + coordinates(cell->center(), cell->diameter())});
  }
  if (piece_of_leader.size() == 1 && !pieces.empty())
    pieces[0].place = "the mesh";
  require(pieces.size() <= 100,
          "nothing holds the solution on more than 100 pieces of the mesh, "
          "which is the limit. Give them --dirichlet or --robin, or join them.");
  for (const unsigned leader : leader_of_cell)
    piece_of_cell.push_back(piece_of_leader[leader]);

  std::vector<dealii::types::global_dof_index> dofs(space.dof_handler.get_fe().dofs_per_cell);
  for (int p = 0; p < int(pieces.size()); ++p) {
    std::vector<double> at_dofs(A.matrix_free.n_dofs());
    Samples in_cells(cells.size());
    for (std::size_t c = 0; c < cells.size(); ++c)
      if (piece_of_cell[c] == p) {
        in_cells[c] = 1;
        cells[c]->get_dof_indices(dofs);
        for (const auto dof : dofs)
          if (A.partitioner->in_local_range(dof))
            at_dofs[A.partitioner->global_to_local(dof)] = 1;
      }
    auto &[ones, weights, place] = pieces[p];
    ones = A.make_free_vector(at_dofs);
    weights = A.compressed(heat_load(A.matrix_free, in_cells));
    weights.equ(1 / (weights * ones), weights);
  }
}

template <int dim>
std::vector<std::string> FreePieces<dim>::remarks() const
{
  std::vector<std::string> sentences;
  sentences.reserve(pieces.size());
  for (const Piece &piece : pieces)
    sentences.push_back("Nothing holds the solution on " + piece.place + ", so it has the mean 0.");
  return sentences;
}

// The data may balance where our sums do not. A finer sum shows how far ours can be trusted.
template <int dim>
void FreePieces<dim>::require_balance(const Vector &load, const HeatData<dim> &data) const
{
  constexpr double slack = 1e-4;
  for (int p = 0; p < int(pieces.size()); ++p) {
    const double ours = load * pieces[p].ones;
    if (std::abs(ours) <= slack * load.l1_norm(pieces[p].ones))
      continue;
    const auto [finer, size] =
        heat_entering(space, data, [&](const std::size_t c) { return piece_of_cell[c] == p; });
    if (!(std::abs(finer) <= slack * size + std::abs(finer - ours)))
      throw InputError(printed(
          "there is no steady state: nothing holds the solution on %s, and its sources and fluxes "
          "add up to %.4g, not to 0.\nGive it --dirichlet or --robin on some boundary, or a "
          "--coefficient; or make --rhs and --neumann balance.",
          pieces[p].place.c_str(), finer));
  }
}

template <int dim>
double FreePieces<dim>::balance(Vector &residual) const
{
  double taken = 0;
  for (const Piece &piece : pieces) {
    const double excess = residual * piece.ones;
    residual.add(-excess, piece.weights);
    taken += excess;
  }
  return taken;
}

template <int dim>
void FreePieces<dim>::centre(Vector &u) const
{
  for (const Piece &piece : pieces)
    u.add(-(u * piece.weights), piece.ones);
}

template class FreePieces<2>;
template class FreePieces<3>;

} // namespace course
