/// @file
/// Discontinuous elements on a distributed mesh. deal.II side.
//: ## The space
//:
//: deal.II's `FE_DGQ` has the nodes of our $Q_p$, and numbers them cell by cell, in lexicographic order. There are no constraints.
//: A rank's vector has three stretches:
//:
//: | entries | hold |
//: |---|---|
//: | owned | its cells, one after another, each with all of its components |
//: | ghosts | one layer of nodes of each neighbour on another rank |
//: | outside | the given states, at the nodes of each face on the boundary |
#pragma once

#include "face_pairs.h"

#include "step-06-mpi/partition.h"
#include "support/mesh/watertight_mapping.h"

namespace course {

/// States with several components on one mesh. All ranks must make the same calls.
template <int dim>
struct DgSpace {
  /// `mesh` must outlive it. Its cells are polynomials of `mapping_degree`, or less if they must be.
  DgSpace(const dealii::Triangulation<dim> &mesh, int degree, int mapping_degree, int components);

  const int components;                           ///< of a state
  const WatertightMapping<dim> mapping;           ///< the cells' shapes
  dealii::DoFHandler<dim> dof_handler;            ///< of one component
  CellList<dim> cells;                            ///< this rank's, with local numbers
  FacePairs<dim> faces;                           ///< likewise
  std::shared_ptr<const Partitioner> partitioner; ///< between local and global numbers
  std::vector<Index> outside; ///< the last stretch, in the order of `on_boundary`
};

} // namespace course
