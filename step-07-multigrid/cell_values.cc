//> The means, across ranks
#include "cell_values.h"
#include "owners.h"

#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#include <optional>

namespace course {

/// Takes values from the cells of a fine mesh to their means over those of a coarser one.
class Means {
public:
  template <int dim>
  Means(const dealii::Triangulation<dim> &finest, const dealii::Triangulation<dim> &level)
  {
    std::map<dealii::CellId, Share> targets;
    for (const auto &cell : level.active_cell_iterators())
      if (cell->is_locally_owned())
        targets[cell->id()] = {n_cells++, std::ldexp(1., dim * cell->level())};
    const auto ranks = ranks_by_first_cell(targets);

    // A cell weighs as much as its share of the reference volume.
    std::map<unsigned, std::vector<dealii::CellId>> ids;
    for (const auto &cell : finest.active_cell_iterators())
      if (cell->is_locally_owned()) {
        const unsigned rank = last_up_to(ranks, cell->id()).second;
        ids[rank].push_back(cell->id());
        sent[rank].push_back({cell->active_cell_index(), std::ldexp(1., -dim * cell->level())});
      }
    for (const auto &[rank, list] : dealii::Utilities::MPI::some_to_some(MPI_COMM_WORLD, ids))
      for (const dealii::CellId &id : list)
        received[rank].push_back(last_up_to(targets, id).second);
  }

  std::vector<double> operator()(const std::vector<double> &values) const
  {
    std::map<unsigned, std::vector<double>> parcels;
    for (const auto &[rank, shares] : sent)
      for (const Share &share : shares)
        parcels[rank].push_back(values[share.cell] * share.factor);
    std::vector<double> means(n_cells);
    for (const auto &[rank, parcel] :
         dealii::Utilities::MPI::some_to_some(MPI_COMM_WORLD, parcels)) {
      const std::vector<Share> &shares = received.at(rank);
      for (std::size_t i = 0; i < parcel.size(); ++i)
        means[shares[i].cell] += parcel[i] * shares[i].factor;
    }
    return means;
  }

private:
  struct Share {
    unsigned cell;
    double factor;
  };
  unsigned n_cells = 0;
  std::map<unsigned, std::vector<Share>> sent, received;
};

template <int dim>
CellValues cell_values(const dealii::Triangulation<dim> &finest,
                       const dealii::Triangulation<dim> &level)
{
  const auto means = std::make_shared<std::optional<Means>>(); // Made at the first call.
  return [&finest, &level, means](const std::vector<double> &values) {
    if (values.size() != finest.n_active_cells())
      throw InputError("per_cell got " + std::to_string(values.size()) + " values, and needs " +
                       std::to_string(finest.n_active_cells()) +
                       ". Give mesh.n_active_cells() of them, after the last refinement.");
    if (&level != &finest)
      return (*means ? **means : means->emplace(finest, level))(values);
    std::vector<double> mine;
    for (const auto &cell : finest.active_cell_iterators())
      if (cell->is_locally_owned())
        mine.push_back(values[cell->active_cell_index()]);
    return mine;
  };
}

template decltype(cell_values<2>) cell_values<2>;
template decltype(cell_values<3>) cell_values<3>;

} // namespace course
