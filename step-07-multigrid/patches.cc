//: Each free fine DoF goes to the first patch that meets it, on the rank that owns it. So a
//: transfer never touches a ghost on the fine level, where the messages would be large.
//:
//: On a hanging face or edge, step 4 has swapped in the neighbour's DoFs, and those belong to other
//: points. We leave them to the neighbour. Only the vertex shared with the parent keeps its own DoF.
#include "patches.h"
#include "owners.h"

#include "step-04-hanging-nodes/mask.h"
#include "support/errors.h"

#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#include <boost/serialization/map.hpp>

namespace course {
namespace {

/// Whether a cell with the mask `bits` and `n` nodes a direction has its neighbour's DoF at `node`.
bool is_swapped(const Mask bits, const int dim, const int n, int node)
{
  bool at_corner[3] = {true, true, true}, hangs = false;
  for (int d = 0; d < dim; ++d, node /= n)
    at_corner[d] = node % n == (mask::has(bits, mask::upper, d) ? n - 1 : 0);
  for (int d = 0; d < dim; ++d)
    hangs = hangs || (mask::has(bits, mask::face, d) && at_corner[d]) ||
            (mask::has(bits, mask::edge, d) && at_corner[(d + 1) % 3] && at_corner[(d + 2) % 3]);
  return hangs && !(at_corner[0] && at_corner[1] && at_corner[2]);
}

/// Gives each free, owned DoF the first time that it is asked for, and -1 after.
template <int dim>
class FirstComer {
public:
  explicit FirstComer(const LocalCells<dim> &fine)
      : cells(fine.cells), taken(fine.partitioner->locally_owned_size())
  {
  }

  /// The DoF at `node` of cell `c`.
  int operator()(const std::size_t c, const int node)
  {
    const Index dof = indices_of(cells, c)[node];
    if (dof < 0 || dof >= Index(taken.size()) || taken[dof] ||
        (cells.masks[c] != 0 && is_swapped(cells.masks[c], dim, int(cells.nodes.size()), node)))
      return -1;
    taken[dof] = true;
    return int(dof);
  }

private:
  const CellList<dim> &cells;
  std::vector<char> taken;
};

} // namespace

//: Between two degrees there is nothing to search for. The patches are the coarse level's cells,
//: with the fine nodes as their points. If a function has several components, as it will from step
//: 10 on, each gets a patch of its own.

template <int dim>
Patches<dim> patches_between_degrees(const LocalCells<dim> &fine, const LocalCells<dim> &coarse)
{
  Patches<dim> patches;
  patches.cells.nodes = coarse.cells.nodes;
  patches.cells.points = fine.cells.nodes;
  patches.cells.masks = coarse.cells.masks;
  patches.cells.parts.resize(patches.cells.size());
  patches.cells.dof_indices = coarse.cells.dof_indices;
  for (Index &i : patches.cells.dof_indices)
    i = coarse.global(i);

  FirstComer<dim> claim(fine);
  patches.fine_indices.reserve(fine.cells.dof_indices.size());
  for (std::size_t c = 0; c < fine.cells.masks.size(); ++c)
    for (int node = 0, n = int(dofs_per_cell(fine.cells)); node < n; ++node)
      patches.fine_indices.push_back(claim(c, node));
  return patches;
}

//: Between two meshes, a rank must fetch what it needs to know of the coarse cells above its own.
//: Each rank indexes its own coarse cells, and all ranks tell each other their first. Then come two
//: rounds of messages: the questions, and the answers.

namespace {

/// What a rank must know of coarse cells: the mask of each, and then its global DoF numbers.
using Records = std::map<dealii::CellId, std::vector<Index>>;

template <int dim>
std::vector<dealii::CellId> owned_ids(const dealii::Triangulation<dim> &mesh)
{
  std::vector<dealii::CellId> ids;
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned())
      ids.push_back(cell->id());
  return ids;
}

/// The records of the coarse cells that hold the cells `ids`, wherever they live, and of our own.
template <int dim>
Records fetch_records(const std::vector<dealii::CellId> &ids, const LocalCells<dim> &coarse,
                      const dealii::Triangulation<dim> &coarse_mesh)
{
  namespace MPI = dealii::Utilities::MPI;
  Records records;
  for (const dealii::CellId &id : owned_ids(coarse_mesh)) {
    const std::size_t c = records.size() * coarse.cells.components;
    std::vector<Index> &record = records[id] = {coarse.cells.masks[c]};
    for (int v = 0; v < coarse.cells.components << dim; ++v)
      record.push_back(coarse.global(indices_of(coarse.cells, c)[v]));
  }

  const auto rank_from = ranks_by_first_cell(records);
  const unsigned me = MPI::this_mpi_process(MPI_COMM_WORLD);
  std::map<unsigned, std::vector<dealii::CellId>> questions;
  for (const dealii::CellId &id : ids)
    if (const unsigned owner = last_up_to(rank_from, id).second; owner != me)
      questions[owner].push_back(id);
  std::map<unsigned, Records> answers;
  for (const auto &[asker, asked] : MPI::some_to_some(MPI_COMM_WORLD, questions))
    for (const dealii::CellId &id : asked)
      answers[asker].insert(last_up_to(records, id));
  for (auto &[owner, answer] : MPI::some_to_some(MPI_COMM_WORLD, answers))
    records.merge(answer);
  return records;
}

} // namespace

//: A `CellId` lists which child was taken on each level, from the unrefined cell down. Along each
//: axis, vertex $v$ of child $c$ is point $c + v$ of the patch's three. Vertex $v$ of a cell that
//: stays as it is, is point $2v$: as if each of its vertices belonged to the child in that corner.

template <int dim>
Patches<dim> patches_between_meshes(const LocalCells<dim> &fine, const LocalCells<dim> &coarse,
                                    const dealii::Triangulation<dim> &fine_mesh,
                                    const dealii::Triangulation<dim> &coarse_mesh)
{
  const std::vector<dealii::CellId> ids = owned_ids(fine_mesh);
  const Records records = fetch_records(ids, coarse, coarse_mesh);

  Patches<dim> patches;
  patches.cells.nodes = {0, 1};
  patches.cells.points = {0, 0.5, 1};
  constexpr std::size_t n_points = dim == 2 ? 9 : 27;
  const int components = fine.cells.components;
  FirstComer<dim> claim(fine);
  for (std::size_t c = 0; c < ids.size(); ++c) {
    const auto &[coarse_id, record] = last_up_to(records, ids[c]);
    const bool stays = coarse_id == ids[c];
    require(stays || coarse_id.is_parent_of(ids[c]),
            "two meshes of the hierarchy differ by more than one level.");
    if (c == 0 || !coarse_id.is_parent_of(ids[c - 1])) { // Siblings follow each other.
      patches.cells.masks.insert(patches.cells.masks.end(), components, Mask(record[0]));
      patches.cells.dof_indices.insert(patches.cells.dof_indices.end(), record.begin() + 1,
                                       record.end());
      patches.fine_indices.resize(patches.fine_indices.size() + components * n_points, -1);
    }
    int *points = &patches.fine_indices[patches.fine_indices.size() - components * n_points];
    const auto path = ids[c].get_child_indices();
    for (int v = 0; v < 1 << dim; ++v) {
      const int child = stays ? v : path[path.size() - 1];
      const auto along = [&](const int d) { return (child >> d & 1) + (v >> d & 1); };
      for (int k = 0; k < components; ++k)
        if (const int dof = claim(c * components + k, v); dof >= 0)
          points[k * n_points + along(0) + 3 * along(1) + 9 * along(2)] = dof;
    }
  }
  patches.cells.parts.resize(patches.cells.size());
  return patches;
}

template decltype(patches_between_degrees<2>) patches_between_degrees<2>;
template decltype(patches_between_degrees<3>) patches_between_degrees<3>;
template decltype(patches_between_meshes<2>) patches_between_meshes<2>;
template decltype(patches_between_meshes<3>) patches_between_meshes<3>;

} // namespace course
