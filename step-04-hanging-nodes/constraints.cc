//: ## Hanging nodes at the boundary
//:
//: A hanging node on the boundary has two masters: its coarse neighbour and the boundary data. The
//: neighbour must win, or the function would not be continuous. So we make the hanging-node
//: constraints first. deal.II then sets boundary values only on DoFs that are still free.
//:
//: That leaves a trap at a *re-entrant* edge: one that points into the domain, like the inner edge
//: of an L. A coarse cell there may touch the boundary with an edge and with no face. If both cells
//: beside it are refined, the DoFs on that edge lie on no active boundary face. deal.II visits
//: faces, and leaves those DoFs free, with all that hang on them.
#include "constraints.h"
#include "find_masks.h"

#include "support/dealii_versions.h"
#include "support/errors.h"
#include "support/mesh/wireframe.h"

#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/mapping.h>
#include <deal.II/numerics/vector_tools_boundary.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace course {

//: So we also visit the edges and vertices of the unrefined mesh's fixed faces, and all that they
//: have been split into. We call them the *wireframe*. `fix_wireframe` gives each DoF there that is
//: still free the boundary value at its node. `ids_of` lists the labels of a condition's faces.

//> `ids_of`, and `fix_wireframe`: the walk through deal.II's edges and vertices

namespace {

using Ids = std::set<dealii::types::boundary_id>;

template <typename Face>
bool children_share_id(const Face &face)
{
  for (unsigned c = 0; c < face->n_children(); ++c)
    if (face->child(c)->boundary_id() != face->boundary_id())
      return false;
  return true;
}

/// The ids of the faces on which `condition` holds.
template <int dim>
Ids ids_of(const Dirichlet<dim> &condition, const dealii::Triangulation<dim> &mesh)
{
  Ids known;
  for (const auto &cell : mesh.cell_iterators())
    for (const auto &face : cell->face_iterators())
      if (face->at_boundary()) {
        known.insert(face->boundary_id());
        require(condition.ids.empty() || children_share_id(face),
                "a boundary id was set after the mesh was refined. Set the ids on the unrefined "
                "mesh: coarser levels and other ranks take them from there.");
      }
  std::string list;
  for (const auto id : known)
    list += " " + std::to_string(id);
  for (const auto id : condition.ids)
    if (known.count(id) == 0)
      throw InputError("no face has the boundary id " + std::to_string(id) +
                       ". The mesh has these:" + list + ".");
  return condition.ids.empty() ? known : condition.ids;
}

//: In deal.II's words, a constraint is a *line*, and its constant term the *inhomogeneity*.

/// Fixes the DoFs on the wireframe that are still free.
template <int dim>
void fix_wireframe(const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
                   const Ids &ids, const dealii::Function<dim> &g,
                   dealii::AffineConstraints<double> &constraints)
{
  const Wireframe frame(dof_handler.get_triangulation(), ids);
  const dealii::FiniteElement<dim> &element = dof_handler.get_fe();
  std::vector<dealii::types::global_dof_index> indices(element.dofs_per_cell);

  for (const auto &cell : dof_handler.active_cell_iterators())
    if (!cell->is_artificial())
      frame.for_each_dof(cell, [&](const unsigned i) {
        cell->get_dof_indices(indices);
        if (!constraints.is_constrained(indices[i])) {
          const auto x = mapping.transform_unit_to_real_cell(cell, element.unit_support_point(i));
          constraints.add_line(indices[i]);
          constraints.set_inhomogeneity(indices[i], g.value(x));
        }
      });
}

} // namespace

//<

//: The order is then: hanging nodes, boundary faces, wireframe. A DoF keeps the first value that it
//: gets, so to let later conditions win we start from the last. The *locally owned* and *locally relevant* DoFs are
//: one process's share in step 6. Here both mean all DoFs, and `reinit_constraints` empties
//: `constraints`.

template <int dim>
Index make_constraints(const dealii::Mapping<dim> &mapping,
                       const dealii::DoFHandler<dim> &dof_handler,
                       const std::vector<Dirichlet<dim>> &fixed,
                       dealii::AffineConstraints<double> &constraints)
{
  reinit_constraints(constraints, dof_handler,
                     dealii::DoFTools::extract_locally_relevant_dofs(dof_handler));
  dealii::DoFTools::make_hanging_node_constraints(dof_handler, constraints);
  Index n_hanging = 0; // deal.II calls a constraint a line.
  for (const auto &line : constraints.get_lines())
    n_hanging += dof_handler.locally_owned_dofs().is_element(line.index);

  for (auto condition = fixed.rbegin(); condition != fixed.rend(); ++condition) {
    const Ids ids = ids_of(*condition, dof_handler.get_triangulation());
    const dealii::Function<dim> &g = *condition->g;
    std::map<dealii::types::boundary_id, const dealii::Function<dim> *> values;
    for (const auto id : ids)
      values[id] = &g;
    dealii::VectorTools::interpolate_boundary_values(mapping, dof_handler, values, constraints);
    fix_wireframe(mapping, dof_handler, ids, g, constraints);
  }
  constraints.close();
  return n_hanging;
}

//: ## The neighbour's axes
//:
//: Now the masks. deal.II numbers a cell's vertices lexicographically: the one at $(x, y, z)$ of
//: the reference cell has the number $x + 2y + 4z$. It numbers children in the same way, so child
//: `c` has its corner at vertex `c`. We also need to say along which axes a face or an edge
//: extends.

namespace {

/// What a step along x, y or z adds to the number of a vertex.
constexpr int vertex_step[] = {1, 2, 4};

/// The coordinate of `vertex` along `axis` in the reference cell: 0 or 1.
int coordinate(const int vertex, const int axis)
{
  return vertex / vertex_step[axis] % 2;
}

/// The vertex at the other end of the edge that leaves `vertex` along `axis`.
int other_end(const int vertex, const int axis)
{
  return coordinate(vertex, axis) == 0 ? vertex + vertex_step[axis] : vertex - vertex_step[axis];
}

/// For x, y and z: whether a face or an edge extends along it.
using Axes = std::array<bool, 3>;

Axes axes_of_face(const int normal, const int dim)
{
  return {normal != 0, normal != 1, normal != 2 && dim == 3};
}

Axes axes_of_edge(const int axis)
{
  return {axis == 0, axis == 1, axis == 2};
}

//: The coarse neighbour's axes may be turned or mirrored against ours. To match them we need no
//: table of orientations, because a vertex has one number in the whole mesh, and the neighbour
//: shares its face or edge with our parent. Find our corner among the neighbour's vertices. Then
//: find the parent's vertex one edge away along our axis $d$. The step from one to the other says
//: how to walk along $d$ in the neighbour's list of DoFs. A `Frame` holds the start and those
//: steps.

/// Where a node lies in a cell's lexicographic list: at `origin + sum of distance[d] * stride[d]`,
/// given its distances from one corner along the fine cell's axes.
struct Frame {
  int origin = 0;
  int stride[3] = {};
};

/// The number that `cell` has for the mesh's vertex `vertex`.
template <typename CellIterator>
int local_vertex(const CellIterator &cell, const unsigned vertex)
{
  for (const unsigned v : cell->vertex_indices())
    if (cell->vertex_index(v) == vertex)
      return int(v);
  throw InputError("a cell is two levels finer than its neighbour. Keep the mesh balanced.");
}

/// The frame of `cell` at the vertex `corner` of `parent`, for their shared `axes`.
template <int dim, typename CellIterator, typename ParentIterator>
Frame frame_of(const CellIterator &cell, const ParentIterator &parent, const int corner,
               const Axes &axes, const int degree)
{
  const int n = degree + 1;
  // A vertex's place in the list of `cell`, divided by the degree.
  const auto position = [&](const int parents_vertex) {
    const int v = local_vertex(cell, parent->vertex_index(parents_vertex));
    return coordinate(v, 0) + n * coordinate(v, 1) + n * n * coordinate(v, 2);
  };
  Frame frame{degree * position(corner)};
  for (int d = 0; d < dim; ++d)
    if (axes[d])
      frame.stride[d] = position(other_end(corner, d)) - position(corner);
  return frame;
}

//: ## Finding the masks
//:
//: deal.II tells us when the neighbour across a face is coarser. It keeps no neighbours across
//: edges, so we collect them first: if a cell is active and one of its edges has children, other
//: cells hang on that edge. Here deal.II's word `line` means an edge. (An *artificial* cell belongs
//: to a distant process. There are none before step 6.)
//:
//: A `Cell` points to an active cell. A `Substitution` is what step 3's `list_cells` calls for
//: each: it may change the cell's `indices`, and returns its mask.

/// The Substitution for hanging nodes.
template <int dim>
class MaskFinder {
public:
  MaskFinder(const dealii::DoFHandler<dim> &dof_handler,
             const dealii::AffineConstraints<double> &constraints)
      : lexicographic(dof_handler), constraints(constraints),
        degree(int(dof_handler.get_fe().degree)), coarse_indices(dof_handler.get_fe().dofs_per_cell)
  {
    if constexpr (dim == 3)
      for (const auto &cell : dof_handler.active_cell_iterators())
        if (!cell->is_artificial() && cell->level() + 1 < int(cell->get_triangulation().n_levels()))
          for (const unsigned l : cell->line_indices())
            if (cell->line(l)->has_children())
              cell_of_split_edge[cell->line(l)->index()] = cell;
  }

  //: For each cell we then look across the faces at its corner, and along the edges there that lie
  //: in no hanging face. Each coarse neighbour that we meet sets a bit, and lends us its indices. A
  //: cell on level 0 has no parent, and cannot hang. The bits of the corner come last, and only if
  //: something hangs.

  Mask operator()(const Cell<dim> &cell, Index *indices)
  {
    if (cell->level() == 0)
      return 0;
    const auto parent = cell->parent();
    const int corner = child_number(cell);

    Mask bits = 0;
    for (int d = 0; d < dim; ++d) {
      const int f = 2 * d + coordinate(corner, d); // deal.II's number for the face at the corner
      if (!cell->at_boundary(f) && cell->neighbor_level(f) < cell->level()) {
        bits |= mask::bit(mask::face, d);
        substitute(cell->neighbor(f), parent, corner, axes_of_face(d, dim), indices);
      }
    }

    if (!cell_of_split_edge.empty())
      for (int d = 0; d < dim; ++d) {
        const bool in_hanging_face =
            mask::has(bits, mask::face, (d + 1) % 3) || mask::has(bits, mask::face, (d + 2) % 3);
        const auto coarse = cell_of_split_edge.find(parent->line_index(edge_at(corner, d)));
        if (!in_hanging_face && coarse != cell_of_split_edge.end()) {
          bits |= mask::bit(mask::edge, d);
          substitute(coarse->second, parent, corner, axes_of_edge(d), indices);
        }
      }

    if (bits != 0)
      for (int d = 0; d < dim; ++d)
        if (coordinate(corner, d) == 1)
          bits |= mask::bit(mask::upper, d);
    return bits;
  }

  //: With a frame for each of the two cells, the substitution is a loop over the distances from the
  //: corner. Our own axes are the parent's. Each index that changes must be that of a constrained
  //: DoF, and we check that. Afterwards a hanging DoF appears in no cell's list at all.

private:
  /// Replaces `indices` by those of `coarse` on the face or edge that `axes` span at `corner`.
  void substitute(const Cell<dim> &coarse,
                  const typename dealii::DoFHandler<dim>::cell_iterator &parent, const int corner,
                  const Axes &axes, Index *indices)
  {
    lexicographic.get(coarse, coarse_indices.data());
    const Frame from = frame_of<dim>(coarse, parent, corner, axes, degree);
    const Frame to = frame_of<dim>(parent, parent, corner, axes, degree);
    const auto last = [&](const int d) { return axes[d] ? degree : 0; };
    for (int k = 0; k <= last(2); ++k)
      for (int j = 0; j <= last(1); ++j)
        for (int i = 0; i <= last(0); ++i) {
          const auto at = [&](const Frame &f) {
            return f.origin + i * f.stride[0] + j * f.stride[1] + k * f.stride[2];
          };
          Index &index = indices[at(to)];
          require(index == coarse_indices[at(from)] || constraints.is_constrained(index),
                  "a hanging node has no constraint. Call make_hanging_node_constraints first.");
          index = coarse_indices[at(from)];
        }
  }

  //: `child_number` and `edge_at` try deal.II's numbers in turn, until one fits.

  //> Two searches: a cell among its parent's children, and an edge among a cell's

  /// Which child of its parent `cell` is.
  static int child_number(const Cell<dim> &cell)
  {
    int c = 0;
    while (cell->parent()->child_index(c) != cell->index())
      ++c;
    return c;
  }

  /// A cell's number for the edge that leaves the vertex `corner` along `axis`.
  static int edge_at(const int corner, const int axis)
  {
    const auto end = [](const int l, const int v) {
      return int(dealii::GeometryInfo<dim>::line_to_cell_vertices(l, v));
    };
    const int other = other_end(corner, axis);
    int l = 0;
    while (end(l, 0) != std::min(corner, other) || end(l, 1) != std::max(corner, other))
      ++l;
    return l;
  }

  //<

  LexicographicIndices<dim> lexicographic;
  const dealii::AffineConstraints<double> &constraints;
  int degree;
  std::vector<Index> coarse_indices;
  std::unordered_map<int, Cell<dim>> cell_of_split_edge;
};

} // namespace

//: We hand the finder to step 3's `list_cells`, which calls it for each cell. One check comes
//: first, `require_watertight`. The constraints join the two sides of a hanging face node by node.
//: That is right only if the two sides lie in the same place, and on a curved mesh they may not. A
//: gap would spoil the solution in silence.

template <int dim>
CellList<dim> list_cells_with_masks(const dealii::MappingQ<dim> &mapping,
                                    const dealii::DoFHandler<dim> &dof_handler,
                                    const dealii::AffineConstraints<double> &constraints,
                                    const dealii::Quadrature<1> &quadrature)
{
  require_watertight(mapping, dof_handler.get_triangulation());
  return list_cells<dim>(mapping, dof_handler, constraints, quadrature,
                         MaskFinder<dim>(dof_handler, constraints));
}

//> The short form of `make_constraints`, and all functions instantiated for 2D and 3D

template <int dim>
Index make_constraints(const dealii::Mapping<dim> &mapping,
                       const dealii::DoFHandler<dim> &dof_handler, const dealii::Function<dim> &g,
                       dealii::AffineConstraints<double> &constraints)
{
  return make_constraints(mapping, dof_handler, std::vector{on_whole_boundary(g)}, constraints);
}

template <int dim, typename Values>
using MakeConstraints = Index(const dealii::Mapping<dim> &, const dealii::DoFHandler<dim> &,
                              const Values &, dealii::AffineConstraints<double> &);
template MakeConstraints<2, dealii::Function<2>> make_constraints;
template MakeConstraints<3, dealii::Function<3>> make_constraints;
template MakeConstraints<2, std::vector<Dirichlet<2>>> make_constraints;
template MakeConstraints<3, std::vector<Dirichlet<3>>> make_constraints;
template decltype(list_cells_with_masks<2>) list_cells_with_masks<2>;
template decltype(list_cells_with_masks<3>) list_cells_with_masks<3>;

//<

} // namespace course
