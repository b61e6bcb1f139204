/// @file
/// Several unknowns at each node of a scalar space. deal.II side.
//: ## A space of vectors
//:
//: deal.II has an `FESystem` for several components. We do without it. All components have the same
//: nodes, the same hanging nodes and the same masks, so a scalar `Space` knows nearly everything. It is
//: given no boundary values, for those differ from one component to the next.
//:
//: A `Support` fixes one component. Beside faces it may name edges and vertices of the unrefined mesh.
#pragma once

#include "step-07-multigrid/v_cycle.h"
#include "support/mesh/names.h"

namespace course {

/// The values of one component on some faces, curves and points.
template <int dim>
struct Support {
  int component;                                  ///< which one
  Ids ids;                                        ///< of the faces
  std::vector<Stretch> stretches;                 ///< the curves and the points
  std::shared_ptr<const dealii::Function<dim>> g; ///< the values
};

/// A node at which a component is fixed.
template <int dim>
struct FixedNode {
  std::size_t support;  ///< the place in its list of the last Support that has the node
  dealii::Point<dim> x; ///< its position, if this rank owns the node
};

/// For each component, its fixed nodes by their numbers.
template <int dim>
using FixedNodes = std::vector<std::map<Index, FixedNode<dim>>>;

/// Those that this rank can see. A hanging node is never fixed.
template <int dim>
FixedNodes<dim> find_fixed_nodes(const Space<dim> &nodes, int components,
                                 const std::vector<Support<dim>> &supports);

/// Functions with several components on one mesh. All ranks must make the same calls.
template <int dim>
class VectorSpace {
public:
  using HostVector = dealii::LinearAlgebra::distributed::Vector<double>; ///< one component
  using Field = std::vector<HostVector>;                                 ///< all of them

  /// `nodes` must outlive it, and have no boundary values. Of two `supports`, the later wins.
  VectorSpace(const Space<dim> &nodes, int components, std::vector<Support<dim>> supports);

  /// The number in the whole vector of component `c` at `node`.
  Index entry(Index node, int c) const;

  /// The supports' values at the fixed DoFs, ghosts included, and zeros at the free ones.
  SolverVector<double> lift() const;

  /// What multigrid makes its levels from.
  Hierarchy<dim> hierarchy() const;

  /// The components of `u`, with their hanging nodes and deal.II's ghosts filled in. `u` must have
  /// its fixed values.
  Field to_host(const SolverVector<double> &u) const;

  const Space<dim> &nodes;                  ///< the scalar space
  const int components;                     ///< at each node
  const std::vector<Support<dim>> supports; ///< what is fixed
  const FixedNodes<dim> fixed;              ///< and at which nodes
  const std::vector<Index> firsts;          ///< each rank's first node, and then the number of all
  const LocalCells<dim> cells;              ///< this rank's, with all components

private:
  LocalCells<dim> list_cells() const;
};

} // namespace course
