//: Between two meshes, a rank must fetch what it needs to know of the coarse cells above its own.
#include "patches.h"
#include "owners.h"

#include "step-03-fe-evaluation/list_cells.h"

#include <algorithm>

namespace course {
namespace {

namespace MPI = dealii::Utilities::MPI;

/// What a rank must know of a coarse cell: its level, its mask, and then its DoF indices.
using Record = std::vector<Index>;

//: Each rank indexes its own coarse cells, and all ranks tell each other their first. Then come two
//: rounds of messages: the questions, and the answers.

/// For each of the `ids`, the record of the coarse cell that holds it, wherever that lives.
template <int dim>
std::vector<Record> fetch_records(const std::vector<dealii::CellId> &ids,
                                  const dealii::DoFHandler<dim> &coarse, const CellList<dim> &cells)
{
  std::map<dealii::CellId, Record> mine;
  const Index n = coarse.get_fe().dofs_per_cell;
  for (const auto &cell : coarse.active_cell_iterators())
    if (const auto c = Index(mine.size()); cell->is_locally_owned()) {
      Record &record = mine[cell->id()] = {cell->level(), cells.masks[c]};
      record.insert(record.end(), &cells.dof_indices[c * n], &cells.dof_indices[c * n] + n);
    }

  const auto rank_from = ranks_by_first_cell(mine);

  const unsigned me = MPI::this_mpi_process(MPI_COMM_WORLD);
  std::map<unsigned, std::vector<dealii::CellId>> questions;
  for (const dealii::CellId &id : ids)
    if (const unsigned owner = last_up_to(rank_from, id); owner != me)
      questions[owner].push_back(id);
  std::map<unsigned, std::vector<Record>> answers;
  for (const auto &[asker, asked] : MPI::some_to_some(MPI_COMM_WORLD, questions))
    for (const dealii::CellId &id : asked)
      answers[asker].push_back(last_up_to(mine, id));
  answers = MPI::some_to_some(MPI_COMM_WORLD, answers);

  std::vector<Record> records;
  std::map<unsigned, std::size_t> n_used;
  for (const dealii::CellId &id : ids) {
    const unsigned owner = last_up_to(rank_from, id);
    records.push_back(owner == me ? last_up_to(mine, id) : answers[owner][n_used[owner]++]);
  }
  return records;
}

//: Each free fine DoF goes to the first patch that meets it, on the rank that owns it. So a
//: transfer never touches a ghost on the fine level, where the messages would be large.

/// Gives each free, owned DoF its local number the first time that it is asked for, and -1 after.
template <int dim>
class FirstComer {
public:
  explicit FirstComer(const Space<dim> &space)
      : space(space), owned(space.dof_handler.locally_owned_dofs()), taken(owned.n_elements())
  {
  }

  int operator()(const Index dof)
  {
    if (!owned.is_element(dof) || space.constraints.is_constrained(dof))
      return -1;
    const auto local = owned.index_within_set(dof);
    if (taken[local])
      return -1;
    taken[local] = true;
    return int(local);
  }

private:
  const Space<dim> &space;
  const dealii::IndexSet &owned;
  std::vector<bool> taken;
};

//: Along each axis, vertex $v$ of child $c$ is point $c + v$ of the patch's three. Vertex $v$ of a
//: cell that stays as it is, is point $2v$: as if each of its vertices belonged to the child in
//: that corner.

template <int dim>
Patches<dim> patches_between_meshes(const Space<dim> &fine, const Space<dim> &coarse,
                                    const CellList<dim> &coarse_cells)
{
  std::vector<Cell<dim>> cells;
  std::vector<dealii::CellId> ids;
  for (const auto &cell : fine.dof_handler.active_cell_iterators())
    if (cell->is_locally_owned()) {
      cells.push_back(cell);
      ids.push_back(cell->id());
    }
  const std::vector<Record> records = fetch_records(ids, coarse.dof_handler, coarse_cells);

  Patches<dim> patches;
  patches.cells.nodes = {0, 1};
  patches.cells.points = {0, 0.5, 1};
  constexpr std::size_t n_points = dim == 2 ? 9 : 27;
  FirstComer<dim> claim(fine);
  for (std::size_t c = 0; c < cells.size(); ++c) {
    // Siblings follow each other, and share a patch.
    const Record &record = records[c];
    if (c == 0 || record != records[c - 1]) {
      patches.cells.masks.push_back(Mask(record[1]));
      patches.cells.dof_indices.insert(patches.cells.dof_indices.end(), record.begin() + 2,
                                       record.end());
      patches.fine_indices.resize(patches.fine_indices.size() + n_points, -1);
    }
    int *points = &patches.fine_indices[patches.fine_indices.size() - n_points];
    const int n_levels_finer = cells[c]->level() - int(record[0]);
    require(n_levels_finer <= 1, "two meshes of the hierarchy differ by more than one level.");
    for (const unsigned v : cells[c]->vertex_indices()) {
      const unsigned child =
          n_levels_finer == 0 ? v : ids[c].get_child_indices()[cells[c]->level() - 1];
      const auto along = [&](const int d) { return (child >> d & 1) + (v >> d & 1); };
      if (const int dof = claim(cells[c]->vertex_dof_index(v, 0)); dof >= 0)
        points[along(0) + 3 * along(1) + 9 * along(2)] = dof;
    }
  }
  return patches;
}

//: Between two degrees there is nothing to search for. The patches are the coarse level's cells,
//: with the fine nodes as their points.

template <int dim>
Patches<dim> patches_between_degrees(const Space<dim> &fine, const CellList<dim> &coarse_cells)
{
  Patches<dim> patches;
  patches.cells.nodes = coarse_cells.nodes;
  patches.cells.points = nodes_of(fine.dof_handler.get_fe());
  patches.cells.masks = coarse_cells.masks;
  patches.cells.dof_indices = coarse_cells.dof_indices;

  LexicographicIndices<dim> lexicographic(fine.dof_handler);
  std::vector<Index> indices(fine.dof_handler.get_fe().dofs_per_cell);
  FirstComer<dim> claim(fine);
  for (const auto &cell : fine.dof_handler.active_cell_iterators())
    if (cell->is_locally_owned()) {
      lexicographic.get(cell, indices.data());
      for (const Index dof : indices)
        patches.fine_indices.push_back(claim(dof));
    }
  return patches;
}

} // namespace

template <int dim>
Patches<dim> find_patches(const Space<dim> &fine, const Space<dim> &coarse,
                          const CellList<dim> &coarse_cells)
{
  Patches<dim> patches = fine.dof_handler.get_fe().degree > 1
                             ? patches_between_degrees(fine, coarse_cells)
                             : patches_between_meshes(fine, coarse, coarse_cells);
  patches.cells.parts.resize(patches.cells.size());
  return patches;
}

template decltype(find_patches<2>) find_patches<2>;
template decltype(find_patches<3>) find_patches<3>;

} // namespace course
