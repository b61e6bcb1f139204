/// @file
/// Curved cells that stay joined where small ones meet large ones. deal.II side.
#pragma once

#include <deal.II/fe/mapping_q.h>
#include <deal.II/grid/tria.h>

#include <memory>
#include <unordered_map>

namespace course {

/// A `dealii::MappingQ` whose hanging faces and edges lie on their coarse neighbours.
///
/// `MappingQ` fits each cell to the curved domain by itself. Where a face hangs, the two sides then
/// make different errors, and leave a gap. Here the fine side follows the coarse one. On a file's
/// cells of second order, both follow the file, and the degree is at least 2.
template <int dim>
class WatertightMapping : public dealii::MappingQ<dim> {
  using CellIterator = typename dealii::Triangulation<dim>::cell_iterator;
  using Vertices = boost::container::small_vector<dealii::Point<dim>, 1 << dim>;

public:
  /// For `mesh` as it is now: after a refinement, make a new one. If it `may_flatten`, degree 1
  /// holds for a file's cells too.
  WatertightMapping(const dealii::Triangulation<dim> &mesh, int degree, bool may_flatten = false);

  /// Fetches the ghost cells' shapes from their owners, who alone see what those hang on. An error
  /// estimator looks into them. All ranks must call it. Link the library `mpi`.
  void update_ghost_cells() const;

  /// @cond
  std::unique_ptr<dealii::Mapping<dim>> clone() const override;
  bool preserves_vertex_locations() const override;
  Vertices get_vertices(const CellIterator &cell) const override;

protected:
  std::vector<dealii::Point<dim>>
  compute_mapping_support_points(const CellIterator &cell) const override;
  /// @endcond

private:
  struct Moved {
    std::unordered_map<unsigned, std::vector<dealii::Point<dim>>> points; // by active cell
    const dealii::Triangulation<dim> *mesh = nullptr;                     // until it changes
    std::vector<dealii::Point<dim>> nodes; // in the unit cell, if the mesh has bulges
    boost::signals2::scoped_connection listeners[3];
  };
  std::shared_ptr<Moved> moved;
};

/// Throws an InputError if `mapping` leaves a gap at a hanging face or edge of `mesh`.
template <int dim>
void require_watertight(const dealii::MappingQ<dim> &mapping,
                        const dealii::Triangulation<dim> &mesh);

} // namespace course
